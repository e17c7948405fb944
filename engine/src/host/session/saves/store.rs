//! A place that holds one game's saves, such as a folder or a browser's storage.

use std::fmt;

use crate::devices::save::MAX_BYTES;
use crate::{Error, Result, Save};

/// The longest text that is read: the values, the kept values, and the punctuation around them.
pub(crate) const MAX_FILE_BYTES: usize = 3 * MAX_BYTES;

const MAIN_SLOTS: u8 = 16;
const SPARE_SLOTS: u8 = 8;

/// How often a read is tried before it counts as failed.
const READ_ATTEMPTS: usize = 3;

/// A place for one version of the save. Usually only `Main(0)` and the backup are in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    /// The game starts from the last of these that can be read. One that cannot be read is left as
    /// it is, and the next one is used.
    Main(u8),
    /// The progress of a copy of the game that found another copy's in the main slot. It waits here
    /// until the player has chosen between the two.
    Spare(u8),
    /// A copy of the last text that was written to a main slot.
    Backup,
}

pub(crate) trait Store {
    /// Other copies of the game cannot write until this is dropped.
    type Lock;

    fn lock(&self) -> Result<Self::Lock>;

    /// What a slot holds, or `None` if it is free. Of a longer text than [`MAX_FILE_BYTES`], one
    /// more byte than that is enough.
    fn read(&self, slot: Slot) -> Result<Option<Vec<u8>>>;

    /// Replaces what a slot holds, wholly or not at all.
    fn write(&self, slot: Slot, text: &str) -> Result<()>;

    fn remove(&self, slot: Slot) -> Result<()>;

    /// Finds out whether a small write would work, and leaves nothing behind.
    fn probe(&self) -> Result<()>;

    /// The slot's path or key, for messages.
    fn name(&self, slot: Slot) -> impl fmt::Display;
}

/// What was found in a slot.
pub(super) enum Content {
    Free,
    Save(Save),
    /// It was read, but is damaged or in a newer format.
    Invalid(Error),
    /// It could not be read, and may be as good as ever.
    Unreadable(Error),
}

impl Content {
    pub fn of(store: &impl Store, slot: Slot) -> Self {
        let retry = |read: Result<_>, _| read.or_else(|_| store.read(slot));
        match (1..READ_ATTEMPTS).fold(store.read(slot), retry) {
            Ok(None) => Self::Free,
            Ok(Some(bytes)) => parse(&bytes).map_or_else(Self::Invalid, Self::Save),
            Err(error) => Self::Unreadable(error),
        }
    }
}

/// A save from the bytes of its file.
pub(crate) fn parse(bytes: &[u8]) -> Result<Save> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::new(format_args!("the file is over {} MB", MAX_FILE_BYTES >> 20)));
    }
    let not_text = |_| Error::new("the save is damaged, or was not saved as UTF-8");
    Save::from_text(str::from_utf8(bytes).map_err(not_text)?)
}

/// The content of every main slot and then every spare one, as read at one moment.
pub(super) struct Listing(Vec<(Slot, Content)>);

impl Listing {
    pub fn of(store: &impl Store) -> Self {
        let slots = (0..MAIN_SLOTS).map(Slot::Main).chain((0..SPARE_SLOTS).map(Slot::Spare));
        Self(slots.map(|slot| (slot, Content::of(store, slot))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|(_, content)| matches!(content, Content::Free))
    }

    pub fn saves(&self) -> impl Iterator<Item = (Slot, &Save)> {
        self.0.iter().filter_map(|(slot, content)| match content {
            Content::Save(save) => Some((*slot, save)),
            _ => None,
        })
    }

    /// The save that a game starts from.
    pub fn current(&self) -> Option<(Slot, &Save)> {
        self.saves().filter(|(slot, _)| matches!(slot, Slot::Main(_))).last()
    }

    /// The main slots that are invalid or unreadable, and why.
    pub fn faults(&self) -> impl Iterator<Item = (Slot, &Error)> {
        self.main().iter().filter_map(|(slot, content)| match content {
            Content::Invalid(error) | Content::Unreadable(error) => Some((*slot, error)),
            _ => None,
        })
    }

    pub fn has_failed_read(&self) -> bool {
        self.main().iter().any(|(_, content)| matches!(content, Content::Unreadable(_)))
    }

    /// Whether a slot is known not to hold these values.
    pub fn lacks(&self, slot: Slot, values: &Save) -> bool {
        match self.0.iter().find(|(other, _)| *other == slot) {
            Some((_, Content::Save(save))) => !save.has_values_of(values),
            Some((_, Content::Free)) => true,
            _ => false,
        }
    }

    /// The first free main slot after all that are in use, or else any free one.
    pub fn free_main(&self) -> Result<Slot> {
        let used = self.main().iter().rposition(|(_, content)| !matches!(content, Content::Free));
        first_free(&self.main()[used.map_or(0, |last| last + 1)..])
            .or_else(|_| first_free(self.main()))
    }

    pub fn free_spare(&self) -> Result<Slot> {
        first_free(&self.0[MAIN_SLOTS.into()..])
    }

    fn main(&self) -> &[(Slot, Content)] {
        &self.0[..MAIN_SLOTS.into()]
    }
}

fn first_free(slots: &[(Slot, Content)]) -> Result<Slot> {
    match (slots.iter().find(|(_, content)| matches!(content, Content::Free)), slots.first()) {
        (Some(&(slot, _)), _) => Ok(slot),
        (None, Some((_, Content::Unreadable(error)))) => Err(error.clone()),
        (None, _) => Err(Error::new("every place for a save is taken")),
    }
}
