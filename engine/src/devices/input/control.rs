//! Everything that can be down or up, and the one-byte code that each has.

use std::{fmt, iter};

use serde::{Deserialize, Serialize};

use super::{Key, PLAYERS};
use crate::Point;

/// A button of the console's controller. Keys, pads and touch controls all press it.
///
/// The keys named here are those of a one-player game. The face buttons are named by their place
/// on an Xbox pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Button {
    /// The up arrow or W.
    Up,
    /// The down arrow or S.
    Down,
    /// The left arrow or A.
    Left,
    /// The right arrow or D.
    Right,
    /// The bottom face button, Z or J.
    A,
    /// The right face button, X or K.
    B,
    /// Enter.
    Start,
    /// Tab or the right Shift.
    Select,
    /// The left face button, C or L.
    X,
    /// The top face button, V or I.
    Y,
    /// The left shoulder button, Q or U.
    L,
    /// The right shoulder button, E or O.
    R,
    /// The left trigger when it is pulled halfway, or 1.
    LeftTrigger,
    /// The right trigger when it is pulled halfway, or 3.
    RightTrigger,
}

impl Button {
    /// Every button.
    pub const ALL: [Self; 14] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::A,
        Self::B,
        Self::Start,
        Self::Select,
        Self::X,
        Self::Y,
        Self::L,
        Self::R,
        Self::LeftTrigger,
        Self::RightTrigger,
    ];

    /// The step that a d-pad button points along, with y down; `None` for the others.
    pub const fn direction(self) -> Option<Point> {
        match self {
            Self::Up => Some(Point::new(0, -1)),
            Self::Down => Some(Point::new(0, 1)),
            Self::Left => Some(Point::new(-1, 0)),
            Self::Right => Some(Point::new(1, 0)),
            _ => None,
        }
    }

    /// This button of one player, counted from 0, for a test's [`Input`](crate::Input) or a
    /// [label](crate::Canvas::label). Past the fourth player it is never down.
    #[doc(alias = "on_pad")]
    pub const fn for_player(self, player: usize) -> Control {
        if player < PLAYERS { self.in_group(player as u8 + 1) } else { Control::NONE }
    }

    /// Group 0 belongs to no pad, and the others to one pad each.
    const fn in_group(self, group: u8) -> Control {
        Control(BUTTONS + self as u8 / 8 * BANK + group * 8 + self as u8 % 8)
    }

    /// Its bit in a set of buttons.
    pub(crate) const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The second button.
    Right,
    /// The wheel's button.
    Middle,
}

impl MouseButton {
    const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Middle];
}

/// Anything that can be pressed: a [`Key`], a [`Button`], a [`MouseButton`] or
/// [one player's button](Button::for_player). Calls take any of them as it is.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Control(u8);

// The first code of each kind; keys start at 0. Replays store these codes.
const MOUSE: u8 = 128;
const BUTTONS: u8 = 136;

/// Buttons come in banks. A bank has eight buttons that belong to no pad, and the same eight of each pad.
const BANK: u8 = 8 * (1 + PLAYERS as u8);

impl Control {
    /// One more than the highest code.
    pub(crate) const CODES: u8 = BUTTONS + 2 * BANK;

    /// What no device can press.
    pub(crate) const NONE: Self = Self(BUTTONS - 1);

    /// The control with a code, if there is one.
    pub(crate) fn from_code(code: u8) -> Option<Self> {
        let control = Self(code);
        (control.key().is_some() || control.mouse().is_some() || control.button().is_some())
            .then_some(control)
    }

    pub(crate) const fn code(self) -> u8 {
        self.0
    }

    pub(crate) fn key(self) -> Option<Key> {
        Key::ALL.get(usize::from(self.0)).copied()
    }

    pub(crate) fn mouse(self) -> Option<MouseButton> {
        MouseButton::ALL.get(usize::from(self.0.checked_sub(MOUSE)?)).copied()
    }

    /// The button that this is, whether virtual or on a pad.
    pub(crate) fn button(self) -> Option<Button> {
        let place = self.0.checked_sub(BUTTONS)?;
        Button::ALL.get(usize::from(place / BANK * 8 + place % 8)).copied()
    }

    /// The pad whose button this is.
    pub(crate) fn pad(self) -> Option<usize> {
        usize::from(self.0.checked_sub(BUTTONS)? % BANK / 8).checked_sub(1)
    }
}

impl From<Key> for Control {
    #[inline]
    fn from(key: Key) -> Self {
        Self(key as u8)
    }
}

impl From<MouseButton> for Control {
    #[inline]
    fn from(button: MouseButton) -> Self {
        Self(MOUSE + button as u8)
    }
}

impl From<Button> for Control {
    #[inline]
    fn from(button: Button) -> Self {
        button.in_group(0)
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.key(), self.mouse(), self.button(), self.pad()) {
            (Some(key), ..) => write!(f, "Key::{key}"),
            (_, Some(button), ..) => write!(f, "MouseButton::{button:?}"),
            (.., Some(button), Some(pad)) => write!(f, "Button::{button:?}.for_player({pad})"),
            (.., Some(button), None) => write!(f, "Button::{button:?}"),
            _ => f.write_str("nothing"),
        }
    }
}

/// A set of controls, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Controls([u64; 4]);

impl Controls {
    #[inline]
    pub fn has(&self, control: Control) -> bool {
        self.0[usize::from(control.0 / 64)] >> (control.0 % 64) & 1 == 1
    }

    pub fn set(&mut self, control: Control, member: bool) {
        let (word, bit) = (&mut self.0[usize::from(control.0 / 64)], control.0 % 64);
        *word = *word & !(1 << bit) | u64::from(member) << bit;
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        iter::zip(self.0, other.0).any(|(ours, theirs)| ours & theirs != 0)
    }

    pub fn without(&self, other: &Self) -> Self {
        Self([0, 1, 2, 3].map(|word| self.0[word] & !other.0[word]))
    }

    pub fn with(&self, other: &Self) -> Self {
        Self([0, 1, 2, 3].map(|word| self.0[word] | other.0[word]))
    }

    /// The members, by rising code.
    pub fn iter(mut self) -> impl Iterator<Item = Control> {
        iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let control = Control(word as u8 * 64 + self.0[word].trailing_zeros() as u8);
            self.set(control, false);
            Some(control)
        })
    }
}

impl FromIterator<Control> for Controls {
    fn from_iter<I: IntoIterator<Item = Control>>(controls: I) -> Self {
        let mut set = Self::default();
        controls.into_iter().for_each(|control| set.set(control, true));
        set
    }
}

impl fmt::Debug for Controls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
