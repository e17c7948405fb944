//! The loops that kernels share: down the rows of a rectangle, and along one long row.
//!
//! Small calls are bound by how many instructions they take, so these check bounds seldom. Large
//! ones are bound by stores, so these keep them from straddling cache lines.

use fearless_simd::{Simd, u8x64};

use super::Surface;
use super::lanes::{Lanes, span};

/// The visible pixels of a surface, and nothing else, so that it is cheap to hand to a kernel.
pub struct Rows<'a> {
    pub pixels: &'a mut [u8],
    pub stride: usize,
    pub width: usize,
    pub height: usize,
}

impl<'a> From<Surface<'a>> for Rows<'a> {
    #[inline(always)]
    fn from(Surface { pixels, stride, width, height, .. }: Surface<'a>) -> Self {
        Self { pixels, stride, width, height }
    }
}

impl Rows<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Rows<'_> {
        Rows { pixels: self.pixels, ..*self }
    }

    /// Visits the first `len` bytes of each row, with its number.
    #[inline(always)]
    pub fn each(self, len: usize, mut visit: impl FnMut(&mut [u8], usize)) {
        for y in 0..self.height {
            visit(&mut self.pixels[span(y * self.stride, len)], y);
        }
    }
}

/// Paints a row of more than 64 pixels in whole cache lines, except at its two ends.
#[inline(always)]
pub fn fill_row<S: Simd>(row: &mut [u8], ink: u8x64<S>) {
    ink.store(row, 0);
    let mut x = 64 - row.as_ptr().addr() % 64;
    while x + 64 < row.len() {
        ink.store(row, x);
        x += 64;
    }
    ink.store(row, row.len() - 64);
}

/// Replaces the pixels of a row that is longer than a vector. `new(x, old)` gives the vector at column
/// `x`. Vectors overlap at the ends of the row, but `old` is always what was there at first.
///
/// `INNER` is the number of vectors between the first and the last, or [`MANY`].
#[inline(always)]
pub fn rework<S: Simd, V: Lanes<S>, const INNER: usize>(
    simd: S,
    row: &mut [u8],
    new: impl Fn(usize, V) -> V,
) {
    let (len, last) = (row.len(), row.len() - V::LEN);
    let head = new(0, V::from_slice(simd, &row[..V::LEN]));
    let tail = new(last, V::from_slice(simd, &row[last..]));
    let is_aligned = INNER == MANY && len > 6 * V::LEN;
    let mut x = V::LEN - if is_aligned { row.as_ptr().addr() % V::LEN } else { 0 };
    let mut inner = {
        #[inline(always)]
        |x: usize, count: usize| {
            let pixels = &mut row[x..x + count * V::LEN];
            for (n, pixels) in pixels.chunks_exact_mut(V::LEN).enumerate() {
                new(x + n * V::LEN, V::from_slice(simd, pixels)).store_slice(pixels);
            }
        }
    };
    if const { INNER == MANY } {
        while x + V::LEN < len {
            inner(x, 1);
            x += V::LEN;
        }
    } else {
        inner(x, INNER);
    }
    head.store_slice(&mut row[..V::LEN]);
    tail.store_slice(&mut row[last..]);
}

/// As many vectors as the row needs. In a long row they are aligned.
pub const MANY: usize = usize::MAX;
