//! The time that a canvas shows, which animated tiles follow.

use super::{Canvas, FrameFacts};

/// What a canvas knows about the frame that it draws. Its views inherit this.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub clock: Clock,
    /// Only the screen and its views have these.
    pub facts: Option<&'a dyn FrameFacts>,
}

/// A tick, and how many ticks make a second.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub tick: u32,
    pub fps: u32,
}

impl Moment<'_> {
    /// That of a canvas other than the screen.
    pub const NONE: Self = Self { clock: Clock { tick: 0, fps: 30 }, facts: None };
}

impl Clock {
    pub fn milliseconds(self) -> u32 {
        (u64::from(self.tick) * 1000 / u64::from(self.fps.max(1))) as u32
    }
}

impl Canvas<'_> {
    /// A view whose [`tick`](Self::tick) is this one, and which draws animated tiles as they are on
    /// that tick. Give it a count that stops while the game is paused, and the tiles freeze too.
    ///
    /// A canvas other than the screen counts 30 ticks to a second of Tiled's animations.
    ///
    /// ```
    /// # use nibbit::prelude::*;
    /// # fn draw(screen: &mut Canvas, level: &Tilemap, ticks_played: u32) {
    /// screen.at_tick(ticks_played).tilemap(level);
    /// # }
    /// ```
    #[doc(alias = "freeze", alias = "pause", alias = "set_tick")]
    #[inline]
    #[must_use = "a view changes only what is drawn through it"]
    pub fn at_tick(&mut self, tick: u32) -> Canvas<'_> {
        let mut view = self.camera((0, 0));
        view.frame.clock.tick = tick;
        view
    }
}
