//! Levels that are laid out in worlds.

use nibbit::{Point, World};

use super::*;
use crate::tiled::{TILES, layer, tmx};

/// Loads a world beside three maps of 4x2 pixels.
fn load(world: &str) -> Result<World, Error> {
    let tileset =
        "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='t.png'/></tileset>";
    let map = |colour: &str| {
        tmx(&format!("width='2' height='1' {colour}"), &(tileset.to_owned() + &layer("", "1,2")))
    };
    let [r, g, b] = Palette::DEFAULT.rgb(Colour::RED);
    let assets = files([
        ("w/a.world", &world),
        ("w/room_0_0.tmx", &map(&format!("backgroundcolor='#{:02x}{g:02x}{b:02x}'", r ^ 1))),
        ("w/room_-1_1.tmx", &map("backgroundcolor='#00112233'")),
        ("w/Room_2_0.TMX", &map("")),
        ("w/room_2_0.png", &png(TILES)),
        ("w/t.png", &png(TILES)),
    ]);
    assets.world("w/a.world")
}

fn places(world: &World) -> Vec<(&str, i32, i32)> {
    world
        .levels()
        .iter()
        .map(|it| (it.name(), it.world_position().x, it.world_position().y))
        .collect()
}

#[test]
fn a_tiled_world_places_listed_maps_and_those_that_fit_a_pattern() {
    let text = r#"{"maps": [{"fileName": "..\\w\\room_0_0.tmx", "x": 10, "y": 0, "width": 99}],
        "patterns": [{"regexp": "room_(-?\\d+)_(\\d+)", "multiplierX": 4, "multiplierY": 2, "offsetX": 10}]}"#;
    for text in [text, &format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let world = load(text).unwrap();
        assert_eq!(places(&world), [("room_0_0", 10, 0), ("Room_2_0", 18, 0), ("room_-1_1", 6, 2)]);
        assert!(
            world.neighbours(0).eq([2])
                && world.neighbours(1).chain(world.neighbours(9)).count() == 0
        );
        let found = [(13, 1), (14, 1), (6, 2)].map(|at| world.level_at(at));
        assert_eq!(found, [Some(0), None, Some(2)]);
        assert_eq!(draw(&world[world.find("Room_2_0").unwrap()], (0, 0, 4, 1)), art("1256"));
        assert_eq!([0, 1, 2].map(|n| world[n].background()), [Some(Colour::RED), None, None]);
        assert_error(world.find("attic"), &["\"attic\"", "room_0_0"]);
    }
}

#[test]
fn a_mistake_in_a_world_is_named() {
    for (text, words) in [
        (r#"{"type": "world"}"#, ["a.world", "no maps"]),
        (r#"{"maps": [{"fileName": "gone.tmx"}]}"#, ["w/gone.tmx", "no such file"]),
        (r#"{"maps": [{"x": 1}]}"#, ["map 1", "fileName"]),
        (r#"{"type": "world", "maps": [{"fileName": "a.world"}]}"#, ["a.world", "not a map"]),
        (r#"{"patterns": [{"regexp": "room_(\\d+)"}]}"#, ["pattern 1", "two groups"]),
        (r#"{"patterns": [{"regexp": "room_(\\d+"}]}"#, ["pattern 1", "room_("]),
        (r#"{"patterns": [{"regexp": "(room)_(\\d+)"}]}"#, ["Room_2_0", "not give a position"]),
    ] {
        assert_error(load(text), &words);
    }
}

#[test]
fn the_maps_of_a_world_share_their_tileset() {
    let map = "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>
        <tileset firstgid='1' tilewidth='8' tileheight='8'><image source='t.png'/></tileset>
        <layer><data encoding='csv'>1</data></layer></map>";
    let world = format!(r#"{{"maps": [{}]}}"#, [r#"{"fileName": "a.tmx"}"#; 40].join(","));
    let tiles = rgba_png(256, &[rgba(Some(Colour::RED)); 256 * 128]);
    let assets = files([("a.tmx", &map), ("a.world", &world), ("t.png", &tiles)]);
    let [one, all] = ["a.tmx", "a.world"].map(|name| {
        allocation_counter::measure(|| std::mem::forget(assets.world(name).unwrap())).bytes_current
    });
    assert!(all < 2 * one, "{one}, {all}");
}

#[test]
fn a_map_in_a_world_is_the_same_as_on_its_own() {
    let set = "<tileset tilewidth='2' tileheight='2'><image source='tiles.png'/>
        <tile id='0' type='rock'/></tileset>";
    let map = |up: &str, first: u32, tint: &str, objects: &str| {
        format!(
            "<map orientation='orthogonal' width='1' height='1' tilewidth='2' tileheight='2'>
            <tileset firstgid='{first}' source='{up}a.tsx'/><objectgroup>{objects}</objectgroup>
            <layer {tint}><data encoding='csv'>{first}</data></layer></map>"
        )
    };
    let template = "<template><tileset firstgid='1' source='b.tsx'/>
        <object gid='2' width='2' height='2'/></template>";
    let project = r#"{"propertyTypes": [{"type": "class", "name": "rock",
        "members": [{"name": "solid", "type": "bool", "value": true}]}]}"#;
    let names = ["1.tmx", "2.tmx", "3.tmx", "in/4.tmx", "in/5.tmx", "1.tmx", "6.tmx"];
    let world = names.map(|name| format!(r#"{{"fileName": "{name}"}}"#)).join(",");
    let assets = files([
        ("1.tmx", &map("", 1, "", "")),
        ("2.tmx", &map("", 1, "", "<object template='a.tx' x='0' y='2'/>")),
        ("3.tmx", &map("", 3, "", "")),
        ("6.tmx", &map("", 1, "", "<object template='a.tx' x='2' y='2'/>")),
        ("a.tsx", &set),
        ("a.tx", &template),
        ("a.world", &format!(r#"{{"maps": [{world}]}}"#)),
        ("b.tsx", &set),
        ("in/4.tmx", &map("../", 1, "", "")),
        ("in/5.tmx", &map("../", 1, "tintcolor='#ffffff'", "")),
        ("in/a.tiled-project", &project),
        ("tiles.png", &png(crate::tiled::TILES)),
    ]);
    let world = assets.world("a.world").unwrap();
    for (name, level) in names.into_iter().zip(world.levels()) {
        assert_eq!(draw(level, (0, 0, 4, 2)), draw(&assets.map(name).unwrap(), (0, 0, 4, 2)));
        assert_eq!(level.touches((0, 0, 2, 2), nibbit::TileFlags::SOLID), name.starts_with("in/"));
    }
}

#[test]
fn ldtk_s_worlds_and_depths_are_kept_apart() {
    let level = |name: &str, x: i32, depth: i32| {
        format!(
            r##"{{"identifier":"{name}","worldX":{x},"worldY":0,"worldDepth":{depth},"pxWid":8,"pxHei":8,
            "__bgColor":"#102030","layerInstances":[]}}"##
        )
    };
    let house =
        [level("hall", 0, 0), level("yard", 8, 0), level("loft", 0, 1), level("roof", 0, 2)];
    let project = format!(
        r#"{{"jsonVersion":"1.5.3","defs":{{}},"levels":[],"worlds":[
        {{"identifier":"House","levels":[{}]}},{{"identifier":"Dream","levels":[{}]}}]}}"#,
        house.join(","),
        level("cloud", 0, 0),
    );
    let [house, dream] = &files([("a.ldtk", &project)]).worlds("a.ldtk").unwrap()[..] else {
        panic!()
    };
    assert_eq!((house.name(), dream.name(), dream.levels().len()), ("House", "Dream", 1));
    assert!(house.neighbours(0).eq([1, 2]) && house.neighbours(2).eq([0, 3]));
    assert_eq!([house.level_at((1, 1)), house.level_at_depth((1, 1), 2)], [Some(0), Some(3)]);
    assert_eq!(
        (house[1].world_position(), house[1].background_rgb()),
        (Point::new(8, 0), Some([16, 32, 48]))
    );
}
