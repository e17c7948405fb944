//! Whole games.

use nibbit::Synth;
use nibbit::prelude::*;
use nibbit::testing::{self, Script};
use platformer::{Phase, Platformer, Score, demo};

use crate::{reopen, start, title};

#[test]
fn the_demo_takes_every_coin_reaches_the_ending_and_is_saved() {
    let (mut console, mut levels) = (title(), 0);
    for input in demo() {
        console.step(input);
        if let Some(world) = console.game().world() {
            assert_ne!(world.phase, Phase::Hurt, "on tick {}", console.tick());
            levels += u32::from(world.clock == 1);
        }
    }
    let score = console.game().score();
    assert!(console.game().is_won());
    assert_eq!((levels, score.coins), (3, 100));
    assert_eq!(reopen(&console).game().best(), Some(score));

    console.step(Input::tap(Button::A));
    assert_eq!(start(console).game().score(), Score { coins: 0, ticks: 1 });
}

#[test]
fn a_best_run_gives_way_only_to_more_coins_or_as_many_in_less_time() {
    for (old, stays) in [((100, 60), true), ((100, 99_999), false), ((99, 60), false)] {
        let mut console = title();
        console.context_mut().save.set("best", old);
        let mut console = reopen(&console);
        console.play(demo());
        let best = reopen(&console).game().best().unwrap();
        assert_eq!((best.coins, best.ticks) == old, stays, "{old:?}");
    }
}

#[test]
fn the_title_has_music_and_a_jump_sounds() {
    let (mut console, mut synth) = (title(), Synth::new(22_050));
    let peaks = (0..30).filter_map(|_| {
        console.step(Input::default());
        synth.render(&console.context().audio).iter().copied().max()
    });
    assert!(peaks.max().unwrap() > 1000);

    let mut console = start(console);
    assert!(!console.context().audio.is_playing(Effect::Jump));
    console.step(Input::tap(Button::A));
    assert!(console.context().audio.is_playing(Effect::Jump));
}

#[test]
fn the_game_is_deterministic() -> nibbit::Result<()> {
    let inputs = demo().take(900).chain(Script::new().mash(5, 900));
    testing::check_determinism(platformer::config(), 3, Platformer::new, inputs)
}

#[test]
fn only_a_change_of_scene_allocates() {
    let (mut console, mut screen) = (title(), Image::new(WIDTH, HEIGHT));
    // The engine prepares each map and effect on its first use.
    let mut warm = console.clone();
    for (tick, input) in demo().enumerate() {
        warm.step(input);
        if tick % 200 == 0 {
            warm.draw(&mut screen);
        }
    }
    for (tick, input) in demo().enumerate() {
        let was_won = console.game().is_won();
        let frame = allocation_counter::measure(|| {
            console.step(input);
            if tick % 5 == 0 {
                console.draw(&mut screen);
            }
        });
        let game = console.game();
        let is_new = game.world().map_or(game.is_won() && !was_won, |world| world.clock == 0);
        assert!(frame.count_total == 0 || is_new, "tick {tick} allocates");
    }
}

/// Plays parts of the demo, and goes on from each with random buttons and keys.
fn mash(rounds: u64, ticks: u32) {
    let (mut screen, first, len) = (Image::new(WIDTH, HEIGHT), title(), demo().count());
    for seed in 0..rounds {
        let (mut console, mut rng) = (first.clone(), Rng::new(seed));
        console.play(demo().take(rng.range(0..len as u32) as usize));
        let mut input = Input::default();
        for tick in 0..ticks {
            if rng.chance(0.1) {
                // Start is rare, or the game would be paused for most of the time.
                let odds = |button| if button == Button::Start { 0.01 } else { 0.3 };
                let held = Button::ALL.into_iter().filter(|&button| rng.chance(odds(button)));
                input = held.fold(Input::default(), Input::and_hold);
            }
            let key = rng.pick(Key::ALL).filter(|_| rng.chance(0.02));
            console.step(key.map_or(input, |&key| input.and_tap(key)));
            if tick % 37 == 0 {
                console.draw(&mut screen);
            }
            if let Some(world) = console.game().world().filter(|w| w.phase == Phase::Playing) {
                let x = world.hero.feet().x - world.camera().x;
                assert!((0..WIDTH).contains(&x), "seed {seed}: the hero is out of sight");
            }
        }
    }
}

#[test]
fn random_input_keeps_the_hero_in_sight() {
    mash(8, 4_000);
}
