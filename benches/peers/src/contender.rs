//! What the benchmark needs from a drawing library.

use std::hint::black_box;
use std::time::Instant;

use crate::workloads::Call;

/// One library, set up for one workload.
pub trait Contender {
    /// Makes the first `count` calls, and returns the nanoseconds that each took.
    fn time(&mut self, count: usize) -> f64;

    /// The palette slot of each pixel of the screen.
    fn picture(&mut self) -> Vec<u8>;
}

/// A contender in this process, from its screen, its drawing call and a way to read the screen.
pub fn native<'a, S: 'a>(
    calls: &'a [Call],
    screen: S,
    picture: fn(&S) -> Vec<u8>,
    mut draw: impl FnMut(&mut S, &Call) + 'a,
) -> Option<Box<dyn Contender + 'a>> {
    batched(calls, screen, picture, move |screen, calls| {
        calls.iter().for_each(|call| draw(screen, call))
    })
}

/// Like [`native`], for a library that draws a frame's calls through one handle.
pub fn batched<'a, S: 'a>(
    calls: &'a [Call],
    screen: S,
    picture: fn(&S) -> Vec<u8>,
    draw: impl FnMut(&mut S, &[Call]) + 'a,
) -> Option<Box<dyn Contender + 'a>> {
    Some(Box::new(Native { calls, screen, picture, draw }))
}

struct Native<'a, S, D> {
    calls: &'a [Call],
    screen: S,
    picture: fn(&S) -> Vec<u8>,
    draw: D,
}

impl<S, D: FnMut(&mut S, &[Call])> Contender for Native<'_, S, D> {
    fn time(&mut self, count: usize) -> f64 {
        let start = Instant::now();
        (self.draw)(&mut self.screen, &self.calls[..count]);
        black_box(&mut self.screen);
        start.elapsed().as_nanos() as f64 / count as f64
    }

    fn picture(&mut self) -> Vec<u8> {
        (self.picture)(&self.screen)
    }
}

/// Converts RGBA pixels to slots of the default palette.
pub fn slots_of_rgba(rgba: &[u8]) -> Vec<u8> {
    let slot = |pixel: &[u8]| (0..16).find(|&slot| rgb(slot) == pixel[..3]).unwrap_or(u8::MAX);
    rgba.chunks(4).map(slot).collect()
}

pub fn rgb(slot: u8) -> [u8; 3] {
    nibbit::Palette::DEFAULT.rgb(nibbit::Colour::wrapping(slot.into()))
}
