//! Writes a replay to disk a second at a time, as it is recorded.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{AnyGame, in_file, log};
use crate::tools::replay::{Encoder, is_replay};
use crate::{Config, Replay, Result, Timeline};

/// Reads a replay file that must be of this game.
pub(super) fn load_for(path: &Path, config: &Config) -> Result<Replay> {
    let replay = Replay::load(path)?;
    replay.check_game(config).map_err(in_file(path))?;
    if replay.cut_short {
        log(format_args!("{} is cut short after tick {}", path.display(), replay.ticks()));
    }
    Ok(replay)
}

/// A file that follows a timeline. From the first online match on, it holds the latest of those.
pub(super) struct Recording {
    path: PathBuf,
    /// The file, once it is begun, with the seed and the edition of the timeline that it holds.
    file: Option<(File, (u64, u32))>,
    /// A file that the game resumes from holds no match, since that cannot be resumed.
    is_for_resuming: bool,
    holds_match: bool,
    encoder: Encoder,
    buffer: Vec<u8>,
}

impl Recording {
    /// It will replace an older replay, but no other kind of file.
    pub fn new(path: &Path, is_for_resuming: bool) -> Result<Self> {
        if path.is_file() && !is_replay(path).map_err(in_file(path))? {
            return Err(in_file(path)("it is not a replay, so it will not be recorded over"));
        }
        let buffer = Vec::with_capacity(4096);
        Ok(Self {
            path: path.into(),
            file: None,
            is_for_resuming,
            holds_match: false,
            encoder: Encoder::default(),
            buffer,
        })
    }

    /// Appends what is new or, if the past has changed, replaces the file.
    pub fn write(&mut self, timeline: &Timeline<AnyGame>) -> Result<()> {
        let is_left_out = if timeline.is_match() { self.is_for_resuming } else { self.holds_match };
        if is_left_out {
            return Ok(());
        }
        self.holds_match = timeline.is_match();
        let version = (timeline.replay().start.seed, timeline.edition());
        if self.file.take_if(|(_, held)| *held != version).is_some() {
            self.encoder = Encoder::default();
        }
        self.buffer.clear();
        self.encoder.encode(timeline.replay(), &mut self.buffer);
        let written = match &mut self.file {
            Some((file, _)) => file.write_all(&self.buffer),
            None => replace(&self.path, &self.buffer).map(|file| self.file = Some((file, version))),
        };
        written.map_err(in_file(&self.path))
    }
}

/// Gives a file new content, wholly or not at all, and leaves it open for more.
fn replace(path: &Path, content: &[u8]) -> io::Result<File> {
    if !path.is_file() {
        let mut file = File::create(path)?;
        return file.write_all(content).map(|()| file);
    }
    let path = fs::canonicalize(path)?;
    let mut draft = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(content)?;
    draft.as_file().set_permissions(path.metadata()?.permissions())?;
    Ok(draft.persist(&path)?)
}
