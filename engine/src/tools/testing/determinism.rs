//! Finds where a game depends on something besides its seed and input.

use std::{iter, mem};

use crate::{Config, Console, Context, Error, Game, HEIGHT, Image, Input, Result, Synth, WIDTH};

/// The ticks between the snapshots that are tried.
const SNAPSHOT_INTERVAL: u32 = 16;

/// The lowest sample rate is the fastest to render, and still shows any difference in the notes.
const SAMPLE_RATE: u32 = 8000;

/// How a twin of the game is treated, and so what a difference in it means.
#[derive(Clone, Copy, PartialEq)]
enum Twin {
    Alike,
    DrawnTwice,
    Snapshots,
}

impl Twin {
    fn cause(self) -> &'static str {
        match self {
            Self::Alike => {
                "two runs differ. Look for a clock, a random generator other than ctx.rng, \
                 a walk over a HashMap or HashSet, or a static"
            }
            Self::DrawnTwice => "drawing changes the game. Look for a Cell or RefCell in draw",
            Self::Snapshots => "Game::snapshot is not a whole, independent copy",
        }
    }
}

/// Runs a game in lockstep with copies of itself, and fails on the first tick where one differs.
/// The error says what differs and the likely cause. Replays, rewinding and live reload all rely on
/// this check passing.
///
/// It also finds a `draw` that changes the game, and a faulty [`Game::snapshot`].
pub fn check_determinism<G: Game>(
    config: impl Into<Config>,
    seed: u64,
    new: impl Fn(&mut Context) -> Result<G>,
    inputs: impl IntoIterator<Item = Input>,
) -> Result<()> {
    let config = config.into();
    let start = || Console::new(&config, seed, &new).map(Run::new);
    let mut game = start()?;
    let mut twins =
        [(Twin::Alike, start()?), (Twin::DrawnTwice, start()?), (Twin::Snapshots, start()?)];
    for input in inputs {
        game.step(input);
        for (kind, twin) in &mut twins {
            if *kind == Twin::Snapshots
                && twin.console.tick().is_multiple_of(SNAPSHOT_INTERVAL)
                && let Some(snapshot) = twin.console.snapshot()
            {
                // Step the original too, which reveals any state that it shares with the snapshot.
                mem::replace(&mut twin.console, snapshot).step(input);
            }
            twin.step(input);
            if *kind == Twin::DrawnTwice {
                twin.console.draw(&mut twin.screen);
            }
            if let Some(what) = game.difference(twin) {
                return Err(Error::new(format_args!(
                    "the game is not deterministic at tick {}, in {what}: {}",
                    game.console.tick(),
                    kind.cause()
                )));
            }
        }
    }
    Ok(())
}

/// A console, and its last tick's picture and sound.
struct Run<G> {
    console: Console<G>,
    screen: Image,
    synth: Synth,
    sound: Vec<i16>,
}

impl<G: Game> Run<G> {
    fn new(console: Console<G>) -> Self {
        let (screen, synth) = (Image::new(WIDTH, HEIGHT), Synth::new(SAMPLE_RATE));
        Self { console, screen, synth, sound: Vec::new() }
    }

    fn step(&mut self, input: Input) {
        self.console.step(input);
        self.console.draw(&mut self.screen);
        self.synth.render(&self.console.context().audio).clone_into(&mut self.sound);
    }

    fn difference(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (self.console.context(), other.console.context());
        let parts = [
            ("its use of ctx.rng", ours.rng == theirs.rng),
            ("the palette", ours.palette == theirs.palette),
            ("the sound", self.sound == other.sound),
            ("the save", ours.save == theirs.save),
            ("whether it quits", ours.quitting == theirs.quitting),
        ];
        if let Some((part, _)) = parts.into_iter().find(|&(_, same)| !same) {
            return Some(part.into());
        }
        (self.screen != other.screen).then(|| {
            let pixels = iter::zip(self.screen.bytes(), other.screen.bytes());
            let index = pixels.take_while(|(ours, theirs)| ours == theirs).count() as i32;
            format!("the pixel at ({}, {})", index % WIDTH, index / WIDTH)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::collections::HashSet;
    use std::rc::Rc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;
    use crate::testing::Script;
    use crate::{Canvas, Colour};

    #[derive(Clone, Copy, PartialEq)]
    enum Fault {
        None,
        HashOrder,
        StaticSound,
        DrawCounts,
        SharedSnapshot,
    }

    struct Faulty {
        fault: Fault,
        x: Rc<Cell<i32>>,
    }

    impl Game for Faulty {
        fn update(&mut self, ctx: &mut Context) {
            static PLAYED: AtomicBool = AtomicBool::new(false);
            if self.fault == Fault::StaticSound && !PLAYED.swap(true, Ordering::Relaxed) {
                ctx.audio.play(crate::Effect::Coin);
            }
            self.x.update(|x| x + 1);
            if self.fault == Fault::HashOrder && ctx.tick() == 40 {
                let order = HashSet::<u64>::from_iter(0..64).into_iter();
                ctx.rng = crate::Rng::new(order.fold(0, |mix, n| mix.wrapping_mul(67) ^ n));
            }
        }

        fn draw(&self, screen: &mut Canvas) {
            screen.pixel((self.x.get(), 3), Colour::RED);
            self.x.update(|x| x + i32::from(self.fault == Fault::DrawCounts));
        }

        fn snapshot(&self) -> Option<Self> {
            let shared = self.fault == Fault::SharedSnapshot;
            let x = if shared { self.x.clone() } else { Rc::new(Cell::new(self.x.get())) };
            Some(Self { fault: self.fault, x })
        }
    }

    #[test]
    fn each_fault_is_found_and_named() {
        let check = |fault| {
            let new = |_: &mut Context| Ok(Faulty { fault, x: Rc::default() });
            check_determinism("Faulty", 1, new, Script::new().wait(60))
        };
        assert_eq!(check(Fault::None), Ok(()));
        for (fault, message) in [
            (Fault::HashOrder, "tick 41, in its use of ctx.rng: two runs differ"),
            (Fault::StaticSound, "tick 1, in the sound: two runs differ"),
            (Fault::DrawCounts, "tick 1, in the pixel at (1, 3): drawing changes the game"),
            (Fault::SharedSnapshot, "tick 1, in the pixel at (1, 3): Game::snapshot"),
        ] {
            let error = check(fault).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
