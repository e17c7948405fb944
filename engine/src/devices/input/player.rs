//! What a game asks about one player's input.

use super::tick::STICK_RANGE;
use super::{Bindings, Button, Control, InputState};
use crate::{Point, Vec2};

/// One player's buttons and sticks as of this tick, from their keys, their pad or a touch screen.
///
/// ```
/// # use nibbit::prelude::*;
/// # fn update(ctx: &mut Context, ships: &mut [Vec2; 2]) {
/// for (number, ship) in ships.iter_mut().enumerate() {
///     let player = ctx.input.player(number);
///     *ship += player.direction() * if player.held(Button::R) { 4.0 } else { 2.0 };
///     let gun = player.aim();
/// }
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Player<'a> {
    pub(super) input: &'a InputState,
    pub(super) number: usize,
}

impl<'a> Player<'a> {
    /// Whether a button is down.
    pub fn held(self, button: Button) -> bool {
        self.input.held(self.control(button))
    }

    /// Whether a button went down on this tick.
    pub fn pressed(self, button: Button) -> bool {
        self.input.pressed(self.control(button))
    }

    /// Whether a button came up on this tick.
    pub fn released(self, button: Button) -> bool {
        self.input.released(self.control(button))
    }

    /// Whether a button went down on this tick, or repeats because it is held.
    pub fn repeated(self, button: Button) -> bool {
        self.input.repeated(self.control(button))
    }

    /// The buttons that went down on this tick, in order.
    pub fn button_presses(self) -> impl Iterator<Item = Button> + use<'a> {
        self.input.presses_of(u16::MAX, move |button| self.control(button))
    }

    /// The buttons of the player's pad that went down on this tick, whatever they are bound to.
    /// A menu that rebinds the pad listens for these.
    pub fn pad_presses(self) -> impl Iterator<Item = Button> + use<'a> {
        let presses =
            self.input.presses().filter(move |control| control.pad() == Some(self.number));
        presses.filter_map(Control::button)
    }

    /// Where the d-pad points: -1, 0 or 1 on each axis, with y down. A tilted stick presses it too.
    pub fn dpad(self) -> Point {
        self.input.axes(|button| self.control(button))
    }

    /// Where the player steers, with a length of at most 1. That is the left stick if it is tilted,
    /// and otherwise the d-pad.
    pub fn direction(self) -> Vec2 {
        steering(self.stick(), self.dpad())
    }

    /// The left stick alone, from -1 to 1 on each axis with y down. It is exactly zero at rest.
    pub fn stick(self) -> Vec2 {
        self.sticks()[0]
    }

    /// The right stick, with a length of at most 1. It is exactly zero at rest, and with no pad.
    pub fn aim(self) -> Vec2 {
        steering(self.sticks()[1], Point::ZERO)
    }

    /// Whether a pad is plugged in for this player, or they are touching a stick on the screen. In an
    /// online match every player has one, until they leave.
    pub fn has_pad(self) -> bool {
        matches!(self.input.now.pads.get(self.number), Some(Some(_)))
    }

    /// Whether the player has left an online match, or has lost their connection to it. Every machine
    /// learns that on the same tick, and they do not come back.
    #[doc(alias = "disconnected")]
    pub fn has_left(self) -> bool {
        self.input.online.is_some_and(|players| self.number < players.into()) && !self.has_pad()
    }

    /// How strongly the player's pad has been asked to [rumble](InputState::rumble), from 0 to 1.
    pub fn rumbling(self) -> f32 {
        let rumble = self.input.rumbles.get(self.number).filter(|rumble| rumble.ticks > 0);
        rumble.map_or(0.0, |rumble| rumble.strength)
    }

    /// What presses the player's buttons.
    pub fn bindings(self) -> Bindings {
        self.input.bindings.get(self.number).copied().unwrap_or_else(Bindings::pad_only)
    }

    fn control(self, button: Button) -> Control {
        button.for_player(self.number)
    }

    fn sticks(self) -> [Vec2; 2] {
        let sticks = self.input.now.pads.get(self.number).copied().flatten().unwrap_or_default();
        sticks.map(|[x, y]| Vec2::new(f32::from(x) / STICK_RANGE, f32::from(y) / STICK_RANGE))
    }
}

/// A stick, or a d-pad if the stick is at rest, with diagonals that are no faster than straight lines.
pub(super) fn steering(stick: Vec2, dpad: Point) -> Vec2 {
    if stick == Vec2::ZERO {
        Vec2::from(dpad).normalised()
    } else {
        stick / stick.length().max(1.0)
    }
}
