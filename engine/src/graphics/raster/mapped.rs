//! Textured triangles and lines.
//!
//! Their corners have fractions, and a pixel is drawn when its sample lies inside. A side is worked
//! out from its upper end whichever triangle it belongs to, so a mesh has no gaps and no overlaps.

use fearless_simd::Simd;

use super::runs::{max, min};
use super::texture::{Path, Queue, Runs, SAMPLE, Texels, Texture, first_from, in_reach, nearest};
use super::{Area, Surface, with_simd};

/// A corner of a shape, and the pixel of the texture that belongs there.
#[derive(Clone, Copy)]
pub struct Corner {
    pub at: [f64; 2],
    pub texel: [f64; 2],
}

impl Corner {
    #[inline(always)]
    fn is_in_reach(&self) -> bool {
        [self.at, self.texel].as_flattened().iter().fold(true, |all, &n| all & in_reach(n))
    }
}

/// Pixels of a texture as a place, or a step, in fixed point.
#[inline(always)]
fn fixed([u, v]: [f64; 2], units: [f64; 2]) -> [u32; 2] {
    [nearest(u * units[0]) as u32, nearest(v * units[1]) as u32]
}

impl Surface<'_> {
    /// Draws a triangle with a texture stretched evenly over it.
    pub fn textured_triangle(&mut self, texture: &Texture, corners: &[Corner; 3]) {
        if !corners.iter().all(Corner::is_in_reach) {
            return;
        }
        let [a, b, c] = corners;
        let (a, b) = if b.at[1] < a.at[1] { (b, a) } else { (a, b) };
        let (b, c) = if c.at[1] < b.at[1] { (c, b) } else { (b, c) };
        let (a, b) = if b.at[1] < a.at[1] { (b, a) } else { (a, b) };
        let (x, y) = (first_from(min(min(a.at[0], b.at[0]), c.at[0])), first_from(a.at[1]));
        let right = first_from(max(max(a.at[0], b.at[0]), c.at[0]));
        let area = Area::new(x, y, right - x, first_from(c.at[1]) - y);
        let corner = (area.x, area.y);
        self.unzoomed(area, &mut |surface| {
            let Some(surface) = &mut surface.crop(area) else { return };
            let corner = &corner;
            with_simd!(surface.level, simd => triangle(simd, surface.reborrow(), *texture, [a, b, c], *corner));
        });
    }

    /// Draws one pixel of a texture for each step along a line's longer axis.
    pub fn textured_line(&mut self, texture: &Texture, &[a, b]: &[Corner; 2]) {
        if !a.is_in_reach() || !b.is_in_reach() {
            return;
        }
        let major = usize::from((b.at[1] - a.at[1]).abs() > (b.at[0] - a.at[0]).abs());
        let (a, b) = if b.at[major] < a.at[major] { (b, a) } else { (a, b) };
        let (first, end) = (first_from(a.at[major]), first_from(b.at[major]));
        let (run, lead) = (b.at[major] - a.at[major], first as f64 + SAMPLE - a.at[major]);
        let step = [0, 1].map(|n| (b.texel[n] - a.texel[n]) / run);
        let start = fixed([0, 1].map(|n| a.texel[n] + lead * step[n]), texture.units());
        let path = Path { start, step: fixed(step, texture.units()) };

        let slope = (b.at[1 - major] - a.at[1 - major]) / run;
        let minor = |n: i64| libm::floor(a.at[1 - major] + (lead + n as f64) * slope) as i64;
        if first >= end {
            return;
        }
        let ends = [minor(0), minor(end - 1 - first)];
        let (side, breadth) = (ends[0].min(ends[1]), (ends[0] - ends[1]).abs() + 1);
        let area = match major {
            0 => Area::new(first, side, end - first, breadth),
            _ => Area::new(side, first, breadth, end - first),
        };
        self.unzoomed(area, &mut |surface| {
            let Some(mut surface) = surface.crop(area) else { return };
            let Area { x, y, width, height } = surface.area();
            match (major, breadth) {
                (0, 1) => with_simd!(surface.level, simd => {
                    let mut queue = Queue::EMPTY;
                    let mut runs = Runs::new(&mut queue);
                    runs.add(simd, &mut surface, texture, [0, 0, width as u32], path.skip(x - first));
                    runs.draw(simd, &mut surface, texture);
                }),
                (_, 1) if surface.is_plain() => column(surface, *texture, path.skip(y - first)),
                _ => {
                    for along in [x..x + width, y..y + height][major].clone() {
                        let Some(ink) = texture.at(path.skip(along - first).start) else {
                            continue;
                        };
                        let at = [along, minor(along - first)];
                        surface.plot(at[major], at[1 - major], ink);
                    }
                }
            }
        });
    }
}

/// Draws a surface that is one pixel wide.
fn column(surface: Surface, texture: Texture, mut path: Path) {
    for y in 0..surface.height {
        if let Some(ink) = texture.at(path.start) {
            surface.pixels[y * surface.stride] = ink;
        }
        path = path.skip(1);
    }
}

/// Where a side of a triangle crosses each row, with 32 bits of fraction.
#[derive(Clone, Copy)]
struct Side {
    /// Its whole part is the first pixel whose sample is on the side or to its right.
    x: i64,
    slope: i64,
}

impl Side {
    /// The side from an upper corner to a lower one, at row `y` and counted from column `left`.
    #[inline(always)]
    fn new([from, to]: [&Corner; 2], left: i64, y: i64) -> Self {
        const ONE: f64 = (1_u64 << 32) as f64;
        let (slope, top) =
            ((to.at[0] - from.at[0]) / (to.at[1] - from.at[1]), first_from(from.at[1]));
        let x = from.at[0] - SAMPLE + (top as f64 + SAMPLE - from.at[1]) * slope;
        // Only a side that crosses no row can overflow.
        let (x, slope) = ((x * ONE) as i64, (slope * ONE) as i64);
        let start = ((1 - left) << 32) - 1;
        Self { x: x.wrapping_add(slope.wrapping_mul(y - top)).wrapping_add(start), slope }
    }

    /// The column for this row, from 0 to `width`. The side then moves to the next row.
    #[inline(always)]
    fn next(&mut self, width: i64) -> i64 {
        let column = (self.x >> 32).max(0).min(width);
        self.x = self.x.wrapping_add(self.slope);
        column
    }
}

/// The corners are in order from the top, and `x`, `y` is the corner of their box.
#[inline(always)]
fn triangle<S: Simd>(
    simd: S,
    mut surface: Surface,
    texture: Texture,
    [a, b, c]: [&Corner; 3],
    (x, y): (i64, i64),
) {
    let from_a = |to: &Corner| [to.at[0] - a.at[0], to.at[1] - a.at[1]];
    let (ab, ac) = (from_a(b), from_a(c));
    let per_area = 1.0 / (ab[0] * ac[1] - ab[1] * ac[0]);
    if !per_area.is_finite() {
        return;
    }
    let rise = [0, 1].map(|n| (b.texel[n] - a.texel[n], c.texel[n] - a.texel[n]));
    let per_x = rise.map(|(to_b, to_c)| (to_b * ac[1] - to_c * ab[1]) * per_area);
    let per_y = rise.map(|(to_b, to_c)| (to_c * ab[0] - to_b * ac[0]) * per_area);
    let (dx, dy) = (x as f64 + SAMPLE - a.at[0], y as f64 + SAMPLE - a.at[1]);
    let units = texture.units();
    let start = fixed([0, 1].map(|n| a.texel[n] + dx * per_x[n] + dy * per_y[n]), units);
    let (rows, step) = (Path { start, step: fixed(per_y, units) }, fixed(per_x, units));

    let Area { x: left, y: top, width, height } = surface.area();
    let bend = (first_from(b.at[1]) - top).max(0);
    let (mut long, lower) = (Side::new([a, c], left, top), Side::new([b, c], left, top + bend));
    let mut short = Side::new([a, b], left, top);
    let start = Path { step, ..rows }.skip(left - x).start;
    let (mut rows, mut queue) = (Path { start, ..rows }.skip(top - y), Queue::EMPTY);
    let mut runs = Runs::new(&mut queue);
    for y in 0..height {
        short = std::hint::select_unpredictable(y == bend, lower, short);
        let (one, other) = (long.next(width), short.next(width));
        let (x, len) = (one.min(other), one.abs_diff(other));
        let path = Path { step, ..rows }.skip(x);
        runs.add(simd, &mut surface, &texture, [x as u32, y as u32, len as u32], path);
        rows = rows.skip(1);
    }
    runs.draw(simd, &mut surface, &texture);
}
