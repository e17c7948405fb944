//! Input written ahead of time.

use std::{iter, slice, vec};

use crate::devices::input::PLAYERS;
use crate::{Button, Control, HEIGHT, Input, Key, MouseButton, Point, Rng, Vec2, WIDTH};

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

    /// Adds a drag with the left mouse button: it goes down, moves in 8 steps, and comes up.
    pub fn drag(mut self, from: impl Into<Point>, to: impl Into<Point>) -> Self {
        let (from, to) = (from.into(), to.into());
        let along = |step: u8| Vec2::from(from).lerp(to.into(), f32::from(step) / 8.0);
        self.0.push(Input::click(from));
        self.0.extend((1..=8).map(|step| Input::hold(MouseButton::Left).and_mouse(along(step))));
        self.wait(1)
    }

    /// Adds one tick for each typed character. As on a real keyboard, letters, digits, a space, `\n`
    /// (Enter) and `\u{8}` (Backspace) also press their keys, and so any buttons bound to those.
    pub fn text(mut self, text: &str) -> Self {
        self.0.extend(text.chars().map(keystroke));
        self
    }

    /// Adds ticks of a player who mashes the buttons, sticks and mouse at random, for any
    /// of the players. Now and then they also
    /// type, press another key, turn the wheel or switch to another window.
    pub fn mash(mut self, seed: u64, ticks: u32) -> Self {
        let (mut rng, mut held) = (Rng::new(seed), Input::default());
        for _ in 0..ticks {
            if rng.chance(0.15) {
                let pointer = (rng.range(-8..WIDTH + 8), rng.range(-8..HEIGHT + 8));
                let mouse = [MouseButton::Left, MouseButton::Right].map(Control::from);
                let controls = Button::ALL.map(Control::from).into_iter().chain(mouse);
                let down = controls.filter(|_| rng.chance(0.2));
                held = down.fold(Input::default().and_mouse(pointer), Input::and_hold);
                let player = rng.range(0..2 * PLAYERS);
                held = held.and_stick(player, rng.direction()).and_aim(player, rng.direction());
                held =
                    held.and_hold(Button::ALL[rng.range(0..Button::ALL.len())].for_player(player));
            }
            let letter = rng.range('a'..='z');
            let extra = match rng.range(0..400) {
                0..8 => keystroke(letter),
                8..12 => keystroke(['\n', '\u{8}', ' ', 'é'][rng.range(0..4)]),
                12..16 => Input::tap(Key::ALL[rng.range(0..Key::ALL.len())]),
                16..20 => Input::default().and_wheel(rng.range(-3..=3)),
                20..24 => Input::shortcut(letter),
                24 => Input::unfocused(),
                _ => Input::default(),
            };
            let mut input = held.down.iter().fold(extra.after(&held), Input::and_hold);
            input.pads = held.pads;
            self.0.push(input);
        }
        self
    }
}

/// A character, typed on a US keyboard.
fn keystroke(character: char) -> Input {
    let nth = |first: Key, offset: u8| Key::ALL[first as usize + usize::from(offset)];
    let typed = Input::typed(character.encode_utf8(&mut [0; 4]));
    typed.and_tap(match character.to_ascii_lowercase() {
        letter @ 'a'..='z' => nth(Key::A, letter as u8 - b'a'),
        digit @ '0'..='9' => nth(Key::Digit0, digit as u8 - b'0'),
        ' ' => Key::Space,
        '\n' => Key::Enter,
        '\u{8}' => Key::Backspace,
        _ => return typed,
    })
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
    fn typing_presses_keys_and_a_drag_ends_where_it_was_told() {
        let typed = |text: &str, key: Key| Input::typed(text).and_tap(key);
        assert_eq!(
            Script::new().text("Z7\n").0,
            [typed("Z", Key::Z), typed("7", Key::Digit7), Input::tap(Key::Enter)]
        );
        let drag = Script::new().drag((1, 2), (-9, 50)).0;
        assert_eq!(
            drag[8..],
            [Input::hold(MouseButton::Left).and_mouse((-9, 50)), Input::default()]
        );
    }

    #[test]
    fn mashing_reaches_every_kind_of_input() {
        let script = Script::new().mash(1, 3000);
        assert_eq!(script, Script::new().mash(1, 3000));
        let ever = |test: &dyn Fn(&Input) -> bool| script.0.iter().any(test);
        let others = [MouseButton::Right.into(), Key::Backspace.into()];
        for control in Button::ALL.map(Control::from).into_iter().chain(others) {
            assert!(ever(&|input| input.down.has(control)), "{control:?}");
        }
        assert!(ever(&|input| input.unfocused) && ever(&|input| input.wheel != 0));
        assert!(ever(&|input| input.text() == "é"));
    }
}
