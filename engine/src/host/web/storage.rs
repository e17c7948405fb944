//! Keeps a game's saves in the browser's `localStorage`, which all the pages of a site share.
//!
//! The writer is kept apart from the rest of the host, so that it can be reached while a tick panics.

use std::cell::RefCell;
use std::fmt;
use std::time::Duration;

use super::page_calls;
use crate::devices::save::Mirror;
use crate::host::session::saves::{Report, Request, Slot, Storage, Store, Writer};
use crate::{Config, Result, Save};

/// A larger save has no backup, so that it can use all of the site's few megabytes.
const MAX_BACKUP_BYTES: usize = 100_000;

thread_local! {
    static WRITER: RefCell<Option<Writer<LocalStorage>>> = const { RefCell::new(None) };
    static MIRROR: Mirror = Mirror::default();
}

pub(super) struct BrowserStorage;

impl BrowserStorage {
    /// A game's storage, and the save that it starts from.
    ///
    /// A page may have a namespace, which keeps it apart from other people's games of the same
    /// title. What the game stored before it had one is still found.
    pub fn open(config: &Config) -> (Self, Save) {
        let namespace = page_calls::namespace();
        let places = [&config.id].into_iter().chain(&config.former_id).flat_map(|id| {
            let own = (!namespace.is_empty()).then(|| format!("{id}/{namespace}"));
            own.into_iter().chain([id.clone()]).map(LocalStorage)
        });
        let mut places = places.collect::<Vec<_>>();
        let (writer, save) = Writer::open(places.remove(0), places);
        WRITER.set(Some(writer));
        (Self, save)
    }
}

impl Storage for BrowserStorage {
    fn send(&mut self, request: Request) {
        if matches!(request, Request::Probe) {
            page_calls::show_save_button();
        }
        with_writer(|writer| writer.request(request));
    }

    fn receive(&mut self, now: Duration) -> Option<Report> {
        with_writer(|writer| {
            writer.work(now);
            writer.next_report()
        })?
    }

    fn flush(&mut self) {
        flush();
    }

    fn mirror(&self) -> Mirror {
        MIRROR.with(Mirror::clone)
    }
}

/// Writes what is waiting, including the changes of a tick that is panicking.
pub(super) fn flush() {
    with_writer(|writer| {
        if let Some(save) = MIRROR.with(Mirror::take) {
            writer.request(Request::Store(save));
        }
        writer.flush();
    });
}

fn with_writer<T>(work: impl FnOnce(&mut Writer<LocalStorage>) -> T) -> Option<T> {
    WRITER.with(|writer| writer.try_borrow_mut().ok()?.as_mut().map(work))
}

/// The keys that end in one game's id.
struct LocalStorage(String);

impl LocalStorage {
    fn key(&self, slot: Slot) -> String {
        match slot {
            Slot::Main(n) => format!("nibbit/{n}/{}", self.0),
            Slot::Spare(n) => format!("nibbit/other-{n}/{}", self.0),
            Slot::Backup => format!("nibbit/backup/{}", self.0),
        }
    }
}

impl Store for LocalStorage {
    /// `localStorage` has no lock.
    type Lock = ();

    fn lock(&self) -> Result<()> {
        Ok(())
    }

    fn read(&self, slot: Slot) -> Result<Option<Vec<u8>>> {
        page_calls::read(&self.key(slot))
    }

    fn write(&self, slot: Slot, text: &str) -> Result<()> {
        match slot {
            Slot::Backup if text.len() > MAX_BACKUP_BYTES => self.remove(slot),
            _ => page_calls::write(&self.key(slot), text),
        }
    }

    fn remove(&self, slot: Slot) -> Result<()> {
        page_calls::remove(&self.key(slot))
    }

    fn probe(&self) -> Result<()> {
        const KEY: &str = "nibbit/probe";
        page_calls::write(KEY, &" ".repeat(1024)).and_then(|()| page_calls::remove(KEY))
    }

    fn name(&self, slot: Slot) -> impl fmt::Display {
        self.key(slot)
    }
}
