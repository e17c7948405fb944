//! Turns one note into samples, a block at a time.
//!
//! Within a block, the pitch is constant and the volume ramps linearly. An oscillator starts from
//! silence and gets one extra block to fade back to it, so no note clicks.

use super::note::Note;
use super::recording::{self, Head, Timing};
use super::stream::SharedWindow;
use super::wave::{BUILTIN_WAVES, Table, Wave, noise};
use super::{Levels, Sound, ratio};

/// The amplitude of a square wave at full volume.
const WAVE_GAIN: f32 = 0.2;
const RECORDING_GAIN: f32 = 0.5;
/// The number of random levels that noise goes through in each cycle of its note.
const NOISE_STEPS: u64 = 16;
/// A phase of 1.
const ONE: f64 = (1_u64 << 32) as f64;

#[derive(Clone, Debug)]
pub(super) struct Oscillator {
    sound: Sound,
    wave: Wave,
    rate: f64,
    /// In cycles, or in frames of a recording, with 32 bits of fraction.
    phase: u64,
    /// What each sample adds to the phase.
    step: f64,
    gain: Levels,
    head: Head,
}

impl Oscillator {
    /// An oscillator that joins a note at some time in its sound. `loops` says whether the sound is
    /// a recording that loops.
    pub fn new(sound: &Sound, note: &Note, time: f64, loops: bool, rate: u32) -> Self {
        let (sound, wave, rate) = (sound.clone(), note.patch.wave, f64::from(rate));
        let head = Head::new(loops, rate);
        let mut new = Self { sound, wave, rate, phase: 0, step: 0.0, gain: [0.0; 2], head };
        if new.timing().is_some() {
            new.tune(note.key + new.sound.pitch, 1.0);
            let frames = (time - note.start) * rate * new.step;
            let whole = frames as u64;
            new.phase = (whole << 32).wrapping_add(((frames - whole as f64) * ONE) as u64);
        }
        new
    }

    /// Continues from the previous note's phase, so that the two do not cancel during the
    /// cross-fade.
    pub fn follow(&mut self, before: &Self) {
        if self.timing().is_none() && before.timing().is_none() {
            self.phase = before.phase;
        }
    }

    /// Sets the pitch. `tempo` affects only recordings, whose pitch follows their speed like a
    /// tape's.
    pub fn tune(&mut self, key: f32, tempo: f64) {
        let (hertz, base) = match self.timing() {
            Some(timing) => (f64::from(timing.rate) * tempo, recording::KEY),
            None => (440.0, 69.0),
        };
        self.step = hertz * ratio((key - base).min(120.0)) / self.rate;
    }

    /// Adds a block to `mix`, and reaches a loudness of `level` on each side at its end.
    pub fn add(&mut self, mix: &mut [Levels], level: Levels, window: &mut SharedWindow) {
        if let Some(timing) = self.timing().filter(|_| !self.head.loops) {
            self.phase = self.phase.min(timing.frames << 32);
        }
        let (phase, step, full) = (self.phase, (self.step * ONE) as u64, self.full_gain());
        let ramp = Ramp { phase, step, from: self.gain, to: level.map(|side| side * full) };
        self.phase = phase.wrapping_add(step.wrapping_mul(mix.len() as u64));
        self.gain = ramp.to;
        // A stream is decoded even while it is silent, since a module loses its notes in a seek.
        let follows = self.head.loops && full > 0.0;
        if ramp.from == [0.0; 2] && ramp.to == [0.0; 2] && !follows {
            return;
        }
        let score = &*self.sound.score;
        let mut add_table = |table: &Table| {
            let cycle = table.cycle(self.step);
            ramp.add(mix, |phase| cycle.at(phase as u32));
        };
        match self.wave {
            Wave::Saw => add_table(&BUILTIN_WAVES.saw),
            Wave::Triangle => add_table(&BUILTIN_WAVES.triangle),
            Wave::Sine => add_table(&BUILTIN_WAVES.sine),
            Wave::Table(index) => add_table(&score.tables[usize::from(index)]),
            Wave::Pulse(duty) => {
                let (saw, width) =
                    (BUILTIN_WAVES.saw.cycle(self.step), (f64::from(duty) * ONE) as u32);
                let pulse = |phase: u32| saw.at(phase) - saw.at(phase.wrapping_sub(width));
                ramp.add(mix, |phase| pulse(phase as u32));
            }
            Wave::Noise => {
                ramp.add(mix, |phase| noise((phase.wrapping_mul(NOISE_STEPS) >> 32) as u32));
            }
            Wave::Recording(index) => {
                score.recordings[usize::from(index)].add(&mut self.head, window, ramp, mix);
            }
        }
    }

    /// The gain at full volume. It is 0 past the end of a recording, or if the pitch is too high
    /// for the sample rate.
    fn full_gain(&self) -> f32 {
        match self.timing() {
            Some(it) if self.phase >> 32 < it.frames => RECORDING_GAIN,
            Some(it) if self.head.loops && it.frames > 0 => RECORDING_GAIN,
            None if self.step < 0.5 || self.wave == Wave::Noise => WAVE_GAIN,
            _ => 0.0,
        }
    }

    /// The timing of its wave, if that is a recording.
    fn timing(&self) -> Option<&Timing> {
        let Wave::Recording(index) = self.wave else { return None };
        Some(self.sound.score.recordings[usize::from(index)].timing())
    }
}

/// How phase and gain move across one block.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    pub phase: u64,
    pub step: u64,
    from: Levels,
    to: Levels,
}

impl Ramp {
    /// Adds a wave to both sides of `mix`.
    #[inline]
    fn add(self, mix: &mut [Levels], mut wave: impl FnMut(u64) -> f32) {
        self.add_stereo(mix, |phase| [wave(phase); 2]);
    }

    /// Adds a wave for each side to `mix`.
    #[inline]
    pub fn add_stereo(mut self, mix: &mut [Levels], mut wave: impl FnMut(u64) -> Levels) {
        let slopes = [0, 1].map(|side| (self.to[side] - self.from[side]) / mix.len() as f32);
        for (index, frame) in (0_i32..).zip(mix) {
            let levels = wave(self.phase);
            for side in 0..2 {
                frame[side] += levels[side] * (self.from[side] + slopes[side] * index as f32);
            }
            self.phase = self.phase.wrapping_add(self.step);
        }
    }
}
