//! The result of a run, and the saved best one.

use std::fmt::{self, Display};

use nibbit::Save;

use crate::FPS;

const BEST: &str = "best";

/// The result of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The coins collected.
    pub coins: u32,
    /// The time spent in levels.
    pub ticks: u32,
}

impl Score {
    /// More coins win, and between equals the faster run does.
    pub(crate) fn beats(self, other: Self) -> bool {
        self.coins > other.coins || (self.coins == other.coins && self.ticks < other.ticks)
    }

    pub(crate) fn load(save: &Save) -> Option<Self> {
        save.get(BEST).map(|(coins, ticks)| Self { coins, ticks })
    }

    pub(crate) fn save(self, save: &mut Save) {
        save.set(BEST, (self.coins, self.ticks));
    }

    /// The time in minutes and seconds.
    pub(crate) fn time(self) -> impl Display {
        let seconds = self.ticks / FPS;
        fmt::from_fn(move |f| write!(f, "{}:{:02}", seconds / 60, seconds % 60))
    }
}
