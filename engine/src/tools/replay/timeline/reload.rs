//! Builds a game again from changed files, and replays it until it has caught up with the old one.
//!
//! That can be done a little at a time, while the old game plays on.

use super::{Timeline, catch_up, catching_panics};
use crate::{Console, Game, Result};

/// A new game that is still behind the present.
pub(crate) struct Rebuild<G> {
    pub(super) console: Console<G>,
    pub(super) checkpoints: Vec<Console<G>>,
    /// The timeline's `edition` for the history that this game is replaying.
    pub(super) edition: u32,
}

impl<G> Rebuild<G> {
    pub fn tick(&self) -> u32 {
        self.console.tick()
    }
}

impl<G: Game> Timeline<G> {
    /// Builds the game again, from its files as they are now, and replays it to the present.
    /// If that fails or panics, the old game stays.
    pub fn reload(&mut self) -> Result<()> {
        self.reload_while(None, || true).map(drop)
    }

    /// Starts a reload, or continues `earlier`, and works while `has_time` returns true. Returns
    /// the unfinished rebuild, if any. Each call replays more ticks than a frame can add, so it
    /// always catches up.
    pub(crate) fn reload_while(
        &mut self,
        earlier: Option<Rebuild<G>>,
        has_time: impl FnMut() -> bool,
    ) -> Result<Option<Rebuild<G>>> {
        let present = self.replay.ticks();
        let rebuild = catching_panics(|| {
            let mut rebuild = match earlier.filter(|earlier| earlier.edition == self.edition) {
                Some(earlier) => earlier,
                None => {
                    let console = self.replay.start(&self.config, &*self.new)?;
                    let checkpoints = console.snapshot().into_iter().collect();
                    Rebuild { console, checkpoints, edition: self.edition }
                }
            };
            catch_up(
                &mut rebuild.console,
                &self.replay,
                present,
                &mut rebuild.checkpoints,
                has_time,
            );
            rebuild.console.draw(&mut self.screen);
            Ok(rebuild)
        });
        let rebuild = rebuild.inspect_err(|_| self.has_broken_files = !self.config.is_callback)?;
        if rebuild.tick() < present {
            return Ok(Some(rebuild));
        }
        (self.console, self.checkpoints) = (rebuild.console, rebuild.checkpoints);
        self.replay = self.replay.without_hashes();
        (self.edition, self.has_broken_files) = (self.edition + 1, false);
        Ok(None)
    }
}
