//! A desktop's clock, disk and sound card, as a session's [`Platform`].

use std::time::{Duration, Instant};

use super::exports::Exports;
use super::{AnyGame, Outputs, log};
use crate::host::session::{Export, Platform};
use crate::host::speaker::Speaker;
use crate::host::storage::Storage;
use crate::{Context, Error, Result, Timeline};

pub(super) struct Desk<'a> {
    pub epoch: Instant,
    pub outputs: &'a mut Outputs,
    /// There is none while a replay plays, nor after it.
    pub storage: Option<&'a mut Storage>,
    /// It is opened after the first frame is on show.
    pub speaker: Option<Speaker>,
    pub exports: Exports,
}

impl Platform for Desk<'_> {
    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    fn ticked(&mut self, timeline: &Timeline<AnyGame>) -> Result<()> {
        if let Some(storage) = &mut self.storage {
            storage.sync(&timeline.console().context().save);
        }
        self.outputs.tick(timeline)
    }

    fn jumped(&mut self, ctx: &Context) {
        if let Some(storage) = &mut self.storage {
            storage.skip(&ctx.save);
        }
    }

    fn sound(&mut self, ctx: &Context) {
        if let Some(speaker) = &mut self.speaker {
            speaker.follow(&ctx.audio);
        }
    }

    fn export(&mut self, export: Export) {
        self.exports.start(export);
    }

    fn warn(&mut self, error: &Error) {
        log(error);
    }
}
