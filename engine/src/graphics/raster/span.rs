//! Runs of one colour, from which shapes are made.

use fearless_simd::Simd;

use super::Surface;
use super::lanes::Lanes;

impl Surface<'_> {
    /// Paints `len` pixels from `x`, `y`. These count from the surface's corner, and must fit in it.
    #[inline(always)]
    pub(super) fn span<S: Simd, V: Lanes<S>>(&mut self, x: usize, y: usize, len: usize, ink: V) {
        let (mut at, mut rest) = (y * self.stride + x, len);
        let simd = ink.token();
        if self.pattern.is_solid() {
            while V::IS_WIDEST && rest > V::LEN {
                ink.store(self.pixels, at);
                (at, rest) = (at + V::LEN, rest - V::LEN);
            }
            ink.store_except(V::beyond(simd, rest), self.pixels, at);
        } else {
            let holes: V = self.pattern.holes(simd, self.left + x as i64, self.top + y as i64);
            while V::IS_WIDEST && rest > V::LEN {
                ink.store_except(holes, self.pixels, at);
                (at, rest) = (at + V::LEN, rest - V::LEN);
            }
            ink.store_except(holes | V::beyond(simd, rest), self.pixels, at);
        }
    }
}
