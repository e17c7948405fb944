//! Matches that go well, on good networks and poor ones.

use super::super::super::saves::{Report, Request, Storage};
use super::*;
use crate::Save;
use crate::devices::save::Mirror;

#[test]
fn every_machine_ends_with_the_same_replay_and_no_press_is_lost() {
    let awful = Quality { delay: [8, 16], loss: 0.3 };
    for (players, quality) in [(2, Quality::PERFECT), (4, Quality::POOR), (3, awful)] {
        let mut table = Table::playing(7, players, 400, quality);
        let count = |table: &Table| {
            table.machines[1]
                .play()
                .group
                .simulation
                .confirmed
                .replay()
                .inputs()
                .map(|it| it.presses().len())
                .sum::<usize>()
        };
        table.frames(60);
        for _ in 0..20 {
            table.machines[0].rig.tap(Key::C);
            table.frames(8);
        }
        table.frames(120);
        assert_eq!(count(&table), 20);
        let figures = &table.machines[0].play().group.figures;
        assert!(quality.loss == 0.1 || (figures.stalled > 0) == (quality.loss > 0.0));
        let end = table.finish(&Vec::from_iter(0..players));
        assert!(end.game().presses[..players].iter().all(|&presses| presses > 0));
        assert!(table.machines.iter().all(|it| it.said("has left").is_none()));
    }
}

#[test]
fn a_press_shows_two_ticks_later_whatever_the_network() {
    let mut table = Table::playing(1, 2, 400, Quality::POOR);
    table.machines[1].rig.tap(Key::Z);
    let is_shown = |table: &mut Table| {
        table.frames(1);
        table.machines[1].play().group.simulation.shown.context().input.player(1).pressed(Button::A)
    };
    assert_eq!([(); 4].map(|()| is_shown(&mut table)), [false, false, true, false]);
}

#[test]
fn a_machine_that_is_ahead_eases_off_until_it_is_level() {
    let mut table = Table::playing(1, 2, 2000, Quality::PERFECT);
    table.net.borrow_mut().carries_reports = true;
    table.machines[1].is_hanging = true;
    table.frames(14);
    table.machines[1].is_hanging = false;
    let lead = |table: &Table| {
        let [ahead, behind] =
            [0, 1].map(|n| table.machines[n].play().group.simulation.shown.tick());
        ahead.abs_diff(behind)
    };
    table.frames(5);
    assert!(lead(&table) > 5);
    // ggrs reports on the connection by the real clock.
    for _ in 0..4 {
        std::thread::sleep(Duration::from_millis(210));
        table.frames(100);
    }
    assert!(lead(&table) <= 5, "{}", lead(&table));
}

/// Keeps all that is stored.
struct Drawer(Rc<RefCell<Vec<Save>>>);

impl Storage for Drawer {
    fn send(&mut self, request: Request) {
        if let Request::Store(save) = request {
            self.0.borrow_mut().push(save);
        }
    }

    fn receive(&mut self, _: Duration) -> Option<Report> {
        None
    }

    fn flush(&mut self) {}

    fn mirror(&self) -> Mirror {
        Mirror::default()
    }
}

#[test]
fn a_save_gives_its_bindings_and_is_neither_sent_nor_changed() {
    let (mut save, mut bindings) = (Save::default(), Bindings::default());
    bindings.set_keys(Button::A, &[Key::P]);
    save.set("bindings", bindings);
    save.set("sum", 5);
    save.set("diary", "secret");
    let (mut table, stored) = (Table::new(3, 200), Rc::default());
    table.add(online(), Some("host"));
    let storage: Box<dyn Storage> = Box::new(Drawer(Rc::clone(&stored)));
    table.add_with(online(), Some(&table.code()), Some((storage, save.clone())));
    table.net.borrow_mut().quality = Quality::POOR;
    table.start();
    table.frames(10);

    table.machines[1].rig.tap(Key::P).tap(Key::Z);
    table.frames(20);
    let replay = table.machines[0].play().group.simulation.confirmed.replay();
    let presses: Vec<_> = replay.inputs().flat_map(|input| input.presses().to_vec()).collect();
    assert_eq!(presses, [Button::A.for_player(1)]);
    for (machine, label) in table.machines.iter().zip(["Z", "P"]) {
        let mut expected = machine.play().group.simulation.shown.screenshot();
        expected.canvas().text(label, (0, 20), Colour::WHITE);
        assert!(machine.rig.session.screen == expected);
    }
    assert_eq!([0, 1].map(|n| table.machines[n].rig.fake.rumbles.is_empty()), [true, false]);

    table.finish(&[0, 1]);
    let session = &mut table.machines[1].rig.session;
    session.send_save();
    assert!(stored.borrow().is_empty() && session.console().context().save == save);
    let has_secret = |message: &[u8]| message.windows(3).any(|part| part == b"sec");
    assert!(!table.net.borrow().sent.iter().any(|(.., message)| has_secret(message)));
}

#[test]
fn the_tools_that_change_time_are_off_and_captures_work() {
    let mut table = Table::playing(1, 2, 100, Quality::PERFECT);
    for key in [Key::F6, Key::F2, Key::F4, Key::F5, Key::F7, Key::F8] {
        let tick = table.machines[0].play().group.simulation.shown.tick();
        table.machines[0].rig.tap(key);
        table.frames(3);
        assert_eq!(table.machines[0].play().group.simulation.shown.tick(), tick + 3);
    }
    assert_eq!(table.machines[0].rig.fake.captures.len(), 1);
    table.finish(&[0, 1]);
}

#[test]
fn a_panic_in_a_guessed_tick_leaves_a_replay_that_reaches_it() {
    let mut table = Table::playing(1, 2, 400, Quality::POOR);
    table.machines[0].fault.set(80 | PANICS);
    let play = std::panic::AssertUnwindSafe(|| table.until(|_| false));
    assert!(std::panic::catch_unwind(play).is_err());
    let session = &table.machines[0].rig.session;
    assert!(session.running().replay().ticks() < 80);
    assert_eq!(session.replay_as_shown().ticks(), 81);
}
