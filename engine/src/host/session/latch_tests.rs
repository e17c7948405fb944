//! Events go through a latch and into the state, as they do in a window.

use super::latch::{Latch, Pad};
use crate::{Button, Control, Input, InputState, Key, MouseButton, Point, Rng, Vec2};

struct Rig {
    latch: Latch,
    state: InputState,
}

impl Rig {
    fn new() -> Self {
        Self { latch: Latch::new(), state: InputState::new(30, 1, 0) }
    }

    fn tick(&mut self) -> &InputState {
        self.state.advance(&self.latch.take());
        &self.state
    }

    /// Runs ticks, and spells each as `P`ressed, `h`eld, `R`eleased, `B`oth P and R, or `.`.
    fn trace(&mut self, control: impl Into<Control> + Copy, ticks: usize) -> String {
        let letter = |_| {
            let input = self.tick();
            match (input.pressed(control), input.held(control), input.released(control)) {
                (true, true, false) => 'P',
                (false, true, false) => 'h',
                (false, false, true) => 'R',
                (true, true, true) => 'B',
                (false, false, false) => '.',
                impossible => panic!("{impossible:?}"),
            }
        };
        (0..ticks).map(letter).collect()
    }

    fn tap(&mut self, key: Key) {
        self.latch.set(key, true);
        self.latch.set(key, false);
    }

    fn tilt(&mut self, x: f32) -> (i32, f32) {
        self.latch.pad(1, Some(Pad { sticks: [Vec2::new(x, 0.0), Vec2::ZERO], buttons: 0 }));
        let input = self.tick();
        (input.dpad().x, input.player(1).stick().x)
    }
}

#[test]
fn a_tap_between_ticks_is_pressed_on_exactly_one() {
    let mut rig = Rig::new();
    rig.tap(Key::Z);
    assert_eq!(rig.trace(Button::A, 4), "PR..");
}

#[test]
fn a_release_and_a_press_between_ticks_are_both_seen() {
    let mut rig = Rig::new();
    rig.latch.set(Key::Z, true);
    assert_eq!(rig.trace(Key::Z, 2), "Ph");
    rig.latch.set(Key::Z, false);
    rig.latch.set(Key::Z, true);
    assert_eq!(rig.trace(Key::Z, 2), "Bh");
}

#[test]
fn losing_focus_releases_keys_on_the_next_tick() {
    let mut rig = Rig::new();
    rig.latch.set(Key::Left, true);
    assert_eq!(rig.trace(Key::Left, 2), "Ph");
    rig.latch.focus(false);
    assert_eq!(rig.trace(Key::Left, 2), "R.");
    assert!(!rig.state.focused());
}

#[test]
fn a_brief_loss_of_focus_is_seen_once() {
    let mut rig = Rig::new();
    rig.latch.focus(false);
    rig.latch.focus(true);
    assert_eq!([rig.tick().focused(), rig.tick().focused()], [false, true]);
}

#[test]
fn the_systems_repeats_are_one_press() {
    let mut rig = Rig::new();
    let trace = (0..6).map(|_| {
        rig.latch.set(Key::Space, true);
        rig.trace(Key::Space, 1)
    });
    assert_eq!(trace.collect::<String>(), "Phhhhh");
}

#[test]
fn repeats_come_from_ticks() {
    let mut rig = Rig::new();
    rig.latch.set(Key::Down, true);
    let repeats: Vec<_> = (0..18).filter(|_| rig.tick().repeated(Button::Down)).collect();
    assert_eq!(repeats, [0, 12, 14, 16]);
}

#[test]
fn presses_keep_their_order_however_many_there_are() {
    let mut rig = Rig::new();
    let mut rng = Rng::new(1);
    let keys: Vec<_> = (0..100).map(|_| *rng.pick(&Key::ALL[..30]).unwrap()).collect();
    keys.iter().for_each(|&key| rig.tap(key));
    rig.latch.set(Key::Enter, true);
    let seen: Vec<_> = (0..9).flat_map(|_| rig.tick().key_presses().collect::<Vec<_>>()).collect();
    assert_eq!(seen, [keys, vec![Key::Enter]].concat());

    [Key::W, Key::Q, Key::Left].into_iter().for_each(|key| rig.tap(key));
    assert!(rig.tick().button_presses().eq([Button::Up, Button::Left]));
}

#[test]
fn long_text_arrives_whole_and_without_control_characters() {
    let mut rig = Rig::new();
    let text = "Zoë 雪 ".repeat(9);
    rig.latch.type_text(&format!("\u{8}{text}\r"));
    assert_eq!((0..5).map(|_| rig.tick().text().to_owned()).collect::<String>(), text);
}

#[test]
fn the_later_of_two_directions_wins_and_the_other_carries_on() {
    let mut rig = Rig::new();
    let mut after = |key, down| {
        rig.latch.set(key, down);
        rig.tick().dpad()
    };
    assert_eq!(after(Key::Left, true), Point::new(-1, 0));
    assert_eq!(after(Key::D, true), Point::new(1, 0));
    assert_eq!(after(Key::D, false), Point::new(-1, 0));
    assert_eq!(after(Key::Up, true), Point::new(-1, -1));
}

#[test]
fn a_button_comes_up_with_its_last_key() {
    let mut rig = Rig::new();
    rig.latch.set(Key::W, true);
    rig.latch.set(Key::Up, true);
    assert_eq!(rig.trace(Button::Up, 1), "P");
    rig.latch.set(Key::W, false);
    assert_eq!(rig.trace(Button::Up, 1), "h");
    rig.latch.set(Key::Up, false);
    assert_eq!(rig.trace(Button::Up, 1), "R");
}

#[test]
fn rebinding_replaces_the_keys_and_keeps_the_pads() {
    let mut state = InputState::new(60, 1, 0);
    state.bind(Button::A, &[Key::Space]);
    assert!(state.bindings(Button::A).eq([Key::Space]));
    let presses =
        [Key::Z.into(), Key::Space.into(), Button::A.for_player(3), Button::A.for_player(4)];
    let seen = presses.map(|control| {
        state.advance(&Input::tap(control));
        state.pressed(Button::A)
    });
    assert_eq!(seen, [false, true, true, false]);
}

#[test]
fn a_stick_has_a_dead_zone_and_does_not_chatter() {
    let mut rig = Rig::new();
    assert_eq!(rig.tilt(0.15), (0, 0.0));
    assert_eq!(rig.tilt(f32::NAN), (0, 0.0));
    assert_eq!([0.45, 0.55, 0.45, 0.3].map(|x| rig.tilt(x).0), [0, 1, 1, 0]);
    assert_eq!(rig.tilt(-1.0), (-1, -1.0));
    assert_eq!([0, 1].map(|pad| rig.state.player(pad).dpad().x), [0, -1]);
    assert_eq!([0, 1].map(|pad| rig.state.player(pad).has_pad()), [false, true]);
    rig.latch.pad(1, None);
    assert_eq!(rig.trace(Button::Left.for_player(1), 2), "R.");
    assert!(!rig.state.player(1).has_pad());
}

#[test]
fn a_direction_is_never_longer_than_one() {
    let mut state = InputState::new(30, 1, 0);
    state.advance(&Input::hold(Key::Up).and_hold(Key::Right));
    assert!(state.direction().distance(Vec2::from_angle(-45.0)) < 1e-6);
    state.advance(&Input::hold(Key::Up).and_stick(2, (0.5, 0.0)));
    assert!(state.direction().distance((0.5, 0.0)) < 0.01);
}

#[test]
fn fractions_of_a_notch_add_up() {
    let mut rig = Rig::new();
    let notches = [0.4, 0.4, 0.4, -3.3].map(|turn| {
        rig.latch.scroll(turn);
        rig.tick().wheel()
    });
    assert_eq!(notches, [0, 0, 1, -3]);
}

#[test]
fn written_holds_are_one_press_and_the_pointer_stays() {
    let mut state = InputState::new(30, 1, 0);
    let inputs = [Input::hold(Key::A), Input::hold(Key::A), Input::tap(Key::A)];
    let presses = inputs.map(|input| {
        state.advance(&input);
        state.button_presses().count()
    });
    assert_eq!(presses, [1, 0, 1]);
    state.advance(&Input::click((5, 6)));
    state.advance(&Input::default());
    assert!(state.released(MouseButton::Left));
    assert_eq!(state.mouse(), Point::new(5, 6));
}

/// Replays store these codes.
#[test]
fn codes_are_fixed() {
    let keys = [Key::A, Key::Up, Key::F1, Key::Pause].map(|key| Control::from(key).code());
    assert_eq!(keys, [0, 36, 72, 100]);
    let others = [MouseButton::Left.into(), Button::Up.into(), Button::Select.for_player(3)];
    assert_eq!(others.map(Control::code), [128, 136, 175]);
    assert_eq!((0..=255).filter_map(Control::from_code).count(), Key::ALL.len() + 3 + 70);
    let added = [Button::X.into(), Button::RightTrigger.for_player(3)];
    assert_eq!(added.map(Control::code), [176, 213]);
}

#[test]
fn each_click_is_seen_where_it_happened() {
    let mut rig = Rig::new();
    for (x, down) in [(10, true), (20, false), (21, true), (22, false), (99, false)] {
        rig.latch.point(Point::new(x, 0));
        rig.latch.set(MouseButton::Left, down);
    }
    let seen = [(); 5].map(|()| {
        let letter = rig.trace(MouseButton::Left, 1);
        format!("{letter}{} {}", rig.state.mouse().x, rig.state.clicked((15, 0, 10, 1)))
    });
    assert_eq!(seen, ["P10 false", "R20 false", "P21 false", "R22 true", ".99 false"]);
}

#[test]
fn a_drag_that_is_cut_short_ends_off_the_screen() {
    let mut rig = Rig::new();
    rig.latch.point(Point::new(5, 5));
    rig.latch.set(MouseButton::Left, true);
    rig.latch.focus(false);
    assert_eq!(rig.trace(MouseButton::Left, 2), "PR");
    assert!(!crate::Rect::SCREEN.contains(rig.state.mouse()));
}

#[test]
fn typing_backspaces_and_shortcuts_keep_their_order() {
    let (mut rig, mut name) = (Rig::new(), String::from("é"));
    rig.latch.type_text("ab\u{8}c\u{8}\u{8}");
    rig.latch.shortcut('H');
    rig.latch.type_text("d\u{1a}\u{7f}ef");
    let input = rig.tick();
    input.edit(&mut name, 3);
    assert_eq!((name.as_str(), input.text()), ("éde", "abcdef"));
    assert_eq!(
        ['h', 'z', 'a', 'ň'].map(|letter| input.shortcut(letter)),
        [true, false, false, false]
    );
}

#[test]
fn a_touch_screen_is_the_first_players_and_its_sticks_come_before_the_pads() {
    let mut rig = Rig::new();
    rig.latch.pad(0, Some(Pad { buttons: 0, sticks: [Vec2::ZERO, Vec2::new(0.0, 1.0)] }));
    rig.latch.touch(Pad {
        buttons: Button::Y.bit(),
        sticks: [Vec2::new(-1.0, 0.0), Vec2::new(0.0, -1.0)],
    });
    let player = rig.tick().player(0);
    assert!(player.button_presses().eq([Button::Left, Button::Y]));
    assert_eq!((player.direction().x, player.aim().y), (-1.0, -1.0));
    rig.latch.touch(Pad::default());
    assert_eq!(rig.tick().player(0).aim().y, 1.0);
}
