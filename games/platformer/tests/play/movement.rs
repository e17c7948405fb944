//! Running, jumping and crouching, and the camera that follows them.

use nibbit::prelude::*;
use nibbit::testing::Script;
use platformer::{Phase, Pose};

use crate::{Machine, TILE, hero, start, start_at, title, until, world};

/// The game on the first tick after the hero has run off the first ledge.
fn off_the_ledge() -> Machine {
    let mut console = start(title());
    until(&mut console, Input::hold(Button::Right), |world| !world.hero.on_ground);
    console
}

#[test]
fn a_jump_works_for_six_ticks_after_a_ledge() {
    let ledge = off_the_ledge();
    for late in 0..10 {
        let mut console = ledge.clone();
        console.play(Script::new().hold(Button::Right, late).tap(Button::A));
        assert_eq!(hero(&console).pose == Pose::Jump, late < 6, "{late} ticks late");
    }
}

#[test]
fn a_jump_pressed_up_to_six_ticks_before_landing_is_kept() {
    let ledge = off_the_ledge();
    let fall = until(&mut ledge.clone(), Input::default(), |world| world.hero.on_ground);
    for early in 1..=8 {
        let mut console = ledge.clone();
        console.play(Script::new().wait(fall - early).hold(Button::A, early));
        assert!(hero(&console).on_ground);
        console.step(Input::hold(Button::A));
        assert_eq!(hero(&console).pose == Pose::Jump, early <= 6, "{early} ticks early");
    }
}

#[test]
fn there_is_no_second_jump_in_the_air() {
    let mut console = start(title());
    console.play(Script::new().hold(Button::A, 2));
    let speed = hero(&console).velocity.y;
    console.step(Input::tap(Button::A));
    assert!(hero(&console).velocity.y > speed);
}

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_clears_one() {
    for (ticks, tiles) in [(60, 3), (1, 1)] {
        let mut console = start(title());
        let ground = hero(&console).feet().y;
        let heights = Script::new().hold(Button::A, ticks).wait(60).into_iter().map(|input| {
            console.step(input);
            ground - hero(&console).feet().y
        });
        assert_eq!(heights.max().unwrap() / TILE, tiles);
        assert_eq!(hero(&console).feet().y, ground);
    }
}

#[test]
fn holding_left_and_releasing_right_keeps_walking_left() {
    let both = Input::hold(Key::Left).and_hold(Key::Right);
    for first in [Key::Left, Key::Right] {
        let mut console = start(title());
        console.play(Script::new().hold(first, 5).input(both, 10).hold(Key::Left, 16));
        let x = hero(&console).feet().x;
        console.play(Script::new().hold(Key::Left, 10));
        assert_eq!((hero(&console).feet().x, hero(&console).pose), (x - 20, Pose::Walk));
    }
}

#[test]
fn only_a_crawl_fits_the_tunnel_and_there_is_no_standing_up_inside() {
    let mut console = start_at("meadow.tmx", 52, 16);
    console.play(Script::new().hold(Button::Right, 60));
    assert_eq!(hero(&console).body.rect.right(), 54 * TILE);
    console
        .play(Script::new().input(Input::hold(Button::Right).and_hold(Button::Down), 30).wait(9));
    assert_eq!(hero(&console).pose, Pose::Crouch);
    until(&mut console, Input::hold(Button::Right), |world| world.hero.pose == Pose::Walk);
    assert_eq!(hero(&console).body.rect.x, 59 * TILE + 1);
}

#[test]
fn a_plank_is_jumped_up_through_stood_on_and_dropped_through() {
    let mut console = start_at("meadow.tmx", 41, 16);
    console.play(Script::new().hold(Button::A, 60));
    assert_eq!(hero(&console).feet().y, 14 * TILE);
    console.play(Script::new().hold(Button::Down, 30));
    assert_eq!(hero(&console).feet().y, 14 * TILE);
    console.play(Script::new().input(Input::hold(Button::Down).and_hold(Button::A), 30));
    assert_eq!(hero(&console).feet().y, 16 * TILE);
}

#[test]
fn hills_are_run_over_at_full_speed_without_leaving_the_ground() {
    let mut console = start_at("peak.tmx", 2, 36);
    for (button, speed, ticks) in [(Button::Right, 2, 76), (Button::Left, -2, 66)] {
        console.play(Script::new().hold(button, 16));
        let mut heights = Vec::new();
        for _ in 0..ticks {
            let x = hero(&console).feet().x;
            console.step(Input::hold(button));
            assert_eq!((hero(&console).feet().x - x, hero(&console).pose), (speed, Pose::Walk));
            heights.push(hero(&console).feet().y);
        }
        assert!(heights.contains(&(35 * TILE)) && heights.contains(&(36 * TILE)));
    }
}

#[test]
fn the_edge_of_the_map_is_a_wall() {
    let mut console = start(title());
    console.play(Script::new().hold(Button::Left, 120));
    assert_eq!((hero(&console).body.rect.x, world(&console).camera().x), (0, 0));
}

/// Jitter is a step across the screen that the very next tick takes back, while the hero itself
/// did not turn round.
#[test]
fn the_hero_never_jitters_against_the_screen() {
    let (mut console, mut scrolled) = (title(), 0);
    let mut trail: Vec<(Point, Point)> = Vec::new();
    for input in platformer::demo() {
        console.step(input);
        match console.game().world().filter(|world| world.phase == Phase::Playing) {
            Some(world) => trail.push((world.hero.feet(), world.hero.feet() - world.camera())),
            None => trail.clear(),
        }
        let &[.., a, b, c, d] = &trail[..] else { continue };
        let steps = [(a, b), (b, c), (c, d)].map(|(from, to)| (to.0 - from.0, to.1 - from.1));
        let (across, down) = (steps.map(|(w, s)| (w.x, s.x)), steps.map(|(w, s)| (w.y, s.y)));
        let goes_back = across[2].1 * across[2].0 < 0 || (across[2].0 == 0 && across[2].1 != 0);
        assert!(!goes_back, "across, on tick {}: {across:?}", console.tick());
        let zigzags = down[0].1 * down[1].1 < 0 && down[1].1 * down[2].1 < 0;
        assert!(!zigzags, "down, on tick {}: {down:?}", console.tick());
        scrolled += u32::from(across[2] == (2, 0));
    }
    assert!(scrolled > 1000, "the view kept pace on only {scrolled} ticks");
}
