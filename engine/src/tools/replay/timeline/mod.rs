//! A running game with its whole past, so that it can go back, or be rebuilt from changed files.
//!
//! Any tick is reached by replaying from the start, or from the nearest checkpoint. Checkpoints are
//! dense just behind the present and sparse over the rest of the run, so their number is bounded.

mod reload;

pub(crate) use reload::Rebuild;

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use super::tape::Cursor;
use super::{Replay, Start, picture_hash};
use crate::{Config, Console, Context, Error, Game, HEIGHT, Image, Input, Result, Save, WIDTH};

/// The ticks between the checkpoints of normal play. A rewind adds closer ones as it goes.
const NEAREST: u32 = 64;

/// The most checkpoints that are spread evenly over the whole run.
const SPREAD: u32 = 32;

/// Room for about an hour of key presses, so that a steady tick does not allocate.
const TAPE_ROOM: usize = 64 << 10;

/// Makes a game in its first state.
pub(crate) type Builder<G> = Rc<dyn Fn(&mut Context) -> Result<G>>;

/// How much of the past is kept.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Keep {
    Nothing,
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a page does not record"))]
    Replay,
    Checkpoints,
}

/// A [`Console`] that records a [`Replay`] as it goes, and can go back in time.
///
/// ```
/// # use nibbit::prelude::*;
/// # struct Dot(Point);
/// # impl Game for Dot {
/// #     fn update(&mut self, ctx: &mut Context) { self.0 += ctx.input.dpad(); }
/// #     fn draw(&self, screen: &mut Canvas) { screen.pixel(self.0, Colour::WHITE); }
/// # }
/// let mut timeline = nibbit::Timeline::new("Dot", 7, |_| Ok(Dot(Point::ZERO)))?;
/// for _ in 0..10 {
///     timeline.step(Input::hold(Button::Right));
/// }
/// timeline.rewind_to(4)?;
/// timeline.step(Input::hold(Button::Down));
/// assert_eq!(timeline.console().game().0, Point::new(4, 1));
/// assert_eq!(timeline.replay().ticks(), 5);
/// # Ok::<(), nibbit::Error>(())
/// ```
pub struct Timeline<G> {
    config: Config,
    new: Builder<G>,
    keep: Keep,
    console: Console<G>,
    replay: Replay,
    /// Oldest first.
    checkpoints: Vec<Console<G>>,
    screen: Image,
    /// Counts the times that the past has changed.
    edition: u32,
    /// Whether a reload has failed. If so, building the game again would not reproduce the running
    /// one.
    has_broken_files: bool,
}

/// A saved position that can be restored, even after the timeline has diverged from it.
pub(crate) struct Bookmark<G> {
    replay: Replay,
    snapshot: Option<Console<G>>,
}

impl<G> Bookmark<G> {
    /// Discards everything that was built from files that have since changed.
    pub fn outdate(&mut self) {
        *self = Self { replay: self.replay.without_hashes(), snapshot: None };
    }
}

impl<G: Game> Timeline<G> {
    /// Builds a game from a seed, as [`Console::new`] does. `new` may be called again later.
    pub fn new(
        config: impl Into<Config>,
        seed: u64,
        new: impl Fn(&mut Context) -> Result<G> + 'static,
    ) -> Result<Self> {
        let config = config.into();
        let past = Replay::new(Start::new(&config, seed, Save::default()));
        Self::resume(config, past, Keep::Checkpoints, Rc::new(new))
    }

    /// Builds a game, and runs it to the end of a replay without checking its pictures.
    pub(crate) fn resume(
        config: Config,
        past: Replay,
        keep: Keep,
        new: Builder<G>,
    ) -> Result<Self> {
        let mut console = past.start(&config, &*new)?;
        let (mut replay, mut checkpoints) = (past, Vec::new());
        if keep == Keep::Checkpoints {
            checkpoints.extend(console.snapshot());
        }
        catch_up(&mut console, &replay, replay.ticks(), &mut checkpoints, || true);
        replay.tape.reserve(if keep == Keep::Nothing { 0 } else { TAPE_ROOM });
        let screen = Image::new(WIDTH, HEIGHT);
        let mut timeline = Self {
            config,
            new,
            keep,
            console,
            replay,
            checkpoints,
            screen,
            edition: 0,
            has_broken_files: false,
        };
        if timeline.replay.ticks() > 0 {
            // A recording of this run is written at once, and can be appended to only after a
            // picture hash.
            timeline.note_picture();
        }
        Ok(timeline)
    }

    /// Builds the same game again for an online match, which is recorded but cannot be rewound.
    #[cfg(any(test, feature = "online"))]
    pub(crate) fn for_match(&self, seed: u64, players: u8) -> Result<Self> {
        let start =
            Start { online: Some(players), ..Start::new(&self.config, seed, Save::default()) };
        Self::resume(self.config.clone(), Replay::new(start), Keep::Replay, self.new.clone())
    }

    /// The game as it is now.
    pub fn console(&self) -> &Console<G> {
        &self.console
    }

    /// The run from its start to now.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Runs and records one tick.
    pub fn step(&mut self, input: Input) {
        if self.keep == Keep::Nothing {
            return self.console.step(input);
        }
        // Record the input first, so that the replay of a panic includes the tick that caused it.
        self.replay.tape.push(&input);
        self.console.step(input);
        let now = self.console.tick();
        if self.ends_a_second() {
            self.note_picture();
        }
        if self.keep == Keep::Checkpoints && now.is_multiple_of(NEAREST) {
            self.checkpoints.retain(|checkpoint| is_kept(checkpoint.tick(), now));
            self.checkpoints.extend(self.console.snapshot());
        }
    }

    /// Goes back to the moment when `tick` ticks had run, and discards everything after it.
    ///
    /// This is fast if the game has a [`Game::snapshot`]. Otherwise it takes as long as replaying
    /// those ticks. If the game has to be built again and that fails or panics, nothing changes.
    pub fn rewind_to(&mut self, tick: u32) -> Result<()> {
        if tick >= self.console.tick() {
            return Ok(());
        }
        let earlier = self.checkpoints.partition_point(|checkpoint| checkpoint.tick() <= tick);
        let (past, cursor) =
            self.replay_from(self.checkpoints[..earlier].last(), &self.replay, tick)?;
        self.checkpoints.retain(|checkpoint| is_kept(checkpoint.tick(), tick));
        self.checkpoints.extend(past.checkpoints);
        self.console = past.console;
        self.replay.tape.cut(&cursor);
        self.edition += 1;
        Ok(())
    }

    pub(crate) fn bookmark(&self) -> Bookmark<G> {
        Bookmark { replay: self.replay.clone(), snapshot: self.console.snapshot() }
    }

    pub(crate) fn return_to(&mut self, bookmark: &Bookmark<G>) -> Result<()> {
        let Bookmark { replay, snapshot } = bookmark;
        let (past, _) = self.replay_from(snapshot.as_ref(), replay, replay.ticks())?;
        let has_same_start = self.replay.start.save == replay.start.save;
        self.replay.clone_from(replay);
        self.checkpoints.retain(|checkpoint| checkpoint.tick() == 0 && has_same_start);
        self.checkpoints.extend(past.checkpoints);
        self.console = past.console;
        self.edition += 1;
        Ok(())
    }

    /// Builds the game again with another save, and forgets its past.
    pub(crate) fn restart(&mut self, save: Save) -> Result<()> {
        let replay = Replay::new(Start { save, ..self.replay.start.clone() });
        self.console = self.replay_from(None, &replay, 0)?.0.console;
        self.checkpoints = self
            .console
            .snapshot()
            .filter(|_| self.keep == Keep::Checkpoints)
            .into_iter()
            .collect();
        self.replay = replay;
        self.edition += 1;
        Ok(())
    }

    /// The machine around the game, for changes that the game cannot observe or that end it.
    pub(crate) fn context_mut(&mut self) -> &mut Context {
        self.console.context_mut()
    }

    /// Adds the hash of the present picture to the replay.
    pub(crate) fn note_picture(&mut self) {
        self.replay.tape.push_hash(picture_hash(&self.console, &mut self.screen));
    }

    /// Whether the last tick completed a second, so that the replay ends in a picture hash.
    pub(crate) fn ends_a_second(&self) -> bool {
        self.console.tick().is_multiple_of(self.config.fps)
    }

    /// A number that changes whenever the replay is altered other than by appending to it.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a page does not record"))]
    pub(crate) fn edition(&self) -> u32 {
        self.edition
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn is_match(&self) -> bool {
        self.replay.start.online.is_some()
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    /// Runs a replay up to a tick, from a checkpoint or else from a game that is built again.
    fn replay_from(
        &self,
        checkpoint: Option<&Console<G>>,
        replay: &Replay,
        tick: u32,
    ) -> Result<(Rebuild<G>, Cursor)> {
        catching_panics(|| {
            let mut console = match checkpoint.and_then(Console::snapshot) {
                Some(console) => console,
                None if self.has_broken_files => {
                    return Err(Error::new("the game cannot be built again until its files load"));
                }
                None => replay.start(&self.config, &*self.new)?,
            };
            let mut checkpoints = Vec::new();
            let cursor = catch_up(&mut console, replay, tick, &mut checkpoints, || true);
            Ok((Rebuild { console, checkpoints, edition: self.edition }, cursor))
        })
    }

    #[cfg(test)]
    pub(super) fn checkpoint_count(&self) -> usize {
        self.checkpoints.len()
    }
}

/// Runs work on a second copy of the game, and turns a panic into an error so that the running game
/// survives.
fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Error::new(format_args!("the game panicked: {text}")))
    })
}

/// Replays a console up to a tick, and adds the checkpoints that should be kept at that tick. It
/// calls `has_time` every 16 ticks, and stops early if that returns false.
fn catch_up<G: Game>(
    console: &mut Console<G>,
    replay: &Replay,
    target: u32,
    checkpoints: &mut Vec<Console<G>>,
    mut has_time: impl FnMut() -> bool,
) -> Cursor {
    let mut cursor = Cursor::at(&replay.tape, console.tick());
    while console.tick() < target
        && let Some(input) = cursor.next(&replay.tape)
    {
        console.step(input);
        if is_kept(console.tick(), target) {
            checkpoints.extend(console.snapshot());
        }
        if console.tick().is_multiple_of(16) && !has_time() {
            break;
        }
    }
    // Only a tick that is played for real ends the game.
    console.context_mut().quitting = false;
    cursor
}

/// Whether to keep the checkpoint at `tick`. A tick that is a multiple of a higher power of two is
/// kept for longer.
fn is_kept(tick: u32, now: u32) -> bool {
    let roundness = 1_u64 << tick.trailing_zeros();
    roundness >= 4
        && tick <= now
        && (roundness > (now / SPREAD).into() || u64::from(now - tick) <= 4 * roundness)
}
