//! Loading files, and drawing maps.
//!
//! Compare `png_load` with `png_crate_decode` for the same file, and each map case with the next,
//! which has ten times the cells.

use std::fmt::Write;
use std::io::Cursor;

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use nibbit::{Assets, Body, Colour, HEIGHT, Image, Palette, Rng, TileFlags, WIDTH};

fn main() {
    divan::Divan::default()
        .max_time(std::time::Duration::from_millis(300))
        .config_with_args()
        .main();
}

const PNG_KINDS: [&str; 4] = ["indexed4", "indexed8", "rgb", "rgba"];
const CELLS: [usize; 3] = [10_000, 100_000, 1_000_000];
const COLUMNS: usize = 200;

/// Assets held in memory, as in a release build. The files are in order of name.
fn assets<const N: usize>(files: [(&'static str, Vec<u8>); N]) -> Assets {
    Assets::embedded::<true, true, true, true>(
        Vec::from(files.map(|(name, bytes)| (name, &*bytes.leak()))).leak(),
    )
}

/// Pixel art: runs of colour, in which most pixels repeat the one above.
fn png_file(kind: &str, side: usize) -> Vec<u8> {
    let (mut rng, mut slots) = (Rng::new(1), vec![0; side * side]);
    for n in side..slots.len() {
        slots[n] = match rng.range(0..20) {
            0 => rng.colour().index(),
            1..10 => slots[n - 1],
            _ => slots[n - side],
        };
    }
    let rgb = |&slot: &u8| Palette::DEFAULT.rgb(Colour::wrapping(slot.into()));
    let rgba = |slot: &u8| rgb(slot).into_iter().chain([if *slot == 0 { 0 } else { 255 }]);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side as u32, side as u32);
    let (colour, data) = match kind {
        "indexed4" => {
            (png::ColorType::Indexed, slots.chunks(2).map(|two| two[0] << 4 | two[1]).collect())
        }
        "indexed8" => (png::ColorType::Indexed, slots),
        "rgb" => (png::ColorType::Rgb, slots.iter().flat_map(rgb).collect()),
        _ => (png::ColorType::Rgba, slots.iter().flat_map(rgba).collect()),
    };
    encoder.set_color(colour);
    encoder.set_depth(if kind == "indexed4" { png::BitDepth::Four } else { png::BitDepth::Eight });
    encoder.set_palette(Colour::ALL.map(|colour| Palette::DEFAULT.rgb(colour)).concat());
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

#[divan::bench(args = ["palette", "nearest", "dithered"])]
fn png_in_other_colours(bencher: Bencher, call: &str) {
    let assets = assets([("a.png", png_file("rgba", 1024))]).with_palette(Palette::CGA);
    bencher.counter(ItemsCount::new(1_u32 << 20)).bench_local(|| match call {
        "palette" => assets.palette("a.png").map(drop).unwrap(),
        "nearest" => assets.nearest().image("a.png").map(drop).unwrap(),
        _ => assets.dithered().image("a.png").map(drop).unwrap(),
    });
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
        write!(placed, r#",{{"px":[{x},{y}],"src":[{left},{top}],"f":0,"t":{tile},"a":1}}"#)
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
