//! The menus, and rebinding through them.

use nibbit::prelude::*;
use nibbit::testing::Script;
use platformer::Pose;

use crate::{Machine, hero, reopen, start, title, world};

const LEFT: usize = 2;
const JUMP: usize = 5;
const RESET: usize = 6;

/// From the top of a menu: opens the options, chooses a line, presses keys, and comes back.
fn on_keys_page(console: &mut Machine, line: usize, keys: &[Key]) {
    let down = vec![Key::Down; line];
    let all = [&[Key::Down, Key::Enter], &down[..], &[Key::Enter], keys, &[Key::Escape, Key::Up]]
        .concat();
    console.play(all.into_iter().flat_map(|key| [Input::tap(key), Input::default()]));
}

fn pose_after(console: &Machine, control: impl Into<nibbit::Control>) -> Pose {
    let mut console = console.clone();
    console.step(Input::tap(control));
    hero(&console).pose
}

fn bindings(console: &Machine, button: Button) -> Vec<Key> {
    console.context().input.bindings(button).collect()
}

#[test]
fn a_rebound_key_replaces_the_old_ones_and_is_remembered() {
    let mut console = title();
    on_keys_page(&mut console, JUMP, &[Key::Q]);
    for console in [reopen(&console), console].map(start) {
        assert_eq!(pose_after(&console, Key::Q), Pose::Jump);
        assert_eq!(pose_after(&console, Key::Z), Pose::Idle);
        assert_eq!(pose_after(&console, Button::A.for_player(0)), Pose::Jump);
    }
}

#[test]
fn no_key_has_two_actions_and_no_action_is_left_without_one() {
    let mut console = title();
    on_keys_page(&mut console, JUMP, &[Key::A]);
    assert_eq!(bindings(&console, Button::Left), [Key::Left]);
    on_keys_page(&mut console, LEFT, &[Key::A]);
    assert_eq!(bindings(&console, Button::Left), [Key::A]);
    assert_eq!(bindings(&console, Button::A), [Key::Left]);
}

#[test]
fn the_menus_still_work_with_jump_on_an_arrow_key() {
    let mut console = title();
    on_keys_page(&mut console, JUMP, &[Key::Down]);
    on_keys_page(&mut console, RESET, &[]);
    assert_eq!(bindings(&console, Button::A), bindings(&title(), Button::A));
    assert_eq!(bindings(&reopen(&console), Button::Down), bindings(&title(), Button::Down));
}

#[test]
fn escape_and_enter_cancel_a_rebinding() {
    for key in [Key::Escape, Key::Enter] {
        let mut console = title();
        on_keys_page(&mut console, JUMP, &[key]);
        assert_eq!(pose_after(&start(console), Key::Space), Pose::Jump);
    }
}

#[test]
fn start_escape_and_lost_focus_pause_the_level_and_its_clock() {
    for pause in [Input::tap(Button::Start), Input::tap(Key::Escape), Input::unfocused()] {
        let mut console = start(title());
        let before = (world(&console).clock, console.game().score());
        console.play(Script::new().input(pause, 1).hold(Button::Right, 30));
        assert_eq!((world(&console).clock, console.game().score()), before);
        console.play(Script::new().tap(Button::Start).wait(5));
        assert_eq!(world(&console).clock, before.0 + 5);
    }
}

#[test]
fn sound_stays_off_once_it_is_turned_off() {
    let mut console = title();
    console.play(Script::new().tap(Button::Up).tap(Button::A));
    assert!(console.context().audio.muted && reopen(&console).context().audio.muted);
}

#[test]
fn keys_that_cannot_work_are_refused_and_the_next_one_is_taken() {
    let mut console = title();
    on_keys_page(&mut console, JUMP, &[Key::NumpadEnter, Key::F11, Key::LeftCtrl, Key::Q]);
    assert_eq!(bindings(&console, Button::A), [Key::Q]);

    console.play(
        Script::new()
            .tap(Key::Down)
            .tap(Key::Enter)
            .tap(Key::Down)
            .tap(Key::Down)
            .tap(Key::Down)
            .tap(Key::Enter)
            .tap(Key::NumpadEnter),
    );
    nibbit::testing::assert_screen(&console, "tests/pictures/refused-key.png");
}

#[test]
fn keys_that_an_earlier_version_saved_still_work() {
    let mut old = title();
    let text = r#"{"nibbit_save": 1, "values": {"keys": [["Q"], ["Right", "D"], ["S"], ["K"]]}}"#;
    old.context_mut().save = nibbit::Save::from_text(text).unwrap();
    let console = reopen(&reopen(&old));
    assert_eq!(bindings(&console, Button::Left), [Key::Q]);
    assert_eq!(pose_after(&start(console), Key::K), Pose::Jump);
}

#[test]
fn the_pointer_alone_works_the_menu() {
    let mut console = title();
    console.play(Script::new().click((160, 164)));
    assert!(console.context().audio.muted);
    console.play(Script::new().click((160, 136)));
    assert!(console.game().world().is_some());
}

#[test]
fn a_click_that_cancels_a_rebinding_chooses_nothing() {
    let mut console = title();
    on_keys_page(&mut console, JUMP, &[Key::Q]);
    let [keys, jump, reset] = [(160, 150), (160, 155), (160, 169)];
    console.play(Script::new().click(keys).click(jump).click(reset).tap(Key::P));
    assert_eq!(bindings(&console, Button::A), [Key::Q]);
}
