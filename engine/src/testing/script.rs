//! Input written ahead of time.

use std::{iter, slice, vec};

use crate::{Button, Control, HEIGHT, Input, MouseButton, Point, Rng, WIDTH};

/// A list of ticks' inputs, for [`Console::play`](crate::Console::play) or a `for` loop.
///
/// ```
/// # use nibbit::{Button, Input, testing::Script};
/// let script = Script::new()
///     .tap(Button::Start)
///     .wait(30)
///     .hold(Button::Right, 20)
///     .input(Input::hold(Button::Right).and_hold(Button::A), 10);
/// assert_eq!(script.into_iter().count(), 61);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Script(Vec<Input>);

impl Script {
    /// A script with no tick yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds any input, for a number of ticks.
    pub fn input(mut self, input: Input, ticks: u32) -> Self {
        self.0.extend(iter::repeat_n(input, ticks as usize));
        self
    }

    /// Adds ticks with nothing down.
    pub fn wait(self, ticks: u32) -> Self {
        self.input(Input::default(), ticks)
    }

    /// Adds one tick with a fresh press.
    pub fn tap(self, control: impl Into<Control>) -> Self {
        self.input(Input::tap(control), 1)
    }

    /// Adds ticks with something held down.
    pub fn hold(self, control: impl Into<Control>, ticks: u32) -> Self {
        self.input(Input::hold(control), ticks)
    }

    /// Adds two ticks: the left mouse button goes down at a screen pixel, and comes up.
    pub fn click(self, at: impl Into<Point>) -> Self {
        self.input(Input::click(at), 1).wait(1)
    }

    /// Adds one tick for each typed character.
    pub fn text(mut self, text: &str) -> Self {
        self.0.extend(text.split_inclusive(|_| true).map(Input::typed));
        self
    }

    /// Adds ticks of a player who mashes the buttons and the mouse at random.
    pub fn mash(mut self, seed: u64, ticks: u32) -> Self {
        let (mut rng, mut input) = (Rng::new(seed), Input::default());
        for _ in 0..ticks {
            if rng.chance(0.15) {
                let pointer = (rng.range(-8..WIDTH + 8), rng.range(-8..HEIGHT + 8));
                let controls = Button::ALL.map(Control::from).into_iter();
                let controls = controls.chain([MouseButton::Left.into()]);
                let down = controls.filter(|_| rng.chance(0.2));
                input = down.fold(Input::default().and_mouse(pointer), Input::and_hold);
            }
            self.0.push(input);
        }
        self
    }
}

impl IntoIterator for Script {
    type Item = Input;
    type IntoIter = vec::IntoIter<Input>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Script {
    type Item = Input;
    type IntoIter = iter::Copied<slice::Iter<'a, Input>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_call_adds_its_ticks() {
        let script = Script::new().text("é!").click((1, 2)).hold(Button::A, 2);
        let (idle, held) = (Input::default(), Input::hold(Button::A));
        let expected =
            [Input::typed("é"), Input::typed("!"), Input::click((1, 2)), idle, held, held];
        assert_eq!(script.0, expected);
    }

    #[test]
    fn mashing_presses_every_button() {
        let script = Script::new().mash(1, 600);
        assert_eq!(script, Script::new().mash(1, 600));
        for button in Button::ALL {
            assert!(script.0.iter().any(|input| input.down.has(button.into())));
        }
    }
}
