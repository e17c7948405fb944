//! Runs of pixels that are read from a texture along a straight path.
//!
//! Triangles, lines and planes are all made of such runs. A place in a texture is a pair of 32-bit
//! numbers in fixed point. For a picture, they are fractions of its size, so a path that leaves it
//! wraps round by itself. Places are stepped from a fixed pixel of the shape, in integers, so
//! neither clipping nor the SIMD level can move a pixel.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x16};

use super::lanes::Lanes;
use super::{Recolouring, Source, Surface};

/// Where in a pixel its sample is taken. It is just short of the centre, so that a tie always falls
/// the same way.
pub(super) const SAMPLE: f64 = 0.5 - 1.0 / 1024.0;

/// Whether a position is a number, and near enough to be worked with in `i64`.
#[inline(always)]
pub(super) fn in_reach(n: f64) -> bool {
    n.abs() < 1e12
}

/// The first pixel whose sample is at or after a position that is in reach.
#[inline(always)]
pub(super) fn first_from(position: f64) -> i64 {
    let position = position - SAMPLE;
    position as i64 + i64::from((position as i64 as f64) < position)
}

/// Something that gives a pixel for each place.
pub trait Texels {
    /// The steps of fixed point in one pixel, on each axis.
    fn units(&self) -> [f64; 2];

    /// The places that lie inside are those below these.
    fn limits(&self) -> [i64; 2];

    fn colours(&self) -> &Recolouring;

    /// The pixels at some places. Any place is safe to ask for.
    fn gather<S: Simd>(&self, across: u32x16<S>, down: u32x16<S>) -> [u8; 16];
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
    /// The bits of a place that pick a pixel. Times the longest side, they still fit in 32.
    const BITS: u32 = 18;

    #[inline]
    pub fn new(source: Source<'a>, flips: [bool; 2], colours: Recolouring) -> Option<Self> {
        let flips = flips.map(|is_flipped| u32::from(is_flipped).wrapping_neg());
        (source.width > 0 && source.height > 0).then_some(Self { source, flips, colours })
    }

    /// The recoloured pixel at one place, unless it is transparent.
    #[inline(always)]
    pub(super) fn at(&self, [across, down]: [u32; 2]) -> Option<u8> {
        let Source { pixels, stride, width, height } = self.source;
        let pick = |place: u32, size: u32| ((place >> (32 - Self::BITS)) * size) >> Self::BITS;
        let (x, y) = (pick(across ^ self.flips[0], width), pick(down ^ self.flips[1], height));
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
    fn gather<S: Simd>(&self, across: u32x16<S>, down: u32x16<S>) -> [u8; 16] {
        let Source { pixels, stride, width, height } = self.source;
        let x = (((across ^ self.flips[0]) >> (32 - Self::BITS)) * width) >> Self::BITS;
        let y = (((down ^ self.flips[1]) >> (32 - Self::BITS)) * height) >> Self::BITS;
        let offsets = (y * stride + x).to_array();
        let mut gathered = [0; 16];
        for (pixel, &offset) in gathered.iter_mut().zip(std::hint::black_box(&offsets)) {
            *pixel = pixels[offset as usize];
        }
        gathered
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

impl Surface<'_> {
    /// Draws the part of row `y` from `start` to `end`, which is visible. `path` starts at `start`.
    #[inline(always)]
    pub(super) fn textured_run<S: Simd>(
        &mut self,
        simd: S,
        texels: &impl Texels,
        (start, end, y): (i64, i64, i64),
        path: Path,
    ) {
        let (lanes, colours) =
            (u32x16::from_fn(simd, |n| n as u32), u8x16::table(simd, texels.colours()));
        let mut across = lanes * path.step[0] + path.start[0];
        let mut down = lanes * path.step[1] + path.start[1];
        let (mut x, end) = ((start - self.left) as usize, (end - self.left) as usize);
        while x < end {
            let new = u8x16::load_array(simd, texels.gather(across, down));
            let edge = u8x16::beyond(simd, (end - x).min(16));
            self.painter(x, (y - self.top) as usize, new, edge, colours);
            across += path.step[0].wrapping_mul(16);
            down += path.step[1].wrapping_mul(16);
            x += 16;
        }
    }
}
