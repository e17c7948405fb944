//! Keeps a [`Save`] on a [`Shelf`] without losing what is already there.
//!
//! A shelf has numbered slots of text. The save is the first slot that can be read. One that
//! cannot is left just as it is, and the next free one is used. Each write applies only this run's
//! changes to what is stored now, so that two copies of a game keep each other's keys.

use std::sync::Arc;
use std::time::Duration;

use super::Save;
use crate::{Error, Result};

/// The most text in one save.
pub(crate) const MAX_BYTES: usize = 16 << 20;
const SLOTS: u32 = 16;

/// The time that a host leaves between writes.
pub(crate) const PAUSE: Duration = Duration::from_millis(250);
pub(crate) const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(2);

/// A place that holds one game's text, such as a folder or a browser's storage.
pub(crate) trait Shelf {
    /// The text in a slot, or `None` if it is free.
    fn read(&self, slot: u32) -> Result<Option<String>>;

    /// Replaces the text in a slot, wholly or not at all.
    fn write(&self, slot: u32, text: &str) -> Result<()>;

    /// Tells the player of something about a slot, or the whole shelf, that the game itself does not see.
    fn warn(&self, slot: Option<u32>, message: &str);
}

/// Tells the changes that the player made to a save from those of a jump in time.
pub(crate) struct Changes {
    /// The game's save, as it last was.
    seen: Save,
    wanted: Save,
}

impl Changes {
    pub fn new(save: &Save) -> Self {
        Self { seen: save.clone(), wanted: save.clone() }
    }

    /// Takes whatever has changed since the last `follow` or `skip`. Returns whether anything has.
    pub fn follow(&mut self, save: &Save) -> bool {
        let changed = *save != self.seen;
        if changed {
            self.wanted = merge(&self.seen, save, &self.wanted);
        }
        self.skip(save);
        changed
    }

    /// Passes over the changes since the last `follow`, as after a rewind or a fast-forward.
    pub fn skip(&mut self, save: &Save) {
        self.seen.clone_from(save);
    }

    /// What should be stored: the game's save, but for the changes that were skipped.
    pub fn wanted(&self) -> &Save {
        &self.wanted
    }
}

/// What this run has stored so far, and where.
pub(crate) struct Ledger {
    slot: u32,
    stored: Save,
}

impl Ledger {
    /// Finds the save on a shelf. It is empty if there is none that can be read.
    pub fn load(shelf: &impl Shelf) -> (Self, Save) {
        let (slot, save) = find(shelf, 0).unwrap_or((SLOTS, None));
        let stored = save.unwrap_or_default();
        (Self { slot, stored: stored.clone() }, stored)
    }

    /// Whether storing this save would write nothing.
    pub fn holds(&self, save: &Save) -> bool {
        *save == self.stored
    }

    /// Writes what has changed since the last success. No one else may write meanwhile.
    pub fn store(&mut self, shelf: &impl Shelf, save: &Save) -> Result<()> {
        if self.holds(save) {
            return Ok(());
        }
        let (slot, theirs) =
            find(shelf, self.slot).ok_or_else(|| Error::new("no place for a save can be read"))?;
        self.slot = slot;
        let merged = theirs.map_or_else(|| save.clone(), |it| merge(&self.stored, save, &it));
        let text = merged.to_text();
        if text.len() > MAX_BYTES {
            return Err(too_large());
        }
        shelf.write(slot, &text)?;
        for (key, _) in save.contents.kept.iter().skip(self.stored.contents.kept.len()) {
            shelf.warn(
                Some(slot),
                &format!("{key:?} did not fit the type that the game asked for; its old value is in \"kept\""),
            );
        }
        self.stored = save.clone();
        Ok(())
    }
}

pub(crate) fn too_large() -> Error {
    Error::new(format_args!("the save is over the limit of {} MB", MAX_BYTES >> 20))
}

/// From a slot on: the first that holds a save, or else the first that is free.
fn find(shelf: &impl Shelf, first: u32) -> Option<(u32, Option<Save>)> {
    let mut free = None;
    for slot in first..SLOTS {
        match shelf.read(slot).and_then(|text| text.as_deref().map(Save::from_text).transpose()) {
            Ok(Some(save)) => return Some((slot, Some(save))),
            Ok(None) => free = free.or(Some((slot, None))),
            // Where the whole shelf is out of reach, once is enough.
            Err(error) if slot == first => {
                shelf.warn(Some(slot), &format!("{error}; it is left as it is"))
            }
            Err(_) => {}
        }
    }
    free
}

/// `theirs`, with the changes that turned `base` into `ours`.
fn merge(base: &Save, ours: &Save, theirs: &Save) -> Save {
    if theirs == base {
        return ours.clone();
    }
    let mut theirs = theirs.clone();
    let (base, ours) = (&base.contents, &ours.contents);
    let merged = Arc::make_mut(&mut theirs.contents);
    merged.values.retain(|key, _| ours.values.contains_key(key) || !base.values.contains_key(key));
    for (key, json) in &ours.values {
        if base.values.get(key) != Some(json) {
            merged.values.insert(key.clone(), json.clone());
        }
    }
    ours.kept.iter().skip(base.kept.len()).for_each(|old| merged.keep(old.clone()));
    theirs
}
