//! What each screen looks like. After a change that is meant, `NIBBIT_UPDATE=1 cargo test` redraws
//! the pictures in tests/pictures.

use nibbit::testing::{assert_picture_at, assert_screen};

use super::*;

pub fn check(console: &Console<Snake>, name: &str) {
    assert_screen(console, format!("tests/pictures/{name}.png"));
}

/// The game a moment after the meal that takes it to a score.
fn after_meal(mode: Mode, score: u32) -> Console<Snake> {
    let mut console = boot(1);
    play_until(&mut console, mode, |run| run.score() >= score);
    (0..14).for_each(|_| console.step(console.game().autopilot(mode)));
    console
}

#[test]
fn title() {
    let mut console = boot(1);
    wait(&mut console, 1500);
    check(&console, "title");
}

#[test]
fn classic_from_play_to_game_over() {
    let mut console = after_meal(Mode::Classic, 24);
    check(&console, "classic");
    crash(&mut console);
    wait(&mut console, 150);
    check(&console, "game-over");
}

#[test]
fn a_classic_cell_is_filled_and_outlined() {
    let tail = "
        00000000
        0bbbbb30
        0b333330
        0b333330
        0b333330
        0b333330
        03333330
        00000000";
    assert_picture_at(&start(Mode::Classic, 1).screenshot(), (8, 16 + 14 * 8), tail);
}

#[test]
fn glide_in_play_and_paused() {
    let mut console = after_meal(Mode::Glide, 18);
    check(&console, "glide");
    console.step(Input::tap(Key::Space));
    check(&console, "paused");
}

#[test]
fn worm_from_its_first_round_to_the_win() {
    let mut console = start(Mode::Worm, 1);
    wait(&mut console, 20);
    check(&console, "worm-start");
    let mut crashed = console.clone();
    crash(&mut crashed);
    wait(&mut crashed, 45);
    check(&crashed, "worm-crash");

    for (round, snacks_left, name) in
        [(1, 2, "garden"), (3, 0, "desert"), (5, 6, "snow"), (7, 5, "cave")]
    {
        play_until(&mut console, Mode::Worm, |run| {
            run.campaign()
                .is_some_and(|now| (now.round(), now.snacks_left()) == (round, snacks_left))
        });
        (0..14).for_each(|_| console.step(console.game().autopilot(Mode::Worm)));
        check(&console, &format!("worm-{name}"));
    }
    play_until(&mut console, Mode::Worm, is_over);
    wait(&mut console, 300);
    check(&console, "win");
}

#[test]
fn the_screen_fades_through_black_between_scenes() {
    let mut console = boot(1);
    console.step(Input::tap(Key::Enter));
    let whites = [(); 17].map(|()| {
        console.step(Input::default());
        console.context().palette.rgb(Colour::WHITE)[0]
    });
    assert_eq!((whites[7], whites[8], whites[16]), (0, 0, 255));
    assert!(whites[..8].is_sorted_by(|a, b| a > b) && whites[8..].is_sorted_by(|a, b| a < b));
}
