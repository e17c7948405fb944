//! Players and their bindings.

use super::*;
use crate::{Point, Rng, Save, Vec2};

fn after(input: Input, players: usize) -> InputState {
    let mut state = InputState::new(30, players, 0);
    state.advance(&input);
    state
}

#[test]
fn two_players_split_the_keyboard_and_either_presses_the_shared_buttons() {
    let state =
        after(Input::tap(Key::W).and_tap(Key::Left).and_tap(Key::Period).and_tap(Key::I), 2);
    let dpads = [0, 1, 2, 9].map(|player| state.player(player).dpad());
    assert_eq!(dpads, [(0, -1), (-1, 0), (0, 0), (0, 0)].map(Point::from));
    assert!(state.player(1).button_presses().eq([Button::Left, Button::A]));
    assert!(state.pressed(Button::A) && !state.player(0).pressed(Button::A));
}

#[test]
fn each_button_of_each_player_has_a_usable_key_of_its_own() {
    let parts = (0..PLAYERS).map(Bindings::keyboard_part);
    for (all, count) in [(parts.collect(), 56), (vec![Bindings::default()], 26)] {
        let keys = all.iter().flat_map(|it: &Bindings| Button::ALL.map(|button| it.keys(button)));
        let keys: std::collections::BTreeSet<Key> = keys.flatten().collect();
        assert!(keys.len() == count && keys.iter().all(|key| key.is_bindable()));
    }
    assert!(
        [Key::F5, Key::F11, Key::LeftCtrl, Key::RightSuper].iter().all(|key| !key.is_bindable())
    );
}

#[test]
fn the_shared_list_of_presses_has_the_further_buttons_only_if_the_game_asks_for_them() {
    let mut state = InputState::new(30, 1, Button::Y.bit());
    state.advance(&Input::tap(Key::C).and_tap(Key::V).and_tap(Key::Z));
    assert!(state.button_presses().eq([Button::Y, Button::A]) && state.pressed(Button::X));
    assert!(state.player(0).button_presses().eq([Button::X, Button::Y, Button::A]));
}

#[test]
fn each_player_has_two_sticks_and_a_rumble() {
    let mut state = after(Input::default().and_stick(2, (0.0, 1.0)).and_aim(2, (1.0, 1.0)), 1);
    assert_eq!(
        (state.player(2).direction(), state.player(1).aim()),
        (Vec2::new(0.0, 1.0), Vec2::ZERO)
    );
    assert!(state.aim().distance(Vec2::from_angle(45.0)) < 1e-6);

    state.rumble(2, 7.0, 2);
    state.rumble(9, f32::NAN, 2);
    let strengths = [(); 3].map(|()| {
        let strength = state.player(2).rumbling();
        state.advance(&Input::default());
        strength
    });
    assert_eq!(strengths, [1.0, 1.0, 0.0]);
}

#[test]
fn editing_asks_for_text_for_one_tick() {
    let mut state = after(Input::default(), 1);
    state.edit(&mut String::new(), 9);
    assert!(state.wants_text());
    state.advance(&Input::typed("a"));
    assert!(state.text() == "a" && !state.wants_text());
}

/// The reference looks each press up in the bindings, one at a time.
#[test]
fn any_bindings_survive_a_save_and_give_the_buttons_that_they_name() {
    let mut rng = Rng::new(4);
    let button = |rng: &mut Rng| Button::ALL[rng.range(0..Button::ALL.len())];
    let mut state = InputState::new(30, 4, 0);
    for _ in 0..500 {
        let (owner, mut save) = (rng.range(0..PLAYERS), Save::default());
        let mut bindings = state.player(owner).bindings();
        let keys = [(); 3].map(|()| Key::ALL[rng.range(0..12)]);
        bindings.set_keys(button(&mut rng), &keys[..rng.range(0..=3)]);
        bindings.set_pad_button(button(&mut rng), button(&mut rng));
        save.set("bindings", bindings);
        assert_eq!(save.get("bindings"), Some(bindings));
        state.set_bindings(owner, bindings);

        let (pad, pad_button) = (rng.range(0..PLAYERS), button(&mut rng));
        state.advance(&Input::tap(keys[0]).and_tap(pad_button.for_player(pad)));
        assert!(state.player(pad).pad_presses().eq([pad_button]));
        for button in Button::ALL {
            let expected = [0, 1, 2, 3].map(|player| {
                let bindings = state.player(player).bindings();
                bindings.keys(button).any(|key| key == keys[0])
                    || (player, bindings.pad_button(button)) == (pad, pad_button)
            });
            assert_eq!([0, 1, 2, 3].map(|player| state.player(player).pressed(button)), expected);
            assert_eq!(state.pressed(button), expected.contains(&true));
        }
    }
}

#[test]
fn the_touch_screen_goes_with_the_first_part_of_the_keyboard() {
    let mut input = InputState::new(30, 1, 0);
    input.set_bindings(0, Bindings::pad_only());
    input.set_bindings(2, Bindings::keyboard_part(0));
    input.advance(&Input::tap(Button::A));
    assert_eq!(
        [0, 1, 2].map(|player| input.player(player).pressed(Button::A)),
        [false, false, true]
    );
}
