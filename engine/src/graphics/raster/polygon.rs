//! The inside of a polygon, by the even-odd rule.
//!
//! Each side flips one bit in every row that it crosses, and a running parity turns those bits into
//! the inside. This needs no sorting and no allocation, however many sides there are.

use std::hint::select_unpredictable;
use std::ops::Range;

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
            // Each side is worked out a turn early, so that its division is not waited for.
            let mut waiting = Crossings::default();
            for (from, to) in sides.clone() {
                std::mem::replace(&mut waiting, Crossings::new(&band, from, to)).flip(
                    &mut bitmap,
                    rows,
                    band.width,
                );
            }
            waiting.flip(&mut bitmap, rows, band.width);
            let bitmap = &mut bitmap[..words * rows];
            fill_in(bitmap, rows, surface.level);
            for (strip, x) in bitmap.chunks(rows).zip((band.x..).step_by(64)) {
                surface.bits(strip, (x, band.y), 1, ink);
            }
        }
    }
}

/// Where a side crosses the rows of a band. All is counted from the band's corner.
#[derive(Default)]
struct Crossings {
    rows: Range<i64>,
    /// The first column to the right of the side in the first row, and its step, in fixed point.
    column: i64,
    slope: i64,
}

impl Crossings {
    const BITS: u32 = 16;

    #[cfg_attr(not(debug_assertions), inline)]
    fn new(band: &Area, from: Point, to: Point) -> Self {
        let (top, bottom) = select_unpredictable(from.y < to.y, (from, to), (to, from));
        let (first, end) = (band.y.max(top.y.into()), (band.y + band.height).min(bottom.y.into()));
        let (x, y) = (f64::from(top.x), f64::from(top.y));
        let slope = (f64::from(bottom.x) - x) / (f64::from(bottom.y) - y);
        let column = x + (first as f64 - y) * slope - band.x as f64 + 1.0;
        let [column, slope] = [column, slope].map(|n| nearest(n * f64::from(1 << Self::BITS)));
        Self { rows: first - band.y..end - band.y, column, slope }
    }

    /// Flips a bit in each row, in a bitmap of `height` rows of `width` columns.
    #[cfg_attr(not(debug_assertions), inline)]
    fn flip(mut self, bitmap: &mut [u64; WORDS], height: usize, width: i64) {
        for row in self.rows {
            let column = (self.column >> Self::BITS).max(0);
            if column < width {
                bitmap[(column as usize / 64 * height + row as usize) % WORDS] ^=
                    1 << (column & 63);
            }
            self.column += self.slope;
        }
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
