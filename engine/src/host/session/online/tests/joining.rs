//! The lobby, and each way in which joining fails.

use super::*;

fn hosted(online: Online) -> (Table, String) {
    let mut table = Table::new(1, 40);
    table.add(online, Some("HOST"));
    let code = table.code();
    (table, code)
}

impl Table {
    fn press(
        &mut self,
        place: usize,
        controls: impl IntoIterator<Item = impl Into<crate::Control>>,
    ) {
        for control in controls.into_iter().map(Into::into) {
            self.machines[place].rig.session.latch().set(control, true);
            self.frames(1);
            self.machines[place].rig.session.latch().set(control, false);
            self.frames(1);
        }
    }
}

#[test]
fn a_code_is_typed_or_chosen_with_a_pad() {
    let (mut table, code) = hosted(online());
    let (typist, player) = (table.add(online(), None), table.add(online(), None));
    table.press(typist, [Key::Down, Key::Enter]);
    // Z, X, S and D are also buttons.
    for typed in format!("zxsda\u{8}\u{8}\u{8}\u{8}{}", code.to_lowercase()).chars() {
        let input =
            crate::testing::Script::new().text(&typed.to_string()).into_iter().next().unwrap();
        table.machines[typist].rig.session.latch().type_text(&typed.to_string());
        table.press(typist, input.presses().to_vec());
        table.frames(1);
    }
    table.press(typist, [Key::Enter]);
    let on_pad = |buttons: Vec<Button>| buttons.into_iter().map(|button| button.for_player(0));
    table.press(player, on_pad(vec![Button::Down, Button::A, Button::A, Button::B]));
    let mut cursor = 0;
    for letter in code.replace('-', "").chars() {
        let place = rooms::LETTERS.find(letter).unwrap();
        let steps =
            (22 + place + place / 10 - std::mem::replace(&mut cursor, place + place / 10)) % 22;
        table.press(player, on_pad([vec![Button::Right; steps], vec![Button::A]].concat()));
    }
    table.start();
    assert!(table.machines[typist].said("You are player 2 of 3").is_some());
    assert!(table.machines[player].said("You are player 3 of 3").is_some());
}

#[test]
fn each_refusal_has_its_own_message() {
    let (mut table, code) = hosted(online().seats(2));
    for (online, code, words) in [
        (online().seats(2), "BBBB-BBBB", "No room has that code"),
        (Online::with_source("ws://rooms.test/", 2), &*code, "another build"),
        (online().seats(2), &code, ""),
        (online().seats(2), &code, "That room is full"),
    ] {
        let place = table.add(online, Some(code));
        assert_eq!(table.machines[place].said(words).is_some(), !words.is_empty(), "{words}");
    }
    table.press(0, [Key::Escape]);
    assert!(table.machines[3].said("The host has left").is_some());

    table.net.borrow_mut().is_server_down = true;
    let place = table.add(online(), Some("host"));
    let waited =
        table.until(|it| it.machines[place].said("ws://rooms.test cannot be reached").is_some());
    assert!(waited <= 8 * FPS);
}

#[test]
fn a_match_starts_only_when_all_reach_each_other() {
    let (mut table, code) = hosted(online());
    table.net.borrow_mut().cuts = vec![[1, 2], [2, 1], [3, 0], [0, 3]];
    (0..3).for_each(|_| _ = table.add(online(), Some(&code)));
    table.press(0, [Key::Enter]);
    assert!(!table.machines[0].is_playing());
    table.until(|table| table.machines[3].said("may need a STUN or TURN server").is_some());
    table.net.borrow_mut().cuts.clear();
    table.start();
    let late = table.add(online(), Some(&code));
    assert!(table.machines[late].said("its match has begun").is_some());
    table.finish(&[0, 1, 2]);
}

#[test]
fn a_guest_who_connects_just_too_late_is_told() {
    let (mut table, code) = hosted(online());
    table.net.borrow_mut().cuts = vec![[2, 0], [0, 2]];
    (0..2).for_each(|_| _ = table.add(online(), Some(&code)));
    table.frames(5);
    table.machines[0].rig.tap(Key::Enter);
    table.machines[2].is_hanging = true;
    table.frames(1);
    table.net.borrow_mut().cuts.clear();
    table.machines[2].is_hanging = false;
    table.frames(5);
    assert!(table.machines[2].said("has begun without you").is_some());
}

#[test]
fn the_own_game_waits_for_the_lobby_and_never_sees_its_keys() {
    let mut table = Table::new(1, 40);
    table.add(online().lobby_at_start(false), None);
    table.press(0, [Key::O]);
    let (session, tick) = (&table.machines[0].rig.session, 3);
    assert!(session.is_online() && session.console().tick() == tick);
    table.frames(9);
    table.machines[0].rig.session.key(Key::Escape, true, false);
    table.frames(3);
    let session = &table.machines[0].rig.session;
    assert!(!session.is_online() && session.console().tick() == tick + 3);
    assert!(session.timeline.replay().inputs().skip(3).all(|input| input == Input::default()));
    assert!(table.net.borrow().sent.is_empty());
}

#[test]
fn a_game_with_no_snapshot_is_refused() {
    struct Plain;
    impl Game for Plain {
        fn update(&mut self, _: &mut Context) {}
        fn draw(&self, _: &mut Canvas) {}
    }
    let config = config().online(online());
    let error = crate::testing::check_determinism(config, 1, |_| Ok(Plain), []).unwrap_err();
    assert!(error.to_string().contains("Game::snapshot"), "{error}");
}

#[test]
fn a_wrong_code_leads_back_to_its_letters() {
    let (mut table, code) = hosted(online());
    let guest = table.add(online(), None);
    table.press(guest, [Key::Down, Key::Enter]);
    let (start, last) = code.split_at(8);
    let wrong = if last == "B" { "C" } else { "B" };
    table.machines[guest].rig.session.latch().type_text(&format!("{start}{wrong}"));
    table.frames(FPS + 2);
    assert!(table.machines[guest].said("No room has that code").is_some());
    table.press(guest, [Key::Enter]);
    table.machines[guest].rig.session.latch().type_text(&format!("\u{8}{last}"));
    table.start();
    assert!(table.machines[guest].is_playing());
}
