//! Tests of sound, and the helpers that measure it.

#![allow(clippy::disallowed_methods, reason = "measurements are compared within a tolerance")]

mod chip;
mod heard;
mod mixing;
mod mml;
mod signal;
#[cfg(feature = "import")]
mod stream;

use std::f64::consts::TAU;

use crate::{Audio, Sound, Synth};

pub(crate) fn mml(text: &str) -> Sound {
    Sound::mml(text).unwrap()
}

/// Runs some more ticks, and returns their samples, from -1 to 1.
fn record(audio: &mut Audio, synth: &mut Synth, ticks: u32) -> Vec<f32> {
    let tick = |_| {
        audio.tick();
        levels(synth.render(audio))
    };
    (0..ticks).flat_map(tick).collect()
}

pub(crate) fn levels(samples: &[i16]) -> Vec<f32> {
    samples.iter().map(|&sample| f32::from(sample) / 32767.0).collect()
}

pub(crate) fn peak(levels: &[f32]) -> f32 {
    levels.iter().fold(0.0, |peak, level| level.abs().max(peak))
}

/// The largest step from one sample to the next.
pub(crate) fn steepest(levels: &[f32]) -> f32 {
    levels.windows(2).fold(0.0, |steepest, pair| (pair[1] - pair[0]).abs().max(steepest))
}

/// The pitch, from the first and the last time that the wave rises through zero.
pub(crate) fn hertz(levels: &[f32], rate: u32) -> f64 {
    let rises = levels.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<f64> =
        rises.map(|(at, pair)| at as f64 + f64::from(pair[0] / (pair[0] - pair[1]))).collect();
    (times.len() - 1) as f64 * f64::from(rate) / (times[times.len() - 1] - times[0])
}

pub(crate) fn cents(hertz: f64, wanted: f64) -> f64 {
    1200.0 * (hertz / wanted).log2().abs()
}

/// A function that gives the strength of any frequency, through a Blackman window.
fn spectrum(levels: &[f32], rate: u32) -> impl Fn(f64) -> f64 + use<> {
    let window = |(at, &level): (usize, &f32)| {
        let angle = TAU * at as f64 / levels.len() as f64;
        f64::from(level) * (0.42 - 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos())
    };
    let windowed: Vec<f64> = levels.iter().enumerate().map(window).collect();
    move |hertz| {
        // Goertzel's recurrence.
        let k = 2.0 * (TAU * hertz / f64::from(rate)).cos();
        let (a, b) = windowed.iter().fold((0.0, 0.0), |(a, b), level| (level + k * a - b, a));
        (a * a + b * b - k * a * b).sqrt()
    }
}
