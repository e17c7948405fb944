//! Reads MML into commands, and checks each number against its range.

use std::fmt;
use std::ops::RangeInclusive;

use super::{MmlError, error_at};
use crate::devices::audio::note::{Arpeggio, Envelope, Patch, Vibrato};
use crate::devices::audio::wave::Wave;

const MAX_TABLES: usize = 64;
const MILLISECONDS: RangeInclusive<i32> = 0..=60_000;

#[derive(Clone, Copy)]
pub(super) enum Command {
    /// Semitones above the octave's C.
    Note(i32, Length),
    Rest(Length),
    Tie(Length),
    Slur,
    Length(Length),
    Octave(i32),
    OctaveBy(i32),
    Transpose(i32),
    Detune(i32),
    Gate(i32),
    Tempo(f32),
    Volume(f32),
    Wave(Wave),
    Envelope(Envelope),
    Vibrato(Vibrato),
    Arpeggio(Arpeggio),
    ArpeggioStep(f32),
    Slide(f32),
    Glide(f32),
    Pan(f32),
    Repeat,
    /// Leaves a repeat on its last pass.
    Leave,
    /// The end of a repeat, with its number of passes.
    Again(i32),
    LoopStart,
    NextTrack,
}

#[derive(Clone, Copy)]
pub(super) struct Length {
    /// `None` stands for the track's default.
    pub beats: Option<f64>,
    /// The factor by which its dots multiply the length.
    pub dotted: f64,
}

pub(super) struct Parser<'a> {
    text: &'a str,
    at: usize,
    recordings: usize,
    /// The steps of each different `@wave`.
    pub tables: Vec<Vec<u8>>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, recordings: usize) -> Self {
        Self { text, at: 0, recordings, tables: Vec::new() }
    }

    /// Every command, with the byte at which it starts.
    pub fn commands(&mut self) -> Result<Vec<(usize, Command)>, MmlError> {
        let mut commands = Vec::new();
        while let Some(letter) = self.peek() {
            let at = self.at;
            self.at += letter.len_utf8();
            commands.push((at, self.command(letter, at)?));
        }
        Ok(commands)
    }

    fn command(&mut self, letter: char, at: usize) -> Result<Command, MmlError> {
        Ok(match letter.to_ascii_lowercase() {
            name @ 'a'..='g' => {
                let mut semitones = [9, 11, 0, 2, 4, 5, 7][name as usize - 'a' as usize];
                for sign in self.take_while(|c| matches!(c, '+' | '#' | '-')).chars() {
                    semitones += if sign == '-' { -1 } else { 1 };
                }
                Command::Note(semitones, self.length()?)
            }
            'r' => Command::Rest(self.length()?),
            '^' => Command::Tie(self.length()?),
            '&' if self.at_digit() => Command::Tie(self.length()?),
            '&' => Command::Slur,
            'l' => match self.length()? {
                Length { beats: None, .. } => {
                    return error_at(at, "`l` needs a length, as in `l8`");
                }
                length => Command::Length(length),
            },
            'o' => Command::Octave(self.number("the octave", 0..=9)?),
            '>' => Command::OctaveBy(1),
            '<' => Command::OctaveBy(-1),
            'k' => Command::Transpose(self.number("the transposition", -48..=48)?),
            'q' => Command::Gate(self.number("the gate", 1..=8)?),
            't' => Command::Tempo(self.fraction("the tempo", 10..=999)?),
            'v' => Command::Volume(self.number("the volume", 0..=15)? as f32 / 15.0),
            '[' => Command::Repeat,
            '|' => Command::Leave,
            ']' if self.at_digit() => Command::Again(self.number("the repeat count", 1..=9999)?),
            ']' => Command::Again(2),
            '$' => Command::LoopStart,
            ';' => Command::NextTrack,
            '@' => self.instrument(at)?,
            ',' => return error_at(at, "`,` is not a command; `;` starts the next track"),
            '+' | '#' | '-' => {
                let others = "`^` holds a note, and `//` starts a comment";
                return error_at(
                    at,
                    format_args!("`{letter}` belongs right after a note's letter; {others}"),
                );
            }
            _ => return error_at(at, format_args!("`{}` is not a command", letter.escape_debug())),
        })
    }

    /// A command that starts with `@`. With no arguments, each goes back to its default.
    fn instrument(&mut self, at: usize) -> Result<Command, MmlError> {
        let name = self.take_while(|c| c.is_ascii_alphabetic()).to_ascii_lowercase();
        let open = self.eat('(');
        let mut list = Arguments { parser: self, open, first: true };
        let default = Patch::default();
        let command = match name.as_str() {
            "env" | "vibrato" | "arp" | "arpstep" | "slide" | "glide" | "detune" | "pan"
                if !open =>
            {
                let reset = format_args!("`@{name}()` goes back to the default");
                return error_at(
                    at,
                    format_args!("`@{name}` needs its numbers in brackets; {reset}"),
                );
            }
            "pulse" => Command::Wave(Wave::Pulse(list.fraction("the duty", 1..=99, 50)? / 100.0)),
            "triangle" => Command::Wave(Wave::Triangle),
            "saw" => Command::Wave(Wave::Saw),
            "sine" => Command::Wave(Wave::Sine),
            "noise" => Command::Wave(Wave::Noise),
            "wave" => Command::Wave(list.parser.table(open)?),
            "sample" => {
                let index = list.next("the sample", 0..=9999, 0)?;
                if index as usize >= self.recordings {
                    return error_at(
                        at,
                        format_args!("`Sound::mml_with` was given no sample {index}"),
                    );
                }
                Command::Wave(Wave::Recording(index as u16))
            }
            "env" => {
                let (attack, decay) = (list.seconds("the attack")?, list.seconds("the decay")?);
                // A decay to full loudness would do nothing.
                let sustain =
                    list.next("the sustain", 0..=100, if decay > 0.0 { 0 } else { 100 })?;
                let (sustain, release) = (sustain as f32 / 100.0, list.seconds("the release")?);
                Command::Envelope(Envelope { attack, decay, sustain, release })
            }
            "vibrato" => Command::Vibrato(Vibrato {
                semitones: list.next("the depth", 0..=2400, 0)? as f32 / 100.0,
                hertz: list.fraction("the rate", 1..=100, 6)?,
                delay: list.seconds("the delay")?,
            }),
            "arp" => {
                let mut arpeggio = Arpeggio::default();
                for step in &mut arpeggio.semitones {
                    arpeggio.len += u8::from(list.has_more());
                    *step = list.next("a step", -48..=48, 0)? as i8;
                }
                Command::Arpeggio(arpeggio)
            }
            "arpstep" if !list.has_more() => Command::ArpeggioStep(default.arpeggio_step),
            "arpstep" => Command::ArpeggioStep(list.next("the step", 4..=60_000, 0)? as f32 / 1e3),
            "slide" => Command::Slide(list.fraction("the slide", -96..=96, 0)?),
            "glide" => Command::Glide(list.seconds("the glide")?),
            "pan" => Command::Pan(list.next("the pan", -100..=100, 0)? as f32 / 100.0),
            "detune" => Command::Detune(list.next("the detuning", -100..=100, 0)?),
            _ => {
                let known = "pulse, triangle, saw, sine, noise, wave, sample, \
                             env, vibrato, arp, arpstep, slide, glide, detune and pan";
                if name.is_empty() {
                    return error_at(at, format_args!("`@` takes a name, not a number: {known}"));
                }
                return error_at(at, format_args!("`@{name:.20}` is unknown; there are {known}"));
            }
        };
        if open && !self.eat(')') {
            return error_at(self.at, format_args!("expected the `)` of `@{name}`"));
        }
        if !open && self.at_digit() {
            return error_at(self.at, format_args!("the numbers of `@{name}` go in brackets"));
        }
        Ok(command)
    }

    fn table(&mut self, open: bool) -> Result<Wave, MmlError> {
        let at = self.at;
        let mut steps = Vec::new();
        while open && let Some(step) = self.peek().and_then(|c| c.to_digit(16)) {
            steps.push(step as u8);
            self.at += 1;
        }
        if !(2..=64).contains(&steps.len()) {
            return error_at(at, "a wave is 2 to 64 hex digits, as in `@wave(08f8)`");
        }
        let index = self.tables.iter().position(|table| *table == steps).unwrap_or_else(|| {
            self.tables.push(steps);
            self.tables.len() - 1
        });
        if index == MAX_TABLES {
            return error_at(at, format_args!("a sound has at most {MAX_TABLES} different waves"));
        }
        Ok(Wave::Table(index as u16))
    }

    fn length(&mut self) -> Result<Length, MmlError> {
        let mut length = Length { beats: None, dotted: 1.0 };
        if self.at_digit() {
            length.beats = Some(4.0 / f64::from(self.number("the length", 1..=192)?));
        }
        while self.eat('.') {
            length.dotted = 1.0 + length.dotted / 2.0;
        }
        Ok(length)
    }

    fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, MmlError> {
        let (at, digits) = self.digits();
        match digits.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => out_of(range, at, format_args!("{what} must be a whole number")),
        }
    }

    fn fraction(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<f32, MmlError> {
        let (at, digits) = self.digits();
        match decimal(digits) {
            Some(number) if (*range.start() as f32..=*range.end() as f32).contains(&number) => {
                Ok(number)
            }
            _ => out_of(range, at, format_args!("{what} must be a number")),
        }
    }

    /// The byte offset and the text of a number. A dot with no digit after it is not consumed,
    /// since it belongs to a dotted length.
    fn digits(&mut self) -> (usize, &'a str) {
        let signed = matches!(self.peek(), Some('+' | '-'));
        let at = self.at;
        self.at += usize::from(signed);
        self.take_while(|c| c.is_ascii_digit());
        if let [b'.', b'0'..=b'9', ..] = self.text.as_bytes()[self.at..] {
            self.at += 1;
            self.take_while(|c| c.is_ascii_digit());
        }
        (at, &self.text[at..self.at])
    }

    /// The next character after spaces and comments.
    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        while self.text[self.at..].starts_with("//") {
            self.take_while(|c| c != '\n' && c != '\r');
            self.take_while(char::is_whitespace);
        }
        self.text[self.at..].chars().next()
    }

    fn at_digit(&mut self) -> bool {
        self.peek().is_some_and(|c| c.is_ascii_digit())
    }

    fn eat(&mut self, sign: char) -> bool {
        let found = self.peek() == Some(sign);
        self.at += usize::from(found);
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }
}

fn out_of<T>(range: RangeInclusive<i32>, at: usize, rule: fmt::Arguments) -> Result<T, MmlError> {
    error_at(at, format_args!("{rule} from {} to {}", range.start(), range.end()))
}

/// The numbers between a command's brackets.
struct Arguments<'p, 'a> {
    parser: &'p mut Parser<'a>,
    open: bool,
    first: bool,
}

impl Arguments<'_, '_> {
    fn has_more(&mut self) -> bool {
        let next = self.parser.peek();
        self.open && if self.first { next != Some(')') } else { next == Some(',') }
    }

    /// Moves to the next number, if there is one.
    fn advance(&mut self) -> bool {
        self.has_more() && (std::mem::take(&mut self.first) || self.parser.eat(','))
    }

    fn next(
        &mut self,
        what: &str,
        range: RangeInclusive<i32>,
        default: i32,
    ) -> Result<i32, MmlError> {
        if self.advance() { self.parser.number(what, range) } else { Ok(default) }
    }

    fn fraction(
        &mut self,
        what: &str,
        range: RangeInclusive<i32>,
        default: i32,
    ) -> Result<f32, MmlError> {
        if self.advance() { self.parser.fraction(what, range) } else { Ok(default as f32) }
    }

    fn seconds(&mut self, what: &str) -> Result<f32, MmlError> {
        let in_unit =
            |MmlError { at, message }| MmlError { at, message: message + " milliseconds" };
        Ok(self.next(what, MILLISECONDS, 0).map_err(in_unit)? as f32 / 1e3)
    }
}

/// A number with an optional sign and fraction. The standard parser would add 10 kB to a web page.
fn decimal(text: &str) -> Option<f32> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = &fraction[..fraction.len().min(12)];
    let scaled: i64 = [whole, fraction].concat().parse().ok()?;
    Some((scaled as f64 / 10_i64.pow(fraction.len() as u32) as f64) as f32)
}
