//! What stands in for `online` in a build without that feature.

use std::time::Duration;

use super::{AnyGame, Platform, Session};
use crate::{Palette, Replay, Timeline};

#[derive(Default)]
pub(super) struct Remote {}

impl Remote {
    pub fn palette(&self) -> Option<&Palette> {
        None
    }

    #[cfg(target_arch = "wasm32")]
    pub fn wants_text(&self) -> Option<bool> {
        None
    }

    pub fn timeline(&self) -> Option<&Timeline<AnyGame>> {
        None
    }

    pub fn replay_as_shown(&self) -> Option<Replay> {
        None
    }

    pub fn timeline_mut(&mut self) -> Option<&mut Timeline<AnyGame>> {
        None
    }
}

impl Session {
    pub(super) fn follow_wish_for_lobby(&mut self) -> bool {
        false
    }

    pub(super) fn online_frame(&mut self, _: u32, _: Duration, _: &mut impl Platform) -> bool {
        false
    }
}
