//! Everything that can be down or up, and the one-byte code that each has.

use std::{fmt, iter};

use serde::{Deserialize, Serialize};

use super::{Key, PADS};
use crate::Point;

/// A button of the console's virtual controller. Keys, every pad and touch controls all press it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Button {
    /// The up arrow or W, by default.
    Up,
    /// The down arrow or S, by default.
    Down,
    /// The left arrow or A, by default.
    Left,
    /// The right arrow or D, by default.
    Right,
    /// Z or J, by default.
    A,
    /// X or K, by default.
    B,
    /// Enter, by default.
    Start,
    /// Tab or the right Shift, by default.
    Select,
}

impl Button {
    /// Every button.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::A,
        Self::B,
        Self::Start,
        Self::Select,
    ];

    /// The step that a d-pad button points along, with y down; `None` for the other four.
    pub const fn direction(self) -> Option<Point> {
        match self {
            Self::Up => Some(Point::new(0, -1)),
            Self::Down => Some(Point::new(0, 1)),
            Self::Left => Some(Point::new(-1, 0)),
            Self::Right => Some(Point::new(1, 0)),
            _ => None,
        }
    }

    /// This button on one pad alone, counted from 0. Past the fourth pad it is never down.
    pub const fn on_pad(self, pad: usize) -> Control {
        if pad < PADS { Control(PAD + 8 * pad as u8 + self as u8) } else { Control::NONE }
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
/// [one pad's button](Button::on_pad). Calls take any of them as it is.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Control(u8);

// The first code of each kind; keys start at 0. Replays store these codes.
const MOUSE: u8 = 128;
const BUTTON: u8 = 136;
const PAD: u8 = 144;

impl Control {
    /// One more than the highest code.
    pub(crate) const CODES: u8 = PAD + 8 * PADS as u8;

    /// What no device can press.
    pub(crate) const NONE: Self = Self(BUTTON - 1);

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
        (BUTTON..Self::CODES).contains(&self.0).then(|| Button::ALL[usize::from(self.0 % 8)])
    }

    pub(crate) fn pad(self) -> Option<usize> {
        Some(usize::from(self.0.checked_sub(PAD)? / 8))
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
        Self(BUTTON + button as u8)
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.key(), self.mouse(), self.button(), self.pad()) {
            (Some(key), ..) => write!(f, "Key::{key}"),
            (_, Some(button), ..) => write!(f, "MouseButton::{button:?}"),
            (.., Some(button), Some(pad)) => write!(f, "Button::{button:?}.on_pad({pad})"),
            (.., Some(button), None) => write!(f, "Button::{button:?}"),
            _ => f.write_str("nothing"),
        }
    }
}

/// A set of controls, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Controls([u64; 3]);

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
        Self([0, 1, 2].map(|word| self.0[word] & !other.0[word]))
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
