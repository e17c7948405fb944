//! What each key and button does.

use snake::rules::Direction;

use super::*;

fn head(console: &Console<Snake>) -> Point {
    run(console).arena().body().head()
}

/// Whether anything is heard in the next half second.
fn is_audible(console: &mut Console<Snake>) -> bool {
    let mut synth = nibbit::Synth::new(8000);
    (0..30).any(|_| {
        console.step(Input::default());
        synth.render(&console.context().audio).iter().any(|&sample| sample != 0)
    })
}

#[test]
fn enter_starts_classic_and_the_menu_wraps() {
    for (keys, mode) in [
        (&[Key::Enter][..], Mode::Classic),
        (&[Key::Down, Key::Space], Mode::Worm),
        (&[Key::W, Key::Up, Key::Z], Mode::Glide),
    ] {
        let mut console = boot(1);
        keys.iter().for_each(|&key| console.step(Input::tap(key)));
        wait(&mut console, 10);
        assert_eq!(run(&console).mode(), mode);
    }
}

#[test]
fn classic_steps_every_70_ms() {
    let mut console = start(Mode::Classic, 1);
    let from = head(&console);
    assert_eq!(run(&console).arena().body().length(), 5);
    wait(&mut console, 126);
    assert_eq!(head(&console), from + (2100 / 70, 0));
}

#[test]
fn two_keys_in_one_tick_make_two_turns() {
    for (up, left) in [(Key::Up, Key::Left), (Key::W, Key::A)] {
        let mut console = start(Mode::Classic, 1);
        let from = head(&console);
        console.step(Input::tap(up).and_tap(left));
        wait(&mut console, 8);
        assert_eq!(head(&console), from + (-1, -1));
        assert_eq!(run(&console).arena().body().heading(), Some(Direction::Left));
    }
}

#[test]
fn time_stands_still_in_a_pause() {
    for pause in [Input::tap(Key::Space), Input::tap(Button::Start), Input::unfocused()] {
        let mut console = boot(1);
        play_until(&mut console, Mode::Glide, |run| run.score() == 1);
        let before = run(&console).clone();
        console.step(pause);
        console.step(Input::tap(Button::Up));
        let picture = console.screenshot();
        wait(&mut console, 100);
        assert!(*run(&console) == before && console.screenshot() == picture);
        assert!(console.context().audio.music_paused);

        console.step(Input::tap(Key::Space));
        wait(&mut console, 10);
        assert_ne!(head(&console), before.arena().body().head());
    }
}

#[test]
fn one_key_starts_the_next_run_and_another_goes_to_the_menu() {
    let mut console = start(Mode::Classic, 1);
    crash(&mut console);
    wait(&mut console, 200);
    assert_eq!(run(&console).phase(), Phase::Lost);
    console.step(Input::tap(Key::Enter));
    wait(&mut console, 10);
    assert_eq!((run(&console).phase(), run(&console).score()), (Phase::Playing, 0));

    // In a run, the first Escape only pauses.
    for has_run in [true, false] {
        console.step(Input::tap(Key::Escape));
        wait(&mut console, 10);
        assert_eq!(console.game().run().is_some(), has_run);
    }
}

#[test]
fn a_late_press_does_not_skip_the_result() {
    let mut console = start(Mode::Classic, 1);
    crash(&mut console);
    console.play(Script::new().wait(6).tap(Key::Space).tap(Key::Escape).wait(60));
    assert_eq!(run(&console).phase(), Phase::Lost);
}

#[test]
fn losing_the_focus_during_the_fade_pauses_the_run() {
    let mut console = boot(1);
    console.play([Input::tap(Key::Enter), Input::default(), Input::unfocused()]);
    wait(&mut console, 600);
    assert_eq!(run(&console).phase(), Phase::Playing);
}

#[test]
fn the_pointer_alone_works_the_menu_and_the_panels() {
    let mut console = boot(1);
    let click = |console: &mut Console<Snake>, at: Point| {
        console.step(Input::click(at));
        wait(console, 10);
    };
    click(&mut console, Point::new(256, 232));
    assert!(console.context().audio.muted);
    click(&mut console, Point::new(160, 146));
    assert_eq!(run(&console).mode(), Mode::Glide);
    for (y, phase) in [(143, Some(Phase::Playing)), (158, None)] {
        crash(&mut console);
        wait(&mut console, 60);
        click(&mut console, Point::new(160, y));
        assert_eq!(console.game().run().map(Run::phase), phase);
    }
}

#[test]
fn holding_a_hurries_the_worm() {
    let mut console = start(Mode::Worm, 1);
    console.step(Input::tap(Button::Left));
    let from = head(&console);
    console.play(Script::new().hold(Button::A, 20));
    assert_eq!(head(&console), from - (3, 0));
}

#[test]
fn m_or_select_mutes_the_music() {
    let mut console = boot(1);
    assert!(is_audible(&mut console));
    console.step(Input::tap(Key::M));
    wait(&mut console, 10);
    assert!(!is_audible(&mut console));
    console.step(Input::tap(Button::Select));
    assert!(is_audible(&mut console));
}

#[test]
fn turning_eating_and_crashing_each_make_a_sound() {
    let mut console = start(Mode::Glide, 1);
    console.context_mut().audio.music_volume = 0.0;
    let afresh = |console: &mut Console<Snake>| console.context_mut().audio.stop_all();
    afresh(&mut console);
    assert!(!is_audible(&mut console));
    console.step(Input::tap(Button::Up));
    assert!(is_audible(&mut console));

    let mut meal = console.clone();
    while run(&meal).score() == 0 {
        afresh(&mut meal);
        meal.step(meal.game().autopilot(Mode::Glide));
    }
    // A turn is over in a few ticks, so what sounds after them is the meal.
    wait(&mut meal, 7);
    assert!(is_audible(&mut meal));

    crash(&mut console);
    assert!(is_audible(&mut console));
}
