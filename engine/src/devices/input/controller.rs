//! One player's buttons and sticks for a tick, which is all that goes to another machine.

use serde::{Deserialize, Serialize};

use super::{Button, Control, Input, InputState};

/// How many of a tick's presses keep their order. Any further ones count as holds.
const PRESSES: usize = 4;

/// What a player does on a tick, after their own bindings have been applied. Every value is valid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Controller {
    /// The bits of the buttons that are down.
    held: u16,
    /// Four bits for each press, from the lowest: 0 for none, or one more than the button's number.
    presses: u16,
    sticks: [[i8; 2]; 2],
}

impl Controller {
    /// What everyone at one machine is doing, as if they were one player.
    pub fn of(input: &InputState) -> Self {
        let held = Button::ALL.into_iter().filter(|&button| input.held(button));
        let presses = input.presses_of(u16::MAX, Control::from).zip(0..PRESSES);
        let tilted = |side: usize| {
            let mut sticks = input.now.pads.iter().flatten().map(|sticks| sticks[side]);
            sticks.find(|&stick| stick != [0; 2]).unwrap_or_default()
        };
        Self {
            held: held.fold(0, |bits, button| bits | button.bit()),
            presses: presses.fold(0, |bits, (button, n)| bits | (button as u16 + 1) << (4 * n)),
            sticks: [0, 1].map(tilted),
        }
    }

    /// The next tick's value if the player does nothing new.
    #[cfg(any(test, feature = "online"))]
    pub fn sustained(self) -> Self {
        Self { presses: 0, ..self }
    }

    /// Adds it to a tick's input, as a player's pad.
    pub fn add_to(self, mut input: Input, player: usize) -> Input {
        let numbers = (0..PRESSES).map(|n| usize::from(self.presses >> (4 * n) & 15));
        for button in numbers.filter_map(|number| Button::ALL.get(number.checked_sub(1)?)) {
            input = input.and_tap(button.for_player(player));
        }
        for button in Button::ALL.into_iter().filter(|button| self.held & button.bit() != 0) {
            input = input.and_hold(button.for_player(player));
        }
        input.pads[player] = Some(self.sticks.map(|stick| stick.map(|axis| axis.max(-i8::MAX))));
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Script;
    use crate::{Bindings, Key};

    #[test]
    fn a_player_in_a_match_does_what_anyone_at_their_machine_did() {
        let (mut home, mut away) = (InputState::new(60, 2, u16::MAX), InputState::new(60, 1, 0));
        let mut swapped = Bindings::default();
        swapped.set_pad_button(Button::A, Button::R);
        home.set_bindings(0, swapped);
        away.go_online(3);
        // The game sets the same bindings in the match, which must not apply them a second time.
        away.set_bindings(2, swapped);
        for input in Script::new().mash(3, 3000) {
            home.advance(&input);
            away.advance(&Controller::of(&home).add_to(Input::default(), 2));
            let player = away.player(2);
            for button in Button::ALL {
                assert_eq!(player.held(button), home.held(button), "{button:?}");
                let is_crowded = home.button_presses().count() > PRESSES;
                assert!(is_crowded || player.pressed(button) == home.pressed(button), "{button:?}");
                assert_eq!(away.held(button), home.held(button), "{button:?}");
            }
            assert!(player.button_presses().take(PRESSES).eq(home.button_presses().take(PRESSES)));
            assert_eq!(player.aim(), home.aim());
        }
    }

    #[test]
    fn a_match_sees_no_key_text_pointer_or_focus() {
        let mut input = InputState::new(60, 2, 0);
        input.go_online(2);
        let mut own = Input::unfocused().and_tap(Key::F).and_mouse((3, 4)).and_wheel(1);
        own.type_char('a');
        input.advance(&own.and_tap(Button::A.for_player(2)));
        assert!(!input.any_pressed() && input.focused() && input.text().is_empty());
        assert_eq!((input.mouse(), input.wheel()), (super::super::NOWHERE, 0));
    }

    #[test]
    fn a_player_who_has_left_stays_gone() {
        let mut input = InputState::new(60, 1, 0);
        input.go_online(3);
        let gone = |input: &InputState| [0, 1, 2, 3, 9].map(|n| input.player(n).has_left());
        assert_eq!(gone(&input), [false; 5]);
        input.advance(&Input::default().and_leave(1).and_leave(3).and_leave(9));
        input.advance(&Input::tap(Button::A.for_player(1)));
        assert_eq!(gone(&input), [false, true, false, false, false]);
        assert_eq!([0, 1, 3].map(|n| input.player(n).has_pad()), [true, false, false]);
        assert!(!input.any_pressed());
    }
}
