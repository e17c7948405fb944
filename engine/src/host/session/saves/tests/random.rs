//! Two copies of a game and a failing disk do things at random, and are checked against a model.
//!
//! In the game a player finds items, each of which exists once. The model is three sets of items,
//! and the set of the saves that a game has really had.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::*;
use crate::Rng;

/// A set of items, one bit each.
type Items = u64;

/// Its save is spread over three keys, so a merge of two saves would be one that it never had.
#[derive(Clone)]
struct Collector(Items);

impl Collector {
    fn new(ctx: &mut Context) -> Result<Self> {
        Ok(Self(items(&ctx.save)))
    }
}

impl Game for Collector {
    fn update(&mut self, ctx: &mut Context) {
        #[derive(Deserialize)]
        struct TooSmall {}

        for item in ctx.input.text().bytes() {
            self.0 |= 1 << (item - b'0');
            ctx.save.set("even", self.0 & 0x5555_5555_5555_5555);
            ctx.save.set("odd", self.0 & 0xaaaa_aaaa_aaaa_aaaa);
            ctx.save.get::<TooSmall>("misread");
            ctx.save.set("misread", BTreeMap::from([("all", self.0)]));
        }
    }

    fn draw(&self, _: &mut Canvas) {}

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn items(save: &Save) -> Items {
    save.get("even").unwrap_or(0) | save.get("odd").unwrap_or(0)
}

/// All of a save that a game can see.
fn values(save: &Save) -> String {
    format!("{:?}", save.differences(&Save::default()).collect::<Vec<_>>())
}

#[derive(Default)]
struct Model {
    found: u8,
    /// The items that a writer has stored.
    acknowledged: Items,
    /// The items of each save that the player has turned down.
    given_up: Items,
    had: BTreeSet<String>,
}

impl Model {
    fn watch(&mut self, (rig, writer): &(Rig, SharedWriter)) {
        if rig.session.saves.is_some() {
            self.had.insert(values(&rig.save()));
            if writer.0.borrow().is_saved() {
                self.acknowledged |= items(&rig.save());
            }
        }
    }

    /// Gives an answer, if the game has a question. Returns the items of the save that it turns down.
    fn answer(&mut self, rig: &mut Rig, disk: &SharedDisk, wants_rival: bool) -> Items {
        rig.frames(1);
        rig.wait(800);
        rig.tap(if wants_rival { Key::Down } else { Key::Up }).frames(2);
        rig.tap(Key::Enter).frames(1);
        let Some(rival) = rig.session.question.as_ref().map(|question| question.rival.clone())
        else {
            return 0;
        };
        let (ours, theirs) = (items(&rig.save()), items(&rival.save));
        // The other copy may have gone on since the question was asked.
        let theirs_now =
            rival.slot.and_then(|slot| stored(disk).remove(&slot)).map_or(0, |it| items(&it));
        let answers = |rig: &Rig| rig.session.saves.as_ref().map(|saves| saves.answers);
        let before = answers(rig);
        rig.frames(2);
        let lost = if wants_rival { ours & !theirs } else { (theirs | theirs_now) & !ours };
        if answers(rig) > before { lost } else { 0 }
    }

    fn check(&self, disk: &SharedDisk, seed: u64) {
        let saves = stored(disk);
        assert!(
            saves.values().all(|save| self.had.contains(&values(save))),
            "seed {seed}: invented"
        );
        let safe =
            saves.iter().filter(|it| *it.0 != Slot::Backup).fold(0, |all, it| all | items(it.1));
        assert_eq!(self.acknowledged & !self.given_up & !safe, 0, "seed {seed}: lost");
        assert!(
            disk.0.borrow().files.values().all(|text| text.len() < 800),
            "seed {seed}: too long"
        );
    }
}

/// Every stored save, as it would be with any damage repaired.
fn stored(disk: &SharedDisk) -> BTreeMap<Slot, Save> {
    let parse = |text: &str| Save::from_text(text.trim_end_matches(',')).unwrap();
    disk.0.borrow().files.iter().map(|(&slot, text)| (slot, parse(text))).collect()
}

/// Returns how many acknowledged items were never given up.
fn play(seed: u64) -> u32 {
    let (mut rng, disk, mut model) = (Rng::new(seed), SharedDisk::default(), Model::default());
    let open = || disk.open(config(), Collector::new);
    let mut copies = [open(), open()];
    for _ in 0..120 {
        let copy = &mut copies[rng.range(0..2)];
        let (rig, slot) = (&mut copy.0, Slot::Main(rng.range(0..2)));
        match rng.range(0..40) {
            0..14 if model.found < 64 => {
                rig.session.latch().type_text(&char::from(b'0' + model.found).to_string());
                model.found += 1;
            }
            14..19 => rig.wait(rng.range(0..2500)),
            19..22 => rig.session.focus(true),
            22..26 if rig.is_asking().is_some() => {
                model.given_up |= model.answer(rig, &disk, rng.chance(0.5))
            }
            26 => _ = rig.rewind(rng.range(1..4)),
            27 => _ = rig.tap([Key::F6, Key::F7][rng.range(0..2)]),
            28 => rig.session.reload(&mut rig.fake),
            29..32 => {
                // The old copy ends before the new one starts.
                rig.session.saves = None;
                *copy = open();
            }
            32..34 => {
                // It is killed after part of a write.
                let room = disk.0.borrow_mut().changes_left.replace(rng.range(0..4));
                rig.wait(rng.range(0..100));
                disk.0.borrow_mut().changes_left = room;
                mem::replace(copy, open()).0.kill();
            }
            34 => _ = disk.0.borrow_mut().failing_reads.insert(slot, [1, 4, 60][rng.range(0..3)]),
            35 => disk.0.borrow_mut().changes_left = Some(rng.range(0..3)),
            36..39 => disk.0.borrow_mut().changes_left = None,
            39 => disk.damage_or_repair(slot),
            _ => {}
        }
        model.watch(copy);
        copy.0.frames(1);
        model.watch(copy);
        model.check(&disk, seed);
    }

    // With all mended, a new copy offers each item that is still owed, and then one save is left.
    copies.into_iter().for_each(|(rig, _)| rig.kill());
    let files = stored(&disk).into_iter().map(|(slot, save)| (slot, save.to_text())).collect();
    *disk.0.borrow_mut() = Disk { files, ..Disk::default() };
    let (owed, (mut rig, _)) = (model.acknowledged & !model.given_up, open());
    let mut offered = 0;
    for _ in 0..12 {
        rig.wait(300);
        offered |= model.answer(&mut rig, &disk, rng.chance(0.5));
    }
    assert_eq!(owed & !offered & !items(&rig.save()), 0, "seed {seed}: never offered");
    let left: Vec<_> = stored(&disk).into_iter().filter(|it| it.0 != Slot::Backup).collect();
    assert!(
        left.len() <= 1 && left.iter().all(|it| it.1.has_values_of(&rig.save())),
        "seed {seed}: {left:?}"
    );
    owed.count_ones()
}

#[test]
fn no_acknowledged_value_is_lost_or_invented_and_files_stay_small() {
    let owed: u32 = (0..100).map(play).sum();
    assert!(owed > 100, "only {owed} items were at stake");
}
