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
    (0..3).for_each(|_| console.play(Script::new().tap(Key::Escape).wait(30)));
    console.play(Script::new().tap(Key::Down).tap(Key::Z).wait(20));
    assert_eq!(run(&console).mode(), Mode::Classic);
}

/// Plays some ticks, and then a third of a second, with pads plugged in for the first players.
fn with_pads(console: &mut Console<Snake>, pads: usize, inputs: &[Input]) {
    let inputs = inputs.iter().copied().chain([Input::default(); 20]);
    console.play(
        inputs.map(|input| (0..pads).fold(input, |input, pad| input.and_stick(pad, Vec2::ZERO))),
    );
}

#[test]
fn two_pads_leave_the_best_keys_to_two_more_people() {
    let mut console = lobby();
    let joins = Input::tap(Button::A.for_player(1)).and_tap(Key::W).and_tap(Key::Up);
    with_pads(&mut console, 2, &[Input::default(), joins, Input::tap(Key::Enter)]);
    assert_eq!(seats(&console), [Seat::Bot, Seat::Human, Seat::Human, Seat::Human]);

    // Left alone, the second player runs into the wall, and only their pad shakes hard.
    while versus(&console).bout.rivals()[1].crashed.is_none() {
        with_pads(&mut console, 2, &[]);
    }
    assert_eq!([0, 1].map(|seat| console.context().input.player(seat).rumbling()), [0.0, 1.0]);
}

/// A browser shows a pad only when its first button is pressed.
#[test]
fn a_pad_that_appears_late_gets_its_own_seat_and_pauses_when_it_goes() {
    let (key, pad) = (Input::tap(Key::W), Input::tap(Button::A.for_player(0)));
    for (before, after) in [(key, Input::default()), (Input::default(), key)] {
        let mut console = lobby();
        console.step(before);
        with_pads(&mut console, 1, &[pad, after, Input::tap(Key::Enter)]);
        assert_eq!(seats(&console), [Seat::Human, Seat::Human, Seat::Bot, Seat::Bot]);
        assert_eq!(
            console.context().input.player(1).bindings().keys(Button::Up).next(),
            Some(Key::W)
        );
        wait(&mut console, 300);
        assert_eq!(versus(&console).stage, Stage::Countdown);
    }
}

#[test]
fn enter_joins_a_seat_with_keys_even_beside_an_idle_pad() {
    let mut console = lobby();
    with_pads(&mut console, 1, &[Input::default(), Input::tap(Key::Enter), Input::tap(Key::Enter)]);
    assert_eq!(seats(&console), [Seat::Bot, Seat::Human, Seat::Bot, Seat::Bot]);
}

#[test]
fn a_short_press_is_one_dash_and_a_slip_onto_b_only_pauses() {
    for phase in 0..8 {
        let mut console = lobby();
        fight_until(&mut console, |versus| versus.stage == Stage::Playing);
        console.play(Script::new().wait(phase).hold(Key::F, 8).wait(16));
        assert_eq!(versus(&console).bout.rivals()[0].body.full_length(), 5, "{phase}");
        console.play(Script::new().tap(Button::B).wait(4).tap(Button::B).wait(30));
        assert!(console.game().versus().is_some());
    }
}

#[test]
fn the_pointer_alone_sets_up_a_match_in_the_seat_that_touch_steers() {
    let mut console = lobby();
    for at in [(200, 100), (280, 100), (100, 200), (160, 232)] {
        console.play([Input::click(at), Input::default()]);
    }
    wait(&mut console, 20);
    assert_eq!(seats(&console), [Seat::Human, Seat::Bot, Seat::Bot, Seat::Empty]);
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

#[test]
fn a_frame_of_a_round_allocates_nothing() {
    let (mut console, mut screen) = (lobby(), Image::new(WIDTH, HEIGHT));
    fight_until(&mut console, |_| true);
    console.draw(&mut screen);
    let counts = allocation_counter::measure(|| {
        while matches!(versus(&console).stage, Stage::Countdown | Stage::Playing) {
            console.step(console.game().autopilot(Entry::Versus));
            console.draw(&mut screen);
        }
    });
    assert_eq!(counts.count_total, 0);
}
