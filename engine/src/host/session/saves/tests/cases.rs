//! One test for each way in which a best score could be lost.

use super::*;

const MAIN: Slot = Slot::Main(0);

/// It saves as the tutorial does: it reads the best score once, and sets it with each point.
#[derive(Clone)]
struct Pearls {
    score: u32,
    best: u32,
}

impl Pearls {
    fn new(ctx: &mut Context) -> Result<Self> {
        Ok(Self { score: 0, best: ctx.save.get("best").unwrap_or(0) })
    }
}

impl Game for Pearls {
    fn update(&mut self, ctx: &mut Context) {
        if ctx.input.pressed(Key::P) {
            self.score += 1;
            self.best = self.best.max(self.score);
            ctx.save.set("best", self.best);
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn open(disk: &SharedDisk) -> Rig {
    let (mut rig, _) = disk.open(config(), Pearls::new);
    rig.frames(1);
    rig
}

fn score(rig: &mut Rig, points: u32) {
    (0..points).for_each(|_| _ = rig.tap(Key::P).frames(2));
    rig.frames(20);
}

/// A disk whose one save has this best score.
fn disk_with(points: u32) -> SharedDisk {
    let disk = SharedDisk::default();
    score(&mut open(&disk), points);
    disk
}

fn best(save: Save) -> u32 {
    save.get("best").unwrap_or(0)
}

/// One copy has scored 9, and then this one 1.
fn second_copy(disk: &SharedDisk) -> Rig {
    let (mut first, mut second) = (open(disk), open(disk));
    second.tap(Key::Left).frames(1);
    score(&mut first, 9);
    score(&mut second, 1);
    assert_eq!(second.is_asking(), Some(Origin::OtherCopy));
    assert_eq!([MAIN, Slot::Spare(0)].map(|slot| best(disk.save(slot))), [9, 1]);
    second
}

#[test]
fn of_two_copies_the_player_chooses_one_and_the_other_is_kept() {
    // Space does not move the cursor.
    for (key, chosen, kept) in [(Key::Space, 9, 1), (Key::Up, 1, 9)] {
        let disk = SharedDisk::default();
        let mut second = second_copy(&disk);
        second.answer(key);
        second.frames(20);
        assert_eq!(
            (second.is_asking(), best(second.save()), best(disk.save(MAIN))),
            (None, chosen, chosen)
        );
        assert!(
            disk.save(MAIN).to_text().contains(&format!("\"kept\": [\n    {{\"best\": {kept}}}"))
        );
        assert_eq!(disk.slots(), [MAIN, Slot::Backup]);
    }
}

#[test]
fn the_game_waits_for_an_answer_and_mashing_gives_none() {
    let mut second = second_copy(&SharedDisk::default());
    let tick = second.frames(1);
    for _ in 0..50 {
        assert_eq!(second.tap(Key::Up).tap(Key::Z).frames(10), tick);
    }
    second.frames(40);
    second.session.latch().point((160, 100).into());
    for down in [true, false] {
        assert!(second.is_asking().is_some());
        second.session.latch().set(crate::MouseButton::Left, down);
        second.frames(1);
    }
    assert_eq!((second.is_asking(), best(second.save())), (None, 1));
    assert!(!second.session.console().context().input.focused(), "so that the game can pause");
}

#[test]
fn a_copy_that_is_closed_with_no_answer_is_offered_at_the_next_start() {
    let disk = SharedDisk::default();
    drop(second_copy(&disk));
    let mut next = open(&disk);
    assert_eq!((next.is_asking(), best(next.save())), (Some(Origin::LeftOver), 9));
    next.answer(Key::Down);
    next.frames(20);
    assert_eq!((best(disk.save(MAIN)), disk.slots().len()), (1, 2));
}

#[test]
fn a_copy_that_regains_the_focus_asks_or_if_it_is_unplayed_just_loads() {
    let disk = SharedDisk::default();
    let (mut played, mut unplayed) = (open(&disk), open(&disk));
    played.tap(Key::Left).frames(1);
    score(&mut open(&disk), 9);
    for rig in [&mut played, &mut unplayed] {
        rig.session.focus(true);
        rig.frames(20);
    }
    assert_eq!((unplayed.is_asking(), best(unplayed.save())), (None, 9));
    assert_eq!(played.is_asking(), Some(Origin::Successor));
    drop(played);
    score(&mut unplayed, 10);
    assert_eq!((open(&disk).is_asking(), best(disk.save(MAIN))), (None, 10));
}

#[test]
fn a_main_callback_quits_to_load_the_other_save() {
    let disk = SharedDisk::default();
    let (mut second, _) = disk.open(Config { is_callback: true, ..config() }, Pearls::new);
    score(&mut open(&disk), 9);
    score(&mut second, 1);
    second.answer(Key::Down);
    assert!(second.session.console().has_quit());
    drop(second);
    assert_eq!((open(&disk).is_asking(), best(disk.save(MAIN))), (None, 9));
}

#[test]
fn after_a_jump_in_time_the_real_save_is_left_alone() {
    let jumps: [fn(&mut Rig); 3] = [
        |rig| _ = rig.rewind(35),
        |rig| _ = rig.tap(Key::F7).frames(1),
        |rig| rig.session.reload(&mut rig.fake),
    ];
    for jump in jumps {
        let disk = SharedDisk::default();
        let mut rig = open(&disk);
        rig.tap(Key::F6).frames(1);
        (0..10).for_each(|_| _ = rig.tap(Key::P).frames(4));
        for _ in 0..2 {
            jump(&mut rig);
            score(&mut rig, 1);
        }
        assert!(matches!(&rig.fake.warnings[..], [only] if only.contains("no longer writes")));
        drop(rig);
        assert_eq!(best(disk.save(MAIN)), 10);
    }
}

#[test]
fn a_damaged_file_costs_nothing_and_once_it_is_repaired_the_newest_progress_wins() {
    let disk = disk_with(9);
    disk.damage_or_repair(MAIN);
    let mut rig = open(&disk);
    assert!(best(rig.save()) == 9 && rig.has_overlay() && rig.fake.warnings[0].contains("damaged"));
    score(&mut rig, 12);
    drop(rig);

    disk.damage_or_repair(MAIN);
    let mut rig = open(&disk);
    assert_eq!(
        (rig.is_asking(), best(rig.save()), best(disk.save(MAIN))),
        (Some(Origin::Repaired), 12, 9)
    );
    rig.answer(Key::Space);
    rig.frames(20);
    assert_eq!((best(disk.save(MAIN)), disk.slots()), (12, vec![MAIN, Slot::Backup]));
}

#[test]
fn a_failed_read_is_tried_again_and_is_not_damage() {
    for (failures, has_backup) in [(1, false), (5, false), (5, true), (500, true)] {
        let disk = disk_with(9);
        disk.0.borrow_mut().files.retain(|&slot, _| slot == MAIN || has_backup);
        disk.0.borrow_mut().failing_reads.insert(MAIN, failures);
        let mut rig = open(&disk);
        rig.frames(20);
        assert_eq!(best(rig.save()), 9);
        score(&mut rig, 12);
        assert_eq!(disk.slots(), [MAIN, Slot::Backup]);

        rig.frames(200);
        assert_eq!(best(disk.save(Slot::Backup)), 12, "a write waits, but not for ever");
        disk.0.borrow_mut().failing_reads.clear();
        rig.frames(200);
        assert_eq!((rig.is_asking(), best(disk.save(MAIN)), disk.slots().len()), (None, 12, 2));
    }
}

#[test]
fn the_player_is_told_of_a_full_disk_before_it_matters_and_for_as_long_as_it_lasts() {
    let disk = SharedDisk::default();
    disk.0.borrow_mut().changes_left = Some(0);
    let mut rig = open(&disk);
    rig.frames(1);
    assert_eq!(rig.fake.warnings, ["Your progress cannot be saved: the disk is full"]);
    score(&mut rig, 3);
    rig.frames(2000);
    assert!(rig.has_overlay() && rig.fake.warnings.len() == 1);

    disk.0.borrow_mut().changes_left = None;
    rig.frames(600);
    assert!(!rig.has_overlay() && best(disk.save(MAIN)) == 3);

    disk.0.borrow_mut().changes_left = Some(0);
    let (mut never_saves, _) = disk.open(config(), crate::tools::replay::tests::Mixer::new);
    never_saves.frames(100);
    assert!(!never_saves.has_overlay());
}

#[test]
fn a_file_is_loaded_only_if_the_player_agrees() {
    for (key, expected) in [(Key::Up, 9), (Key::Down, 4)] {
        let disk = disk_with(9);
        let mut rig = open(&disk);
        rig.session.request_of_storage(Request::Offer(disk_with(4).save(MAIN)));
        rig.frames(20);
        rig.answer(key);
        rig.frames(20);
        assert_eq!(
            (rig.is_asking(), best(rig.save()), best(disk.save(MAIN))),
            (None, expected, expected)
        );
    }
}

#[test]
fn a_steady_frame_with_a_save_allocates_nothing() {
    let mut rig = open(&disk_with(500));
    score(&mut rig, 1);
    let used = allocation_counter::measure(|| score(&mut rig, 5));
    assert_eq!(used.count_total, 0);
}
