//! What stops a body in a map.

use nibbit::{Body, Obstacle, Point, Slope, Terrain, Tile, TileFlags, Walls};

use super::*;
use crate::tiled::{TMX, folder, layer, tmx};

/// Tile 1 is plain, 2 is one-way, and 3 has `solid` unticked.
const TILESET: &str =
    "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='tiles.png'/>
    <tile id='1' type='One-Way'/>
    <tile id='2'><properties><property name='solid' type='bool' value='false'/></properties></tile>
    </tileset>";

fn load(tileset: &str, body: &str) -> Map {
    folder(&tmx("width='3' height='1'", &format!("{tileset}{body}"))).map("m/a.tmx").unwrap()
}

/// Each obstacle, and whether it is one-way.
fn obstacles(map: &Map) -> Vec<(Rect, bool)> {
    let mut all = Vec::new();
    map.any_obstacle(Rect::new(-50, -50, 100, 100), &mut |obstacle| {
        all.push(obstacle);
        false
    });
    let all = all.into_iter();
    let mut all: Vec<_> = all.map(|Obstacle { rect, one_way, .. }| (rect, one_way)).collect();
    all.dedup();
    all
}

#[test]
fn a_tile_s_own_flags_replace_its_layer_s() {
    let mut map = load(TILESET, &layer("name='ground' offsetx='1' visible='0'", "1,2,3"));
    let ledge = (Rect::new(3, 0, 2, 2), true);
    assert_eq!(obstacles(&map), [ledge]);
    map.add_flags("ground", TileFlags::SOLID);
    assert_eq!(obstacles(&map), [(Rect::new(1, 0, 2, 2), false), ledge]);
}

#[test]
fn scenery_stops_nothing() {
    assert_eq!(obstacles(&load(TILESET, &layer("name='solid' parallaxx='0.5'", "1,2,3"))), []);
    let unticked = "<properties><property name='solid' type='bool' value='false'/></properties>";
    assert_eq!(
        obstacles(&load(TILESET, &format!("<group>{unticked}{}</group>", layer("", "1,2,3")))),
        []
    );
}

#[test]
fn collision_shapes_flip_with_their_tiles() {
    let map =
        load("<tileset firstgid='1' source='all.tsx'/>", &layer("", "2,1073741826,536870914"));
    let expected = [Rect::new(0, 1, 2, 1), Rect::new(2, 0, 2, 1), Rect::new(5, 0, 1, 2)];
    assert_eq!(obstacles(&map), expected.map(|rect| (rect, false)));
}

#[test]
fn a_tile_object_collides_as_its_tile_s_shapes() {
    let objects = "<objectgroup><object gid='2' x='0' y='2'/>
        <object gid='1073741826' x='10' y='4' width='6' height='4'/>
        <object gid='2' x='20' y='0' rotation='90'/><object gid='1' x='30' y='2'/></objectgroup>";
    let map = load("<tileset firstgid='1' source='all.tsx'/>", objects);
    let mut found = obstacles(&map);
    found.sort_by_key(|(rect, _)| rect.x);
    found.dedup();
    let expected = [Rect::new(0, 1, 2, 1), Rect::new(10, 0, 6, 2), Rect::new(20, 0, 1, 2)];
    assert_eq!(found, expected.map(|rect| (rect, false)));
}

#[test]
fn an_open_path_collides_line_by_line() {
    let path = "<object type='one_way' x='1' y='2'><polyline points='0,0 9,0 9,5'/></object>";
    let map = load("", &format!("<objectgroup>{path}</objectgroup>"));
    assert_eq!(obstacles(&map), [(Rect::new(1, 2, 9, 1), true), (Rect::new(10, 2, 1, 5), true)]);
}

#[test]
fn objects_collide_until_they_are_taken() {
    let objects = "<objectgroup offsety='1'><object type='door' x='4' y='0' width='2' height='9'/>
        <object type='solid' x='0' y='9' width='99999' height='2'/></objectgroup>";
    let mut map = load("", objects);
    map.add_flags("door", TileFlags::SOLID);
    let mut body = Body::new((0, 0, 2, 2));
    let contacts = body.slide((900.0, 900.0), &map);
    assert_eq!((body.rect, contacts.right, contacts.down), (Rect::new(2, 8, 2, 2), true, true));
    map.take_objects("door");
    body.slide((900.0, 900.0), &map);
    assert_eq!(body.rect, Rect::new(902, 8, 2, 2));
}

#[test]
fn a_frame_allocates_nothing() {
    let map = folder(TMX).map("m/a.tmx").unwrap();
    let (mut screen, mut body) = (Image::new(32, 32), Body::new((4, -9, 2, 2)));
    let mut frame = |tick: u32| {
        body.slide((0.0, 1.0), &map);
        screen.canvas().at_tick(tick).map(&map);
    };
    frame(0);
    assert_eq!(allocation_counter::measure(|| (1..20).for_each(&mut frame)).count_total, 0);
    assert_eq!(body.rect.bottom(), 3);
}

/// The solid pixels in a rectangle, as rows of text.
fn solids(map: &Map, view: impl Into<Rect>) -> String {
    let view: Rect = view.into();
    let pixel = |x, y| if map.touches((x, y, 1, 1), TileFlags::SOLID) { '#' } else { '.' };
    let row = |y| (view.x..view.right()).map(|x| pixel(x, y)).collect::<String>();
    (view.y..view.bottom()).map(row).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_tile_s_polygon_is_a_slope_that_turns_with_it() {
    let tileset = "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='tiles.png'/>
        <tile id='0'><objectgroup><object x='-1' y='3'><polygon points='0,0 4,-4 4,0'/></object>
        </objectgroup></tile></tileset>";
    let map = load(tileset, &layer("", "1,2147483649,1610612737"));
    assert_eq!(solids(&map, (0, 0, 6, 3)), ".##.## ####.# ......");
    let map =
        load(tileset, "<objectgroup><object gid='1' y='3' width='3' height='3'/></objectgroup>");
    assert_eq!(solids(&map, (0, 0, 4, 3)), "..#. .##. ###.");
}

#[test]
fn polygons_lines_and_turned_boxes_are_walked_on() {
    for shape in [
        "y='40'><polygon points='0,0 40,-40 40,0'/>",
        "y='40'><polyline points='0,0 40,-40'/>",
        "y='40' width='56.6' height='5' rotation='-45'>",
    ] {
        for class in ["solid", "one_way"] {
            let map = load(
                "",
                &format!("<objectgroup><object type='{class}' {shape}</object></objectgroup>"),
            );
            let mut body = Body::new((0, -20, 4, 4));
            body.slide((0.0, 99.0), &map);
            for x in (1..30).chain((0..29).rev()) {
                assert!(body.slide(((x - body.rect.x) as f32, 0.5), &map).down, "{shape}");
                assert_eq!((body.rect.x, body.rect.bottom()), (x, 36 - x), "{class} {shape}");
            }
        }
    }
}

/// An LDtk level of 3x1 cells of 2x2, with the layers given from front to back.
fn ldtk(layers: &[(&str, &str, &str)]) -> Map {
    let layers = layers.iter().map(|(name, kind, content)| {
        format!(
            r#"{{"__identifier":"{name}","__type":"{kind}","layerDefUid":1,"__gridSize":2,"__cWid":3,
            "__cHei":1,"__tilesetDefUid":2,{content}}}"#
        )
    });
    let project = format!(
        r#"{{"jsonVersion":"1.5.3","defs":{{
        "layers":[{{"uid":1,"intGridValues":[{{"value":1,"identifier":"solid"}},{{"value":7,"identifier":"Ramp"}}]}}],
        "tilesets":[{{"uid":2,"relPath":"t.png","tileGridSize":2,"enumTags":[{{"enumValueId":"Ramp","tileIds":[1]}}]}}]}},
        "levels":[{{"pxWid":6,"pxHei":2,"layerInstances":[{}]}}]}}"#,
        layers.collect::<Vec<_>>().join(","),
    );
    files([("a.ldtk", &project), ("t.png", &png(crate::tiled::TILES))]).map("a.ldtk").unwrap()
}

#[test]
fn ldtk_s_values_tiles_and_entities_are_made_slopes_by_name() {
    let entity = r#""entityInstances":[{"__identifier":"Ramp","px":[2,0],"width":4,"height":2}]"#;
    for (kind, content, expected) in [
        ("IntGrid", r#""intGridCsv":[7,0,1]"#, ".#..## ##..##"),
        (
            "Tiles",
            r#""gridTiles":[{"px":[0,0],"src":[2,0]},{"px":[3,0],"src":[2,0],"f":1}]"#,
            ".#.#.. ##.##.",
        ),
        ("Entities", entity, ".....# ..####"),
    ] {
        let mut map = ldtk(&[("a", kind, content)]);
        map.add_slope("ramp", Slope::UP);
        assert_eq!(solids(&map, map.bounds()), expected, "{kind}");
    }
}

#[test]
fn ldtk_s_tiles_collide_off_the_grid_and_when_translucent() {
    let tiles = r#""gridTiles":[{"px":[1,1],"src":[0,0]},{"px":[4,0],"src":[0,0],"a":0.5}]"#;
    assert_eq!(solids(&ldtk(&[("plants", "Tiles", tiles)]), (0, 0, 6, 2)), "...... ......");
    let mut map = ldtk(&[("solid", "Tiles", tiles)]);
    assert_eq!(solids(&map, map.bounds()), "....## .##.##");
    map.layer_mut("solid").unwrap().set_tile((2, 0), None);
    assert_eq!(solids(&map, map.bounds()), "...... .##...");
}

#[test]
fn a_cell_is_a_wall_if_anything_solid_covers_some_of_it() {
    let object =
        "<objectgroup><object type='solid' x='5' y='1' width='1' height='1'/></objectgroup>";
    for (layers, expected) in [
        (layer("name='solid'", "1,2,0"), [true, false, false]),
        (layer("name='solid' offsetx='1'", "1,0,0"), [true, true, false]),
        (layer("", "1,1,1") + object, [false, false, true]),
    ] {
        let map = load(TILESET, &layers);
        assert_eq!((map.cells(), map.cell_at((5, 1))), (Rect::new(0, 0, 3, 1), Point::new(2, 0)));
        assert_eq!([0, 1, 2].map(|x| map.is_wall(Point::new(x, 0))), expected);
    }
}

fn cave(tmx: &str) -> Map {
    let tiles = rgba_png(32, &[rgba(Some(Colour::RED)); 32 * 16]);
    let mut map = files([("cave.tmx", &tmx), ("t16.png", &tiles)]).map("cave.tmx").unwrap();
    map.add_flags("ground", TileFlags::SOLID);
    map
}

#[test]
fn a_start_that_is_a_point_or_is_sunk_ends_up_on_the_floor() {
    for tmx in [include_str!("files/cave_point.tmx"), include_str!("files/cave_sunk.tmx")] {
        let map = cave(tmx);
        let mut hero = Body::new(map.object("start").unwrap().rect());
        (0..60).for_each(|_| _ = hero.slide((0.0, 2.0), &map));
        assert_eq!((hero.rect.x, hero.rect.bottom()), (20, 48));
    }
}

#[test]
fn a_point_can_be_collected_or_touched_but_stops_nothing() {
    const COIN: TileFlags = TileFlags::custom(0);
    let mut map = cave(include_str!("files/cave_point.tmx"));
    map.add_flags("coin", COIN | TileFlags::SOLID);
    let mut hero = Body::new((22, 0, 1, 1));
    hero.slide((0.0, 30.0), &map);
    assert!(map.touches(hero.rect, COIN) && map.take_objects("coin")[0].rect().overlaps(hero.rect));
}

#[test]
fn a_tile_that_no_longer_exists_is_not_drawn_but_keeps_its_place() {
    let object = "<objectgroup><object name='chest' gid='99' x='4' y='2' width='2' height='2'/></objectgroup>";
    let map = load(TILESET, &(layer("name='solid'", "1,4,0") + object));
    assert_eq!(draw(&map, map.bounds()), art("12.... 34...."));
    assert_eq!(map.layer("solid").unwrap().tile((1, 0)), Some(Tile::new(3)));
    assert_eq!(solids(&map, (0, 0, 6, 1)), "####..");
    assert_eq!(map.object("chest").unwrap().rect(), Rect::new(4, 0, 2, 2));
}

#[test]
fn tiles_animate_at_the_game_s_own_rate() {
    struct Pond(Map);
    impl nibbit::Game for Pond {
        fn update(&mut self, _: &mut nibbit::Context) {}

        fn draw(&self, screen: &mut nibbit::Canvas) {
            screen.layer(self.0.layer("ground").unwrap());
            screen.at_tick(0).camera((0, -8)).layer(self.0.layer("ground").unwrap());
        }
    }
    let mut map = folder(TMX).map("m/a.tmx").unwrap();
    map.layer_mut("ground").unwrap().set_tile((0, 0), Tile::new(1));
    for (fps, ticks) in [(30, 3), (60, 6)] {
        let config = nibbit::Config::new("Pond").fps(fps);
        let mut console = nibbit::Console::new(config, 0, |_| Ok(Pond(map.clone()))).unwrap();
        let shown = (0..=ticks).map(|_| {
            console.step(nibbit::Input::default());
            [0, 8].map(|y| console.screenshot().get((0, y)).unwrap().index())
        });
        assert!(shown.eq((0..=ticks).map(|tick| [if tick < ticks { 5 } else { 9 }, 5])), "{fps}");
    }
}
