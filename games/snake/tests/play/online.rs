//! Versus as an online match finds it, with no network.

use nibbit::prelude::*;
use nibbit::testing::{self, Script};
use snake::{Entry, Seat, Snake, Stage};

#[test]
fn a_bot_takes_over_from_a_player_who_leaves_and_b_ends_the_match() {
    let mut console = Console::online(snake::config(), 3, 3, Snake::new).unwrap();
    let seats = |console: &Console<Snake>| {
        [0, 1, 2, 3].map(|seat| console.game().versus().unwrap().seat(seat))
    };
    assert_eq!(seats(&console), [Seat::Human, Seat::Human, Seat::Human, Seat::Empty]);
    // Nobody can pause or mute the others.
    console.play([Button::Start, Button::Select].map(|button| Input::tap(button.for_player(0))));
    console.step(Input::default().and_leave(1));
    assert_eq!(seats(&console), [Seat::Human, Seat::Bot, Seat::Human, Seat::Empty]);
    console.play(Script::new().wait(125));
    assert!(
        console.game().versus().unwrap().stage == Stage::Playing && !console.context().audio.muted
    );

    while !matches!(console.game().versus().unwrap().stage, Stage::MatchOver(_)) {
        console.step(console.game().autopilot(Entry::Versus));
        assert!(console.tick() < 100_000);
    }
    console.play(Script::new().wait(60).tap(Button::B.for_player(2)).wait(20));
    assert!(console.has_quit());
}

#[test]
fn it_survives_rollback() {
    let config = snake::config().online(snake::online());
    testing::check_determinism(config, 5, Snake::new, Script::new().mash(5, 900)).unwrap();
}
