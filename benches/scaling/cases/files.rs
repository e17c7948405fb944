//! Writes files of any size, laid out as their editors save them.

use nibbit::prelude::*;

/// Assets held in memory, as in a release build, with a picture of 16x16 tiles called `tiles.png`.
pub fn assets(files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>) -> Assets {
    let mut rng = Rng::new(1);
    let tiles = Image::from_fn(128, 128, |_| rng.colour()).to_png(&Palette::DEFAULT).unwrap();
    let files =
        files.into_iter().map(|(name, bytes)| (&*name.into().leak(), &*bytes.into().leak()));
    let mut files = Vec::from_iter(files.chain([("tiles.png", &*tiles.leak())]));
    files.sort();
    Assets::embedded(files.leak()).with_readers(nibbit::Readers::ALL)
}

pub fn join(count: usize, between: &str, item: impl FnMut(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(between)
}

/// A project whose levels are squares of cells. Each has an IntGrid with tiles on about half of its
/// cells, and some entities with two fields.
pub fn ldtk(levels: usize, side: usize, entities: usize) -> String {
    let mut rng = Rng::new(2);
    let field = |name: &str, kind: &str, value: &str| {
        format!(
            r#"{{ "__identifier": "{name}", "__type": "{kind}", "__value": {value}, "__tile": null, "defUid": 7, "realEditorValues": [{{ "id": "V_{kind}", "params": [{value}] }}] }}"#
        )
    };
    let fields = [field("life", "Int", "3"), field("says", "String", r#""Halt!""#)].join(",\n");
    let entity = |n: usize| {
        let (x, y) = (n % side, n / side % side);
        format!(
            r##"{{
				"__identifier": "Guard",
				"__grid": [{x},{y}],
				"__pivot": [0.5,1],
				"__tags": ["enemy"],
				"__tile": null,
				"__smartColor": "#BE4A2F",
				"iid": "{n:08x}-73f0-11ef-a3d5-5732fdefca16",
				"width": 16,
				"height": 16,
				"defUid": 5,
				"px": [{},{}],
				"fieldInstances": [{fields}]
			}}"##,
            x * 16,
            y * 16
        )
    };
    let level = |number: usize| {
        let values = Vec::from_iter((0..side * side).map(|_| rng.range(0..2_usize)));
        let tile = |n: usize| {
            let (id, flips) = (rng.range(0..64), rng.range(0..2));
            let (x, y, left, top) = (n % side * 16, n / side * 16, id % 8 * 16, id / 8 * 16);
            format!(
                r#"						{{ "px": [{x},{y}], "src": [{left},{top}], "f": {flips}, "t": {id}, "d": [31,{n}], "a": 1 }}"#
            )
        };
        let tiles = Vec::from_iter((0..side * side).filter(|&n| values[n] > 0).map(tile));
        let grid = format!(r#""__cWid": {side}, "__cHei": {side}, "__gridSize": 16"#);
        format!(
            r#"{{ "identifier": "Level_{number}", "worldX": {}, "pxWid": {pixels}, "pxHei": {pixels}, "layerInstances": [
            {{ "__identifier": "Things", "__type": "Entities", {grid}, "layerDefUid": 3, "entityInstances": [{}] }},
            {{ "__identifier": "Solid", "__type": "IntGrid", {grid}, "layerDefUid": 1, "__tilesetDefUid": 2,
            "intGridCsv": [{}], "autoLayerTiles": [{}] }}] }}"#,
            number * side * 16,
            join(entities, ",\n", entity),
            join(side, ",\n", |y| join(side, ",", |x| values[y * side + x].to_string())),
            tiles.join(",\n"),
            pixels = side * 16,
        )
    };
    format!(
        r#"{{ "jsonVersion": "1.5.3", "defs": {{
        "layers": [{{ "uid": 3 }}, {{ "uid": 1, "intGridValues": [{{ "value": 1, "identifier": "wall" }}] }}],
        "tilesets": [{{ "uid": 2, "relPath": "tiles.png", "tileGridSize": 16,
        "enumTags": [{{ "enumValueId": "Grass", "tileIds": [{}] }}] }}] }},
        "levels": [{}] }}"#,
        join(32, ",", |n| n.to_string()),
        join(levels, ",\n", level)
    )
}

/// A Tiled tileset in which tile 0 is solid, tile 1 is a slope, and the others have a property.
pub fn tsx() -> String {
    let tile = |n| {
        format!(
            "<tile id='{}'><properties><property name='sound' value='grass'/></properties></tile>",
            n + 2
        )
    };
    format!(
        "<tileset tilewidth='16' tileheight='16'><image source='tiles.png'/><tile id='0' type='solid'/>
        <tile id='1'><objectgroup><object x='0' y='16'><polygon points='0,0 16,-16 16,0'/></object>
        </objectgroup></tile>{}</tileset>",
        join(62, "\n", tile)
    )
}

/// The cells of a square cave, in which a tenth are rock or slopes.
fn cave(side: usize) -> String {
    let mut rng = Rng::new(3);
    join(side * side, ",", |_| match rng.range(0..40) {
        0..3 => "1".into(),
        3 => "2".into(),
        _ => rng.range(3..65).to_string(),
    })
}

fn scatter(side: usize) -> impl FnMut() -> [usize; 2] {
    let mut rng = Rng::new(4);
    move || [(); 2].map(|()| rng.range(0..side * 16))
}

/// A cave with solid triangles scattered over it. Its tileset is `tiles.tsx`.
pub fn tmx(side: usize, objects: usize) -> String {
    let mut place = scatter(side);
    let object = |n| {
        let [x, y] = place();
        format!(
            "<object id='{n}' name='rock {n}' type='solid' x='{x}' y='{y}'><polygon points='0,0 9,-7 20,3'/></object>"
        )
    };
    format!(
        "<map orientation='orthogonal' width='{side}' height='{side}' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' source='tiles.tsx'/><layer name='ground'><data encoding='csv'>{}</data></layer>
        <objectgroup name='rocks'>{}</objectgroup></map>",
        cave(side),
        join(objects, "\n", object)
    )
}

/// The same map as JSON.
pub fn tmj(side: usize, objects: usize) -> String {
    let mut place = scatter(side);
    let object = |n| {
        let [x, y] = place();
        format!(
            r#"{{"id":{n}, "name":"rock {n}", "type":"solid", "x":{x}, "y":{y}, "polygon":[{{"x":0, "y":0}}, {{"x":9, "y":-7}}, {{"x":20, "y":3}}]}}"#
        )
    };
    format!(
        r#"{{"orientation":"orthogonal", "width":{side}, "height":{side}, "tilewidth":16, "tileheight":16,
        "tilesets":[{{"firstgid":1, "source":"tiles.tsx"}}], "layers":[{{"type":"tilelayer", "name":"ground", "data":[{}]}},
        {{"type":"objectgroup", "name":"rocks", "objects":[{}]}}]}}"#,
        cave(side).replace(',', ", "),
        join(objects, ",\n", object)
    )
}

/// A Tiled world called `a.world`, which is a row of caves.
pub fn world(maps: usize) -> Assets {
    let entry = |n| format!(r#"{{"fileName": "{n}.tmx", "x": {}, "y": 0}}"#, n * 480);
    let list = format!(r#"{{"type": "world", "maps": [{}]}}"#, join(maps, ",", entry));
    let shared = [("a.world".to_owned(), list), ("tiles.tsx".to_owned(), tsx())];
    assets((0..maps).map(|n| (format!("{n}.tmx"), tmx(30, 5))).chain(shared))
}

/// Stereo of sixteen bits at 44.1 kHz.
pub fn wav(seconds: usize) -> Vec<u8> {
    let format = [1, 2, 44_100, 0, 0, 0, 4, 16].map(u16::to_le_bytes).concat();
    let length = seconds as u32 * 44_100 * 4;
    let start = &b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0"[..];
    let mut file = [start, &format, b"data", &length.to_le_bytes()].concat();
    file.extend((0..length).map(|n| (n * 7) as u8));
    file
}

/// A BMFont called `a.fnt`, with ideographs of 16x16 on an RGBA page.
pub fn bmfont(glyphs: usize) -> Assets {
    let glyph = |n| {
        let (id, x, y) = (0x4e00 + n, n % 128 * 16, n / 128 * 16);
        format!(
            "char id={id} x={x} y={y} width=16 height=16 xoffset=0 yoffset=0 xadvance=16 page=0 chnl=15"
        )
    };
    let list = format!("common lineHeight=16\n{}", join(glyphs, "\n", glyph));
    let (mut rng, mut page, height) = (Rng::new(5), Vec::new(), glyphs.div_ceil(128) * 16);
    let strokes = (0..512 * height).flat_map(|_| [[0; 16], [255; 16]][rng.range(0..2)]);
    let mut encoder = png::Encoder::new(&mut page, 2048, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(strokes)).unwrap();
    assets([("a.fnt", list.into_bytes()), ("a.png", page)])
}

/// Pixel art as slots of the palette, in which most pixels repeat a neighbour.
pub fn art(side: usize, seed: u64) -> Vec<u8> {
    let (mut rng, mut slots) = (Rng::new(seed), vec![0; side * side]);
    for n in side..slots.len() {
        slots[n] = match rng.range(0..20) {
            0 => rng.colour().index(),
            1..10 => slots[n - 1],
            _ => slots[n - side],
        };
    }
    slots
}

/// RGBA frames of 128x128. Each has a figure of 32x32 over a background that they all link to.
pub fn aseprite(frames: usize) -> Vec<u8> {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let sized = |kind: u16, body: &[u8]| {
        [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), body].concat()
    };
    let cel = |layer: u16, side: u16, seed: usize| {
        let rgba = |slot: u8| {
            let [r, g, b] = Palette::DEFAULT.rgb(Colour::wrapping(slot.into()));
            [r, g, b, if slot == 0 { 0 } else { 255 }]
        };
        let pixels = Vec::from_iter(art(side.into(), seed as u64).into_iter().flat_map(rgba));
        let mut body = words(&[layer, 0, 0, 0x02ff, 0, 0, 0, 0, side, side]);
        let mut zlib = flate2::read::ZlibEncoder::new(&pixels[..], flate2::Compression::default());
        std::io::copy(&mut zlib, &mut body).unwrap();
        sized(0x2005, &body)
    };
    let frame = |n: usize| {
        let layer = sized(0x2004, &words(&[1, 0, 0, 0, 0, 0, 255, 0, 0]));
        let (count, background) = match n {
            0 => (4, [layer.repeat(2), cel(0, 128, 0)].concat()),
            _ => (2, sized(0x2005, &words(&[0, 0, 0, 0x01ff, 0, 0, 0, 0, 0]))),
        };
        sized(0xf1fa, &[words(&[count, 100, 0, 0, 0]), background, cel(1, 32, n)].concat())
    };
    let mut file = words(&[0, 0, 0xa5e0, frames as u16, 128, 128, 32]);
    file.resize(128, 0);
    file.into_iter().chain((0..frames).flat_map(frame)).collect()
}
