//! A vector of pixels, and the choice of its width.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::{SLACK, TRANSPARENT};

/// A vector of 16, 32 or 64 pixels. As a mask, it skips the lanes that are transparent.
pub trait Lanes<S: Simd>: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self> {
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
        let old = Self::load(self.token(), pixels, at);
        skip.simd_ge(TRANSPARENT).select(old, self).store(pixels, at);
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

/// Every buffer is under 4 GiB. Saying so halves the bounds checks, as the end cannot overflow.
#[inline(always)]
fn span(at: usize, len: usize) -> std::ops::Range<usize> {
    let at = at as u32 as usize;
    at..at + len
}

/// A zero vector of the processor's own width.
#[inline(always)]
pub fn widest<S: Simd>(simd: S) -> S::u8s {
    S::u8s::splat(simd, 0)
}

/// Evaluates `$kernel` at a SIMD level, with `$zero` bound to a zero vector of the width that suits
/// rows of `$width` pixels. Kernels take their vector type from it, and must be `inline(always)`.
macro_rules! with_lanes {
    ($level:expr, $width:expr, $zero:ident => $kernel:expr) => {{
        use fearless_simd::{SimdBase, dispatch, u8x16, u8x32};
        match $width {
            ..=16 => dispatch!($level, simd => { let $zero = u8x16::splat(simd, 0); $kernel }),
            17..=32 => dispatch!($level, simd => { let $zero = u8x32::splat(simd, 0); $kernel }),
            _ => dispatch!($level, simd => { let $zero = super::lanes::widest(simd); $kernel }),
        }
    }};
}
pub(super) use with_lanes;
