//! Which keys and which pad buttons press one player's buttons.

use std::collections::BTreeMap;
use std::{fmt, iter};

use serde::{Deserialize, Serialize};

use super::{Button, Control, Controls, Key, PLAYERS};

const BUTTONS: usize = Button::ALL.len();

/// The keys of a one-player game, in the order of [`Button::ALL`].
#[rustfmt::skip]
const WHOLE_KEYBOARD: [&[Key]; BUTTONS] = {
    use Key::*;
    [
        &[Up, W], &[Down, S], &[Left, A], &[Right, D], &[Z, J], &[X, K], &[Enter, NumpadEnter],
        &[Tab, RightShift], &[C, L], &[V, I], &[Q, U], &[E, O], &[Digit1], &[Digit3],
    ]
};

/// The keys of each player who shares the keyboard.
#[rustfmt::skip]
const PARTS: [[Key; BUTTONS]; PLAYERS] = {
    use Key::*;
    [
        [W, S, A, D, F, G, Space, Tab, R, T, Q, E, Digit1, Digit3],
        [Up, Down, Left, Right, Period, Slash, Enter, RightShift, Semicolon, Quote, LeftBracket, RightBracket, Minus, Equal],
        [I, K, J, L, N, M, H, B, U, O, Y, P, Digit7, Digit9],
        [
            Numpad8, Numpad5, Numpad4, Numpad6, Numpad0, NumpadDecimal, NumpadEnter, NumpadAdd,
            Numpad7, Numpad9, NumpadDivide, NumpadMultiply, Numpad1, Numpad3,
        ],
    ]
};

/// The keys and the pad buttons that press one player's buttons. The default is that of a one-player
/// game. It can be saved as it is.
///
/// ```
/// # use nibbit::{Bindings, Button, Context, Key};
/// fn rebind(ctx: &mut Context) {
///     let mut bindings = ctx.input.player(1).bindings();
///     bindings.set_keys(Button::A, &[Key::Space]);
///     bindings.set_pad_button(Button::A, Button::R);
///     ctx.input.set_bindings(1, bindings);
///     ctx.save.set("second player", bindings);
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub struct Bindings {
    buttons: [Binding; BUTTONS],
    /// Whether the buttons on a touch screen are this player's.
    pub(crate) touch: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Binding {
    keys: Controls,
    /// The key that labels show.
    first_key: Option<Key>,
    pad_button: Button,
}

impl Bindings {
    /// Each pad button as itself, with no keys and no touch screen.
    pub fn pad_only() -> Self {
        let unbound =
            |pad_button| Binding { keys: Controls::default(), first_key: None, pad_button };
        Self { buttons: Button::ALL.map(unbound), touch: false }
    }

    /// The part of the keyboard that [`Config::players`](crate::Config::players) gives a player: around
    /// WASD, the arrows, IJKL or the number pad. The first comes with the touch screen, and past the
    /// fourth there are no keys.
    pub fn keyboard_part(player: usize) -> Self {
        let keys = PARTS.get(player).into_iter().flatten().map(std::slice::from_ref);
        Self { touch: player == 0, ..Self::from_keys(keys) }
    }

    fn from_keys<'a>(keys: impl IntoIterator<Item = &'a [Key]>) -> Self {
        let mut bindings = Self::pad_only();
        iter::zip(Button::ALL, keys).for_each(|(button, keys)| bindings.set_keys(button, keys));
        bindings
    }

    /// The keys that press a button, starting with the one that labels show.
    pub fn keys(&self, button: Button) -> impl Iterator<Item = Key> + use<> {
        let Binding { keys, first_key, .. } = self.buttons[button as usize];
        let others =
            keys.iter().filter_map(Control::key).filter(move |&key| Some(key) != first_key);
        first_key.into_iter().chain(others)
    }

    /// Replaces the keys that press a button. Labels show the first of them.
    pub fn set_keys(&mut self, button: Button, keys: &[Key]) {
        let binding = &mut self.buttons[button as usize];
        binding.keys = keys.iter().map(|&key| key.into()).collect();
        binding.first_key = keys.first().copied();
    }

    /// The button of the pad that presses a button.
    pub fn pad_button(&self, button: Button) -> Button {
        self.buttons[button as usize].pad_button
    }

    /// Has a button of the pad press a button. The one that it pressed until now takes over the
    /// button of the pad that has become free, so each keeps exactly one.
    pub fn set_pad_button(&mut self, button: Button, pad_button: Button) {
        let freed = self.pad_button(button);
        for binding in self.buttons.iter_mut().filter(|binding| binding.pad_button == pad_button) {
            binding.pad_button = freed;
        }
        self.buttons[button as usize].pad_button = pad_button;
    }

    pub(crate) fn has_key(&self, key: Key) -> bool {
        self.buttons.iter().any(|binding| binding.keys.has(key.into()))
    }

    /// All that presses a button of the player who has these bindings. A button that belongs to no
    /// pad comes from the touch screen.
    pub(super) fn sources(&self, button: Button, player: usize) -> Controls {
        let Binding { mut keys, pad_button, .. } = self.buttons[button as usize];
        keys.set(pad_button.for_player(player), true);
        keys.set(button.into(), self.touch);
        keys
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self { touch: true, ..Self::from_keys(WHOLE_KEYBOARD) }
    }
}

impl fmt::Debug for Bindings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Saved::from(*self).fmt(f)
    }
}

/// [`Bindings`] as they are saved, with names that a player could edit.
#[derive(Debug, Serialize, Deserialize)]
struct Saved {
    keys: BTreeMap<Button, Vec<Key>>,
    /// Only the buttons that another button of the pad presses.
    pad: BTreeMap<Button, Button>,
    touch: bool,
}

impl From<Bindings> for Saved {
    fn from(bindings: Bindings) -> Self {
        let keys = Button::ALL.map(|button| (button, bindings.keys(button).collect()));
        let pad = Button::ALL.map(|button| (button, bindings.pad_button(button)));
        Self {
            touch: bindings.touch,
            keys: keys.into(),
            pad: pad.into_iter().filter(|(ours, theirs)| ours != theirs).collect(),
        }
    }
}

impl From<Saved> for Bindings {
    fn from(saved: Saved) -> Self {
        let mut bindings = Self { touch: saved.touch, ..Self::pad_only() };
        saved.keys.iter().for_each(|(&button, keys)| bindings.set_keys(button, keys));
        saved.pad.into_iter().for_each(|(ours, theirs)| bindings.set_pad_button(ours, theirs));
        bindings
    }
}
