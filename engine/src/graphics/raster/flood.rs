//! Flood fill, one horizontal run at a time. The search for a run's ends tests 64 pixels at once.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use smallvec::{SmallVec, smallvec};

use super::lanes::{Lanes, span, widest};
use super::rows::fill_row;
use super::{IS_COMPACT, Pattern, Surface, Table, with_simd};

/// A byte that no pixel has.
const MARK: u8 = 0x40;

/// Paints a region on a stage, in an ink.
type Region<'a> = &'a dyn Fn(&mut Surface, u8);

/// Part of a row to search, and the way that the search is heading: 1 for down, or -1.
#[derive(Clone, Copy)]
struct Search {
    y: usize,
    start: usize,
    end: usize,
    heading: isize,
}

impl Surface<'_> {
    /// Paints the pixel at `x`, `y`, and the 4-connected region of the same colour.
    pub fn flood(&mut self, x: i64, y: i64, ink: u8) {
        if self.is_zoomed() {
            return self.with_region(x, y, &mut |surface, region| {
                surface.zoomed(surface.area(), &mut |stage| region(stage, ink));
            });
        }
        let Some(old) = self.get(x, y).filter(|&old| old != ink) else { return };
        let seed = ((x - self.left) as usize, (y - self.top) as usize);
        // A pattern leaves some pixels in the old colour, and those would be found again. So mark
        // the region first.
        let pattern = self.pattern;
        let mut solid = Surface { pattern: Pattern::SOLID, ..self.reborrow() };
        let first_coat = if pattern.is_solid() { ink } else { MARK };
        with_simd!(solid.level, [avx512, avx2], simd => flood(simd, solid.reborrow(), seed, old, first_coat));
        if !pattern.is_solid() {
            with_simd!(self.level, [], simd => unmark(widest(simd) | ink, self.reborrow(), old));
        }
    }

    /// Recolours the region that [`Surface::flood`] would paint.
    pub fn flood_tint(&mut self, x: i64, y: i64, table: &Table) {
        self.with_region(x, y, &mut |surface, region| {
            surface.tint_where(surface.area(), table, &mut |stencil| {
                stencil.unzoomed(stencil.area(), &mut |stencil| region(stencil, 0));
            });
        });
    }

    /// Finds the region on a copy of the surface, and passes on a call that paints it on a stage.
    fn with_region(&mut self, x: i64, y: i64, use_region: &mut dyn FnMut(&mut Self, Region)) {
        self.with_copy(&mut |surface, mut copy| {
            copy.flood(x, y, MARK);
            use_region(surface, &|stage, ink| {
                stage
                    .map_directly(|x, y, old| if copy.get(x, y) == Some(MARK) { ink } else { old });
            });
        });
    }
}

#[inline(always)]
fn flood<S: Simd>(simd: S, mut surface: Surface, (x, y): (usize, usize), old: u8, ink: u8) {
    // The pattern is already solid. Assigning it lets the compiler remove the pattern code.
    surface.pattern = Pattern::SOLID;
    let (width, height) = (surface.width, surface.height);
    let mut pending: SmallVec<[Search; 128]> = smallvec![
        Search { y: y.wrapping_sub(1), start: x, end: x + 1, heading: -1 },
        Search { y, start: x, end: x + 1, heading: 1 },
    ];
    while let Some(Search { y, start, end, heading }) = pending.pop() {
        if y >= height {
            continue;
        }
        let mut x = start;
        loop {
            let row = Row { simd, pixels: &surface.pixels[y * surface.stride..], old };
            x = row.find(true, x, end);
            if x >= end {
                break;
            }
            let left = if x == start { row.run_start(x) } else { x };
            let right = row.find(false, x, width);
            match right - left {
                len @ 65.. if !IS_COMPACT => {
                    let run = &mut surface.pixels[span(y * surface.stride + left, len)];
                    fill_row(run, u8x64::splat(simd, ink));
                }
                len => surface.span(left, y, len, widest(simd) | ink),
            }
            let (ahead, behind) = (y.wrapping_add_signed(heading), y.wrapping_add_signed(-heading));
            // Where this run is wider than the one that led here, the region may continue in the
            // opposite direction.
            if left < start {
                pending.push(Search { y: behind, start: left, end: start, heading: -heading });
            }
            if right > end {
                pending.push(Search { y: behind, start: end, end: right, heading: -heading });
            }
            pending.push(Search { y: ahead, start: left, end: right, heading });
            x = right;
        }
    }
}

/// Gives the marked pixels the ink where the pattern draws, and their old colour where it does not.
#[inline(always)]
fn unmark<S: Simd, V: Lanes<S>>(ink: V, surface: Surface, old: u8) {
    let (simd, Surface { pixels, stride, width, height, left, top, pattern, .. }) =
        (ink.token(), surface);
    for y in 0..height {
        let holes: V = pattern.holes(simd, left, top + y as i64);
        let new = holes.simd_eq(0).select(ink, V::splat(simd, old));
        for x in (0..width).step_by(V::LEN) {
            let found = V::load(simd, pixels, y * stride + x);
            let skip = V::beyond(simd, V::LEN.min(width - x));
            found.simd_eq(MARK).select(new, found).store_except(skip, pixels, y * stride + x);
        }
    }
}

struct Row<'a, S> {
    simd: S,
    pixels: &'a [u8],
    old: u8,
}

impl<S: Simd> Row<'_, S> {
    /// A bit for each of 64 pixels from `x` on, set where it has the old colour.
    #[inline(always)]
    fn matches(&self, x: usize) -> u64 {
        u8x64::load(self.simd, self.pixels, x).simd_eq(self.old).to_bitmask()
    }

    /// The first pixel in `x..end` that has the old colour if `is_old`, or another colour if not.
    /// Returns `end` if there is none.
    #[inline(always)]
    fn find(&self, is_old: bool, mut x: usize, end: usize) -> usize {
        while x < end {
            let found = if is_old { self.matches(x) } else { !self.matches(x) };
            if found != 0 {
                return end.min(x + found.trailing_zeros() as usize);
            }
            x += 64;
        }
        end
    }

    /// The start of the run of the old colour that reaches up to `x`.
    #[inline(always)]
    fn run_start(&self, mut x: usize) -> usize {
        while x > 0 {
            let count = x.min(64);
            let others = !self.matches(x - count) << (64 - count);
            if others != 0 {
                return x - others.leading_zeros() as usize;
            }
            x -= count;
        }
        0
    }
}
