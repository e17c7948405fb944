//! Runs of pixels that are read from a texture along a straight path.
//!
//! Triangles, lines and planes are all made of such runs. A place in a texture is a pair of 32-bit
//! numbers in fixed point. For a picture, they are fractions of its size, so a path that leaves it
//! wraps round by itself. Places are stepped from a fixed pixel of the shape, in integers, so
//! neither clipping nor the SIMD level can move a pixel.

use std::ops::{Mul, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x8, u32x16};

use super::lanes::Lanes;
use super::{Recolouring, Source, Surface};

/// Where in a pixel its sample is taken. It is just short of the centre, so that a tie always falls
/// the same way.
pub(super) const SAMPLE: f64 = 0.5 - 1.0 / 1024.0;

/// Whether a position is a number, and near enough for fixed point.
#[inline(always)]
pub(super) fn in_reach(n: f64) -> bool {
    n.abs() < 1e9
}

/// The nearest integer to a number below 2 to the 51st. It is several times quicker than a cast.
#[inline(always)]
pub(super) fn nearest(n: f64) -> i64 {
    const SHIFTER: f64 = (3_u64 << 51) as f64;
    (n + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits()) as i64
}

/// The first pixel whose sample is at or after a position that is in reach.
#[inline(always)]
pub(super) fn first_from(position: f64) -> i64 {
    let near = nearest(position - SAMPLE);
    near + i64::from((near as f64) < position - SAMPLE)
}

/// The pixel at a fraction of a side, for one fraction or a vector of them.
#[inline(always)]
pub fn pixel_at<T: Shr<u32, Output = T> + Mul<u32, Output = T>>(fraction: T, side: u32) -> T {
    // This many bits, times the longest side of an image, still fit in 32.
    const BITS: u32 = 18;
    ((fraction >> (32 - BITS)) * side) >> BITS
}

/// Something that gives a pixel for each place.
pub trait Texels {
    /// The steps of fixed point in one pixel, on each axis.
    fn units(&self) -> [f64; 2];

    /// The places that lie inside are those below these.
    fn limits(&self) -> [i64; 2];

    fn colours(&self) -> &Recolouring;

    /// The pixels at some places. Any place is safe to ask for.
    fn gather<S: Simd>(&self, across: u32x16<S>, down: u32x16<S>, gathered: &mut [u8; 16]);

    /// The same for many vectors of places, which it may overwrite.
    #[inline(always)]
    fn gather_all<S: Simd>(
        &self,
        simd: S,
        across: &mut [[u32; 16]],
        down: &[[u32; 16]],
        gathered: &mut [[u8; 16]],
    ) {
        for (pixels, (across, down)) in gathered.iter_mut().zip(across.iter().zip(down)) {
            let load = |places| u32x16::load_array_ref(simd, places);
            self.gather(load(across), load(down), pixels);
        }
    }
}

/// A picture that is not empty, to be used as a texture.
#[derive(Clone, Copy)]
pub struct Texture<'a> {
    source: Source<'a>,
    /// All ones on an axis that is mirrored.
    flips: [u32; 2],
    colours: Recolouring,
}

impl<'a> Texture<'a> {
    #[inline]
    pub fn new(source: Source<'a>, flips: [bool; 2], colours: Recolouring) -> Option<Self> {
        let flips = flips.map(|is_flipped| u32::from(is_flipped).wrapping_neg());
        (source.width > 0 && source.height > 0).then_some(Self { source, flips, colours })
    }

    /// The recoloured pixel at one place, unless it is transparent.
    #[inline(always)]
    pub(super) fn at(&self, [across, down]: [u32; 2]) -> Option<u8> {
        let Source { pixels, stride, width, height, .. } = self.source;
        let (x, y) =
            (pixel_at(across ^ self.flips[0], width), pixel_at(down ^ self.flips[1], height));
        let slot = usize::from(pixels[(y * stride + x) as usize]);
        self.colours.get(slot).copied().filter(|&new| new < 16)
    }
}

impl Texels for Texture<'_> {
    #[inline(always)]
    fn units(&self) -> [f64; 2] {
        [self.source.width, self.source.height].map(|side| (1_u64 << 32) as f64 / f64::from(side))
    }

    #[inline(always)]
    fn limits(&self) -> [i64; 2] {
        [1 << 32; 2]
    }

    #[inline(always)]
    fn colours(&self) -> &Recolouring {
        &self.colours
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, across: u32x16<S>, down: u32x16<S>, gathered: &mut [u8; 16]) {
        let (mut places, gathered) = ([across.to_array()], std::slice::from_mut(gathered));
        self.gather_all(across.simd, &mut places, &[down.to_array()], gathered);
    }

    /// All the offsets are worked out first, so that no read has to wait for its own.
    #[inline(always)]
    fn gather_all<S: Simd>(
        &self,
        simd: S,
        across: &mut [[u32; 16]],
        down: &[[u32; 16]],
        gathered: &mut [[u8; 16]],
    ) {
        let Source { pixels, stride, width, height, .. } = self.source;
        for (across, down) in across.iter_mut().zip(down) {
            let x = pixel_at(u32x16::load_array_ref(simd, across) ^ self.flips[0], width);
            let y = pixel_at(u32x16::load_array_ref(simd, down) ^ self.flips[1], height);
            *across = (y * stride + x).to_array();
        }
        for (gathered, offsets) in gathered.iter_mut().zip(across) {
            for (pixel, &mut offset) in gathered.iter_mut().zip(offsets) {
                *pixel = pixels[offset as usize];
            }
        }
    }
}

/// A straight path through a texture: a place, and the step from it to the next pixel's.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub start: [u32; 2],
    pub step: [u32; 2],
}

impl Path {
    /// The same path, from `count` steps further on.
    #[inline(always)]
    pub fn skip(self, count: i64) -> Self {
        let on = |n: usize| self.start[n].wrapping_add(self.step[n].wrapping_mul(count as u32));
        Self { start: [on(0), on(1)], ..self }
    }
}

/// The places that are read at once.
const LANES: usize = 16;

/// The most places and the most runs that wait to be drawn.
const PLACES: usize = 192;
const RUNS: usize = 16;

/// The memory of [`Runs`]. It is apart, so that the counts can stay in registers.
#[repr(align(32))]
pub(super) struct Queue {
    across: [u32; PLACES + LANES],
    down: [u32; PLACES + LANES],
    gathered: [u8; PLACES + LANES],
    /// The column, row and length of each run, counted from the surface's corner.
    runs: [[u32; 3]; RUNS],
}

impl Queue {
    pub const EMPTY: Self =
        Self { across: [0; _], down: [0; _], gathered: [0; _], runs: [[0; 3]; _] };
}

/// Runs that wait to be drawn.
///
/// Reading a texture costs the same for a lane that is used as for one that is not. So the places of
/// several runs are packed end to end, read together, and only then painted.
pub(super) struct Runs<'a> {
    queue: &'a mut Queue,
    count: usize,
    packed: usize,
}

impl<'a> Runs<'a> {
    #[inline(always)]
    pub fn new(queue: &'a mut Queue) -> Self {
        Self { queue, count: 0, packed: 0 }
    }

    /// Adds `len` visible pixels from `x`, `y`, which count from the surface's corner.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        surface: &mut Surface,
        texels: &impl Texels,
        [mut x, y, mut len]: [u32; 3],
        mut path: Path,
    ) {
        const STEP: usize = 8;
        let lanes = u32x8::from_fn(simd, |n| n as u32);
        loop {
            let mut across = lanes * path.step[0] + path.start[0];
            let mut down = lanes * path.step[1] + path.start[1];
            let part = len.min((PLACES - self.packed) as u32);
            let (mut at, end) = (self.packed, self.packed + part as usize);
            while at < end.min(PLACES) {
                across.store_slice(&mut self.queue.across[at..at + STEP]);
                down.store_slice(&mut self.queue.down[at..at + STEP]);
                across += path.step[0].wrapping_mul(STEP as u32);
                down += path.step[1].wrapping_mul(STEP as u32);
                at += STEP;
            }
            self.queue.runs[self.count % RUNS] = [x, y, part];
            (self.count, self.packed) = (self.count + 1, end);
            if self.count == RUNS || end == PLACES {
                self.draw(simd, surface, texels);
            }
            if part == len {
                return;
            }
            (x, len, path) = (x + part, len - part, path.skip(part.into()));
        }
    }

    /// Draws what waits. It must follow the last `add`.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, surface: &mut Surface, texels: &impl Texels) {
        let Queue { across, down, gathered, runs } = self.queue;
        let across = &mut across.as_chunks_mut().0[..self.packed.div_ceil(LANES)];
        texels.gather_all(simd, across, down.as_chunks().0, gathered.as_chunks_mut().0);
        let (colours, mut from) = (u8x16::table(simd, texels.colours()), 0);
        for &[x, y, len] in &runs[..self.count] {
            let (mut x, y, end) = (x as usize, y as usize, from + len as usize);
            while from + LANES < end {
                let new = u8x16::load(simd, gathered, from);
                surface.painter(x, y, new, u8x16::splat(simd, 0), colours);
                (x, from) = (x + LANES, from + LANES);
            }
            let (new, edge) = (u8x16::load(simd, gathered, from), u8x16::beyond(simd, end - from));
            surface.painter(x, y, new, edge, colours);
            from = end;
        }
        (self.count, self.packed) = (0, 0);
    }
}
