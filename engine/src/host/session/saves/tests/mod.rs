//! Whole sessions that share a made-up disk.

mod cases;
mod random;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::{fmt, mem};

use super::*;
use crate::host::session::tests::{Rig, config};
use crate::{Canvas, Config, Context, Game, Key, Result};

#[derive(Default)]
struct Disk {
    files: BTreeMap<Slot, String>,
    /// How many more reads of each slot fail.
    failing_reads: BTreeMap<Slot, u32>,
    /// How many more writes and removals work, unless all do.
    changes_left: Option<u32>,
}

#[derive(Clone, Default)]
struct SharedDisk(Rc<RefCell<Disk>>);

impl SharedDisk {
    fn change(&self, change: impl FnOnce(&mut BTreeMap<Slot, String>)) -> Result<()> {
        let mut disk = self.0.borrow_mut();
        if let Some(left) = &mut disk.changes_left {
            *left = left.checked_sub(1).ok_or("the disk is full")?;
        }
        change(&mut disk.files);
        Ok(())
    }

    fn save(&self, slot: Slot) -> Save {
        Save::from_text(&self.0.borrow().files[&slot]).unwrap()
    }

    fn slots(&self) -> Vec<Slot> {
        self.0.borrow().files.keys().copied().collect()
    }

    /// Gives a file a stray comma, or takes that away again.
    fn damage_or_repair(&self, slot: Slot) {
        if let Some(text) = self.0.borrow_mut().files.get_mut(&slot) {
            *text = text.strip_suffix(',').map_or_else(|| format!("{text},"), String::from);
        }
    }

    /// Starts a copy of a game. Also returns its writer.
    fn open<G: Game + 'static>(
        &self,
        config: Config,
        new: fn(&mut Context) -> Result<G>,
    ) -> (Rig, SharedWriter) {
        let (writer, save) = Writer::open(self.clone(), []);
        let writer = SharedWriter(Rc::new(RefCell::new(writer)), Mirror::default());
        (Rig::with_storage(config, None, Some((Box::new(writer.clone()), save)), new), writer)
    }
}

impl Store for SharedDisk {
    type Lock = ();

    fn lock(&self) -> Result<()> {
        Ok(())
    }

    fn read(&self, slot: Slot) -> Result<Option<Vec<u8>>> {
        let mut disk = self.0.borrow_mut();
        match disk.failing_reads.get_mut(&slot) {
            Some(left @ 1..) => {
                *left -= 1;
                Err("the disk is busy".into())
            }
            _ => Ok(disk.files.get(&slot).map(|text| text.clone().into())),
        }
    }

    fn write(&self, slot: Slot, text: &str) -> Result<()> {
        self.change(|files| _ = files.insert(slot, text.into()))
    }

    fn remove(&self, slot: Slot) -> Result<()> {
        self.change(|files| _ = files.remove(&slot))
    }

    fn probe(&self) -> Result<()> {
        self.change(|_| {})
    }

    fn name(&self, slot: Slot) -> impl fmt::Display {
        format!("{slot:?}")
    }
}

#[derive(Clone)]
struct SharedWriter(Rc<RefCell<Writer<SharedDisk>>>, Mirror);

impl Storage for SharedWriter {
    fn send(&mut self, request: Request) {
        self.0.borrow_mut().request(request);
    }

    fn receive(&mut self, now: Duration) -> Option<Report> {
        self.0.borrow_mut().work(now);
        self.0.borrow_mut().next_report()
    }

    fn flush(&mut self) {
        self.0.borrow_mut().flush();
    }

    fn mirror(&self) -> Mirror {
        self.1.clone()
    }
}

impl Rig {
    fn save(&self) -> Save {
        self.session.console().context().save.reopened()
    }

    fn is_asking(&self) -> Option<Origin> {
        self.session.question.as_ref().map(|question| question.rival.origin)
    }

    /// Lets time pass, and runs one frame.
    fn wait(&mut self, milliseconds: u64) {
        self.fake.now += Duration::from_millis(milliseconds);
        self.frames(1);
    }

    /// Waits until the question is ready, moves its cursor with a key, and confirms.
    fn answer(&mut self, key: Key) {
        self.frames(40);
        self.tap(key).frames(2);
        self.tap(Key::Enter).frames(2);
    }

    /// Ends the game with no chance to write.
    fn kill(mut self) {
        mem::forget(self.session.saves.take());
    }
}
