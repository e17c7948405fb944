//! Loading files, and drawing maps.
//!
//! Compare `png_load` with `png_crate_decode` for the same file. Compare each map case with the
//! next one, which has ten times as many cells.

#[expect(dead_code, reason = "only its art is wanted")]
#[path = "scaling/cases/files.rs"]
mod files;

use std::fmt::Write as _;
use std::io::{Cursor, Write as _};

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use nibbit::{Assets, Body, Colour, HEIGHT, Image, Palette, Rng, TileFlags, WIDTH};

fn main() {
    divan::Divan::default()
        .max_time(std::time::Duration::from_millis(200))
        .config_with_args()
        .main();
}

const PNG_KINDS: [&str; 8] = [
    "indexed1",
    "indexed4",
    "indexed8",
    "rgb",
    "rgba",
    "plain_indexed1",
    "plain_rgb",
    "plain_rgba",
];
const CELLS: [usize; 3] = [10_000, 100_000, 1_000_000];
const COLUMNS: usize = 200;

/// Assets held in memory, as in a release build. The files are in order of name.
fn assets<const N: usize>(files: [(&'static str, Vec<u8>); N]) -> Assets {
    let files = Vec::from(files.map(|(name, bytes)| (name, &*bytes.leak()))).leak();
    Assets::embedded(files).with_readers(nibbit::Readers::ALL)
}

fn rgb(slot: u8) -> [u8; 3] {
    Palette::DEFAULT.rgb(Colour::wrapping(slot.into()))
}

fn rgba(slot: u8) -> [u8; 4] {
    let [r, g, b] = rgb(slot);
    [r, g, b, if slot == 0 { 0 } else { 255 }]
}

/// A plain picture has one colour, and a photo has very many.
fn png_file(kind: &str, side: usize) -> Vec<u8> {
    use png::BitDepth::{Eight, Four, One};
    use png::ColorType::{Indexed, Rgb, Rgba};

    let slots = if kind.starts_with("plain") { vec![12; side * side] } else { files::art(side, 1) };
    let pack = |bits: usize| {
        let byte =
            |slots: &[u8]| slots.iter().fold(0, |all, slot| (all << bits) | (slot % (1 << bits)));
        slots.chunks(8 / bits).map(byte).collect()
    };
    let shade = |(n, &slot): (usize, &u8)| {
        [n % side * 240 / side, n * 240 / slots.len(), n % 200].map(|level| level as u8 + slot)
    };
    let (colour, depth, data) = match kind.trim_start_matches("plain_") {
        "indexed1" => (Indexed, One, pack(1)),
        "indexed4" => (Indexed, Four, pack(4)),
        "indexed8" => (Indexed, Eight, slots),
        "photo" => (Rgb, Eight, slots.iter().enumerate().flat_map(shade).collect()),
        "rgb" => (Rgb, Eight, slots.into_iter().flat_map(rgb).collect()),
        _ => (Rgba, Eight, slots.into_iter().flat_map(rgba).collect()),
    };
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side as u32, side as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_palette((0..16).flat_map(rgb).collect::<Vec<_>>());
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    file
}

/// The file's own samples, with no expansion of any kind.
#[divan::bench(args = PNG_KINDS)]
fn png_crate_decode(bencher: Bencher, kind: &str) {
    let file = png_file(kind, 1024);
    bencher.counter(ItemsCount::new(1_u32 << 20)).bench_local(|| {
        let mut reader = png::Decoder::new(Cursor::new(&file)).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut samples).unwrap();
        samples
    });
}

#[divan::bench(args = PNG_KINDS)]
fn png_load(bencher: Bencher, kind: &str) {
    let assets = assets([("a.png", png_file(kind, 1024))]);
    bencher.counter(ItemsCount::new(1_u32 << 20)).bench_local(|| assets.image("a.png").unwrap());
}

#[divan::bench(args = ["palette", "nearest", "dithered"], consts = [16, 1024])]
fn png_in_other_colours<const SIDE: usize>(bencher: Bencher, call: &str) {
    recolour(bencher, "rgba", SIDE, call);
}

#[divan::bench(args = ["reduced", "nearest", "dithered"], consts = [64, 512])]
fn photo<const SIDE: usize>(bencher: Bencher, call: &str) {
    recolour(bencher, "photo", SIDE, call);
}

fn recolour(bencher: Bencher, kind: &str, side: usize, call: &str) {
    let assets = assets([("a.png", png_file(kind, side))]).with_palette(Palette::CGA);
    bencher.counter(ItemsCount::new(side * side)).bench_local(|| match call {
        "palette" => assets.palette("a.png").map(drop).unwrap(),
        "reduced" => assets.reduced_palette(&["a.png"]).map(drop).unwrap(),
        "nearest" => assets.nearest().image("a.png").map(drop).unwrap(),
        _ => assets.dithered().image("a.png").map(drop).unwrap(),
    });
}

fn words<const N: usize>(words: [u16; N]) -> Vec<u8> {
    words.map(u16::to_le_bytes).concat()
}

/// Eight frames of two layers, with 8 or 32 bits a pixel.
#[divan::bench(args = [16, 256], consts = [8, 32])]
fn aseprite_load<const BITS: u16>(bencher: Bencher, side: u16) {
    let sized = |kind: u16, body: &[u8]| {
        [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), body].concat()
    };
    let slots = files::art(side.into(), 1);
    let pixels = if BITS == 8 { slots } else { slots.into_iter().flat_map(rgba).collect() };
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    zlib.write_all(&pixels).unwrap();
    let pixels = zlib.finish().unwrap();

    let colours: Vec<u8> = (0..16).flat_map(rgb).collect();
    let layer = sized(0x2004, &words([1, 0, 0, 0, 0, 0, 255, 0, 0]));
    let setup = [sized(4, &[&[1, 0, 0, 16], &colours[..]].concat()), layer.repeat(2)].concat();
    let cel = |layer: u16| {
        let (place, size) = (words([layer, layer, 0, 0x02ff, 0, 0, 0, 0]), words([side, side]));
        sized(0x2005, &[&place[..], &size, &pixels].concat())
    };
    let frame = |count: u16, setup: &[u8]| {
        sized(0xf1fa, &[&words([count, 100, 0, 0, 0]), setup, &cel(0), &cel(1)].concat())
    };
    let mut file = words([0, 0, 0xa5e0, 8, side, side, BITS]);
    file.resize(128, 0);
    let assets = assets([("a.ase", [file, frame(5, &setup), frame(2, &[]).repeat(7)].concat())]);
    let pixels = ItemsCount::new(8 * u32::from(side).pow(2));
    bencher.counter(pixels).bench_local(|| assets.sheet("a.ase").unwrap());
}

/// Eight frames.
fn gif_file(side: u16) -> Vec<u8> {
    let table: Vec<u8> = (0..16).flat_map(rgb).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), side, side, &table).unwrap();
    let frame = gif::Frame::from_indexed_pixels(side, side, files::art(side.into(), 1), Some(0));
    (0..8).for_each(|_| encoder.write_frame(&frame).unwrap());
    encoder.into_inner().unwrap()
}

/// The frames' own indices, which are not put together.
#[divan::bench(args = [16, 256])]
fn gif_crate_decode(bencher: Bencher, side: u16) {
    let file = gif_file(side);
    let decode = || gif::Decoder::new(&file[..]).unwrap().into_iter().flatten().count();
    bencher.counter(ItemsCount::new(8 * u32::from(side).pow(2))).bench_local(decode);
}

#[divan::bench(args = [16, 256])]
fn gif_load(bencher: Bencher, side: u16) {
    let assets = assets([("a.gif", gif_file(side))]);
    let pixels = ItemsCount::new(8 * u32::from(side).pow(2));
    bencher.counter(pixels).bench_local(|| assets.sheet("a.gif").unwrap());
}

/// Frames of 16x16 that fill a picture, and of which every other one is rotated.
#[divan::bench(args = [64, 1024])]
fn json_sheet_load(bencher: Bencher, side: usize) {
    let frame = |n: usize| {
        let (x, y, rotated) = (n * 16 % side, n * 16 / side * 16, n % 2 == 1);
        format!(
            r#""{n}.png": {{"frame": {{"x":{x},"y":{y},"w":16,"h":16}}, "rotated": {rotated}}}"#
        )
    };
    let frames: Vec<String> = (0..side * side / 256).map(frame).collect();
    let text = format!(r#"{{"frames": {{{}}}}}"#, frames.join(","));
    let assets = assets([("a.json", text.into()), ("a.png", png_file("rgba", side))]);
    bencher.counter(ItemsCount::new(side * side)).bench_local(|| assets.sheet("a.json").unwrap());
}

/// Compare with `png_load`, which has a chosen palette.
#[divan::bench(args = ["indexed4", "rgba"])]
fn png_load_into_art_palette(bencher: Bencher, kind: &str) {
    let assets = assets([("a.png", png_file(kind, 1024))]);
    let load = || assets.with_art_palette().image("a.png").unwrap();
    bencher.counter(ItemsCount::new(1_u32 << 20)).bench_local(load);
}

/// The first picture that needs a new colour, in a folder of so many others of 256x256.
#[divan::bench(args = [10, 5000])]
fn art_palette_plan(bencher: Bencher, others: usize) {
    let mut first = Vec::new();
    png::Encoder::new(&mut first, 1, 1).write_header().unwrap().write_image_data(&[9]).unwrap();
    let other = &*png_file("rgba", 256).leak();
    let others = (0..others).map(|n| (&*format!("b{n:04}.png").leak(), other));
    let files = Vec::from_iter([("a.png", &*first.leak())].into_iter().chain(others));
    let assets = Assets::embedded(files.leak());
    bencher.bench_local(|| assets.with_art_palette().image("a.png").unwrap());
}

#[divan::bench]
fn palette_nearest() -> Colour {
    black_box(Palette::PYXEL).nearest(black_box([200, 90, 30]))
}

#[divan::bench]
fn palette_arranged() -> Palette {
    black_box(Palette::SWEETIE_16).arranged()
}

#[divan::bench(args = [95, 20_000])]
fn bdf_load(bencher: Bencher, glyphs: usize) {
    let mut text = "STARTFONT 2.1\nFONTBOUNDINGBOX 16 16 0 -2\n".to_owned();
    let mut rng = Rng::new(3);
    for code in 32..32 + glyphs {
        writeln!(text, "STARTCHAR c\nENCODING {code}\nDWIDTH 16 0\nBBX 16 16 0 -2\nBITMAP")
            .unwrap();
        (0..16).for_each(|_| writeln!(text, "{:04X}", rng.range(0..1 << 16)).unwrap());
        text += "ENDCHAR\n";
    }
    let assets = assets([("a.bdf", (text + "ENDFONT").into())]);
    bencher.counter(ItemsCount::new(glyphs)).bench_local(|| assets.font("a.bdf").unwrap());
}

/// Sixteen bits a sample, at 48 kHz.
#[divan::bench(args = [4_800, 2_880_000], consts = [1, 2])]
fn wav_load<const CHANNELS: u16>(bencher: Bencher, frames: u32) {
    let format = words([1, CHANNELS, 48_000, 0, 0, 0, 2 * CHANNELS, 16]);
    let length = frames * 2 * u32::from(CHANNELS);
    let mut file = [&b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0"[..], &format, b"data"].concat();
    file.extend(length.to_le_bytes().into_iter().chain((0..length).map(|n| n as u8)));
    let assets = assets([("a.wav", file)]);
    bencher.counter(ItemsCount::new(frames)).bench_local(|| assets.sound("a.wav").unwrap());
}

#[divan::bench(args = [16, 4096])]
fn palette_file_load(bencher: Bencher, entries: u32) {
    let text: String = (0..entries).map(|n| format!("{:06x}\n", n * 4093)).collect();
    let assets = assets([("a.hex", text.into())]);
    bencher
        .counter(ItemsCount::new(entries))
        .bench_local(|| assets.reduced_palette(&["a.hex"]).unwrap());
}

/// One full layer of 16x16 cells in each format. Its tiles may be taller than the cells.
fn maps(cells: usize, tile_height: u32) -> Assets {
    let (mut rng, rows) = (Rng::new(2), cells / COLUMNS);
    let tiles: Vec<usize> = (0..cells).map(|_| rng.range(0..32_u32) as usize).collect();
    let csv = tiles.iter().map(|tile| (tile + 1).to_string()).collect::<Vec<_>>().join(",");
    let tmx = format!(
        r#"<map orientation="orthogonal" width="{COLUMNS}" height="{rows}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="{tile_height}"><image source="tiles.png"/></tileset>
        <layer name="ground"><data encoding="csv">{csv}</data></layer></map>"#
    );
    let tmj = format!(
        r#"{{"orientation":"orthogonal","width":{COLUMNS},"height":{rows},"tilewidth":16,"tileheight":16,
        "tilesets":[{{"firstgid":1,"tilewidth":16,"tileheight":16,"image":"tiles.png"}}],
        "layers":[{{"type":"tilelayer","name":"ground","data":[{csv}]}}]}}"#
    );
    let mut placed = String::new();
    for (n, tile) in tiles.iter().enumerate().step_by(4) {
        let [x, y, left, top] = [n % COLUMNS, n / COLUMNS, tile % 8, tile / 8].map(|at| at * 16);
        write!(
            placed,
            r#",{{"px":[{x},{y}],"src":[{left},{top}],"f":0,"t":{tile},"d":[7,{n}],"a":1}}"#
        )
        .unwrap();
    }
    let ldtk = format!(
        r#"{{"jsonVersion":"1.5.3","defs":{{"layers":[{{"uid":1}}],
        "tilesets":[{{"uid":2,"relPath":"tiles.png","tileGridSize":16}}]}},
        "levels":[{{"pxWid":3200,"pxHei":{},"layerInstances":[{{"__type":"IntGrid","layerDefUid":1,
        "__gridSize":16,"__cWid":{COLUMNS},"__cHei":{rows},"__tilesetDefUid":2,
        "intGridCsv":[{csv}],"autoLayerTiles":[{}]}}]}}]}}"#,
        rows * 16,
        &placed[1..],
    );
    let tiles = png_file("indexed8", 128);
    assets([
        ("a.ldtk", ldtk.into()),
        ("a.tmj", tmj.into()),
        ("a.tmx", tmx.into()),
        ("tiles.png", tiles),
    ])
}

fn load(bencher: Bencher, cells: usize, name: &str) {
    let assets = maps(cells, 16);
    bencher.counter(ItemsCount::new(cells)).bench_local(|| assets.map(name).unwrap());
}

#[divan::bench(args = CELLS)]
fn map_load_tmx(bencher: Bencher, cells: usize) {
    load(bencher, cells, "a.tmx");
}

#[divan::bench(args = CELLS)]
fn map_load_tmj(bencher: Bencher, cells: usize) {
    load(bencher, cells, "a.tmj");
}

#[divan::bench(args = CELLS)]
fn map_load_ldtk(bencher: Bencher, cells: usize) {
    load(bencher, cells, "a.ldtk");
}

#[divan::bench(args = CELLS, consts = [16, 24])]
fn map_draw_with_tile_height<const TILE_HEIGHT: u32>(bencher: Bencher, cells: usize) {
    let map = maps(cells, TILE_HEIGHT).map("a.tmx").unwrap();
    let mut screen = Image::new(WIDTH, HEIGHT);
    bencher.bench_local(|| black_box(&mut screen).canvas().camera((1003, 205)).map(&map));
}

#[divan::bench(args = CELLS)]
fn map_walk_on(bencher: Bencher, cells: usize) {
    let mut map = maps(cells, 16).map("a.tmx").unwrap();
    map.add_flags("ground", TileFlags::SOLID);
    bencher.bench_local(|| black_box(Body::new((500, -16, 12, 16))).slide((1.5, 1.0), &map));
}
