//! Compiles Music Macro Language. `Sound::mml` lists the main commands, and docs/sound.md has them
//! all.
//!
//! `parse` reads the text into commands, `track` runs each track's commands into notes that are
//! timed in beats, and this file applies the tempo, which all tracks share.

mod parse;
mod track;

use std::fmt::Display;
use std::sync::Arc;

use self::parse::{Command, Parser};
use self::track::Arrangement;
use super::TRACKS;
use super::recording::Recording;
use super::score::Score;
use super::wave::Table;
use crate::{Error, Result};

const MAX_BYTES: usize = 1 << 20;
const MAX_SECONDS: f64 = 3600.0;
/// Times that differ by less than this many beats count as equal, to allow for rounding.
const INSTANT: f64 = 1e-6;

/// What is wrong, and at which byte of the text.
struct MmlError {
    at: usize,
    message: String,
}

fn error_at<T>(at: usize, message: impl Display) -> Result<T, MmlError> {
    Err(MmlError { at, message: message.to_string() })
}

pub(super) fn compile(text: &str, recordings: Vec<Arc<dyn Recording>>) -> Result<Score> {
    let text = text.trim_start_matches('\u{feff}');
    score(text, recordings).map_err(|MmlError { at, message }| {
        let before = &text[..text.floor_char_boundary(at)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Error::new(format_args!("MML line {line}, column {column}: {message}"))
    })
}

fn score(text: &str, recordings: Vec<Arc<dyn Recording>>) -> Result<Score, MmlError> {
    if text.len() > MAX_BYTES {
        return error_at(MAX_BYTES, "the text is over the limit of 1 MB");
    }
    let mut parser = Parser::new(text, recordings.len());
    let commands = parser.commands()?;
    let mut arrangement = Arrangement::default();
    for track in commands.split(|(_, command)| matches!(command, Command::NextTrack)) {
        arrangement.add_track(track)?;
        if arrangement.tracks.len() > TRACKS {
            return error_at(track[0].0, format_args!("there are only {TRACKS} voices for tracks"));
        }
    }
    let Arrangement { mut tracks, tempos, beats, loop_start, .. } = arrangement;
    if beats == 0.0 {
        return error_at(text.len(), "there are no notes");
    }
    let (at, loop_start) = loop_start.unwrap_or_default();
    if beats - loop_start < INSTANT {
        return error_at(at, "there is nothing after `$` to loop");
    }

    let clock = Clock::new(tempos)?;
    let loop_end = clock.seconds(beats);
    if loop_end > MAX_SECONDS {
        return error_at(text.len(), "the sound is over the limit of an hour");
    }
    for note in tracks.iter_mut().flatten() {
        for time in [&mut note.start, &mut note.struck, &mut note.released] {
            *time = clock.seconds(*time);
        }
    }
    let last_notes = tracks.iter().filter_map(|notes| notes.last());
    let ends = last_notes.map(|note| note.released + f64::from(note.patch.envelope.release));
    Ok(Score {
        end: ends.fold(loop_end, f64::max),
        tracks,
        tables: parser.tables.iter().map(|steps| Table::from_steps(steps)).collect(),
        recordings,
        loop_end,
        loop_start: clock.seconds(loop_start),
        ..Score::default()
    })
}

/// A `t` command, as it was run.
#[derive(Clone, Copy)]
struct Tempo {
    at: usize,
    track: usize,
    beat: f64,
    per_minute: f64,
}

/// Each change of tempo, with its time in seconds.
struct Clock(Vec<(Tempo, f64)>);

impl Clock {
    fn new(mut tempos: Vec<Tempo>) -> Result<Self, MmlError> {
        tempos.sort_by(|a, b| a.beat.total_cmp(&b.beat));
        let mut clock = Self(Vec::new());
        for tempo in tempos {
            if let Some((last, _)) = clock.0.last()
                && tempo.beat - last.beat < INSTANT
                && tempo.track != last.track
                && tempo.per_minute != last.per_minute
            {
                let other = last.per_minute;
                return error_at(
                    tempo.at,
                    format_args!("tracks share a tempo, and it is t{other} here"),
                );
            }
            clock.0.push((tempo, clock.seconds(tempo.beat)));
        }
        Ok(clock)
    }

    fn seconds(&self, beat: f64) -> f64 {
        match self.0[..self.0.partition_point(|(tempo, _)| tempo.beat <= beat)].last() {
            Some((tempo, seconds)) => seconds + (beat - tempo.beat) * 60.0 / tempo.per_minute,
            None => beat * 60.0 / 120.0,
        }
    }
}
