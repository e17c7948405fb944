//! How the game looks. `NIBBIT_UPDATE=1 cargo test -p platformer` writes the pictures anew.

use nibbit::prelude::*;
use nibbit::testing::{Script, assert_screen};

use crate::{start_at, title, world};

#[test]
fn the_title_and_the_options() {
    let mut console = title();
    console.play(Script::new().wait(30));
    assert_screen(&console, "tests/pictures/title.png");
    console.play(
        Script::new()
            .tap(Button::Down)
            .tap(Button::A)
            .tap(Button::Down)
            .tap(Button::Down)
            .tap(Button::A),
    );
    assert_screen(&console, "tests/pictures/keys.png");
}

#[test]
fn the_slopes_and_the_lift() {
    let mut console = start_at("peak.tmx", 35, 33);
    console.play(Script::new().wait(80));
    assert_screen(&console, "tests/pictures/lift.png");
    let mut console = start_at("peak.tmx", 2, 36);
    console.play(Script::new().hold(Button::Right, 86).wait(90));
    assert_screen(&console, "tests/pictures/slopes.png");
}

#[test]
fn each_level_and_the_ending() {
    let (mut console, mut demo) = (title(), platformer::demo());
    for (name, x) in [("meadow", 400), ("ruins", 280), ("peak", 1090)] {
        while console.game().world().is_none_or(|world| world.clock > 0) {
            console.step(demo.next().unwrap());
        }
        while world(&console).hero.feet().x < x {
            console.step(demo.next().unwrap());
        }
        assert_screen(&console, format!("tests/pictures/{name}.png"));
    }
    console.play(demo);
    assert_screen(&console, "tests/pictures/ending.png");
}
