//! Snake as a player meets it: buttons go in through a `Console`, and pictures and sounds come out.

mod controls;
mod games;
mod online;
mod screens;
mod versus;

use nibbit::prelude::*;
use nibbit::testing::Script;
use snake::Snake;
use snake::rules::{Mode, Phase, Run};

/// The game at its title screen.
fn boot(seed: u64) -> Console<Snake> {
    Console::new(snake::config(), seed, Snake::new).unwrap()
}

/// The game on the first tick of a run.
fn start(mode: Mode, seed: u64) -> Console<Snake> {
    let mut console = boot(seed);
    play_until(&mut console, mode, |_| true);
    console
}

fn run(console: &Console<Snake>) -> &Run {
    console.game().run().expect("a run is on screen")
}

fn wait(console: &mut Console<Snake>, ticks: u32) {
    console.play(Script::new().wait(ticks));
}

/// Lets the autopilot play until a run meets a condition.
fn play_until(console: &mut Console<Snake>, mode: Mode, mut is_done: impl FnMut(&Run) -> bool) {
    for _ in 0..2_000_000 {
        if console.game().run().is_some_and(&mut is_done) {
            return;
        }
        console.step(console.game().autopilot(mode));
    }
    panic!("the autopilot never got there: {:?}", console.game().run());
}

fn is_over(run: &Run) -> bool {
    matches!(run.phase(), Phase::Lost | Phase::Won)
}

/// Lets go of the controls until the snake hits something.
fn crash(console: &mut Console<Snake>) {
    while run(console).phase() == Phase::Playing {
        let waits = run(console).arena().body().heading().is_none();
        console.step(if waits { Input::tap(Button::Down) } else { Input::default() });
    }
}
