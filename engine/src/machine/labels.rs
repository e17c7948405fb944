//! The names of keys and buttons, as the player sees them on their own devices.

use arrayvec::ArrayString;

use crate::devices::input::PLAYERS;
use crate::{Bindings, Control, InputState, Key};

/// The label of each key on a US keyboard, in the order of [`Key::ALL`].
#[rustfmt::skip]
const US_KEYS: [&str; Key::ALL.len()] = [
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "↑", "↓", "←", "→", "Space", "Enter", "Esc", "Tab", "Bksp", "Ins", "Del", "Home", "End", "PgUp", "PgDn",
    "L Shift", "R Shift", "L Ctrl", "R Ctrl", "L Alt", "R Alt", "L Super", "R Super", "Caps",
    "`", "-", "=", "[", "]", "\\", ";", "'", ",", ".", "/", "<",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Num 0", "Num 1", "Num 2", "Num 3", "Num 4", "Num 5", "Num 6", "Num 7", "Num 8", "Num 9",
    "Num +", "Num -", "Num *", "Num /", "Num .", "Num Ent", "Pause",
];

/// In the order of `Button::ALL`. A touch screen's buttons have the same names.
const PAD_BUTTONS: [&str; 14] =
    ["↑", "↓", "←", "→", "A", "B", "Start", "Select", "X", "Y", "L", "R", "LT", "RT"];

const MOUSE_BUTTONS: [&str; 3] = ["Click", "Right click", "Middle click"];

/// The devices of a machine that nobody plays on.
pub(crate) static FIXED: Devices = Devices::new();

#[derive(Clone, Copy, Debug, PartialEq)]
enum Device {
    Keyboard,
    /// The pad of this player.
    Pad(usize),
    Touch,
}

/// What the players of one machine are using.
pub(crate) struct Devices {
    /// What each key shows, where that is known and depends on the layout.
    layout: [ArrayString<2>; Key::ALL.len()],
    /// Whether the letters are of another script, such as Cyrillic. Those keyboards also show the US
    /// layout, which the labels then follow.
    is_foreign: bool,
    /// Whether the game asked for text on the tick before.
    wanted_text: bool,
    /// The device that was used last by anyone, and by each player.
    latest: Device,
    of_player: [Device; PLAYERS],
    pub local_player: Option<usize>,
}

#[cfg_attr(
    not(any(feature = "window", target_arch = "wasm32")),
    allow(dead_code, reason = "only a window has a layout")
)]
impl Devices {
    pub const fn new() -> Self {
        Self {
            layout: [ArrayString::new_const(); _],
            is_foreign: false,
            wanted_text: false,
            latest: Device::Keyboard,
            of_player: [Device::Keyboard; _],
            local_player: None,
        }
    }

    /// Whether a key's label differs between layouts. Every layout has the digits on the top row.
    pub fn depends_on_layout(key: Key) -> bool {
        (Key::A..=Key::Z).contains(&key) || (Key::Backquote..=Key::IntlBackslash).contains(&key)
    }

    /// Notes the character that a key types. For a character outside Latin-1, which a game's own
    /// font may lack, the key keeps its US label. Returns whether the label has changed.
    pub fn set_key(&mut self, key: Key, character: char) -> bool {
        // Ranges do for the standard library's Unicode tables, which would add 8 kB to a web page.
        let is_letter = matches!(character, 'A'..='Z' | 'a'..='z' | 'À'..='ʯ' | 'Ͱ'..='ῼ' | 'Ⰰ'..);
        if (Key::A..=Key::Z).contains(&key) && is_letter {
            self.is_foreign = character >= 'Ͱ'; // Greek is the first script after Latin.
        }
        let is_shown = |character: &char| matches!(character, '!'..='~' | '¡'..='ÿ');
        let is_small = matches!(character, 'a'..='z' | 'à'..='ö' | 'ø'..='þ');
        let label = &mut self.layout[key as usize];
        let before = std::mem::take(label);
        if is_shown(&character) && Self::depends_on_layout(key) {
            label.push(if is_small { char::from(character as u8 - 32) } else { character });
        }
        *label != before
    }

    /// The touch screen has been used, though perhaps none of its buttons.
    #[cfg_attr(
        not(target_arch = "wasm32"),
        allow(dead_code, reason = "only a page has touch controls")
    )]
    pub fn note_touch(&mut self) {
        self.latest = Device::Touch;
    }

    /// Notes which devices this tick's presses came from.
    pub fn follow(&mut self, input: &InputState) {
        for device in self.of_player.iter_mut().chain([&mut self.latest]) {
            if matches!(*device, Device::Pad(player) if !input.player(player).has_pad()) {
                *device = Device::Keyboard;
            }
        }
        let is_typing = std::mem::replace(&mut self.wanted_text, input.wants_text());
        for control in input.presses() {
            let device = match (control.key(), control.button(), control.pad()) {
                // These keys come from a phone's own keyboard, which is about to go away again.
                (Some(_), ..) if is_typing && self.latest == Device::Touch => continue,
                (Some(_), ..) => Device::Keyboard,
                (_, Some(_), pad) => pad.map_or(Device::Touch, Device::Pad),
                _ => continue,
            };
            self.latest = device;
            for (player, bindings) in input.bindings.iter().enumerate() {
                let is_theirs = match device {
                    Device::Keyboard => control.key().is_some_and(|key| bindings.has_key(key)),
                    Device::Pad(pad) => pad == player,
                    Device::Touch => bindings.touch,
                };
                if is_theirs {
                    self.of_player[player] = device;
                }
            }
        }
    }

    pub fn label(&self, control: Control, bindings: &[Bindings; PLAYERS]) -> &str {
        let Some(button) = control.button() else {
            let mouse = control.mouse().map_or("", |button| MOUSE_BUTTONS[button as usize]);
            return control.key().map_or(mouse, |key| self.key_label(key));
        };
        // In an online match, all of this machine's devices belong to its one player.
        let (device, candidates) = match control.pad().filter(|_| self.local_player.is_none()) {
            Some(player) => (self.of_player[player], &bindings[player..=player]),
            None => (self.latest, &bindings[..]),
        };
        let key = candidates.iter().find_map(|bindings| bindings.keys(button).next());
        match (device, key) {
            // A phone has no keys to name, whichever player is asked about.
            (Device::Keyboard, _) if self.latest == Device::Touch => PAD_BUTTONS[button as usize],
            (Device::Keyboard, Some(key)) => self.key_label(key),
            (Device::Keyboard, None) => PAD_BUTTONS[candidates[0].pad_button(button) as usize],
            (Device::Pad(player), _) => PAD_BUTTONS[bindings[player].pad_button(button) as usize],
            (Device::Touch, _) => PAD_BUTTONS[button as usize],
        }
    }

    fn key_label(&self, key: Key) -> &str {
        Some(self.layout[key as usize].as_str())
            .filter(|label| !label.is_empty() && !self.is_foreign)
            .unwrap_or(US_KEYS[key as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Button, Font, Input};

    #[test]
    fn every_label_is_short_and_in_the_default_font() {
        let ends = [Key::Z, Key::Right, Key::CapsLock, Key::Slash, Key::F12, Key::NumpadEnter];
        assert_eq!(ends.map(|key| FIXED.key_label(key)), ["Z", "→", "Caps", "/", "F12", "Num Ent"]);
        for label in US_KEYS.into_iter().chain(PAD_BUTTONS) {
            assert!(
                label.chars().count() <= 7 && label.chars().all(|it| Font::DEFAULT.has(it)),
                "{label}"
            );
        }
    }

    #[test]
    fn labels_follow_the_layout() {
        let mut devices = Devices::new();
        let keys = [
            (Key::Z, 'w'),
            (Key::Quote, 'ù'),
            (Key::Minus, 'ß'),
            (Key::Digit1, '&'),
            (Key::Q, 'ı'),
            (Key::Y, 'µ'),
        ];
        keys.into_iter().for_each(|(key, character)| _ = devices.set_key(key, character));
        assert_eq!(keys.map(|(key, _)| devices.key_label(key)), ["W", "Ù", "ß", "1", "Q", "µ"]);
    }

    #[test]
    fn a_russian_keyboard_gets_us_labels_for_its_signs_too() {
        let mut devices = Devices::new();
        let keys = [(Key::Slash, '.'), (Key::Period, 'ю'), (Key::Q, 'й')];
        keys.into_iter().for_each(|(key, character)| _ = devices.set_key(key, character));
        assert_eq!(keys.map(|(key, _)| devices.key_label(key)), ["/", ".", "Q"]);
    }

    #[test]
    fn labels_forget_an_unplugged_pad_and_ignore_a_phones_keyboard() {
        let (mut devices, mut input) = (Devices::new(), InputState::new(30, 1, 0));
        let mut after = |tick: Input, asks: bool| {
            input.advance(&tick);
            asks.then(|| input.ask_for_text());
            devices.follow(&input);
            devices.label(Button::A.into(), &input.bindings).to_owned()
        };
        assert_eq!(after(Input::tap(Button::A.for_player(0)).and_stick(0, (0.0, 0.0)), false), "A");
        assert_eq!(after(Input::default(), false), "Z");
        assert_eq!(after(Input::tap(Button::A), true), "A");
        assert_eq!(after(Input::tap(Key::Enter), false), "A");
        assert_eq!(after(Input::tap(Key::Enter), false), "Z");
    }

    #[test]
    fn labels_follow_each_players_last_device_and_bindings() {
        let (mut devices, mut input) = (Devices::new(), InputState::new(30, 2, 0));
        input.bindings[1].set_pad_button(Button::A, Button::R);
        let mut after = |control: Control| {
            input.advance(&Input::tap(control).and_stick(1, (0.0, 0.0)));
            devices.follow(&input);
            let asked = [Button::A.into(), Button::A.for_player(0), Button::A.for_player(1)];
            asked.map(|control| devices.label(control, &input.bindings)).join(" ")
        };
        assert_eq!(after(Key::Escape.into()), "F F .");
        assert_eq!(after(Button::Up.for_player(1)), "R F R");
        assert_eq!(after(Button::Up.into()), "A A R");
        assert_eq!(after(Key::W.into()), "F F R");
        assert_eq!(after(Key::Up.into()), "F F .");
    }
}
