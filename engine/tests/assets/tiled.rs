//! Tiled maps.

use base64::prelude::{BASE64_STANDARD, Engine};
use nibbit::{Point, Property, Rng, Shape, Tile, Vec2};

use super::*;

/// Three tiles of 2x2.
pub const TILES: &str = "12569. 3478.a";
pub const TMX: &str = include_str!("files/all.tmx");
pub const TMJ: &str = include_str!("files/all.tmj");
pub const TSX: &str = include_str!("files/all.tsx");
pub const TEMPLATE: &str = include_str!("files/coin.tx");

const SMALL: &str =
    r#"<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#;

pub fn folder(map: &str) -> Assets {
    let tiles = png(TILES);
    files([
        ("m/a.tmx", &map),
        ("m/all.tsx", &TSX),
        ("m/coin.tx", &TEMPLATE),
        ("m/tiles.png", &tiles),
    ])
}

/// The text of a map of 2x2 cells.
pub fn tmx(attributes: &str, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" tilewidth="2" tileheight="2" {attributes}>{body}</map>"#
    )
}

/// A map of 2x1 cells with the three tiles.
fn load(body: &str) -> Result<Map, Error> {
    folder(&tmx(r#"width="2" height="1""#, &format!("{SMALL}{body}"))).map("m/a.tmx")
}

pub fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

#[test]
fn xml_and_json_give_the_same_map_as_any_editor_saves_them() {
    let windows = |text: &str| {
        format!("\u{feff}{}", text.replace('\n', "\r\n").replace("tiles.png", "Tiles.PNG"))
    };
    for text in [TMX, TMJ, &windows(TMX), &windows(TMJ)] {
        let map = folder(text).map("m/a.tmx").unwrap();
        assert_eq!((map.name(), map.bounds()), ("a", Rect::new(0, 0, 8, 4)));
        assert_eq!(draw(&map, map.bounds()), art("12..9... 34569a.2 34785621 ....7843"));
        assert_eq!(map.layer("ground").unwrap().name(), "near/ground");
        assert_eq!(map.layer("near/things").unwrap().properties().int("wind"), Some(4));

        let own = map.properties();
        assert_eq!(
            (own.text("music"), own.text("story")),
            (Some("m/cave.mml"), Some("One &\ntwo"))
        );
        assert_eq!(own.get("sky"), Some(&Property::Rgba([0x10, 0x20, 0x30, 0x80])));
        assert_eq!(
            own.get("waves"),
            Some(&Property::List(vec![Property::Int(3), Property::Object("2".into())]))
        );
        assert!(
            matches!(own.get("boss"), Some(Property::Group(boss)) if boss.float("speed") == Some(1.5))
        );

        let coin = map.object("gold").unwrap();
        assert_eq!((&*coin.class, coin.rect()), ("coin", Rect::new(4, 0, 2, 2)));
        assert_eq!(
            (coin.properties.int("worth"), coin.properties.bool("shiny")),
            (Some(5), Some(true))
        );
        assert_eq!(
            map.object("2").unwrap().shape,
            Shape::Polyline(vec![Vec2::new(2.0, 1.0), Vec2::new(2.0, 3.0)])
        );
        assert_eq!(map.object("note").unwrap().shape, Shape::Text("Hello".into()));
        assert_error(map.layer("roof"), &["\"roof\"", "near/ground"]);
    }
}

#[test]
fn a_game_changes_its_own_clone() {
    let original = folder(TMX).map("m/a.tmx").unwrap();
    let mut map = original.clone();
    map.layer_mut("sky").unwrap().visible = false;
    assert_eq!(map.take_objects("coin").len(), 1);
    map.layer_mut("ground").unwrap().set_tile((0, 0), Tile::new(1).flip_y());
    for (tick, expected) in
        [(2, "78.... 56.... ....56"), (3, ".a.... 9..... ....9."), (9, "78.... 56.... ....56")]
    {
        let mut image = Image::new(6, 3);
        image.canvas().at_tick(tick).map(&map);
        assert_eq!(image, art(expected));
    }
    assert_eq!(draw(&original, (0, 0, 6, 1)), art("12..9."));
}

/// A layer's data, holding the global ids 0x80000001 and 2, in every encoding.
pub fn encodings() -> Vec<String> {
    let raw = [0x8000_0001_u32, 2].map(u32::to_le_bytes).concat();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&raw).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed =
        [("zlib", zlib(&raw)), ("gzip", gzip.finish().unwrap()), ("zstd", zstd), ("", raw)];
    let base64 = packed.map(|(compression, bytes)| {
        let text = BASE64_STANDARD.encode(bytes);
        format!("<data encoding='base64' compression='{compression}'>\n {text}\n</data>")
    });
    let plain = [
        "<data><tile gid='2147483649'/><tile gid='2'/></data>",
        "<data encoding='csv'>2147483649,2</data>",
    ];
    base64.into_iter().chain(plain.map(String::from)).collect()
}

#[test]
fn every_encoding_keeps_the_flips() {
    for data in encodings() {
        let map = load(&format!("<layer>{data}</layer>")).unwrap();
        assert_eq!(map.layers()[0].tile((0, 0)), Some(Tile::new(0).flip_x()), "{data}");
        assert_eq!(draw(&map, map.bounds()), art("2156 4378"));
        assert_error(load(&format!("<layer width='3'>{data}</layer>")), &["damaged"]);
        assert_error(load(&format!("<layer width='1'>{data}</layer>")), &["damaged"]);
    }
}

#[test]
fn an_infinite_map_reaches_into_negative_cells() {
    let chunks = "<chunk x='-2' y='-1' width='2' height='1'>0,1</chunk><chunk x='0' y='0' width='2' height='1'>2,0</chunk>";
    let body = format!("{SMALL}{}{}", layer("", chunks), layer("", ""));
    let map = folder(&tmx("width='9' height='9' infinite='1'", &body)).map("m/a.tmx").unwrap();
    assert_eq!(map.bounds(), Rect::new(-2, -2, 4, 4));
    assert_eq!(draw(&map, map.bounds()), art("12.. 34.. ..56 ..78"));
    assert_eq!(map.layers()[0].cell_at((-1, -1)), Point::new(-1, -1));
    assert_eq!(map.layers()[0].tile((-1, -1)), Some(Tile::new(0)));
}

#[test]
fn tiles_of_any_size_and_flip_match_a_naive_drawing_in_any_view() {
    let mut rng = Rng::new(3);
    for _ in 0..300 {
        let (width, height) = (rng.range(1..6), rng.range(1..6));
        let offset = if rng.chance(0.5) {
            Point::ZERO
        } else {
            Point::new(rng.range(-4..5), rng.range(-4..5))
        };
        let picture = Image::from_fn(width, height, |_| rng.chance(0.8).then(|| rng.colour()));
        let order = *rng.pick(&["right-down", "right-up", "left-down", "left-up"]).unwrap();
        let gids: Vec<u32> = (0..30).map(|_| rng.range(0..8_u32) << 29 | 2).collect();
        let body = format!(
            "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='small.png'/></tileset>
             <tileset firstgid='2'><tileoffset x='{}' y='{}'/><tile id='0'><image source='a.png'/></tile></tileset>{}",
            offset.x,
            offset.y,
            layer("", &format!("{gids:?}").replace(['[', ']'], "")),
        );
        let text = tmx(&format!("width='6' height='5' renderorder='{order}'"), &body);
        let assets = files([
            ("a.tmx", &text),
            ("a.png", &png(&picture.to_string())),
            ("small.png", &png(TILES)),
        ]);

        let view =
            Rect::new(rng.range(-8..12), rng.range(-8..12), rng.range(1..20), rng.range(1..20));
        let mut expected = Image::new(view.width, view.height);
        for n in 0..30 {
            let column = if order.starts_with("left") { 5 - n % 6 } else { n % 6 };
            let row = if order.ends_with("up") { 4 - n / 6 } else { n / 6 };
            let has = |bit: u32| gids[(row * 6 + column) as usize] & 1 << bit != 0;
            let (across, down) = if has(29) { (height, width) } else { (width, height) };
            let tile = Image::from_fn(across, down, |Point { x, y }| {
                let (x, y) = (
                    if has(31) { across - 1 - x } else { x },
                    if has(30) { down - 1 - y } else { y },
                );
                picture.get(if has(29) { (y, x) } else { (x, y) })
            });
            expected
                .canvas()
                .sprite(&tile, offset + (column * 2, row * 2 + 2 - down) - view.position());
        }
        assert_eq!(draw(&assets.map("a.tmx").unwrap(), view), expected, "{text}");
    }
}

#[test]
fn tile_objects_are_stretched_turned_and_sorted() {
    let objects = |order: &str, objects: &str| {
        let map =
            load(&format!("<objectgroup draworder='{order}'>{objects}</objectgroup>")).unwrap();
        draw(&map, (62, 62, 4, 3))
    };
    assert_eq!(
        objects("index", "<object gid='1' x='62' y='64' width='4' height='2'/>"),
        art("1122 3344 ....")
    );
    assert_eq!(
        objects("index", "<object gid='1' x='63' y='63' rotation='90'/>"),
        art(".... .31. .42.")
    );
    assert_eq!(
        objects("index", "<object gid='1' x='63' y='65' visible='0'/>"),
        art(".... .... ....")
    );
    let pair = "<object gid='1' x='63' y='65'/><object gid='2' x='63' y='64'/>";
    assert_eq!(objects("index", pair), art(".56. .78. .34."));
    assert_eq!(objects("topdown", pair), art(".56. .12. .34."));
}

#[test]
fn parallax_follows_the_middle_of_the_view() {
    let body = format!("{SMALL}<group parallaxx='2'>{}</group>", layer("parallaxx='0.25'", "1,2"));
    let map =
        folder(&tmx("width='2' height='1' parallaxoriginx='2'", &body)).map("m/a.tmx").unwrap();
    assert_eq!([0, 2, -4].map(|x| draw(&map, (x, 0, 4, 1))), ["1256", "256.", "..12"].map(art));
}

#[test]
fn what_cannot_be_drawn_rightly_is_named() {
    assert_error(
        folder(&TMX.replace("orthogonal", "isometric")).map("m/a.tmx"),
        &["m/a.tmx", "isometric"],
    );
    assert_error(load(&layer("name='fog' mode='multiply'", "1,0")), &["\"fog\"", "multiply"]);
    assert_error(load(&layer("tintcolor='#ff0000'", "1,0")), &["m/tiles.png", "#1d0000", "tint"]);
    assert_error(
        load("<imagelayer><image source='../../x.png'/></imagelayer>"),
        &["x.png", "outside"],
    );
    assert_error(
        load("<tileset firstgid='9' source='gone.tsx'/>"),
        &["m/a.tmx: m/gone.tsx", "no such file"],
    );
    assert_error(folder("").map("m/all.tsx"), &["tileset, and not a map"]);
}

#[test]
fn a_translucent_layer_is_a_pattern() {
    let text = tmx("width='2' height='1'", &format!("{SMALL}{}", layer("opacity='0.5'", "1,2")));
    let map = folder(&text).map("m/a.tmx").unwrap();
    assert_eq!(draw(&map, map.bounds()), art("1.5. .4.8"));
}

#[test]
fn json_from_before_version_1_2_has_its_tiles_by_id() {
    let text = r#"{"version":1,"orientation":"orthogonal","width":2,"height":1,"tilewidth":2,
        "tileheight":2,"layers":[{"type":"tilelayer","data":[1,2]}],
        "tilesets":[{"firstgid":1,"image":"tiles.png","tilewidth":2,"tileheight":2,
          "tiles":{"1":{"type":"lava","animation":[{"tileid":2,"duration":9}]}},
          "tileproperties":{"0":{"solid":"1"},"1":{"heat":3}}}]}"#;
    let map = folder(text).map("m/a.tmx").unwrap();
    assert_eq!(draw(&map, map.bounds()), art("129. 34.a"));
    let lava = map.layers()[0].kind((1, 0)).unwrap();
    assert_eq!((&*lava.class, lava.properties.int("heat")), ("lava", Some(3)));
    assert_eq!([0, 2].map(|x| map.touches((x, 0, 2, 2), nibbit::TileFlags::SOLID)), [true, false]);
}

#[test]
fn an_object_with_no_class_is_taken_by_its_name() {
    let objects = "<object id='1' name='coin'/><object id='2' name='coin' type='trap'/>";
    let mut map = load(&format!("<objectgroup>{objects}</objectgroup>")).unwrap();
    assert!(map.take_objects("coin").iter().map(|coin| &*coin.id).eq(["1"]));
}

#[test]
fn tiles_are_numbered_by_the_picture_when_it_has_been_resized() {
    let tileset = "<tileset firstgid='1' tilewidth='2' tileheight='2' tilecount='2' columns='2'>
        <image source='t.png' width='4' height='2'/></tileset>";
    let text = tmx("width='2' height='1'", &format!("{tileset}{}", layer("", "1,3")));
    for picture in ["8899aabb 8899aabb", "8899aabb 8899aabb ccddeeff ccddeeff", "88 88 99 99 aa aa"]
    {
        let map = files([("m.tmx", &text), ("t.png", &png(picture))]).map("m.tmx").unwrap();
        assert_eq!(draw(&map, map.bounds()), art("88aa 88aa"), "{picture}");
    }
}
