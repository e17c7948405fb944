//! A vector of pixels, and the choice of its width.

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

/// Every buffer is under 4 GiB. Telling the compiler so halves the bounds checks, because the end
/// cannot overflow.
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

/// Runs a kernel as a function of its own. Kernels for the baseline SIMD level would otherwise be
/// inlined into their dispatcher, and every call would pay for their registers and stack.
#[inline(always)]
pub fn apart<S: Simd>(simd: S, kernel: impl FnOnce()) {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[inline(never)]
    fn call(kernel: impl FnOnce()) {
        kernel();
    }
    match simd.level() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        fearless_simd::Level::Sse2(_) => call(kernel),
        _ => kernel(),
    }
}

/// Evaluates `$kernel`, compiled for a SIMD level. All that it calls must be `inline(always)`.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $kernel:expr) => {
        fearless_simd::dispatch!($level, $simd => $crate::graphics::raster::apart($simd, #[inline(always)] || $kernel))
    };
}
pub(crate) use with_simd;

/// Like `with_simd`, with `$zero` bound to a zero vector of the width that suits rows of `$width`
/// pixels. Kernels take their vector type from it.
macro_rules! with_lanes {
    ($level:expr, $width:expr, $zero:ident => $kernel:expr) => {{
        use fearless_simd::{SimdBase, u8x16, u8x32};
        use $crate::graphics::raster::lanes::{widest, with_simd};
        match $width {
            // On other architectures the widest vector is also the narrowest, so one kernel is
            // enough.
            _ if !cfg!(any(target_arch = "x86", target_arch = "x86_64")) => {
                with_simd!($level, simd => { let $zero = widest(simd); $kernel })
            }
            ..=16 => with_simd!($level, simd => { let $zero = u8x16::splat(simd, 0); $kernel }),
            17..=32 => with_simd!($level, simd => { let $zero = u8x32::splat(simd, 0); $kernel }),
            _ => with_simd!($level, simd => { let $zero = widest(simd); $kernel }),
        }
    }};
}
pub(super) use with_lanes;
