//! Small filled circles, which games draw by the thousand.
//!
//! They have the same pixels as ellipses. But their squared distances fit in a byte, so a row is one
//! comparison, with no square root to wait for.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x16, u8x32};

use super::lanes::Lanes;
use super::rows::Rows;
use super::{Area, Surface, with_simd};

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
        let Some(surface) = self.crop(square) else { return };
        let first = |hidden: i64| (MAX_RADIUS - radius + hidden as usize) as u8;
        let (column, row) = (first(surface.left - square.x), first(surface.top - square.y));
        let (limit, level) = ((radius * radius + radius / 2) as u8, surface.level);
        paint(&mut surface.into(), Disc { column, row, limit, ink }, level);
    }
}

#[derive(Clone, Copy)]
#[repr(align(4))]
struct Disc {
    /// Where the first visible pixel is in [`SQUARES`].
    column: u8,
    row: u8,
    /// The greatest square of a distance that is inside.
    limit: u8,
    ink: u8,
}

#[inline(never)]
fn paint(rows: &mut Rows, disc: Disc, level: Level) {
    match rows.width {
        ..=16 => with_simd!(level, [avx2], simd => compare::<_, u8x16<_>>(simd, rows, disc)),
        17.. => with_simd!(level, [avx2], simd => compare::<_, u8x32<_>>(simd, rows, disc)),
    }
}

#[inline(always)]
fn compare<S: Simd, V: Lanes<S>>(simd: S, rows: &mut Rows, Disc { column, row, limit, ink }: Disc) {
    let hidden = V::beyond(simd, rows.width);
    let across = V::load(simd, &SQUARES, usize::from(column % 32));
    // A pixel is inside while the square of its row is less than what its column leaves.
    let room = V::splat(simd, limit + 1).saturating_sub(across);
    let room = room.saturating_sub(hidden).saturating_sub(hidden);
    // Each square is the one before plus an odd number.
    let mut square = V::splat(simd, SQUARES[usize::from(row % 32)]);
    let mut odd = V::splat(simd, (2 * row + 1).wrapping_sub(2 * MAX_RADIUS as u8));
    let ink = V::splat(simd, ink);
    rows.reborrow().each(
        V::LEN,
        #[inline(always)]
        |pixels, _| {
            room.simd_le(square).select(V::from_slice(simd, pixels), ink).store_slice(pixels);
            (square, odd) = (square + odd, odd + 2);
        },
    );
}
