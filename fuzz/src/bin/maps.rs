//! Tiled and LDtk maps, and the files that a Tiled map refers to.
#![no_main]

use nibbit::prelude::*;
use nibbit_fuzz::{assets_with, loaded};

const REFERRER: &str =
    "<map orientation='orthogonal' width='2' height='1' tilewidth='2' tileheight='2'>
    <tileset firstgid='1' source='../input'/><layer><data encoding='csv'>1,2</data></layer>
    <objectgroup><object gid='1' class='a'/></objectgroup></map>";

const TEMPLATE_USER: &str =
    "<map orientation='orthogonal' width='1' height='1' tilewidth='2' tileheight='2'>
    <objectgroup><object template='../input'/></objectgroup></map>";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    assets_with(&["project/a.tiled-project"], input);
    assets_with(&["users/tileset.tmx"], REFERRER.as_bytes());
    assets_with(&["users/template.tmx"], TEMPLATE_USER.as_bytes());
    let assets = assets_with(&["input"], input).nearest();
    let mut screen = Image::new(40, 30);
    for name in ["input", "users/tileset.tmx", "users/template.tmx", "project/cave.tmx"] {
        for map in loaded(name, assets.levels(name)).into_iter().flatten() {
            for at in [0, -9, i32::MAX - 20] {
                screen.canvas().at_tick(77).camera((at, at)).map(&map);
                Body::new((at / 8, at / 8, 3, 3)).slide((20.0, 20.0), &map);
            }
        }
    }
});
