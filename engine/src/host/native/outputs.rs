//! The files that a run was asked to write: its recording and its capture.

use super::capture::Capture;
use super::options::Options;
use super::recording::Recording;
use super::{AnyGame, Session};
use crate::{Result, Timeline};

pub(super) struct Outputs {
    recording: Option<Recording>,
    capture: Option<Capture>,
}

impl Outputs {
    pub fn create(options: &Options, timeline: &Timeline<AnyGame>) -> Result<Self> {
        let mut recording = options
            .record
            .as_deref()
            .map(|path| Recording::new(path, options.resume.is_some()))
            .transpose()?;
        let capture = options.capture.as_deref().map(Capture::create).transpose()?;
        recording.as_mut().map(|recording| recording.write(timeline)).transpose()?;
        Ok(Self { recording, capture })
    }

    /// Adds a tick. A file that fails is written no further.
    pub fn tick(&mut self, timeline: &Timeline<AnyGame>) -> Result<()> {
        let ends_a_match = timeline.is_match() && timeline.console().has_quit();
        let recording =
            self.recording.as_mut().filter(|_| timeline.ends_a_second() || ends_a_match);
        let recorded = recording.map_or(Ok(()), |recording| recording.write(timeline));
        let captured = self.capture.as_mut().map_or(Ok(()), |it| it.tick(timeline.console()));
        self.recording.take_if(|_| recorded.is_err());
        self.capture.take_if(|_| captured.is_err());
        recorded.and(captured)
    }

    /// Ends the session's replay, and completes the files.
    pub fn finish(&mut self, session: &mut Session) -> Result<()> {
        session.finish();
        self.close(session.running())
    }

    /// Completes the files that need nothing more of a game that has panicked.
    pub fn salvage(&mut self, timeline: &Timeline<AnyGame>) {
        self.capture.take_if(|capture| capture.draws());
        _ = self.close(timeline);
    }

    fn close(&mut self, timeline: &Timeline<AnyGame>) -> Result<()> {
        let recorded = self.recording.take().map_or(Ok(()), |mut it| it.write(timeline));
        recorded.and(self.capture.take().map_or(Ok(()), |it| it.finish(timeline.console())))
    }
}
