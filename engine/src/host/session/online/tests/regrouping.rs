//! Players who leave, hang or lose their network, and how the rest go on.

use super::*;

/// The longest that a machine's game has stood still, in frames, by the time that its match ends.
fn longest_stall(table: &Table, place: usize) -> u32 {
    let report = table.machines[place].said("the match ended").unwrap();
    report.split(" in the longest").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_rest_go_on_together_within_three_seconds_whoever_is_lost_and_however() {
    for seed in 0..24 {
        let (mut table, mut rng) = (Table::playing(seed, 4, 160, Quality::POOR), Rng::new(seed));
        let goal = rng.range(20..60);
        table.until(|table| table.machines[0].play().group.simulation.ticks() > goal);
        let (lost, other) = (rng.range(0..4), rng.range(1..4));
        let (other, mut rest) =
            ((lost + other) % 4, Vec::from_iter((0..4).filter(|&it| it != lost)));
        match seed % 4 {
            0 => table.machines[lost].is_hanging = true,
            1 => {
                // One of the others gets much less of their last input.
                table.net.borrow_mut().cuts.push([lost, other]);
                table.frames(rng.range(1..12));
                table.machines[lost].is_hanging = true;
            }
            2 => {
                table.net.borrow_mut().cuts = (0..4).flat_map(|n| [[lost, n], [n, lost]]).collect()
            }
            _ => {
                [lost, other].into_iter().for_each(|n| table.machines[n].is_hanging = true);
                rest.retain(|&it| it != other);
            }
        }
        let end = table.finish(&rest);
        for player in 0..4 {
            assert_eq!(
                end.context().input.player(player).has_left(),
                !rest.contains(&player),
                "{seed}"
            );
        }
        for &place in &rest {
            assert!(longest_stall(&table, place) < 3 * FPS, "{seed}");
            assert!(table.machines[place].said(&format!("Player {} has left", lost + 1)).is_some());
        }
        if seed % 4 == 0 {
            table.machines[lost].is_hanging = false;
            table.frames(1);
            assert!(table.machines[lost].said("the others went on").is_some());
        }
    }
}

#[test]
fn players_who_lose_only_each_other_never_go_out_of_step() {
    for seed in 0..12 {
        let mut table = Table::playing(seed, 3 + seed as usize % 2, 120, Quality::POOR);
        table.frames(20);
        table.net.borrow_mut().cuts = [[0, 1], [1, 0]][..1 + seed as usize / 6].into();
        table.until(|table| !table.machines.iter().any(Machine::is_playing));
        assert!(table.machines.iter().all(|machine| machine.said("out of step").is_none()));
        assert!(table.machines.iter().any(|machine| machine.replay().ticks() == 120), "{seed}");
    }
}

#[test]
fn a_short_hang_drops_nobody() {
    let mut table = Table::playing(1, 3, 100, Quality::POOR);
    table.machines[2].is_hanging = true;
    table.frames(FPS * 3 / 2);
    assert_eq!(table.machines[0].rig.session.overlay.status, Some("Waiting for the other players"));
    table.machines[2].is_hanging = false;
    table.finish(&[0, 1, 2]);
}

#[test]
fn leaving_or_closing_the_game_hardly_stops_the_others() {
    let mut table = Table::playing(1, 4, 300, Quality::POOR);
    table.machines[0].rig.session.key(Key::Escape, true, false);
    assert_eq!(table.until(|table| !table.machines[0].is_playing()), FPS + 1);
    table.frames(50);
    table.machines.pop();
    let end = table.finish(&[1, 2]);
    assert!(end.context().input.player(0).has_left() && end.context().input.player(3).has_left());
    assert!(longest_stall(&table, 1) < FPS / 2);
}

#[test]
fn a_second_hang_does_not_double_the_wait() {
    for gap in [FPS, FPS * 3 / 2, FPS * 2, FPS * 2 + 8] {
        let mut table = Table::playing(gap.into(), 4, 120, Quality::POOR);
        table.frames(30);
        table.machines[3].is_hanging = true;
        table.frames(gap);
        table.machines[0].is_hanging = true;
        table.finish(&[1, 2]);
        assert!((2 * FPS..=3 * FPS).contains(&longest_stall(&table, 1)), "{gap}");
    }
}

#[test]
fn a_player_who_hears_nobody_does_not_eject_the_rest() {
    let mut table = Table::playing(1, 4, 120, Quality::POOR);
    table.frames(30);
    table.net.borrow_mut().cuts = vec![[0, 2], [1, 2], [3, 2]];
    assert!(table.finish(&[0, 1, 3]).context().input.player(2).has_left());
}

#[test]
fn holds_and_taps_come_through_a_regrouping_unchanged() {
    let mut table = Table::playing(1, 3, 400, Quality::POOR);
    table.machines[0].rig.session.key(Key::Z, true, false);
    table.frames(20);
    table.machines[2].rig.session.key(Key::Escape, true, false);
    for _ in 0..30 {
        table.machines[1].rig.tap(Key::X);
        table.frames(4);
    }
    table.frames(40);
    assert!(table.machines[0].said("Player 3 has left").is_some());
    let replay = table.machines[0].play().group.simulation.confirmed.replay();
    let a = Button::A.for_player(0);
    assert!(replay.inputs().map(|input| input.down.has(a)).is_sorted());
    assert_eq!(replay.inputs().map(|input| input.presses().len()).sum::<usize>(), 31);
}

#[test]
fn a_guest_who_sleeps_through_the_start_is_told_and_has_time_to_read_it() {
    let mut table = Table::new(1, 50);
    table.add(online(), Some("host"));
    table.add(online(), Some(&table.code()));
    table.machines[1].is_hanging = true;
    table.start();
    table.finish(&[0]);
    table.machines[1].is_hanging = false;
    for _ in 0..10 {
        table.frames(1);
        table.machines[1].rig.tap(Key::Z);
    }
    assert!(table.machines[1].said("the others went on").is_some());
    let before = table.machines[1].rig.session.screen.clone();
    assert_eq!(before.get((24, 104)), Some(Colour::NAVY), "the message is still there");
}
