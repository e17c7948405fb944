//! Recorded sound, and how it is played at any speed.
//!
//! A frame is the left and the right sample of one moment. Positions count the frames that have been
//! played, so they keep growing when a recording loops, and [`Timing::frame_at`] says which of its
//! frames that is. This file has the recordings that are held in memory. `stream` has those that are
//! decoded as they play.

use std::array;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::OnceLock;

use super::Levels;
use super::oscillator::Ramp;
use super::stream::SharedWindow;
use crate::{Error, Result};

/// The key at which a recording plays at its own speed: `o4 c`.
pub(super) const KEY: f32 = 60.0;

pub(crate) type Frame = [i16; 2];

/// It is a trait so that a game with no recordings holds no code for them.
pub(super) trait Recording: Send + Sync + RefUnwindSafe {
    fn timing(&self) -> &Timing;

    /// Adds a block to `mix`. Past its end, a recording that does not loop holds its last level.
    fn add(&self, head: &mut Head, window: &mut SharedWindow, ramp: Ramp, mix: &mut [Levels]);

    /// All of it, mixed down to one channel, unless it is too long for that.
    fn mono(&self) -> Option<&[i16]>;
}

/// The length of a recording, and the part of it that repeats.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Timing {
    pub rate: u32,
    pub frames: u64,
    pub looped: Range<u64>,
}

impl Timing {
    /// The timing of a recording that repeats whole.
    pub fn new(rate: u32, frames: u64) -> Result<Self> {
        if !(1_000..=768_000).contains(&rate) {
            return Err(Error::new(format_args!(
                "the sample rate is {rate} Hz, but must be from 1000 to 768000"
            )));
        }
        Ok(Self { rate, frames, looped: 0..frames })
    }

    pub fn seconds(&self, frames: u64) -> f64 {
        frames as f64 / f64::from(self.rate)
    }

    /// The frame after the last one that is played before it stops or jumps back.
    pub(super) fn end(&self, loops: bool) -> u64 {
        if loops { self.looped.end } else { self.frames }
    }

    /// The frame that is played at a position. There must be at least one.
    pub(super) fn frame_at(&self, position: u64, loops: bool) -> u64 {
        let Range { start, end } = self.looped;
        match loops {
            true if position >= end => start + (position - start) % (end - start),
            _ => position.min(self.frames - 1),
        }
    }
}

/// The state of one playing of a recording.
#[derive(Clone, Debug, Default)]
pub(super) struct Head {
    pub loops: bool,
    /// How much of the signal joins `offset` with each sample.
    leak: f32,
    /// The DC offset, which is subtracted.
    offset: Levels,
}

impl Head {
    /// A head for output at `rate`, with a high-pass filter at 5 Hz.
    pub fn new(loops: bool, rate: f64) -> Self {
        Self { loops, leak: (30.0 / rate) as f32, offset: [0.0; 2] }
    }

    /// Adds a block to `mix`. `around` gives the frames from one before a position to two after it.
    #[inline]
    pub fn add<const N: usize>(
        &mut self,
        ramp: Ramp,
        mix: &mut [Levels],
        around: impl Fn(u64) -> [[i16; N]; 4],
    ) {
        let (leak, mut offset) = (self.leak, self.offset);
        ramp.add_stereo(mix, |phase| {
            let (frames, t) = (around(phase >> 32), phase as u32 as f32 * (1.0 / u32::MAX as f32));
            let levels: [f32; N] = array::from_fn(|side| {
                // A Catmull-Rom curve from b to c.
                let [a, b, c, d] = frames.map(|frame| f32::from(frame[side]));
                let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
                let level = (b + 0.5 * t * (c - a + t * bend)) * (1.0 / 32768.0);
                // The tiny bias keeps the filter clear of slow subnormal floats.
                offset[side] = offset[side] * (1.0 - leak) + (level * leak + 1e-20);
                level - offset[side]
            });
            [levels[0], levels[N - 1]]
        });
        self.offset = offset;
    }
}

/// A recording in memory, with 1 or 2 channels.
pub(super) struct Samples<const N: usize> {
    timing: Timing,
    frames: Vec<[i16; N]>,
    mono: OnceLock<Vec<i16>>,
}

impl<const N: usize> Samples<N> {
    pub fn new(timing: Timing, frames: Vec<[i16; N]>) -> Self {
        assert_eq!(frames.len() as u64, timing.frames);
        Self { timing, frames, mono: OnceLock::new() }
    }
}

impl<const N: usize> Recording for Samples<N> {
    fn timing(&self) -> &Timing {
        &self.timing
    }

    fn add(&self, head: &mut Head, _: &mut SharedWindow, ramp: Ramp, mix: &mut [Levels]) {
        let (timing, loops) = (&self.timing, head.loops);
        // Most blocks lie in one unbroken run of frames, which starts at this position.
        let first = (ramp.phase >> 32).saturating_sub(1);
        let run = &self.frames[timing.frame_at(first, loops) as usize..timing.end(loops) as usize];
        head.add(ramp, mix, |position| {
            let inside = run.get((position.wrapping_sub(first + 1) as usize)..);
            inside.and_then(<[_]>::first_chunk).copied().unwrap_or_else(|| {
                array::from_fn(|offset| {
                    let position = (position + offset as u64).saturating_sub(1);
                    self.frames[timing.frame_at(position, loops) as usize]
                })
            })
        });
    }

    fn mono(&self) -> Option<&[i16]> {
        if N == 1 {
            return Some(self.frames.as_flattened());
        }
        Some(self.mono.get_or_init(|| self.frames.iter().map(|frame| mean(frame)).collect()))
    }
}

/// A frame mixed down to one channel.
pub(super) fn mean(frame: &[i16]) -> i16 {
    (frame.iter().map(|&sample| i32::from(sample)).sum::<i32>() / frame.len() as i32) as i16
}
