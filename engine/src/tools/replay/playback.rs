//! Feeds a replay to a console, and checks that it still gives the recorded pictures.

use super::tape::Cursor;
use super::{Replay, picture_hash};
use crate::{Console, Error, Game, HEIGHT, Image, Input, Result, WIDTH};

pub(crate) struct Playback {
    replay: Replay,
    cursor: Cursor,
    screen: Image,
    /// The last tick whose picture was as recorded.
    matched: u32,
    checking: bool,
}

impl Playback {
    pub fn new(replay: Replay) -> Self {
        let screen = Image::new(WIDTH, HEIGHT);
        Self { replay, cursor: Cursor::default(), screen, matched: 0, checking: true }
    }

    pub fn next_input(&mut self) -> Option<Input> {
        self.cursor.next(&self.replay.tape)
    }

    /// Checks a console that has just run the last input. Only the first difference is an error.
    pub fn check(&mut self, console: &Console<impl Game>) -> Result<()> {
        let hash = self.cursor.hash(&self.replay.tape);
        let Some(recorded) = hash.filter(|_| self.checking) else { return Ok(()) };
        if picture_hash(console, &mut self.screen) == recorded {
            self.matched = console.tick();
            return Ok(());
        }
        self.stop_checking();
        Err(Error::new(format_args!(
            "the replay diverges at tick {}, having matched up to tick {}: either the game has \
             changed, or it is not deterministic (see nibbit::testing::check_determinism)",
            console.tick(),
            self.matched
        )))
    }

    /// Carries on after a number of ticks.
    pub fn seek(&mut self, tick: u32) {
        self.cursor = Cursor::at(&self.replay.tape, tick);
    }

    pub fn stop_checking(&mut self) {
        self.checking = false;
    }
}
