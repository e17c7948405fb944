//! Plays the songs of the engine's tests with no device.

use nibbit::prelude::*;
use nibbit::{Result, Synth};

/// A short song in each format.
pub fn songs() -> Assets {
    nibbit::embed!("../../engine/tests/assets/songs")
}

/// A game that does nothing.
pub struct Idle;

impl Game for Idle {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Canvas) {}
}

/// Plays a song at 60 ticks and 48,000 samples a second.
pub struct Jukebox {
    /// The console that has the song as its music.
    pub console: Console<Idle>,
    synth: Synth,
}

impl Jukebox {
    /// Starts a song.
    pub fn new(song: &Sound) -> Result<Self> {
        let mut console = Console::new(Config::new("Idle").fps(60), 0, |_| Ok(Idle))?;
        console.context_mut().audio.music(song);
        Ok(Self { console, synth: Synth::new(48_000) })
    }

    /// Runs a tick, and returns its samples.
    pub fn tick(&mut self) -> &[[i16; 2]] {
        self.console.step(Input::default());
        self.synth.render_stereo(&self.console.context().audio)
    }
}
