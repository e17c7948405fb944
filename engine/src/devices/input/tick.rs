//! All that the player did in one tick, as a plain value.

use std::fmt;

use super::{Control, Controls, MouseButton, PLAYERS, typing};
use crate::{Point, Vec2};

/// The most presses that a tick keeps in order, and the most bytes of text that it carries.
const PRESSES: usize = 16;
pub(super) const TEXT: usize = 32;

/// How far a stick's axis goes each way.
pub(super) const STICK_RANGE: f32 = 127.0;

/// All that the player did in one tick. The default is a tick with nothing down.
///
/// The window makes these from real events; tests write them, and give them to
/// [`Console::step`](crate::Console::step).
///
/// ```
/// # use nibbit::{Button, Input, Key};
/// let run_and_jump = Input::hold(Button::Right).and_tap(Button::A);
/// let quick_turns = Input::tap(Key::Up).and_tap(Key::Left);
/// let click = Input::click((160, 120));
/// let name = Input::typed("Zoë");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[must_use]
pub struct Input {
    /// What was down at any moment that this tick is the first to see, or still is.
    pub(crate) down: Controls,
    presses: InlineList<Control, PRESSES>,
    text: InlineList<u8, TEXT>,
    /// `None` leaves the pointer where it was.
    pub(crate) mouse: Option<[i16; 2]>,
    pub(crate) wheel: i8,
    pub(crate) unfocused: bool,
    /// The left and right stick of each pad that is plugged in.
    pub(crate) pads: [Option<[[i8; 2]; 2]>; PLAYERS],
    /// A bit for each player who leaves an online match, or has left it.
    pub(crate) left: u8,
}

impl Input {
    /// A fresh press. Taps on two ticks in a row are two presses.
    pub fn tap(control: impl Into<Control>) -> Self {
        Self::default().and_tap(control)
    }

    /// Something that is down. Holds on many ticks in a row are one long press.
    pub fn hold(control: impl Into<Control>) -> Self {
        Self::default().and_hold(control)
    }

    /// A press of the left mouse button at a screen pixel.
    pub fn click(at: impl Into<Point>) -> Self {
        Self::tap(MouseButton::Left).and_mouse(at)
    }

    /// Typed text, with no key down. Of control characters only `\u{8}` counts, as a backspace.
    ///
    /// # Panics
    ///
    /// If it is over 32 bytes, which is more than one tick carries.
    #[track_caller]
    pub fn typed(text: &str) -> Self {
        let mut input = Self::default();
        assert!(
            text.chars().filter_map(typing::character).all(|character| input.type_char(character)),
            "one tick carries at most {TEXT} bytes of text: spread {text:?} over several"
        );
        input
    }

    /// A letter from A to Z with Ctrl or Command, and no key down.
    pub fn shortcut(letter: char) -> Self {
        let mut input = Self::default();
        if let Some(code) = typing::shortcut(letter) {
            input.type_char(code);
        }
        input
    }

    /// A tick on which the window does not have the keyboard's focus.
    pub fn unfocused() -> Self {
        Self { unfocused: true, ..Self::default() }
    }

    /// Adds a fresh press, after those already there. Past the 16th it counts as a hold.
    pub fn and_tap(self, control: impl Into<Control>) -> Self {
        let control = control.into();
        let mut input = self.and_hold(control);
        if control != Control::NONE {
            input.press(control);
        }
        input
    }

    /// Adds something that is down.
    pub fn and_hold(mut self, control: impl Into<Control>) -> Self {
        let control = control.into();
        self.down.set(control, control != Control::NONE);
        if let Some(pad) = control.pad() {
            self.pads[pad].get_or_insert_default();
        }
        self
    }

    /// Moves the pointer to a screen pixel, where it stays on later ticks.
    pub fn and_mouse(mut self, at: impl Into<Point>) -> Self {
        let at = at.into();
        self.mouse = Some([at.x, at.y].map(|n| n.clamp(i16::MIN.into(), i16::MAX.into()) as i16));
        self
    }

    /// Turns the wheel by a number of notches; up is positive.
    pub fn and_wheel(mut self, notches: i8) -> Self {
        self.wheel = notches;
        self
    }

    /// Plugs in a player's pad, with its left stick at a position from -1 to 1 on each axis.
    /// This presses no d-pad button.
    pub fn and_stick(self, player: usize, stick: impl Into<Vec2>) -> Self {
        self.and_tilt(player, 0, stick.into())
    }

    /// The same for the right stick.
    pub fn and_aim(self, player: usize, stick: impl Into<Vec2>) -> Self {
        self.and_tilt(player, 1, stick.into())
    }

    /// Has a player leave an online match, for the rest of it.
    pub fn and_leave(mut self, player: usize) -> Self {
        self.left |= if player < PLAYERS { 1 << player } else { 0 };
        self
    }

    fn and_tilt(mut self, player: usize, side: usize, stick: Vec2) -> Self {
        if let Some(pad) = self.pads.get_mut(player) {
            let steps = |axis: f32| libm::roundf(axis.clamp(-1.0, 1.0) * STICK_RANGE) as i8;
            pad.get_or_insert_default()[side] = [stick.x, stick.y].map(steps);
        }
        self
    }

    /// Adds a fresh press, or returns false if the tick is full.
    pub(crate) fn press(&mut self, control: Control) -> bool {
        let fits = self.presses.extend(&[control]);
        if fits {
            self.down.set(control, true);
        }
        fits
    }

    /// Adds a typed character, or returns false if the tick is full.
    pub(crate) fn type_char(&mut self, character: char) -> bool {
        self.text.extend(character.encode_utf8(&mut [0; 4]).as_bytes())
    }

    pub(crate) fn presses(&self) -> &[Control] {
        self.presses.as_slice()
    }

    pub(crate) fn text(&self) -> &str {
        str::from_utf8(self.text.as_slice()).expect("only whole characters are added")
    }

    /// This input, with the pointer where an earlier one left it unless this one moves it.
    pub(crate) fn after(&self, earlier: &Self) -> Self {
        Self { mouse: self.mouse.or(earlier.mouse), ..*self }
    }

    /// Only the pads of the players whose bits are given, which are all plugged in.
    pub(super) fn of_players(&self, players: u8) -> Self {
        let has = |player: usize| players >> player & 1 == 1;
        let is_theirs = |control: &Control| control.pad().is_some_and(has);
        let pads = std::array::from_fn(|n| has(n).then(|| self.pads[n].unwrap_or_default()));
        let down = self.down.iter().filter(is_theirs).collect();
        let mut input = Self { down, pads, ..Self::default() };
        self.presses().iter().filter(|it| is_theirs(it)).for_each(|&it| _ = input.press(it));
        input
    }

    /// The next tick's input if the player does nothing new.
    pub(crate) fn sustained(&self) -> Self {
        Self { presses: InlineList::default(), text: InlineList::default(), wheel: 0, ..*self }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input")
            .field("down", &self.down)
            .field("presses", &self.presses())
            .field("text", &self.text())
            .field("mouse", &self.mouse)
            .field("wheel", &self.wheel)
            .field("unfocused", &self.unfocused)
            .field("pads", &self.pads)
            .field("left", &self.left)
            .finish()
    }
}

/// A short list that is `Copy`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct InlineList<T, const N: usize> {
    items: [T; N],
    len: u8,
}

impl<T: Copy + Default, const N: usize> Default for InlineList<T, N> {
    fn default() -> Self {
        Self { items: [T::default(); N], len: 0 }
    }
}

impl<T: Copy, const N: usize> InlineList<T, N> {
    fn as_slice(&self) -> &[T] {
        &self.items[..self.len.into()]
    }

    /// Adds all of the items, or none if they do not fit.
    fn extend(&mut self, items: &[T]) -> bool {
        let Some(room) = self.items[self.len.into()..].get_mut(..items.len()) else { return false };
        room.copy_from_slice(items);
        self.len += items.len() as u8;
        true
    }
}
