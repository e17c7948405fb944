//! The waveforms that a voice can play.
//!
//! A pitched wave is stored as a sum of sines, once for each octave, with only the harmonics that
//! the sample rate can represent in that octave. It therefore does not alias, and has no DC offset.
//! A pulse is the difference of two sawtooth waves.

use std::array;
use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wave {
    /// A pulse wave that is high for this fraction of each cycle.
    Pulse(f32),
    Triangle,
    Saw,
    Sine,
    Noise,
    /// One of the score's tables.
    Table(u16),
    /// One of the score's recordings.
    Recording(u16),
}

const SIZE: usize = 1024;
const OCTAVES: usize = 9;

static SINES: LazyLock<[f32; SIZE]> =
    LazyLock::new(|| array::from_fn(|index| libm::sinf(TAU * index as f32 / SIZE as f32)));

/// The waves that every sound can use. Those with few overtones are louder, to sound as loud.
pub(super) struct BuiltinWaves {
    pub saw: Table,
    pub triangle: Table,
    pub sine: Table,
}

pub(super) static BUILTIN_WAVES: LazyLock<BuiltinWaves> = LazyLock::new(|| BuiltinWaves {
    saw: Table::new(|n| (2.0 / (PI * n as f32), 0.0)),
    triangle: Table::new(|n| ([0.0, 12.0, 0.0, -12.0][n % 4] / (PI * PI * (n * n) as f32), 0.0)),
    sine: Table::new(|n| (if n == 1 { 1.25 } else { 0.0 }, 0.0)),
});

/// One cycle of a wave with 1 harmonic, then with 2, 4 and so on.
pub(super) struct Table(Vec<Cycle>);

/// The last sample repeats the first.
pub(super) struct Cycle([f32; SIZE + 1]);

impl Table {
    /// A table from how much sine and cosine each harmonic has.
    fn new(harmonic: impl Fn(usize) -> (f32, f32)) -> Self {
        let sines = &*SINES;
        let mut sum = [0.0; SIZE + 1];
        let add_octave = |octave: usize| {
            for n in (1 << octave) / 2 + 1..=1 << octave {
                let (sine, cosine) = harmonic(n);
                for (index, sample) in sum.iter_mut().enumerate() {
                    let angle = index * n;
                    *sample +=
                        sine * sines[angle % SIZE] + cosine * sines[(angle + SIZE / 4) % SIZE];
                }
            }
            Cycle(sum)
        };
        Self((0..OCTAVES).map(add_octave).collect())
    }

    /// A table from steps of equal width, each from 0 to 15.
    pub fn from_steps(steps: &[u8]) -> Self {
        let count = steps.len();
        let turn = |index: usize| libm::sincosf(TAU * index as f32 / count as f32);
        let turns: Vec<(f32, f32)> = (0..count).map(turn).collect();
        // The edge at the start of each step contributes a sawtooth wave of that height.
        Self::new(|n| {
            (0..count).fold((0.0, 0.0), |(sine, cosine), index| {
                let edge = f32::from(steps[index]) - f32::from(steps[(index + count - 1) % count]);
                let height = edge / (7.5 * PI * n as f32);
                let (sin, cos) = turns[index * n % count];
                (sine + height * cos, cosine - height * sin)
            })
        })
    }

    /// The cycle with the most harmonics that can be played at `frequency`, in cycles per sample.
    ///
    /// Harmonics may reach 0.58 of the sample rate, since they fold back to 0.42: at 44.1 kHz that
    /// is above 18 kHz.
    pub fn cycle(&self, frequency: f64) -> &Cycle {
        let harmonics = ((0.58 / frequency) as u32).max(1);
        &self.0[(harmonics.ilog2() as usize).min(OCTAVES - 1)]
    }
}

impl Cycle {
    /// The wave at a phase, where the range of a `u32` is one cycle.
    #[inline]
    pub fn at(&self, phase: u32) -> f32 {
        const SHIFT: u32 = u32::BITS - SIZE.ilog2();
        let index = (phase >> SHIFT) as usize;
        let part = (phase % (1 << SHIFT)) as f32 * (1.0 / (1 << SHIFT) as f32);
        self.0[index] + (self.0[index + 1] - self.0[index]) * part
    }
}

/// The value at `index` in an endless sequence of random levels from -1 to 1.
#[inline]
pub(super) fn noise(index: u32) -> f32 {
    let hash = index.wrapping_mul(0x9e37_79b1);
    let hash = (hash ^ (hash >> 15)).wrapping_mul(0x85eb_ca6b);
    let hash = (hash ^ (hash >> 13)).wrapping_mul(0xc2b2_ae35);
    hash as i32 as f32 * (1.0 / i32::MAX as f32)
}
