//! 4x4 patterns, fixed to the world's grid.

use fearless_simd::Simd;

use super::lanes::Lanes;
use super::{SLACK, TRANSPARENT};

/// The order in which a dither adds the pixels of a 4x4 square, row by row.
pub(super) const BAYER: [u8; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/// Which pixels of each 4x4 square are drawn. Each hex digit is a row, top first, with its highest
/// bit on the left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pattern(pub u16);

impl Pattern {
    pub const SOLID: Self = Self(0xffff);

    /// The ordered dither that draws `level` pixels in 16.
    pub fn dither(level: u8) -> Self {
        Self(BAYER.iter().fold(0, |bits, &rank| bits << 1 | u16::from(rank < level)))
    }

    #[inline(always)]
    pub(super) fn is_solid(self) -> bool {
        self == Self::SOLID
    }

    #[inline(always)]
    pub(super) fn draws(self, x: i64, y: i64) -> bool {
        self.is_solid() || self.row(y) << (x & 3) & 8 != 0
    }

    /// The mask that skips the undrawn pixels of a row, from `x` on.
    #[inline(always)]
    pub(super) fn holes<S: Simd, V: Lanes<S>>(self, simd: S, x: i64, y: i64) -> V {
        static ROWS: [[u8; SLACK + 3]; 16] = {
            let mut rows = [[0; SLACK + 3]; 16];
            let mut n = 0;
            while n < 16 * (SLACK + 3) {
                let (row, x) = (n % 16, n / 16);
                rows[row][x] = if row << (x & 3) & 8 == 0 { TRANSPARENT } else { 0 };
                n += 1;
            }
            rows
        };
        V::load(simd, &ROWS[self.row(y)], (x & 3) as usize)
    }

    #[inline(always)]
    fn row(self, y: i64) -> usize {
        usize::from(self.0) >> (12 - 4 * (y & 3)) & 15
    }
}
