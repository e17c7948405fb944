//! LDtk projects.

use nibbit::{Point, Property, Tile, TileFlags, Vec2};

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
    let far = PROJECT.replace("FactorX\": 0", "FactorX\": 0.25");
    assert_error(project(&far).map("a.ldtk"), &["a.ldtk", "\"Cave\"", "\"Walls\"", "scaling"]);
    let map = project(&far.replace("true", "false")).map("a.ldtk").unwrap();
    assert_eq!(map.layer("Walls").unwrap().parallax, Vec2::new(0.75, 1.0));

    let faint = project(&PROJECT.replace("\"f\": 1, \"a\": 1", "\"f\": 1, \"a\": 0.5"));
    assert_error(faint.map("a.ldtk"), &["translucent", "dithered()"]);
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
