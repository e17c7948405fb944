//! The files that a run was asked to write: its recording and its capture.

use super::AnyGame;
use super::capture::Capture;
use super::options::Options;
use super::recording::Recording;
use crate::{Result, Timeline};

pub(super) struct Outputs {
    recording: Option<Recording>,
    capture: Option<Capture>,
}

impl Outputs {
    pub fn create(options: &Options, timeline: &Timeline<AnyGame>) -> Result<Self> {
        let mut recording = options.record.as_deref().map(Recording::new).transpose()?;
        let capture = options.capture.as_deref().map(Capture::create).transpose()?;
        recording.as_mut().map(|recording| recording.write(timeline)).transpose()?;
        Ok(Self { recording, capture })
    }

    /// Adds a tick. A file that fails is written no further.
    pub fn tick(&mut self, timeline: &Timeline<AnyGame>) -> Result<()> {
        let recording = self.recording.as_mut().filter(|_| timeline.ends_a_second());
        let recorded = recording.map_or(Ok(()), |recording| recording.write(timeline));
        let captured = self.capture.as_mut().map_or(Ok(()), |it| it.tick(timeline.console()));
        self.recording.take_if(|_| recorded.is_err());
        self.capture.take_if(|_| captured.is_err());
        recorded.and(captured)
    }

    pub fn finish(self, timeline: &Timeline<AnyGame>) -> Result<()> {
        let recorded = self.recording.map_or(Ok(()), |mut recording| recording.write(timeline));
        recorded.and(self.capture.map_or(Ok(()), |capture| capture.finish(timeline.console())))
    }

    /// Finishes the files that need nothing more of a game that has panicked.
    pub fn salvage(mut self, timeline: &Timeline<AnyGame>) {
        self.capture.take_if(|capture| capture.draws());
        _ = self.finish(timeline);
    }
}
