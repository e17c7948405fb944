//! The notes and instruments of a sound, ready to play.

use std::sync::Arc;

use super::note::Note;
use super::recording::Recording;
use super::wave::Table;

/// All that the clones of a sound share. Times are in seconds.
#[derive(Default)]
pub(super) struct Score {
    /// The notes of each voice, in order.
    pub tracks: Vec<Vec<Note>>,
    pub tables: Vec<Table>,
    pub recordings: Vec<Arc<dyn Recording>>,
    /// The end of the loop, and the time that it jumps back to.
    pub loop_end: f64,
    pub loop_start: f64,
    /// When the last note has died away.
    pub end: f64,
    /// Whether the sound is a single recording, and not written in MML.
    pub is_recording: bool,
    /// A hash of its source, so that two sounds made from the same source count as the same sound.
    pub fingerprint: u64,
}
