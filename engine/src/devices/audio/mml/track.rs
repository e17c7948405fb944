//! Runs one track's commands, expanding its repeats, to produce notes that are timed in beats.

use super::parse::{Command, Length};
use super::{INSTANT, MmlError, Tempo, error_at};
use crate::devices::audio::note::{Note, Patch};

// Nested repeats multiply, so both limits count what is run and not what is written.
const MAX_NOTES: usize = 100_000;
const MAX_COMMANDS: usize = 1_000_000;

/// The tracks so far, and what they share.
#[derive(Default)]
pub(super) struct Arrangement {
    /// Only the tracks that have notes, since the others need no voice.
    pub tracks: Vec<Vec<Note>>,
    pub tempos: Vec<Tempo>,
    /// The length of the longest track.
    pub beats: f64,
    /// The byte and the beat of `$`.
    pub loop_start: Option<(usize, f64)>,
    tracks_run: usize,
    commands_run: usize,
    notes: usize,
}

impl Arrangement {
    pub fn add_track(&mut self, commands: &[(usize, Command)]) -> Result<(), MmlError> {
        let ends = repeat_ends(commands)?;
        let mut track = Track::new();
        // For each repeat that is running: the index of its `[`, and the passes still to come.
        let mut repeats: Vec<(usize, i32)> = Vec::new();
        let mut index = 0;
        while let Some(&(at, command)) = commands.get(index) {
            match (command, repeats.last_mut()) {
                (Command::Repeat, _) => repeats.push((index, ends[index].1 - 1)),
                (Command::Leave | Command::Again(_), Some(&mut (start, 0))) => {
                    index = ends[start].0;
                    repeats.pop();
                }
                (Command::Again(_), Some((start, passes))) => {
                    (index, *passes) = (*start, *passes - 1)
                }
                (Command::Tempo(tempo), _) => {
                    let per_minute = f64::from(tempo);
                    self.tempos.push(Tempo {
                        at,
                        track: self.tracks_run,
                        beat: track.beat,
                        per_minute,
                    });
                }
                (Command::LoopStart, _) => {
                    let (_, beat) = *self.loop_start.get_or_insert((at, track.beat));
                    if (beat - track.beat).abs() > INSTANT {
                        let here = track.beat;
                        return error_at(
                            at,
                            format_args!("`$` is at beat {here:.2} and at {beat:.2}"),
                        );
                    }
                }
                _ => track.run(at, command)?,
            }
            index += 1;
            self.commands_run += 1;
            if self.notes + track.notes.len() > MAX_NOTES || self.commands_run > MAX_COMMANDS {
                let limits = format_args!("{MAX_NOTES} notes or {MAX_COMMANDS} commands");
                return error_at(at, format_args!("with its repeats, the sound has over {limits}"));
            }
        }
        if let Some(at) = track.slur {
            return error_at(at, LONE_SLUR);
        }
        self.tracks_run += 1;
        self.notes += track.notes.len();
        self.beats = self.beats.max(track.beat);
        if !track.notes.is_empty() {
            self.tracks.push(track.notes);
        }
        Ok(())
    }
}

/// For the index of each `[`: the index of its `]`, and its number of passes.
fn repeat_ends(commands: &[(usize, Command)]) -> Result<Vec<(usize, i32)>, MmlError> {
    let (mut ends, mut open) = (vec![(0, 0); commands.len()], Vec::new());
    for (index, &(at, command)) in commands.iter().enumerate() {
        match command {
            Command::Repeat => open.push((index, false)),
            Command::Leave => match open.last_mut() {
                Some((_, has_exit @ false)) => *has_exit = true,
                _ => {
                    return error_at(
                        at,
                        "`|` belongs between `[` and `]`, once; it is no bar line",
                    );
                }
            },
            Command::Again(passes) => match open.pop() {
                Some((start, _)) => ends[start] = (index, passes),
                None => return error_at(at, "this `]` has no `[`"),
            },
            _ => {}
        }
    }
    open.pop().map_or(Ok(ends), |(start, _)| error_at(commands[start].0, "this `[` has no `]`"))
}

const LONE_SLUR: &str = "`&` belongs between two notes";

struct Track {
    notes: Vec<Note>,
    beat: f64,
    /// Whether the last note lasts until `beat`, with no rest after it.
    sounding: bool,
    /// The byte offset of an `&` whose second note has not come yet.
    slur: Option<usize>,
    length: f64,
    octave: i32,
    transpose: i32,
    cents: i32,
    /// How long each note is held, in eighths of its length.
    gate: i32,
    patch: Patch,
}

impl Track {
    fn new() -> Self {
        Self {
            notes: Vec::new(),
            beat: 0.0,
            sounding: false,
            slur: None,
            length: 1.0,
            octave: 4,
            transpose: 0,
            cents: 0,
            gate: 7,
            patch: Patch::default(),
        }
    }

    fn run(&mut self, at: usize, command: Command) -> Result<(), MmlError> {
        match command {
            Command::Note(semitones, length) => {
                let key = 12 * (self.octave + 1) + semitones + self.transpose;
                if !(0..=143).contains(&key) {
                    return error_at(at, "this note is too high or low; do the `<` and `>` match?");
                }
                self.strike(key as f32 + self.cents as f32 / 100.0);
                self.hold(length);
            }
            Command::Rest(length) => {
                if let Some(at) = self.slur {
                    return error_at(at, LONE_SLUR);
                }
                self.sounding = false;
                self.hold(length);
            }
            Command::Tie(_) if self.beat == 0.0 => {
                return error_at(at, "`^` needs a note before it");
            }
            Command::Tie(length) => self.hold(length),
            Command::Slur if !self.sounding => return error_at(at, LONE_SLUR),
            Command::Slur => self.slur = Some(at),
            Command::Length(length) => self.length = self.beats(length),
            Command::Octave(octave) => self.octave = octave,
            Command::OctaveBy(octaves) => self.octave += octaves,
            Command::Transpose(semitones) => self.transpose = semitones,
            Command::Detune(cents) => self.cents = cents,
            Command::Gate(eighths) => self.gate = eighths,
            Command::Volume(volume) => self.patch.volume = volume,
            Command::Wave(wave) => self.patch.wave = wave,
            Command::Envelope(envelope) => self.patch.envelope = envelope,
            Command::Vibrato(vibrato) => self.patch.vibrato = vibrato,
            Command::Arpeggio(arpeggio) => self.patch.arpeggio = arpeggio,
            Command::ArpeggioStep(seconds) => self.patch.arpeggio_step = seconds,
            Command::Slide(semitones) => self.patch.slide = semitones,
            Command::Pan(place) => self.patch.pan = place,
            Command::Glide(seconds) => self.patch.glide = seconds,
            Command::Repeat
            | Command::Leave
            | Command::Again(_)
            | Command::Tempo(_)
            | Command::LoopStart
            | Command::NextTrack => {}
        }
        Ok(())
    }

    /// Starts a note, unless a slur ties it to an identical one.
    fn strike(&mut self, key: f32) {
        let mut note = Note::new(key, self.beat, self.beat, self.patch);
        if let Some(last) = self.notes.last_mut() {
            note.previous_key = last.key;
            if self.slur.take().is_some() {
                if (last.key, last.patch) == (key, self.patch) {
                    return;
                }
                (note.struck, last.released) = (last.struck, self.beat);
            }
        }
        self.notes.push(note);
        self.sounding = true;
    }

    /// Lengthens the note or rest that came last.
    fn hold(&mut self, length: Length) {
        self.beat += self.beats(length);
        if let Some(note) = self.notes.last_mut().filter(|_| self.sounding) {
            note.released = note.start + (self.beat - note.start) * f64::from(self.gate) / 8.0;
        }
    }

    fn beats(&self, length: Length) -> f64 {
        length.beats.unwrap_or(self.length) * length.dotted
    }
}
