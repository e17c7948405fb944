//! Keeps a game's [`Save`] in the browser's `localStorage`, under keys that hold the game's id.
//!
//! A change is written at once, and further ones at most four times a second. The storage is apart
//! from the rest of the host, so that it can be written while a tick panics.

use std::cell::RefCell;
use std::mem;
use std::time::Duration;

use super::imports;
use crate::save::ledger::{Changes, Ledger, PAUSE, PAUSE_AFTER_FAILURE, Shelf};
use crate::{Error, Result, Save};

thread_local! {
    static STORAGE: RefCell<Option<Storage>> = const { RefCell::new(None) };
}

struct Storage {
    shelf: Keys,
    ledger: Ledger,
    changes: Changes,
    /// When the next write may come.
    due: Duration,
    failing: bool,
}

/// Gives what the game with this id has saved, which is nothing where storage is blocked.
pub(super) fn open(id: &str) -> Save {
    let shelf = Keys { id: id.into() };
    let (ledger, save) = Ledger::load(&shelf);
    let changes = Changes::new(&save);
    STORAGE.set(Some(Storage { shelf, ledger, changes, due: Duration::ZERO, failing: false }));
    save
}

pub(super) fn with_changes<T>(note: impl FnOnce(&mut Changes) -> T) {
    STORAGE.with_borrow_mut(|storage| storage.as_mut().map(|storage| note(&mut storage.changes)));
}

/// It fails only the first of the times in a row that the browser refuses.
pub(super) fn write_if_due(now: Duration) -> Result<()> {
    STORAGE.with_borrow_mut(|storage| {
        let waiting = |it: &&mut Storage| now >= it.due && !it.ledger.holds(it.changes.wanted());
        let Some(storage) = storage.as_mut().filter(waiting) else { return Ok(()) };
        let written = storage.write();
        storage.due = now + if written.is_ok() { PAUSE } else { PAUSE_AFTER_FAILURE };
        if mem::replace(&mut storage.failing, written.is_err()) { Ok(()) } else { written }
    })
}

/// Writes what is waiting, if it can.
pub(super) fn flush() {
    STORAGE.with(|storage| {
        if let Ok(Some(storage)) = storage.try_borrow_mut().as_deref_mut() {
            _ = storage.write();
        }
    });
}

impl Storage {
    fn write(&mut self) -> Result<()> {
        let stored = self.ledger.store(&self.shelf, self.changes.wanted());
        stored.map_err(|cause| Error::new(format_args!("cannot save: {cause}")))
    }
}

/// One game's part of a storage that all pages of a site share.
struct Keys {
    id: String,
}

impl Keys {
    fn key(&self, slot: u32) -> String {
        format!("nibbit/{slot}/{}", self.id)
    }
}

impl Shelf for Keys {
    fn read(&self, slot: u32) -> Result<Option<String>> {
        imports::read(&self.key(slot))
    }

    fn write(&self, slot: u32, text: &str) -> Result<()> {
        imports::write(&self.key(slot), text)
    }

    fn warn(&self, slot: Option<u32>, message: &str) {
        imports::log(&format!("{}: {message}", self.key(slot.unwrap_or(0))));
    }
}
