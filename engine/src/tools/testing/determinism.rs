//! Finds where a game depends on something besides its seed and input.

use std::{iter, mem};

use super::Script;
use crate::devices::input::{Controller, PLAYERS};
use crate::machine::labels::Devices;
use crate::{
    Button, Config, Console, Context, Error, Game, HEIGHT, Image, Input, InputState, Result, Rng,
    Synth, WIDTH,
};

/// The ticks between the snapshots that are tried.
const SNAPSHOT_INTERVAL: u32 = 16;

/// The ticks between rollbacks, and the most wrong guesses that one undoes.
const ROLLBACK_INTERVAL: u32 = 7;
const MOST_GUESSES: u32 = 8;

/// The lowest sample rate is the fastest to render, and still shows any difference in the notes.
const SAMPLE_RATE: u32 = 8000;

/// How a twin of the game is treated, and so what a difference in it means.
#[derive(Clone, Copy, PartialEq)]
enum Twin {
    Alike,
    DrawnTwice,
    Snapshots,
    RolledBack,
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
            Self::RolledBack => {
                "ticks that were rolled back have left a trace. Look for a static, or for an Rc or \
                 Arc that snapshots share and that update changes"
            }
        }
    }
}

/// Runs a game in lockstep with copies of itself, and fails on the first tick where one differs.
/// The error says what differs and the likely cause. Replays, rewinding and live reload all rely on
/// this check passing.
///
/// It also finds a `draw` that changes the game, and a faulty [`Game::snapshot`]. One copy is rolled
/// back again and again after ticks with wrong input, as happens online. A game that has
/// [`Config::online`] is then checked as a match too, in which every player presses the buttons of
/// `inputs` from a different place in them, and the last player leaves near the end.
pub fn check_determinism<G: Game>(
    config: impl Into<Config>,
    seed: u64,
    new: impl Fn(&mut Context) -> Result<G>,
    inputs: impl IntoIterator<Item = Input>,
) -> Result<()> {
    let config = config.into();
    let alone = || Console::new(&config, seed, &new);
    if config.online.is_none() {
        return compare(alone, inputs);
    }
    let (inputs, players) = (Vec::from_iter(inputs), config.seats().into());
    compare(alone, inputs.iter().copied())?;
    let console = alone()?;
    console.check_snapshot()?;
    let inputs = as_match(&inputs, console.context().input.clone(), players);
    compare(|| Console::online(&config, seed, players, &new), inputs)
        .map_err(|error| Error::new(format_args!("in a match of {players}, {error}")))
}

/// The ticks of a match whose players all follow one script, each from another place in it.
fn as_match(script: &[Input], mut home: InputState, players: usize) -> Vec<Input> {
    let press = |input| {
        home.advance(input);
        Controller::of(&home)
    };
    let controllers: Vec<Controller> = script.iter().map(press).collect();
    let ticks = script.len();
    let tick = |tick: usize| {
        let of = |player: usize| controllers[(tick + player * ticks / players) % ticks];
        let input =
            (0..players).fold(Input::default(), |all, player| of(player).add_to(all, player));
        if tick >= ticks - ticks / 4 { input.and_leave(players - 1) } else { input }
    };
    (0..ticks).map(tick).collect()
}

fn compare<G: Game>(
    start: impl Fn() -> Result<Console<G>>,
    inputs: impl IntoIterator<Item = Input>,
) -> Result<()> {
    let mut game = Run::new(start()?);
    let kinds = [Twin::Alike, Twin::DrawnTwice, Twin::Snapshots, Twin::RolledBack];
    let twins = kinds.into_iter().map(|kind| Ok((kind, Run::new(start()?))));
    let mut twins = twins.collect::<Result<Vec<_>>>()?;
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
            if *kind == Twin::RolledBack && twin.console.tick().is_multiple_of(ROLLBACK_INTERVAL) {
                twin.guess_wrongly();
            }
            twin.step(input);
            if *kind == Twin::DrawnTwice {
                twin.draw_again()?;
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

    /// In a match, it also draws a player's own view, and checks that there is still a snapshot.
    fn draw_again(&mut self) -> Result<()> {
        if let Some(players) = self.console.context().online_players() {
            let mut devices = Devices::new();
            devices.local_player = Some(self.console.tick() as usize % players);
            self.console.draw_for(&devices, &mut self.screen);
            self.console.check_snapshot()?;
        }
        self.console.draw(&mut self.screen);
        Ok(())
    }

    /// Runs and draws a snapshot for some ticks of random input, and throws it away.
    fn guess_wrongly(&mut self) {
        let Some(mut guess) = self.console.snapshot() else { return };
        let (tick, mut rng) = (guess.tick(), Rng::new(guess.tick().into()));
        let players = guess.context().online_players().unwrap_or(PLAYERS);
        for input in Script::new().mash(tick.into(), rng.range(1..=MOST_GUESSES)) {
            let button = Button::ALL[rng.range(0..Button::ALL.len())];
            guess.step(input.and_tap(button.for_player(rng.range(0..players))));
        }
        guess.draw(&mut self.screen);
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
        SharedPresses,
        SharedOnline,
        OwnViewCounts,
        SnapshotsEnd,
    }

    struct Faulty {
        fault: Fault,
        x: Rc<Cell<i32>>,
        /// All snapshots share it.
        presses: Rc<Cell<i32>>,
    }

    impl Game for Faulty {
        fn update(&mut self, ctx: &mut Context) {
            static PLAYED: AtomicBool = AtomicBool::new(false);
            if self.fault == Fault::StaticSound && !PLAYED.swap(true, Ordering::Relaxed) {
                ctx.audio.play(crate::Effect::Coin);
            }
            self.x.update(|x| x + 1);
            let counts = self.fault == Fault::SharedPresses
                || self.fault == Fault::SharedOnline && ctx.online_players().is_some();
            self.presses.update(|count| count + i32::from(counts && ctx.input.any_pressed()));
            if self.fault == Fault::HashOrder && ctx.tick() == 40 {
                let order = HashSet::<u64>::from_iter(0..64).into_iter();
                ctx.rng = crate::Rng::new(order.fold(0, |mix, n| mix.wrapping_mul(67) ^ n));
            }
        }

        fn draw(&self, screen: &mut Canvas) {
            screen.pixel((self.x.get(), 3), Colour::RED);
            screen.pixel((self.presses.get(), 5), Colour::RED);
            let is_own = self.fault == Fault::OwnViewCounts && screen.local_player() == Some(1);
            self.x.update(|x| x + i32::from(self.fault == Fault::DrawCounts || is_own));
        }

        fn snapshot(&self) -> Option<Self> {
            let shared = self.fault == Fault::SharedSnapshot;
            let x = if shared { self.x.clone() } else { Rc::new(Cell::new(self.x.get())) };
            Some(Self { fault: self.fault, x, presses: self.presses.clone() })
                .filter(|_| self.fault != Fault::SnapshotsEnd || self.x.get() < 30)
        }
    }

    #[test]
    fn each_fault_is_found_and_named() {
        let check = |fault| {
            let new =
                |_: &mut Context| Ok(Faulty { fault, x: Rc::default(), presses: Rc::default() });
            let config = Config::new("Faulty").online(crate::Online::with_source("ws://a", 0));
            check_determinism(config, 1, new, Script::new().wait(60))
        };
        assert_eq!(check(Fault::None), Ok(()));
        for (fault, message) in [
            (Fault::HashOrder, "tick 41, in its use of ctx.rng: two runs differ"),
            (Fault::StaticSound, "tick 1, in the sound: two runs differ"),
            (Fault::DrawCounts, "tick 1, in the pixel at (1, 3): drawing changes the game"),
            (Fault::SharedSnapshot, "tick 1, in the pixel at (1, 3): Game::snapshot"),
            (Fault::SharedPresses, "tick 1, in the pixel at (0, 5): ticks that were rolled back"),
            (Fault::OwnViewCounts, "tick 1, in the pixel at (1, 3): drawing changes the game"),
            (Fault::SnapshotsEnd, "in a match of 2, online play needs"),
            (Fault::SharedOnline, "in a match of 2, the game is not deterministic at tick 1"),
        ] {
            let error = check(fault).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
