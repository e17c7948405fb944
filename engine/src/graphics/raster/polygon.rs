//! The inside of a polygon, by the even-odd rule.
//!
//! Each side flips one bit in every row that it crosses, and a running parity turns those bits into
//! the inside. This needs no sorting and no allocation, however many sides there are.

use fearless_simd::Level;

use super::texture::nearest;
use super::{Area, Surface, with_simd};
use crate::Point;

/// The number of words in the scratch bitmap for a band of rows. It is enough for one row of the
/// widest image.
const WORDS: usize = 256;

impl Surface<'_> {
    /// Paints the pixels whose centres the sides enclose. Those on a side may go either way.
    pub fn fill_between(&mut self, sides: impl Iterator<Item = (Point, Point)> + Clone, ink: u8) {
        let mut corners = sides.clone().map(|(from, _)| from);
        let Some(first) = corners.next() else { return };
        let Some(mut surface) = self.crop(Area::around(first, corners)) else { return };
        let area = surface.area();
        let words = surface.width.div_ceil(64);
        let rows = (WORDS / words).min(surface.height);
        for band in area.tiles(surface.width, rows) {
            // The bitmap is a sequence of strips of 64 columns, each with one word per row.
            let mut bitmap = [0_u64; WORDS];
            for (from, to) in sides.clone() {
                flip_crossings(&mut bitmap, rows, &band, from, to);
            }
            let bitmap = &mut bitmap[..words * rows];
            fill_in(bitmap, rows, surface.level);
            for (strip, x) in bitmap.chunks(rows).zip((band.x..).step_by(64)) {
                surface.bits(strip, (x, band.y), 1, ink);
            }
        }
    }
}

/// Flips the first bit to the right of a side, in each row of a band.
fn flip_crossings(bitmap: &mut [u64; WORDS], rows: usize, band: &Area, from: Point, to: Point) {
    const BITS: u32 = 16;
    const ONE: f64 = (1 << BITS) as f64;
    let (top, bottom) = if from.y < to.y { (from, to) } else { (to, from) };
    let (first, end) = (band.y.max(top.y.into()), (band.y + band.height).min(bottom.y.into()));
    let (x, y) = (f64::from(top.x), f64::from(top.y));
    let slope = (f64::from(bottom.x) - x) / (f64::from(bottom.y) - y);
    let crossing = x + (first as f64 - y) * slope - band.x as f64 + 1.0;
    let (mut crossing, slope) = (nearest(crossing * ONE), nearest(slope * ONE));
    for row in first - band.y..end - band.y {
        let column = (crossing >> BITS).max(0);
        if column < band.width {
            bitmap[(column as usize / 64 * rows + row as usize) % WORDS] ^= 1 << (column & 63);
        }
        crossing += slope;
    }
}

/// Sets the bits that have an odd number of flips at them or to their left.
fn fill_in(bitmap: &mut [u64], rows: usize, level: Level) {
    with_simd!(level, [avx2], _simd => {
        for word in bitmap.iter_mut() {
            *word = [1, 2, 4, 8, 16, 32].iter().fold(*word, |bits, shift| bits ^ bits << shift);
        }
        for n in rows..bitmap.len() {
            bitmap[n] ^= (bitmap[n - rows] >> 63).wrapping_neg();
        }
    });
}
