//! Runs of one colour, from which every filled shape is made.

use fearless_simd::Simd;

use super::lanes::{Lanes, with_lanes};
use super::{Area, Surface};

impl Surface<'_> {
    /// Paints `len` pixels from `x`, `y`. These count from the surface's corner, and must fit in it.
    #[inline(always)]
    pub(super) fn span<S: Simd, V: Lanes<S>>(&mut self, x: usize, y: usize, len: usize, ink: V) {
        let (mut at, mut rest) = (y * self.stride + x, len);
        let simd = ink.token();
        if self.pattern.is_solid() {
            while rest > V::LEN {
                ink.store(self.pixels, at);
                (at, rest) = (at + V::LEN, rest - V::LEN);
            }
            ink.store_except(V::beyond(simd, rest), self.pixels, at);
        } else {
            let holes: V = self.pattern.holes(simd, self.left + x as i64, self.top + y as i64);
            while rest > V::LEN {
                ink.store_except(holes, self.pixels, at);
                (at, rest) = (at + V::LEN, rest - V::LEN);
            }
            ink.store_except(holes | V::beyond(simd, rest), self.pixels, at);
        }
    }

    /// Paints the visible part of an area.
    pub fn fill(&mut self, area: Area, ink: u8) {
        let Some(surface) = self.crop(area) else { return };
        if surface.width == surface.stride && surface.pattern.is_solid() {
            surface.pixels[..surface.height * surface.stride].fill(ink);
        } else {
            with_lanes!(surface.level, surface.width, zero => fill(surface, zero | ink));
        }
    }

    /// Paints the outermost pixels of an area.
    pub fn stroke(&mut self, area: Area, ink: u8) {
        let Some(mut surface) = self.crop(area) else { return };
        for y in [area.y, area.y + area.height - 1] {
            surface.fill(Area { y, height: 1, ..area }, ink);
        }
        for x in [area.x, area.x + area.width - 1] {
            surface.fill(Area { x, width: 1, ..area }, ink);
        }
    }
}

#[inline(always)]
fn fill<S: Simd, V: Lanes<S>>(mut surface: Surface, ink: V) {
    for y in 0..surface.height {
        surface.span(0, y, surface.width, ink);
    }
}
