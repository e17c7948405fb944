//! A note, whose loudness and pitch are functions of time alone.
//!
//! Nothing here has state, so playing can start from any moment. Times are in seconds, and keys
//! are MIDI's: 69 is the A of 440 Hz.

use std::f32::consts::TAU;

use super::wave::Wave;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Note {
    pub key: f32,
    /// The key of the note before, which a glide starts from.
    pub previous_key: f32,
    pub start: f64,
    /// When its envelope began. This is earlier than `start` if it is slurred to the note before.
    pub struck: f64,
    /// When its envelope's release begins.
    pub released: f64,
    pub patch: Patch,
}

/// How a note is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Patch {
    pub wave: Wave,
    pub volume: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    pub envelope: Envelope,
    pub vibrato: Vibrato,
    pub arpeggio: Arpeggio,
    /// The time that each step of the arpeggio lasts.
    pub arpeggio_step: f32,
    /// The semitones that it has moved by when it is released.
    pub slide: f32,
    /// The time that it takes to get from the previous key to its own.
    pub glide: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Envelope {
    pub attack: f32,
    pub decay: f32,
    pub sustain: f32,
    pub release: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vibrato {
    pub semitones: f32,
    pub hertz: f32,
    pub delay: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Arpeggio {
    pub semitones: [i8; 8],
    pub len: u8,
}

impl Default for Patch {
    fn default() -> Self {
        Self {
            wave: Wave::Pulse(0.5),
            volume: 10.0 / 15.0,
            pan: 0.0,
            envelope: Envelope { attack: 0.0, decay: 0.0, sustain: 1.0, release: 0.0 },
            vibrato: Vibrato::default(),
            arpeggio: Arpeggio::default(),
            arpeggio_step: 0.03,
            slide: 0.0,
            glide: 0.0,
        }
    }
}

impl Note {
    pub fn new(key: f32, start: f64, released: f64, patch: Patch) -> Self {
        Self { key, previous_key: key, start, struck: start, released, patch }
    }

    /// Its loudness, from 0 to 1.
    pub fn level(&self, time: f64) -> f32 {
        let Envelope { attack, decay, sustain, release } = self.patch.envelope;
        let held = (time.min(self.released) - self.struck) as f32;
        let mut level = if held < attack {
            held / attack
        } else {
            sustain + (1.0 - sustain) * fall(held - attack, decay)
        };
        if time >= self.released {
            level *= fall((time - self.released) as f32, release);
        }
        level * self.patch.volume
    }

    /// Its key at a time, including every pitch effect.
    pub fn key(&self, time: f64) -> f32 {
        let Patch { vibrato, arpeggio, arpeggio_step, slide, glide, .. } = self.patch;
        let age = (time - self.start) as f32;
        let mut key = self.key;
        if age < glide {
            key += (self.previous_key - self.key) * (1.0 - age / glide);
        }
        if slide != 0.0 {
            key += slide * (age / (self.released - self.start) as f32).min(1.0);
        }
        if arpeggio.len > 0 {
            let step = (age / arpeggio_step) as u32 % u32::from(arpeggio.len);
            key += f32::from(arpeggio.semitones[step as usize]);
        }
        let shaken = (time - self.struck) as f32 - vibrato.delay;
        if vibrato.semitones != 0.0 && shaken > 0.0 {
            key += vibrato.semitones * libm::sinf(TAU * vibrato.hertz * shaken);
        }
        key
    }
}

/// A curve from 1 down to 0, steep at first as a plucked string's is.
fn fall(elapsed: f32, length: f32) -> f32 {
    let left = if elapsed < length { 1.0 - elapsed / length } else { 0.0 };
    left * left
}
