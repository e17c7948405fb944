//! Plays Starhop through `Console`, with no window.

mod keys;
mod movement;
mod pictures;
mod playthrough;
mod rules;

use std::fs;

use nibbit::prelude::*;
use nibbit::testing::Script;
use platformer::{Hero, Platformer, World};

type Machine = Console<Platformer>;

const TILE: i32 = 16;

fn title() -> Machine {
    Console::new(platformer::config(), 1, Platformer::new).unwrap()
}

fn start(mut console: Machine) -> Machine {
    console.play(Script::new().tap(Button::Start).wait(1));
    console
}

/// A game that has been closed and opened again, with what it had saved.
fn reopen(old: &Machine) -> Machine {
    let new = |ctx: &mut Context| {
        ctx.save = old.context().save.clone();
        Platformer::new(ctx)
    };
    Console::new(platformer::config(), 2, new).unwrap()
}

/// The game on a copy of its files, in which the first level is a text made from another.
fn edited(level: &str, edit: impl FnOnce(String) -> String) -> nibbit::Result<Machine> {
    let (from, to) = (concat!(env!("CARGO_MANIFEST_DIR"), "/assets"), tempfile::tempdir().unwrap());
    for folder in ["", "music", "meadow", "ruins", "peak"] {
        fs::create_dir_all(to.path().join(folder)).unwrap();
        for file in fs::read_dir(format!("{from}/{folder}")).unwrap().map(Result::unwrap) {
            if file.path().is_file() {
                fs::copy(file.path(), to.path().join(folder).join(file.file_name())).unwrap();
            }
        }
    }
    let map = fs::read_to_string(format!("{from}/{level}")).unwrap();
    fs::write(to.path().join("meadow.tmx"), edit(map)).unwrap();
    Console::new(platformer::config().assets(Assets::from_dir(to.path())), 1, Platformer::new)
}

/// A level that has just begun, with the hero standing in a column and on top of a row.
fn start_at(level: &str, column: i32, row: i32) -> Machine {
    let (x, y) = (column * TILE + TILE / 2, row * TILE);
    let start_here = format!(r#"<object id="999" name="start" x="{x}" y="{y}"/></objectgroup>"#);
    let edit = |map: String| {
        let (head, rest) = map.split_once("<group").unwrap();
        let (_scenery, tail) = rest.split_once("</group>").unwrap();
        let tail = tail.replace(r#"name="start""#, "").replace("</objectgroup>", &start_here);
        format!("{head}{tail}")
    };
    start(edited(level, edit).unwrap())
}

fn world(console: &Machine) -> &World {
    console.game().world().expect("a level is being played")
}

fn hero(console: &Machine) -> Hero {
    world(console).hero
}

/// Gives one input until something is so, and returns how many ticks that took.
#[track_caller]
fn until(console: &mut Machine, input: Input, is_done: impl Fn(&World) -> bool) -> u32 {
    for ticks in 0..1200 {
        if is_done(world(console)) {
            return ticks;
        }
        console.step(input);
    }
    panic!("it did not happen; the hero is at {:?}", hero(console).feet());
}
