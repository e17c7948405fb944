//! The notes and instruments of a sound, ready to play.

use std::sync::Arc;

use super::note::Note;
use super::wave::{Recording, Table};

/// All that the clones of a sound share. Times are in seconds.
#[derive(Default)]
pub(super) struct Score {
    /// The notes of each voice, in order.
    pub tracks: Vec<Vec<Note>>,
    pub tables: Vec<Table>,
    pub recordings: Vec<Arc<Recording>>,
    /// Where a loop turns back, and where it turns back to.
    pub loop_end: f64,
    pub loop_start: f64,
    /// When the last note has died away.
    pub end: f64,
    /// It is one recording, with no notes written for it.
    pub is_recording: bool,
    /// A hash of its source, so that a sound is still itself when it is made again.
    pub fingerprint: u64,
}
