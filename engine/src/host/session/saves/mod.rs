//! Keeps a running game's save, and tells the player what they need to know about it.
//!
//! The session sends each change to a `writer`, which works on a platform's `store`. When the
//! writer finds a second version of the save, the game waits while a `question` is on the screen.

mod question;
mod store;
#[cfg(test)]
mod tests;
mod writer;

use std::time::Duration;

use super::{Platform, Session};
use crate::Save;
use crate::devices::save::Mirror;
pub(super) use question::Question;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use store::MAX_FILE_BYTES;
#[cfg(target_arch = "wasm32")]
pub(crate) use store::parse;
pub(crate) use store::{Slot, Store};
use writer::{Origin, Rival};
pub(crate) use writer::{Report, Request, Writer};

const CANNOT_SAVE: &str = "Your progress cannot be saved";

/// A session's line to its [`Writer`], which may be on another thread.
pub(crate) trait Storage {
    fn send(&mut self, request: Request);

    /// Lets the writer do what is due, and takes its next report.
    fn receive(&mut self, now: Duration) -> Option<Report>;

    /// Returns once all that has been sent is written, or has failed.
    fn flush(&mut self);

    /// Where a panic finds the changes of the tick that it interrupts.
    fn mirror(&self) -> Mirror;
}

/// A session's storage, for as long as the game is where real play has taken it.
pub(super) struct Saves {
    storage: Box<dyn Storage>,
    /// The game's save, as the writer last heard of it.
    sent: Save,
    has_probed: bool,
    answers: u32,
    /// Whether any press has reached the game since it was built.
    has_been_played: bool,
}

impl Saves {
    pub fn new(storage: Box<dyn Storage>, start: Save) -> Self {
        Self { storage, sent: start, has_probed: false, answers: 0, has_been_played: false }
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.storage.flush();
    }
}

impl Session {
    /// Runs a tick with the save's mirror in place, and sends on what it changes.
    pub(super) fn with_saves(&mut self, tick: impl FnOnce(&mut Self)) {
        let mirror = self.saves.as_ref().map(|saves| saves.storage.mirror());
        self.timeline.context_mut().save.mirror.clone_from(&mirror);
        tick(self);
        let ctx = self.timeline.context_mut();
        ctx.save.mirror = None;
        if let (Some(saves), Some(mirror)) = (&mut self.saves, mirror) {
            saves.has_been_played |= ctx.input.any_pressed();
            self.send_save();
            mirror.take();
        }
    }

    /// Passes on any change to the game's save.
    pub fn send_save(&mut self) {
        let (Some(saves), save) = (&mut self.saves, &self.timeline.console().context().save) else {
            return;
        };
        if save.is_used() && !saves.has_probed {
            saves.has_probed = true;
            saves.storage.send(Request::Probe);
        }
        if *save != saves.sent {
            saves.storage.send(Request::Store(save.reopened()));
        }
        // Equal saves that share their contents are quick to compare.
        saves.sent = save.reopened();
    }

    pub fn request_of_storage(&mut self, request: Request) {
        if let Some(saves) = &mut self.saves {
            saves.storage.send(request);
        }
    }

    /// The game has jumped in time, so its save may lack what the player has earned since.
    pub fn stop_saving(&mut self, platform: &mut impl Platform) {
        if self.saves.take().is_some() {
            (self.question, self.overlay.is_saving_broken) = (None, false);
            self.warn_player(
                "The game has jumped in time, so this run no longer writes the real save.",
                platform,
            );
        }
    }

    /// Writes what is waiting, and logs a failure to do so.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a page flushes by itself"))]
    pub fn finish_saving(&mut self, platform: &mut impl Platform) {
        let Some(mut saves) = self.saves.take() else { return };
        saves.storage.flush();
        while let Some(report) = saves.storage.receive(platform.now()) {
            if let Report::Failure(Some(error)) = report {
                platform.log(&format_args!("{CANNOT_SAVE}: {error}"));
            }
        }
    }

    pub(super) fn follow_storage(&mut self, now: Duration, platform: &mut impl Platform) {
        while let Some(saves) = &mut self.saves
            && let Some(report) = saves.storage.receive(now)
        {
            match report {
                Report::Rival(_, answers) if answers < saves.answers => {}
                Report::Rival(None, _) => self.question = None,
                Report::Rival(Some(rival), _) => {
                    let is_idle = !saves.has_been_played && !self.timeline.config().is_callback;
                    if rival.origin == Origin::Successor && is_idle && self.accept(&rival, platform)
                    {
                        self.notify("Loaded the latest save");
                    } else {
                        self.question =
                            Some(Question::new(rival, &self.timeline, self.question.as_ref(), now));
                    }
                }
                Report::Failure(error) => {
                    self.overlay.is_saving_broken = error.is_some();
                    match error {
                        Some(error) => {
                            self.warn_player(format_args!("{CANNOT_SAVE}: {error}"), platform)
                        }
                        None => self.warn_player("Your progress can be saved again.", platform),
                    }
                }
                Report::Notice(text) => self.warn_player(text, platform),
                Report::Warning(text) => platform.log(&text),
            }
        }
    }

    /// Gives the open question a frame's input, and acts on its answer.
    pub(super) fn ask(&mut self, now: Duration, platform: &mut impl Platform) {
        let Some(question) = &mut self.question else { return };
        self.tools.forget_presses();
        let Some(wants_rival) = question.update(&self.latch.take(), now) else { return };
        let rival = question.rival.clone();
        if wants_rival {
            self.accept(&rival, platform);
        } else {
            self.answer(Request::Reject(rival));
            // Most games pause when they lose the focus, which gives the player time to get ready.
            self.latch.interrupt();
        }
    }

    /// Starts the game again from another save. Returns whether that has worked.
    fn accept(&mut self, rival: &Rival, platform: &mut impl Platform) -> bool {
        if self.timeline.config().is_callback {
            // It cannot be built again, so the player has to open it again.
            self.timeline.context_mut().save = rival.save.reopened();
            self.timeline.context_mut().quit();
        } else if let Err(error) = self.timeline.restart(rival.save.reopened()) {
            self.complain(&error, platform);
            return false;
        }
        if let Some(saves) = &mut self.saves {
            (saves.sent, saves.has_been_played) = (rival.save.reopened(), false);
        }
        self.answer(Request::Accept(rival.clone()));
        true
    }

    fn answer(&mut self, request: Request) {
        self.question = None;
        self.saves.iter_mut().for_each(|saves| saves.answers += 1);
        self.request_of_storage(request);
    }
}
