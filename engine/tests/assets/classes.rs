//! The default members of the classes in a Tiled project.

use std::fs;

use nibbit::{Properties, Property, TileFlags};

use super::tiled::{TILES, layer, tmx};
use super::*;

const PROJECT: &str = r##"{"propertyTypes": [
    {"type": "enum", "name": "Mood", "values": ["calm", "cross"]},
    {"type": "class", "name": "Foe", "useAs": ["map", "layer", "object", "tile", "property"], "members": [
        {"name": "a", "type": "int", "value": 1}, {"name": "b", "type": "int", "value": 1},
        {"name": "c", "type": "int", "value": 1}, {"name": "d", "type": "int", "value": 1},
        {"name": "mood", "type": "string", "propertyType": "Mood", "value": "calm"},
        {"name": "gun", "type": "class", "propertyType": "Gun", "value": {"shots": 6}}]},
    {"type": "class", "name": "Gun", "useAs": ["property"], "members": [
        {"name": "shots", "type": "int", "value": 2}, {"name": "speed", "type": "float", "value": 3},
        {"name": "flash", "type": "color", "value": "#ff102030"},
        {"name": "bang", "type": "file", "value": "bang.wav"}]},
    {"type": "class", "name": "Wall", "members": [{"name": "solid", "type": "bool", "value": true}]}
]}"##;

fn load(map: &str) -> Map {
    let template = format!("<template><object>{}</object></template>", ints("a b", 3));
    let assets = files([
        ("game.tiled-project", &PROJECT),
        ("m/a.tmx", &map),
        ("m/foe.tx", &template),
        ("m/t.png", &png(TILES)),
    ]);
    assets.map("m/a.tmx").unwrap()
}

/// XML properties of some names, which all have one value.
fn ints(names: &str, value: i32) -> String {
    let property = |name| format!("<property name='{name}' type='int' value='{value}'/>");
    format!("<properties>{}</properties>", String::from_iter(names.split(' ').map(property)))
}

fn letters(properties: &Properties) -> [i32; 4] {
    ["a", "b", "c", "d"].map(|name| properties.int(name).unwrap_or(0))
}

fn group<'a>(properties: &'a Properties, name: &str) -> &'a Properties {
    let Some(Property::Group(members)) = properties.get(name) else { panic!("{properties:?}") };
    members
}

#[test]
fn defaults_come_after_all_that_is_set() {
    let (own, of_tile, of_group) = (ints("a", 4), ints("a b c", 2), ints("b wind", 5));
    let body = format!(
        "{own}<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='t.png'/>
           <tile id='0' type='Foe'>{of_tile}</tile><tile id='1' class='Wall'/></tileset>
         <group name='g'>{of_group}{}</group>
         <objectgroup><object id='1' gid='1' template='foe.tx'>{own}</object>
           <object id='2' gid='1' type='Wall'/><object id='3' type='Gun'/></objectgroup>",
        layer("name='ground' class='Foe'", "1,2"),
    );
    let map = load(&tmx("width='2' height='1' class='Foe'", &body));
    let ground = map.layer("ground").unwrap();
    let object = |id| &map.object(id).unwrap().properties;
    assert_eq!(letters(map.properties()), [4, 1, 1, 1]);
    assert_eq!(map.properties().text("mood"), Some("calm"));
    assert_eq!((letters(ground.properties()), ground.properties().int("wind")), ([1; 4], Some(5)));
    assert_eq!(letters(&ground.kind((0, 0)).unwrap().properties), [2, 2, 2, 1]);
    assert_eq!(letters(object("1")), [4, 3, 2, 1]);
    assert_eq!((letters(object("2")), object("2").bool("solid")), ([2, 2, 2, 0], Some(true)));
    assert_eq!(object("3"), &Properties::default(), "the class is not for objects");
    assert!(map.touches((2, 0, 2, 2), TileFlags::SOLID));
}

#[test]
fn nested_members_have_their_defaults_and_types_in_both_formats() {
    let xml = "<properties><property name='boss' type='class' propertytype='Foe'><properties>
        <property name='gun' type='class' propertytype='Gun'><properties>
          <property name='bang' type='file' value='boom.wav'/></properties></property>
        </properties></property><property name='pet' type='class' propertytype='Foe'/></properties>";
    let json = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 2,
        "tileheight": 2, "properties": [
          {"name": "boss", "type": "class", "propertytype": "Foe", "value": {"gun": {"bang": "boom.wav"}}},
          {"name": "pet", "type": "class", "propertytype": "Foe", "value": {}}]}"#;
    for map in [load(&tmx("width='1' height='1'", xml)), load(json)] {
        for (name, shots, bang) in [("boss", 2, "m/boom.wav"), ("pet", 6, "bang.wav")] {
            let foe = group(map.properties(), name);
            assert_eq!(letters(foe), [1; 4]);
            let expected = [
                ("bang", &Property::File(bang.into())),
                ("flash", &Property::Rgba([0x10, 0x20, 0x30, 0xff])),
                ("shots", &Property::Int(shots)),
                ("speed", &Property::Float(3.0)),
            ];
            assert_eq!(Vec::from_iter(group(foe, "gun").iter()), expected);
        }
    }
}

#[test]
fn the_nearest_project_wins_on_disk_and_embedded() {
    let map = tmx("width='1' height='1' class='Foe'", "");
    let near = PROJECT.replace("calm", "cross");
    let contents: [(&str, &dyn AsRef<[u8]>); 4] = [
        ("game.tiled-project", &PROJECT),
        ("Caves/caves.Tiled-Project", &near),
        ("Caves/deep/a.tmx", &map),
        ("hills/a.tmx", &map),
    ];
    let dir = tempfile::tempdir().unwrap();
    for (name, bytes) in contents {
        fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
        fs::write(dir.path().join(name), bytes).unwrap();
    }
    for assets in [Assets::from_dir(dir.path()), files(contents)] {
        for (name, mood) in [("caves/deep/a.tmx", "cross"), ("hills/a.tmx", "calm")] {
            assert_eq!(assets.map(name).unwrap().properties().text("mood"), Some(mood));
        }
    }
}

#[test]
fn a_project_that_cannot_be_followed_is_named() {
    let map = tmx("width='1' height='1' class='Foe'", "");
    let load = |first: &str, second: &str| {
        files([("a.tmx", &map), ("a.tiled-project", &first), ("b.tiled-project", &second)])
            .map("a.tmx")
    };
    assert_eq!(letters(load(PROJECT, "{}").unwrap().properties()), [1; 4]);
    assert_error(load(&PROJECT[..99], "{}"), &["a.tiled-project", "damaged"]);
    assert_error(load(PROJECT, &PROJECT.replace("Wall", "Door")), &["b.tiled-project", "only one"]);
    let circular = PROJECT.replace(r#""propertyType": "Gun""#, r#""propertyType": "Foe""#);
    assert_error(load(&circular, "{}"), &["class \"Foe\"", "nested"]);
}

#[test]
fn embedding_keeps_the_reader_of_projects_for_a_folder_that_has_one() {
    let map = nibbit::embed!("tests/assets/project").map("cave.tmx").unwrap();
    assert_eq!(map.properties().int("depth"), Some(9));
}
