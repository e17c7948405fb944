//! Versus, from the join screen to the end of a match.

use snake::rules::Direction;
use snake::{Entry, Seat, Stage, Versus};

use super::screens::check;
use super::*;

fn lobby() -> Console<Snake> {
    let mut console = boot(1);
    console.play(Script::new().tap(Key::Up).tap(Key::Enter).wait(30));
    console
}

fn versus(console: &Console<Snake>) -> &Versus {
    console.game().versus().expect("a match is on screen")
}

fn seats(console: &Console<Snake>) -> [Seat; 4] {
    [0, 1, 2, 3].map(|seat| versus(console).seat(seat))
}

fn heading(console: &Console<Snake>, index: usize) -> Option<Direction> {
    versus(console).bout.rivals()[index].body.heading()
}

fn fight_until(console: &mut Console<Snake>, is_done: impl Fn(&Versus) -> bool) {
    while !console.game().versus().is_some_and(&is_done) {
        console.step(console.game().autopilot(Entry::Versus));
        assert!(console.tick() < 100_000);
    }
}

#[test]
fn two_people_share_a_keyboard_and_get_it_back_afterwards() {
    let mut console = lobby();
    console.play(
        Script::new().tap(Key::W).tap(Key::Up).tap(Key::Left).tap(Key::A).tap(Key::Enter).wait(140),
    );
    assert_eq!(seats(&console), [Seat::Human, Seat::Human, Seat::Empty, Seat::Empty]);
    console.step(Input::tap(Key::S).and_tap(Key::Up));
    wait(&mut console, 8);
    assert_eq!(
        [heading(&console, 0), heading(&console, 1)],
        [Some(Direction::Down), Some(Direction::Up)]
    );

    // Escape pauses, and then goes to the join screen and the title.
    (0..3).for_each(|_| console.play(Script::new().tap(Key::Escape).wait(20)));
    console.play(Script::new().tap(Key::Down).tap(Key::Z).wait(20));
    assert_eq!(run(&console).mode(), Mode::Classic);
}

#[test]
fn two_pads_leave_the_best_keys_to_two_more_people() {
    let mut console = lobby();
    let with_pads = |input: Input| input.and_stick(0, Vec2::ZERO).and_stick(1, Vec2::ZERO);
    let joins = Input::tap(Button::A.for_player(1)).and_tap(Key::W).and_tap(Key::Up);
    console.play([Input::default(), joins, Input::tap(Key::Enter)].map(with_pads));
    wait(&mut console, 20);
    assert_eq!(seats(&console), [Seat::Bot, Seat::Human, Seat::Human, Seat::Human]);

    // Left alone, the second player runs into the wall, and only their pad shakes hard.
    while versus(&console).bout.rivals()[1].crashed.is_none() {
        console.step(Input::default());
    }
    assert_eq!([0, 1].map(|seat| console.context().input.player(seat).rumbling()), [0.0, 1.0]);
}

#[test]
fn the_pointer_alone_sets_up_a_match() {
    let mut console = lobby();
    for at in [(200, 100), (100, 200), (160, 232)] {
        console.play([Input::click(at), Input::default()]);
    }
    wait(&mut console, 20);
    assert_eq!(seats(&console), [Seat::Bot, Seat::Bot, Seat::Human, Seat::Empty]);
}

#[test]
fn a_match_from_the_join_screen_to_the_third_win() {
    let mut console = lobby();
    console.play(Script::new().tap(Key::W).tap(Key::Up).wait(40));
    check(&console, "versus-join");
    console.play(Script::new().tap(Key::Enter).wait(70));
    check(&console, "versus-countdown");
    fight_until(&mut console, |versus| {
        versus.bout.ticks() > 400
            && versus.bout.survivors().count() == 4
            && versus.bout.survivors().any(|it| it.is_dashing)
    });
    check(&console, "versus");
    fight_until(&mut console, |versus| versus.bout.is_closing() && versus.bout.floor().x > 0);
    check(&console, "versus-closing");
    fight_until(&mut console, |versus| matches!(versus.stage, Stage::RoundOver(Some(_))));
    wait(&mut console, 60);
    check(&console, "versus-round");
    fight_until(&mut console, |versus| matches!(versus.stage, Stage::MatchOver(_)));
    wait(&mut console, 200);
    check(&console, "versus-win");
    assert_eq!(versus(&console).wins.iter().filter(|&&wins| wins == 3).count(), 1);

    console.play(Script::new().tap(Key::Enter).wait(20));
    assert_eq!((versus(&console).stage, versus(&console).wins), (Stage::Countdown, [0; 4]));
}
