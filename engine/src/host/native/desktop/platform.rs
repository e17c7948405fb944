//! A desktop's clock, disk, sound card and pads, as a session's [`Platform`].

use std::fmt::Display;
use std::time::{Duration, Instant};

use super::capture_files::CaptureFiles;
use super::pads::Pads;
use super::speaker::Speaker;
use crate::host::AnyGame;
use crate::host::native::{Outputs, log};
use crate::host::session::{KeyCapture, Platform};
use crate::{Audio, Result, Timeline};

pub(super) struct Desktop<'a> {
    pub epoch: Instant,
    pub outputs: &'a mut Outputs,
    /// These two are opened after the first frame is on show.
    pub speaker: Option<Speaker>,
    pub pads: Option<Pads>,
    pub captures: CaptureFiles,
}

impl Platform for Desktop<'_> {
    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    fn ticked(&mut self, timeline: &Timeline<AnyGame>) -> Result<()> {
        self.outputs.tick(timeline)
    }

    fn sound(&mut self, audio: &Audio) {
        if let Some(speaker) = &mut self.speaker {
            speaker.follow(audio);
        }
    }

    fn rumble(&mut self, player: usize, strength: f32) {
        self.pads.iter().for_each(|pads| pads.rumble(player, strength));
    }

    fn save_capture(&mut self, capture: KeyCapture) {
        self.captures.start(capture);
    }

    fn log(&mut self, message: &dyn Display) {
        log(message);
    }
}
