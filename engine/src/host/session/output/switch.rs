//! Whether the filter is on. The game and the player can both switch it, and the later one wins.

use super::{Filter, Frame};
use crate::Key;
use crate::host::session::Session;
use crate::host::session::viewport::Viewport;

const KEY: Key = Key::F10;

#[derive(Default)]
pub(in crate::host::session) struct FilterSwitch {
    /// What the game last asked for.
    game: bool,
    is_on: bool,
}

impl FilterSwitch {
    pub fn follow(&mut self, game: bool) {
        if std::mem::replace(&mut self.game, game) != game {
            self.is_on = game;
        }
    }
}

impl Session {
    /// Returns whether the key is the filter's.
    pub(in crate::host::session) fn filter_key(&mut self, key: Key, is_press: bool) -> bool {
        let is_ours = key == KEY && self.timeline.config().crt_key;
        self.filter.is_on ^= is_ours && is_press;
        is_ours
    }

    /// What a window with this viewport should show.
    pub fn output(&self, viewport: Viewport) -> Frame<'_> {
        let (image, palette) = self.picture();
        let filter = if self.filter.is_on { Filter::Crt } else { Filter::None };
        Frame { image, palette, viewport, filter }
    }
}
