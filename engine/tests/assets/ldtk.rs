//! LDtk projects.

use nibbit::{Point, Property, Tile, TileFlags};

use super::*;
use crate::tiled::TILES;

pub const PROJECT: &str = include_str!("files/all.ldtk");
pub const SHORE: &str = include_str!("files/shore.ldtkl");

fn project(text: &str) -> Assets {
    files([("a.ldtk", &text), ("shore.ldtkl", &SHORE), ("tiles.png", &png(TILES))])
}

fn cave() -> Map {
    project(PROJECT).map("a.ldtk").unwrap()
}

#[test]
fn levels_load_from_the_project_and_from_their_own_files() {
    let [cave, shore] = &project(PROJECT).levels("a.ldtk").unwrap()[..] else {
        panic!("it has two")
    };
    assert_eq!((cave.name(), cave.properties().int("par")), ("Cave", Some(30)));
    assert_eq!((shore.name(), shore.world_position()), ("Shore", Point::new(8, 0)));
    assert_eq!(draw(shore, shore.bounds()), art("2255 2255 4477 4477"));
}

#[test]
fn stacked_and_off_grid_tiles_keep_their_order() {
    let mut map = cave();
    assert_eq!(draw(&map, map.bounds()), art("9356.29. 2a78.43a"));
    let walls = map.layer_mut("Walls").unwrap();
    assert_eq!(walls.tile((0, 0)), Some(Tile::new(2)));
    walls.set_tile((0, 0), None);
    assert_eq!(draw(&map, (0, 0, 4, 2)), art("..56 ..78"));
}

#[test]
fn int_grids_and_tags_collide() {
    let mut map = cave();
    map.add_flags("lava", TileFlags::custom(0));
    let cells_with = |map: &Map, flags| [0, 2, 4, 6].map(|x| map.touches((x, 0, 2, 2), flags));
    assert_eq!(cells_with(&map, TileFlags::SOLID), [true, false, false, false]);
    assert_eq!(cells_with(&map, TileFlags::custom(0)), [false, true, false, false]);
    assert_eq!(cells_with(&map, TileFlags::ONE_WAY), [false, false, true, false]);

    let walls = map.layer_mut("Walls").unwrap();
    assert_eq!((walls.value((2, 0)), &*walls.kind((0, 0)).unwrap().class), (2, "wall"));
    assert_eq!(walls.kind((1, 0)).unwrap().properties.text("data"), Some("hot"));
    walls.set_value((0, 0), 0);
    walls.set_value((3, 0), 1);
    map.add_flags("Walls", TileFlags::SOLID);
    assert_eq!(cells_with(&map, TileFlags::SOLID), [false, false, false, true]);
}

#[test]
fn entities_have_their_fields() {
    let map = cave();
    let bat = map.object("Bat").unwrap();
    assert_eq!(bat.rect(), Rect::new(4, 0, 2, 2));
    let fields = &bat.properties;
    let route = Property::List(vec![Property::Point(Point::new(5, 2)), Property::Null]);
    assert_eq!(fields.get("route"), Some(&route));
    assert_eq!(fields.get("glow"), Some(&Property::Rgba([255, 0, 77, 255])));
    assert_eq!(
        (fields.text("mood"), fields.float("speed"), fields.bool("enemy")),
        (Some("Cross"), Some(2.0), Some(true))
    );
    assert_eq!(map.object(fields.text("mate").unwrap()).unwrap(), bat);
}

#[test]
fn what_cannot_be_drawn_rightly_is_named() {
    assert_error(
        project(&PROJECT.replace("[2, 0], \"f\"", "[8, 0], \"f\"")).map("a.ldtk"),
        &["no tile at (8, 0)"],
    );
    assert_error(project(PROJECT).map("shore.ldtkl"), &["shore.ldtkl", "load the project"]);
    assert_error(
        project(&PROJECT.replace("shore.ldtkl", "a.ldtk")).levels("a.ldtk"),
        &["\"Shore\"", "only refers"],
    );
}

#[test]
fn bad_syntax_is_placed_by_its_line_in_the_file() {
    for mark in ["\"px\"", "\"pxWid\"", "\"tileGridSize\""] {
        let line = PROJECT[..PROJECT.find(mark).unwrap()].split('\n').count();
        let damaged = PROJECT.replacen(mark, &format!("<<<<<<< HEAD\n{mark}"), 1);
        assert_error(project(&damaged).levels("a.ldtk"), &["damaged", &format!("line {line} ")]);
    }
}

/// A level of 8x4 pixels with one layer of tiles, which are 2x2 whatever the grid.
fn level(definition: &str, grid: i32, tiles: &str) -> Map {
    let text = format!(
        r#"{{"jsonVersion":"1.5.3","defs":{{"layers":[{{"uid":1,{definition}}}],
        "tilesets":[{{"uid":2,"relPath":"tiles.png","tileGridSize":2}}]}},
        "levels":[{{"pxWid":8,"pxHei":4,"layerInstances":[{{"__type":"Tiles","layerDefUid":1,
        "__gridSize":{grid},"__cWid":4,"__cHei":2,"__tilesetDefUid":2,"gridTiles":[{tiles}]}}]}}]}}"#
    );
    project(&text).map("a.ldtk").unwrap()
}

const PLAIN: &str = r#""tilePivotX":0"#;
const PAIR: &str = r#"{"px":[0,0],"src":[0,0]},{"px":[2,0],"src":[2,0]}"#;

#[test]
fn parallax_lags_from_the_middle_or_scales_from_the_corner() {
    let map = level(r#""parallaxFactorX":0.5,"parallaxScaling":false"#, 2, PAIR);
    assert_eq!([0, 2].map(|x| draw(&map, (x, 0, 8, 1))), ["1256....", "256....."].map(art));
    let map = level(r#""parallaxFactorX":-1,"parallaxScaling":true"#, 2, PAIR);
    assert_eq!(draw(&map, (-4, 0, 8, 3)), art("....1122 ....1122 ....3344"));
    assert_eq!(draw(&map, (-2, 0, 8, 1)), art("11225566"));
}

#[test]
fn a_tile_of_another_size_sits_on_the_pivot_and_flips_with_its_cell() {
    let tiles = r#"{"px":[0,0],"src":[0,0]},{"px":[4,0],"src":[0,0],"f":1}"#;
    let map = level(r#""tilePivotY":1"#, 4, tiles);
    assert_eq!(draw(&map, map.bounds()), art("........ ........ 12....21 34....43"));
}

#[test]
fn nothing_is_drawn_outside_the_level() {
    let map = level(PLAIN, 2, r#"{"px":[-1,0],"src":[0,0]},{"px":[7,0],"src":[0,0]}"#);
    assert_eq!(draw(&map, (-1, 0, 10, 1)), art(".2......1."));
}

#[test]
fn a_translucent_tile_is_a_pattern() {
    let map = level(PLAIN, 2, r#"{"px":[0,0],"src":[0,0],"a":0.5}"#);
    assert_eq!(draw(&map, (0, 0, 2, 2)), art("1. .4"));
}

#[test]
fn a_game_paints_on_an_empty_layer() {
    let mut map = level(PLAIN, 2, "");
    map.layers_mut()[0].set_tile((1, 0), Tile::new(1));
    assert_eq!(draw(&map, (0, 0, 4, 1)), art("..56"));
}
