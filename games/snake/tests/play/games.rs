//! Whole games, from the title screen to the end.

use nibbit::testing::check_determinism;
use snake::rules::Map;

use super::*;

#[test]
fn the_autopilot_fills_a_classic_board_and_wins() {
    let mut console = boot(1);
    play_until(&mut console, Mode::Classic, is_over);
    let run = run(&console);
    assert_eq!((run.phase(), run.arena().body().length()), (Phase::Won, 40 * 28));
    assert_eq!((run.score(), console.game().best(Mode::Classic)), (1115, 1115));
}

#[test]
fn the_autopilot_fills_a_glide_board_and_wins() {
    let mut console = boot(1);
    play_until(&mut console, Mode::Glide, is_over);
    let run = run(&console);
    assert_eq!((run.phase(), run.arena().body().length(), run.score()), (Phase::Won, 18 * 13, 229));
}

#[test]
fn the_autopilot_clears_every_worm_map() {
    let (mut console, mut cleared) = (boot(1), Vec::new());
    play_until(&mut console, Mode::Worm, |run| {
        if matches!(run.phase(), Phase::Cleared | Phase::Won) {
            cleared.push(run.campaign().unwrap().map());
        }
        is_over(run)
    });
    cleared.dedup();
    assert!(cleared.len() >= 8 && cleared.into_iter().eq(Map::ALL));
}

#[test]
fn a_best_score_is_saved_at_once_and_is_there_next_time() {
    let mut console = boot(2);
    play_until(&mut console, Mode::Glide, |run| run.score() == 3);
    let save = console.context().save.clone();
    assert_eq!((save.get("best_glide"), save.get::<u32>("best_classic")), (Some(3), None));

    let mut console = Console::with_save(snake::config(), 3, save, Snake::new).unwrap();
    assert_eq!(Mode::ALL.map(|mode| console.game().best(mode)), [0, 0, 3]);
    play_until(&mut console, Mode::Glide, |run| run.score() == 2);
    assert_eq!(console.context().save.get("best_glide"), Some(3));
}

#[test]
fn every_mode_is_deterministic() {
    for (entry, seed) in snake::Entry::ALL.into_iter().zip(0..) {
        let (mut console, mut script) = (boot(4), Script::new());
        for tick in 0..1200 {
            let input = if tick < 200 { Input::default() } else { console.game().autopilot(entry) };
            console.step(input);
            script = script.input(input, 1);
        }
        check_determinism(snake::config(), 4, Snake::new, script.mash(seed, 600)).unwrap();
    }
}

#[test]
fn random_input_reaches_every_mode_and_never_panics() {
    let (mut console, mut screen) = (boot(5), Image::new(WIDTH, HEIGHT));
    let mut played = [false; 4];
    for input in Script::new().mash(5, 60_000) {
        console.step(input);
        if console.tick() % 32 == 0 {
            console.draw(&mut screen);
        }
        played[3] |= console.game().versus().is_some_and(|versus| versus.bout.ticks() > 0);
        if let Some(run) = console.game().run() {
            played[run.mode() as usize] |= run.score() > 0 || run.phase().is_crash();
        }
    }
    assert_eq!(played, [true; 4]);
}

/// Only a new scene, a new round and a new best score may allocate.
#[test]
fn a_steady_frame_allocates_nothing() {
    let mut screen = Image::new(WIDTH, HEIGHT);
    for mode in [None, Some(Mode::Classic), Some(Mode::Worm), Some(Mode::Glide)] {
        let mut save = nibbit::Save::default();
        ["best_classic", "best_worm", "best_glide"].iter().for_each(|key| save.set(key, 9999));
        let mut console = Console::with_save(snake::config(), 1, save, Snake::new).unwrap();
        if let Some(mode) = mode {
            play_until(&mut console, mode, |_| true);
        }
        console.draw(&mut screen);
        let counts = allocation_counter::measure(|| {
            for _ in 0..900 {
                console.step(mode.map_or(Input::default(), |mode| console.game().autopilot(mode)));
                console.draw(&mut screen);
            }
        });
        assert_eq!(counts.count_total, 0, "{mode:?}");
    }
}
