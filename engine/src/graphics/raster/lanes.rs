//! A vector of pixels.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::{SLACK, TRANSPARENT};

/// A vector of 16, 32 or 64 pixels. As a mask, it skips the lanes that are transparent.
pub trait Lanes<S: Simd>: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self> {
    /// Narrower vectors are picked only for rows that fit in one, so they need no loop along a row.
    const IS_WIDEST: bool = Self::LEN >= S::u8s::LEN;

    #[inline(always)]
    fn load(simd: S, pixels: &[u8], at: usize) -> Self {
        Self::from_slice(simd, &pixels[span(at, Self::LEN)])
    }

    #[inline(always)]
    fn store(self, pixels: &mut [u8], at: usize) {
        self.store_slice(&mut pixels[span(at, Self::LEN)]);
    }

    /// Stores only the lanes that `skip` leaves opaque.
    #[inline(always)]
    fn store_except(self, skip: Self, pixels: &mut [u8], at: usize) {
        self.over(Self::load(self.token(), pixels, at), skip).store(pixels, at);
    }

    /// These pixels, with the old ones in the lanes that are skipped.
    #[inline(always)]
    fn over(self, old: Self, skip: Self) -> Self {
        skip.simd_ge(TRANSPARENT).select(old, self)
    }

    /// The mask that skips all but the first `len` lanes.
    #[inline(always)]
    fn beyond(simd: S, len: usize) -> Self {
        static EDGE: [[u8; SLACK]; 2] = [[0; SLACK], [TRANSPARENT; SLACK]];
        Self::load(simd, EDGE.as_flattened(), SLACK - len)
    }

    /// A table of 16 bytes, ready for [`Lanes::look_up`].
    #[inline(always)]
    fn table(simd: S, entries: &[u8; 16]) -> Self {
        Self::block_splat(u8x16::from_slice(simd, entries))
    }

    /// This table's entry for each pixel. A transparent pixel counts as slot 0.
    #[inline(always)]
    fn look_up(self, pixels: Self) -> Self {
        self.swizzle_dyn_within_blocks(pixels & 15)
    }
}

impl<S: Simd, V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>> Lanes<S> for V {}

/// Every buffer is under 4 GiB. Telling the compiler so halves the bounds checks, because the end
/// cannot overflow.
#[inline(always)]
pub fn span(at: usize, len: usize) -> std::ops::Range<usize> {
    small(at)..small(at) + len
}

/// A size or offset within a buffer, which the compiler then knows to be small.
#[inline(always)]
pub fn small(n: usize) -> usize {
    n as u32 as usize
}

/// A zero vector of the processor's own width.
#[inline(always)]
pub fn widest<S: Simd>(simd: S) -> S::u8s {
    S::u8s::splat(simd, 0)
}
