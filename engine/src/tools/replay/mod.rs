//! Recorded runs: how a game started, each tick's input, and a picture hash for each second.
//!
//! `tape` packs the inputs, `file` frames them for the disk, `playback` feeds them back and checks
//! the pictures, and `timeline` records a running game and takes it back in time.

mod file;
mod playback;
mod tape;
#[cfg(test)]
pub(crate) mod tests;
mod timeline;

pub(crate) use file::Encoder;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use file::is_replay;
pub(crate) use playback::Playback;
pub use timeline::Timeline;
pub(crate) use timeline::{Bookmark, Builder, Keep, Rebuild};

use std::path::Path;

use twox_hash::XxHash64;

use crate::{Colour, Config, Console, Context, Error, Game, Image, Input, Result, Save};
use tape::Tape;

/// A recorded run, from `NIBBIT_RECORD`, a panic or a [`Timeline`]. It makes a good regression test:
///
/// ```no_run
/// # use nibbit::prelude::*;
/// # struct Hop { score: u32 }
/// # impl Hop { fn new(_: &mut Context) -> nibbit::Result<Self> { Ok(Self { score: 0 }) } }
/// # impl Game for Hop { fn update(&mut self, _: &mut Context) {} fn draw(&self, _: &mut Canvas) {} }
/// let console = nibbit::Replay::load("tests/win.replay")?.play("Hop", Hop::new)?;
/// assert_eq!(console.game().score, 100);
/// # Ok::<(), nibbit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    pub(crate) start: Start,
    tape: Tape,
    /// Whether the file that this came from ends within a block.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a page reads no files"))]
    pub(crate) cut_short: bool,
}

/// All that gets into a game from outside, apart from each tick's input.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub id: String,
    pub fps: u32,
    pub seed: u64,
    pub save: Save,
    /// How many players an online match began with.
    pub online: Option<u8>,
}

impl Start {
    pub fn new(config: &Config, seed: u64, save: Save) -> Self {
        Self { id: config.id.clone(), fps: config.fps, seed, save, online: None }
    }
}

impl Replay {
    /// A run with no tick yet.
    pub(crate) fn new(start: Start) -> Self {
        Self { start, tape: Tape::default(), cut_short: false }
    }

    /// Reads a replay file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        file::load(path).map_err(|cause| Error::new(format_args!("{}: {cause}", path.display())))
    }

    /// Reads the content of a replay file. One that is cut short gives the ticks that are whole.
    pub fn from_bytes(file: &[u8]) -> Result<Self> {
        file::decode(file)
    }

    /// The content of a replay file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Vec::new();
        Encoder::default().encode(self, &mut file);
        file
    }

    /// How many ticks were recorded.
    pub fn ticks(&self) -> u32 {
        self.tape.ticks()
    }

    /// Each tick's input.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<'_> {
        self.tape.inputs()
    }

    /// Builds the game as it was before the first tick, ready for [`inputs`](Self::inputs).
    /// It fails if the replay is of another game, or at another rate.
    pub fn start<G: Game>(
        &self,
        config: impl Into<Config>,
        new: impl FnOnce(&mut Context) -> Result<G>,
    ) -> Result<Console<G>> {
        let config = config.into();
        self.check_game(&config)?;
        let Start { seed, save, online, .. } = &self.start;
        match *online {
            Some(players) => Console::online(config, *seed, players.into(), new),
            None => Console::with_save(config, *seed, save.clone(), new),
        }
    }

    /// Builds the game and plays the whole replay. It fails at the first picture that differs
    /// from the recorded one, and names that tick.
    pub fn play<G: Game>(
        &self,
        config: impl Into<Config>,
        new: impl FnOnce(&mut Context) -> Result<G>,
    ) -> Result<Console<G>> {
        let mut console = self.start(config, new)?;
        let mut playback = Playback::new(self.clone());
        while let Some(input) = playback.next_input() {
            console.step(input);
            playback.check(&console)?;
        }
        Ok(console)
    }

    pub(crate) fn check_game(&self, config: &Config) -> Result<()> {
        let Start { id, fps, .. } = &self.start;
        if *id != config.id && Some(id) != config.former_id.as_ref() {
            Err(Error::new(format_args!("the replay is of the game {id:?}, not {:?}", config.id)))
        } else if *fps != config.fps {
            Err(Error::new(format_args!(
                "the replay has {fps} ticks a second, and the game now has {}",
                config.fps
            )))
        } else {
            Ok(())
        }
    }

    /// The same run, with more ticks at its end.
    #[cfg(any(test, feature = "online"))]
    pub(crate) fn followed_by(&self, inputs: impl Iterator<Item = Input>) -> Self {
        let mut replay = self.clone();
        inputs.for_each(|input| replay.tape.push(&input));
        replay
    }

    /// The same run, for a game whose code or files have changed since.
    pub(crate) fn without_hashes(&self) -> Self {
        Self { tape: self.tape.without_hashes(), ..Self::new(self.start.clone()) }
    }
}

/// Draws a console on `screen`, and hashes the pixels and the palette. In an online match it adds the
/// random generator, which shows most differences before the picture does.
pub(crate) fn picture_hash(console: &Console<impl Game>, screen: &mut Image) -> u16 {
    console.draw(screen);
    let ctx = console.context();
    let palette = Colour::ALL.map(|colour| ctx.palette.rgb(colour));
    let seed = ctx.online_players().map_or(0, |_| ctx.rng.clone().bits());
    // A CRC's tables would add 16 kB to every web export.
    XxHash64::oneshot(XxHash64::oneshot(seed, screen.bytes()), palette.as_flattened()) as u16
}
