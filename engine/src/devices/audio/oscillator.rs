//! Turns one note into samples, a block at a time.
//!
//! Within a block, the pitch is constant and the volume ramps linearly. An oscillator starts from
//! silence and gets one extra block to fade back to it, so no note clicks.

use super::Sound;
use super::note::Note;
use super::wave::{BUILTIN_WAVES, Recording, Table, Wave, noise};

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
    /// Whether the sound is a recording that loops.
    loops: bool,
    /// In cycles, or in samples of a recording, with 32 bits of fraction.
    phase: u64,
    /// What each sample adds to the phase.
    step: f64,
    gain: f32,
    /// A recording's DC offset, which is subtracted.
    offset: f32,
}

impl Oscillator {
    /// An oscillator that joins a note at some time in its sound.
    pub fn new(sound: &Sound, note: &Note, time: f64, loops: bool, rate: u32) -> Self {
        let (wave, rate) = (note.patch.wave, f64::from(rate));
        let sound = sound.clone();
        let mut new =
            Self { sound, wave, rate, loops, phase: 0, step: 0.0, gain: 0.0, offset: 0.0 };
        if new.recording().is_some() {
            new.tune(note.key + new.sound.pitch, 1.0);
            new.phase = ((time - note.start) * rate * new.step * ONE) as u64;
        }
        new
    }

    /// Continues from the previous note's phase, so that the two do not cancel during the
    /// cross-fade.
    pub fn follow(&mut self, before: &Self) {
        if self.recording().is_none() && before.recording().is_none() {
            self.phase = before.phase;
        }
    }

    /// Sets the pitch. `tempo` affects only recordings, whose pitch follows their speed like a
    /// tape's.
    pub fn tune(&mut self, key: f32, tempo: f64) {
        let (hertz, base) = match self.recording() {
            Some(recording) => (f64::from(recording.rate) * tempo, Recording::KEY),
            None => (440.0, 69.0),
        };
        let octaves = f64::from(key - base).min(120.0) / 12.0;
        self.step = hertz * libm::exp2(octaves) / self.rate;
    }

    /// Adds a block to `mix`, and reaches a loudness of `level` at its end.
    pub fn add(&mut self, mix: &mut [f32], level: f32) {
        if let Some(len) = self.recording().map(|it| (it.samples.len() as u64) << 32) {
            self.phase = if self.loops { self.phase % len.max(1) } else { self.phase.min(len) };
        }
        let (phase, step) = (self.phase, (self.step * ONE) as u64);
        let ramp = Ramp { phase, step, from: self.gain, to: level * self.full_gain() };
        self.phase = phase.wrapping_add(step.wrapping_mul(mix.len() as u64));
        self.gain = ramp.to;
        if ramp.from == 0.0 && ramp.to == 0.0 {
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
                let recording = &*score.recordings[usize::from(index)];
                // A high-pass filter at 5 Hz. The tiny bias keeps it clear of slow subnormal floats.
                let (leak, mut offset) = ((30.0 / self.rate) as f32, self.offset);
                ramp.add(mix, |phase| {
                    let level = recording.at(phase, self.loops);
                    offset = offset * (1.0 - leak) + (level * leak + 1e-20);
                    level - offset
                });
                self.offset = offset;
            }
        }
    }

    /// The gain at full volume. It is 0 past the end of a recording, or if the pitch is too high
    /// for the sample rate.
    fn full_gain(&self) -> f32 {
        match self.recording() {
            Some(it) if self.phase >> 32 < it.samples.len() as u64 => RECORDING_GAIN,
            None if self.step < 0.5 || self.wave == Wave::Noise => WAVE_GAIN,
            _ => 0.0,
        }
    }

    fn recording(&self) -> Option<&Recording> {
        let Wave::Recording(index) = self.wave else { return None };
        Some(&self.sound.score.recordings[usize::from(index)])
    }
}

/// How phase and gain move across one block.
#[derive(Clone, Copy)]
struct Ramp {
    phase: u64,
    step: u64,
    from: f32,
    to: f32,
}

impl Ramp {
    /// Adds a wave to `mix`.
    #[inline]
    fn add(mut self, mix: &mut [f32], mut wave: impl FnMut(u64) -> f32) {
        let slope = (self.to - self.from) / mix.len() as f32;
        for (index, sample) in (0_i32..).zip(mix) {
            *sample += wave(self.phase) * (self.from + slope * index as f32);
            self.phase = self.phase.wrapping_add(self.step);
        }
    }
}
