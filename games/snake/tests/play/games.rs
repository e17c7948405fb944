//! Whole games, from the title screen to the end.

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
