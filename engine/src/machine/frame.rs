//! What only `draw` may know.
//!
//! Some facts differ between two machines that run the same game, such as the keyboard's layout.
//! They reach `draw` through the canvas and never reach `update`, so they cannot make a replay
//! diverge. Tests, captures with no window and a replay's picture hashes use fixed values for them.

use super::labels::{self, Devices};
use crate::devices::input::PLAYERS;
use crate::graphics::{Clock, FrameFacts, Moment};
use crate::{Bindings, Canvas, Control, Image};

pub(crate) struct Frame<'a> {
    pub tick: u32,
    pub fps: u32,
    pub bindings: &'a [Bindings; PLAYERS],
    pub devices: &'a Devices,
}

impl Frame<'_> {
    /// A canvas on the screen that knows of this frame.
    pub fn canvas<'a>(&'a self, screen: &'a mut Image) -> Canvas<'a> {
        let clock = Clock { tick: self.tick, fps: self.fps };
        Canvas { frame: Moment { clock, facts: Some(self) }, ..screen.canvas() }
    }
}

impl FrameFacts for Frame<'_> {
    fn label(&self, control: u8) -> &str {
        Control::from_code(control).map_or("", |control| self.devices.label(control, self.bindings))
    }

    fn local_player(&self) -> Option<usize> {
        self.devices.local_player
    }
}

impl<'a> Canvas<'a> {
    /// The [tick](crate::Context::tick) that is being shown, for animations. On a canvas other than
    /// the screen it is 0. [`at_tick`](Self::at_tick) gives a view with another.
    pub fn tick(&self) -> u32 {
        self.frame.clock.tick
    }

    /// What to call a button or a key for this player. It follows their bindings, their keyboard's
    /// layout and the device that they last used.
    ///
    /// `Button::A` is "Z" on a US keyboard, "W" on a French one, and "A" on a pad or a phone.
    /// [`Button::for_player`](crate::Button::for_player) names one player's button.
    ///
    /// ```
    /// # use nibbit::prelude::*;
    /// # fn draw(screen: &mut Canvas) {
    /// let jump = screen.label(Button::A);
    /// screen.text(format_args!("Press {jump} to jump"), (4, 4), Colour::WHITE);
    /// # }
    /// ```
    ///
    /// In a test and in the callback of [`run`](crate::run), whose pictures must be the same on every
    /// machine, it is the label on a US keyboard. So it is on a canvas other than the screen, where
    /// the bindings are the default ones.
    pub fn label(&self, control: impl Into<Control>) -> &'a str {
        let control = control.into();
        match self.frame.facts {
            Some(frame) => frame.label(control.code()),
            None => labels::FIXED.label(control, &[Bindings::default(); PLAYERS]),
        }
    }

    /// In an online match, the player who sits at this machine. It is `None` if all the players share
    /// this screen, in replays and tests, and for the pictures by which the machines of a match compare
    /// their games. Draw all that matters then, as with a split screen.
    pub fn local_player(&self) -> Option<usize> {
        self.frame.facts?.local_player()
    }
}
