//! Small filled circles, which games draw by the thousand.
//!
//! They have the same pixels as ellipses. But their squared distances fit in a byte, so a row is one
//! comparison, with no square root to wait for.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::lanes::Lanes;
use super::{Area, Surface, TRANSPARENT, with_simd};

const MAX_RADIUS: usize = 15;

/// The square of each distance from `-MAX_RADIUS` on.
static SQUARES: [u8; 64] = {
    let (mut squares, mut n) = ([u8::MAX; 64], 0);
    while n <= 2 * MAX_RADIUS {
        squares[n] = n.abs_diff(MAX_RADIUS).pow(2) as u8;
        n += 1;
    }
    squares
};

impl Surface<'_> {
    /// Paints the circle that fits in a square.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn fill_circle(&mut self, square: Area, ink: u8) {
        let radius = (square.width / 2) as usize;
        if radius > MAX_RADIUS || square.width % 2 == 0 || !self.is_plain() {
            return self.fill_ellipse(square, ink);
        }
        let Some(mut surface) = self.crop(square) else { return };
        let first = |hidden: i64| MAX_RADIUS - radius + hidden as usize;
        let (column, row) = (first(surface.left - square.x), first(surface.top - square.y));
        surface.disc(column, row, (radius * radius + radius / 2) as u8, ink);
    }

    fn disc(&mut self, column: usize, row: usize, limit: u8, ink: u8) {
        match self.width {
            ..=16 => {
                with_simd!(self.level, simd => disc(self, column, row, limit, u8x16::splat(simd, ink)))
            }
            17.. => {
                with_simd!(self.level, simd => disc(self, column, row, limit, u8x32::splat(simd, ink)))
            }
        }
    }
}

#[inline(always)]
fn disc<S: Simd, V: Lanes<S>>(surface: &mut Surface, column: usize, row: usize, limit: u8, ink: V) {
    let (simd, Surface { pixels, stride, width, height, .. }) = (ink.token(), surface.reborrow());
    let hidden = V::beyond(simd, width).simd_eq(TRANSPARENT);
    let across = hidden.select(V::splat(simd, u8::MAX), V::load(simd, &SQUARES, column));
    for (y, &down) in SQUARES[row..row + height].iter().enumerate() {
        let inside = across.saturating_add(down).simd_le(limit);
        inside.select(ink, V::load(simd, pixels, y * stride)).store(pixels, y * stride);
    }
}
