//! Decides when and where a game's save is written. It reads no clock, and reaches the world only
//! through a [`Store`], so every platform uses it.
//!
//! A save is written whole and never merged, so what is stored is a state that the game really had.
//! The writer replaces only a version that is its own: one that it loaded or wrote, or one that the
//! player has rejected. Any other version is a *rival*, which the player is asked about. Until they
//! answer, both versions stay stored.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use super::store::{Content, Listing, MAX_FILE_BYTES, Slot, Store};
use crate::devices::save::MAX_BYTES;
use crate::{Error, Result, Save};

/// The least time between two writes.
const PAUSE: Duration = Duration::from_millis(250);

/// The time before a failed write is tried again. It is also how long a write waits for a slot
/// that cannot be read, before it goes to the next one.
const RETRY: Duration = Duration::from_secs(2);

/// What a running game asks of its writer.
pub(crate) enum Request {
    /// The game's save has changed to this.
    Store(Save),
    /// Look for changes by other copies of the game.
    Check,
    /// The game uses its save, so find out now whether it could be written.
    Probe,
    /// The player has brought a save in a file.
    #[cfg(any(test, target_arch = "wasm32"))]
    Offer(Save),
    /// The player wants the game's own save, and not this rival.
    Reject(Rival),
    /// The player wants this rival, and the game has started again from it.
    Accept(Rival),
}

/// What a writer tells the running game.
pub(crate) enum Report {
    /// There is now this rival, or none. It comes with the number of answers that the writer has
    /// had, so that a report which crossed an answer can be ignored.
    Rival(Option<Rival>, u32),
    /// Saving has begun to fail with this error, or works again.
    Failure(Option<Error>),
    /// Something that the player should know.
    Notice(String),
    /// Something that the developer should know.
    Warning(String),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Rival {
    pub save: Save,
    pub origin: Origin,
    /// One from a file is in no slot.
    pub(super) slot: Option<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// Another copy has replaced the version that this one has. This one has nothing unsaved.
    Successor,
    /// Another copy has saved, and this one has progress of its own.
    OtherCopy,
    /// A copy was closed before its player had chosen.
    LeftOver,
    /// An earlier file that could not be read has been repaired.
    Repaired,
    File,
}

pub(crate) struct Writer<S> {
    store: S,
    /// The game's save, and whether it has yet to be written.
    latest: Save,
    unsaved: bool,
    /// The version that this copy loaded from each slot, or wrote to it.
    own: Vec<(Slot, Save)>,
    /// The versions that the player has rejected, until their values are in the stored `kept`.
    rejected: Vec<Save>,
    /// The slot of another copy's save that has just been rejected. It is replaced even if it has
    /// changed again, or a copy that saves all the time could never be overruled.
    overruled: Option<Slot>,
    offered: Option<Save>,
    rival: Option<Rival>,
    answers: u32,
    /// Whether spare slots hold rivals. Later, those belong to copies that are still running.
    is_starting: bool,
    wants_probe: bool,
    is_failing: bool,
    unreadable_since: Option<Duration>,
    has_work: bool,
    earliest: Duration,
    reports: VecDeque<Report>,
}

impl<S: Store> Writer<S> {
    /// Loads the save that a game starts from. If nothing was ever stored, it comes from the first of
    /// the game's `former` stores that holds something. Those are never written.
    pub fn open(store: S, former: impl IntoIterator<Item = S>) -> (Self, Save) {
        let listing = Listing::of(&store);
        let mut writer = Self {
            store,
            latest: Save::default(),
            unsaved: false,
            own: Vec::new(),
            rejected: Vec::new(),
            overruled: None,
            offered: None,
            rival: None,
            answers: 0,
            is_starting: true,
            wants_probe: false,
            is_failing: false,
            unreadable_since: None,
            has_work: listing.has_failed_read(),
            earliest: Duration::ZERO,
            reports: VecDeque::new(),
        };
        let reports = &mut writer.reports;
        if listing.is_empty() && matches!(Content::of(&writer.store, Slot::Backup), Content::Free) {
            let found = former.into_iter().find_map(|old| load(&old, &Listing::of(&old), reports));
            writer.latest = found.unwrap_or_default();
        } else if let Some(save) = load(&writer.store, &listing, reports) {
            // A backup is what the faulty slots hold, once they can be read again.
            let current = listing.current().map(|(slot, _)| vec![slot]);
            let slots = current.unwrap_or_else(|| listing.faults().map(|(slot, _)| slot).collect());
            writer.own.extend(slots.into_iter().map(|slot| (slot, save.clone())));
            writer.latest = save;
        }
        writer.compare_with(&listing);
        let save = writer.latest.clone();
        (writer, save)
    }

    pub fn request(&mut self, request: Request) {
        self.has_work = true;
        match request {
            Request::Store(save) => {
                for key in save.newly_kept(&self.latest) {
                    self.reports.push_back(Report::Warning(format!(
                        "the saved value {key:?} did not fit the type that the game asked for; \
                         its old value is in \"kept\""
                    )));
                }
                (self.latest, self.unsaved) = (save, true);
            }
            Request::Check => {}
            Request::Probe => self.wants_probe = true,
            #[cfg(any(test, target_arch = "wasm32"))]
            Request::Offer(save) => self.offered = Some(save),
            Request::Reject(rival) => {
                self.note_answer(&rival);
                if rival.origin != Origin::File {
                    let is_live = matches!(rival.origin, Origin::Successor | Origin::OtherCopy);
                    self.overruled = rival.slot.filter(|_| is_live);
                    self.rejected.push(rival.save);
                    self.unsaved = true;
                }
            }
            Request::Accept(rival) => {
                self.note_answer(&rival);
                let abandoned = mem::replace(&mut self.latest, rival.save);
                self.rejected.extend(self.own.drain(..).map(|(_, save)| save));
                self.rejected.extend(self.unsaved.then_some(abandoned));
                self.own.extend(rival.slot.map(|slot| (slot, self.latest.clone())));
                self.unsaved = rival.slot.is_none();
            }
        }
    }

    /// When [`work`](Self::work) next has something to do.
    pub fn deadline(&self) -> Option<Duration> {
        self.has_work.then_some(self.earliest)
    }

    /// Does what is due at this time.
    pub fn work(&mut self, now: Duration) {
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            let waited = now - self.unreadable_since.unwrap_or(now);
            let has_failed_read = self.update_store(waited < RETRY);
            self.unreadable_since = has_failed_read.then_some(now - waited);
            let is_stuck = self.is_failing || (has_failed_read && waited >= RETRY);
            self.earliest = now + if is_stuck { RETRY } else { PAUSE };
        }
    }

    /// Writes what is waiting at once, because the game may be about to end.
    pub fn flush(&mut self) {
        if self.unsaved || !self.rejected.is_empty() {
            self.update_store(false);
        }
    }

    pub fn next_report(&mut self) -> Option<Report> {
        self.reports.pop_front()
    }

    /// Whether all that the game has asked to be stored is stored.
    #[cfg(test)]
    pub fn is_saved(&self) -> bool {
        !self.unsaved
    }

    fn note_answer(&mut self, rival: &Rival) {
        self.offered.take_if(|offered| *offered == rival.save);
        (self.rival, self.answers, self.earliest) = (None, self.answers + 1, Duration::ZERO);
    }

    /// Reads the store, writes what it lacks, and reports what has changed. While it `waits`, a slot
    /// that cannot be read holds up the write. Returns whether there is such a slot.
    fn update_store(&mut self, waits: bool) -> bool {
        // Only a write needs the lock, and taking it creates the game's folder.
        let unlocked = (!self.unsaved).then(|| self.list());
        let (listing, outcome) = match unlocked.filter(|listing| !self.is_untidy(listing)) {
            Some(listing) if self.wants_probe || self.is_failing => (listing, self.store.probe()),
            Some(listing) => (listing, Ok(())),
            None => {
                let (lock, listing) = (self.store.lock(), self.list());
                if waits && lock.is_ok() && listing.has_failed_read() {
                    return true;
                }
                let written = lock.and_then(|_lock| self.write(&listing));
                (listing, written)
            }
        };
        if mem::replace(&mut self.is_failing, outcome.is_err()) != self.is_failing {
            self.reports.push_back(Report::Failure(outcome.err()));
        }
        self.wants_probe = false;
        self.has_work = self.is_failing || listing.has_failed_read();
        listing.has_failed_read()
    }

    fn list(&mut self) -> Listing {
        let listing = Listing::of(&self.store);
        self.compare_with(&listing);
        listing
    }

    /// Works out which of the stored versions are this copy's own, and reports a rival.
    fn compare_with(&mut self, listing: &Listing) {
        self.own.retain(|(slot, save)| !listing.lacks(*slot, save));
        for (slot, save) in listing.saves() {
            if save.has_values_of(&self.latest) {
                self.claim(slot);
            }
        }
        let current = listing.current();
        if let Some(overruled) = self.overruled.take() {
            self.rejected.extend(current.filter(|it| it.0 == overruled).map(|it| it.1.clone()));
        }

        let origin = |slot| match slot {
            Slot::Spare(_) => self.is_starting.then_some(Origin::LeftOver),
            _ if current.is_some_and(|(current, _)| current != slot) => Some(Origin::Repaired),
            _ if self.unsaved || !self.own.is_empty() => Some(Origin::OtherCopy),
            _ => Some(Origin::Successor),
        };
        let stored = (current.into_iter().chain(listing.saves()))
            .filter(|&(slot, save)| !self.may_replace(slot, save))
            .find_map(|(slot, save)| Some((save.clone(), origin(slot)?, Some(slot))));
        let found = self.offered.clone().map(|save| (save, Origin::File, None)).or(stored);
        let rival = found.map(|(save, origin, slot)| Rival { save, origin, slot });
        self.is_starting &= rival.is_some();
        if rival != self.rival {
            self.rival.clone_from(&rival);
            self.reports.push_back(Report::Rival(rival, self.answers));
        }
    }

    /// The slots that this copy may replace.
    fn replaceable<'a>(&self, listing: &'a Listing) -> impl Iterator<Item = (Slot, &'a Save)> {
        listing.saves().filter(|&(slot, save)| self.may_replace(slot, save))
    }

    fn may_replace(&self, slot: Slot, save: &Save) -> bool {
        let own = self.own.iter().filter(|(own, _)| *own == slot).map(|(_, save)| save);
        own.chain(&self.rejected).any(|known| known.has_values_of(save))
    }

    fn has_main_rival(&self, listing: &Listing) -> bool {
        listing
            .saves()
            .any(|(slot, save)| matches!(slot, Slot::Main(_)) && !self.may_replace(slot, save))
    }

    /// Whether the store holds versions that this copy should clear away.
    fn is_untidy(&self, listing: &Listing) -> bool {
        let current = listing.current().map(|(slot, _)| slot);
        let has_extra = self.replaceable(listing).any(|(slot, _)| Some(slot) != current);
        (has_extra || !self.rejected.is_empty()) && !self.has_main_rival(listing)
    }

    fn write(&mut self, listing: &Listing) -> Result<()> {
        let ours: Vec<_> = self.replaceable(listing).collect();
        let save = self.latest.keeping(ours.iter().map(|&(_, save)| save), &self.rejected);
        let text = save.to_text();
        if self.latest.size() > MAX_BYTES || text.len() > MAX_FILE_BYTES {
            return Err(Error::new(format_args!(
                "the save is over the limit of {} MB",
                MAX_BYTES >> 20
            )));
        }

        let target = match listing.current() {
            None => listing.free_main()?,
            Some((slot, save)) if self.may_replace(slot, save) => slot,
            Some(_) => {
                let used = self
                    .own
                    .iter()
                    .map(|&(slot, _)| slot)
                    .find(|slot| matches!(slot, Slot::Spare(_)));
                let readable = used.filter(|used| ours.iter().any(|(slot, _)| slot == used));
                return self.write_slot(readable.map_or_else(|| listing.free_spare(), Ok)?, &text);
            }
        };
        // The save goes back to an earlier slot only if no other version could then come after it.
        let first = ours.first().map(|&(slot, _)| slot).filter(|&first| {
            first < target
                && !self.has_main_rival(listing)
                && listing.faults().all(|it| it.0 < first)
        });
        self.write_slot(target, &text)?;
        _ = self.store.write(Slot::Backup, &text);

        // In this order, the last main slot holds the newest version whenever the game is killed.
        let home = first.filter(|&first| self.write_slot(first, &text).is_ok()).unwrap_or(target);
        let mut extras = ours.iter().map(|&(slot, _)| slot).filter(|&slot| slot != home);
        if extras.all(|slot| self.store.remove(slot).is_ok()) {
            self.own.retain(|&(slot, _)| slot == home || ours.iter().all(|it| it.0 != slot));
            self.rejected.clear();
        }
        Ok(())
    }

    /// Notes that a slot holds the game's latest save.
    fn claim(&mut self, slot: Slot) {
        self.own.retain(|&(other, _)| other != slot);
        self.own.push((slot, self.latest.reopened()));
    }

    fn write_slot(&mut self, slot: Slot, text: &str) -> Result<()> {
        self.store.write(slot, text)?;
        self.claim(slot);
        self.unsaved = false;
        Ok(())
    }
}

/// The current save in a store, or else its backup. It reports the slots that it passes over.
fn load(store: &impl Store, listing: &Listing, reports: &mut VecDeque<Report>) -> Option<Save> {
    let current = listing.current();
    let backup = || match listing.faults().next().map(|_| Content::of(store, Slot::Backup)) {
        Some(Content::Save(save)) => Some(save),
        _ => None,
    };
    let save = current.map(|(_, save)| save.clone()).or_else(backup);
    if let Some((slot, error)) = listing.faults().next() {
        let outcome = if save.is_some() { "uses another copy of it" } else { "starts without it" };
        let text = format!(
            "{} cannot be loaded: {error}. It is left as it is, and the game {outcome}.",
            store.name(slot)
        );
        // The player hears of it until the game has saved again.
        let is_old_news =
            current.is_some_and(|(current, _)| listing.faults().all(|it| it.0 < current));
        reports.push_back(if is_old_news { Report::Warning(text) } else { Report::Notice(text) });
    }
    save
}
