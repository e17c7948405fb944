//! What stops a body in a map.

use nibbit::{Body, Obstacle, Terrain, TileFlags};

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
