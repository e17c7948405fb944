//! Ellipses, triangles and thick lines.
//!
//! Each is a formula that gives the left and right edge of a row, and a pixel is inside when its
//! centre is. Rows do not depend on each other, so they are worked out a vector at a time, only the
//! visible ones cost anything, and clipping cannot move a pixel. The formulas use only operations
//! that IEEE 754 defines exactly, and are offset so that no edge falls on a pixel's centre.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4};

use super::lanes::{Lanes, with_lanes};
use super::{Area, Surface};
use crate::Point;

/// How many rows are worked out at once.
const BATCH: usize = 16;

/// The lesser number, or `b` if `a` is NaN. Unlike `f64::min`, this is one instruction.
#[inline(always)]
fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The greater number, or `b` if `a` is NaN.
#[inline(always)]
fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Rounds to the nearest integer, and returns its low 32 bits.
#[inline(always)]
fn round(x: f64) -> u32 {
    (x + (3_u64 << 51) as f64).to_bits() as u32
}

/// A shape with `RUNS` runs of pixels in a row.
trait Rows<const RUNS: usize>: Copy {
    /// The left and right edges of the runs in row `y`, all counted from the corner of its box.
    fn row(self, y: f64) -> [(f64, f64); RUNS];
}

impl Surface<'_> {
    /// Paints the ellipse that touches the four sides of an area.
    pub fn fill_ellipse(&mut self, area: Area, ink: u8) {
        if self.is_zoomed() {
            return self.zoomed(area, &mut move |stage| stage.fill_ellipse(area, ink));
        }
        self.rows(area, Ellipse::new(area), ink);
    }

    /// Paints the pixels of the ellipse that share a side with a pixel outside it.
    pub fn stroke_ellipse(&mut self, area: Area, ink: u8) {
        if self.is_zoomed() {
            return self.zoomed(area, &mut move |stage| stage.stroke_ellipse(area, ink));
        }
        self.rows(area, Ring(Ellipse::new(area)), ink);
    }

    /// Paints the lines between three corners, and all that they enclose.
    pub fn fill_triangle(&mut self, corners: [Point; 3], ink: u8) {
        let area = Area::around(corners[0], corners);
        if self.is_zoomed() {
            return self.zoomed(area, &mut move |stage| stage.fill_triangle(corners, ink));
        }
        let triangle = dispatch!(self.level, simd => Triangle::new(simd, corners, area));
        self.rows(area, triangle, ink);
    }

    /// Paints the area that a disc sweeps as it moves between two points.
    pub fn thick_line(&mut self, from: Point, to: Point, width: i64, ink: u8) {
        let path = Area::around(from, [to]);
        let area @ Area { x, y, .. } = path.thickened(width);
        if self.is_zoomed() {
            return self.zoomed(area, &mut move |stage| stage.thick_line(from, to, width, ink));
        }
        if path.width == 1 || path.height == 1 {
            self.fill_circle(Area::new(x, y, width, width), ink);
            self.fill_circle(Area::new(x + path.width - 1, y + path.height - 1, width, width), ink);
            let level = Area { x: path.x, width: path.width - 1, ..area };
            let upright = Area { y: path.y, height: path.height - 1, ..area };
            return self.fill(if path.height == 1 { level } else { upright }, ink);
        }
        let leans_left = (from.x < to.x) != (from.y < to.y);
        self.rows(area, Capsule::new(path, leans_left, width as f64), ink);
    }

    #[inline(always)]
    fn rows<const RUNS: usize>(&mut self, area: Area, shape: impl Rows<RUNS>, ink: u8) {
        let Some(surface) = self.crop(area) else { return };
        let skipped = ((surface.left - area.x) as f64, (surface.top - area.y) as f64);
        with_lanes!(surface.level, surface.width, zero => paint(surface, skipped, shape, zero | ink));
    }
}

#[inline(always)]
fn paint<S: Simd, V: Lanes<S>, const RUNS: usize>(
    mut surface: Surface,
    (left, top): (f64, f64),
    shape: impl Rows<RUNS>,
    ink: V,
) {
    let right = left + surface.width as i32 as f64;
    for first in (0..surface.height).step_by(BATCH) {
        let (mut starts, mut lens) = ([[0; BATCH]; RUNS], [[0; BATCH]; RUNS]);
        for n in 0..BATCH {
            let runs = shape.row(top + first as i32 as f64 + n as f64);
            for run in 0..RUNS {
                let start = min(max(runs[run].0, left), right);
                let end = min(max(runs[run].1, start), right);
                starts[run][n] = round(start).wrapping_sub(round(left));
                lens[run][n] = round(end).wrapping_sub(round(start));
            }
        }
        for n in 0..BATCH.min(surface.height - first) {
            for run in 0..RUNS {
                surface.span(starts[run][n] as usize, first + n, lens[run][n] as usize, ink);
            }
        }
    }
}

/// Its radii are a quarter of a pixel short of its box, which rounds off the smallest circles.
#[derive(Clone, Copy)]
struct Ellipse {
    width: f64,
    middle_row: f64,
    middle_column: f64,
    radius_y: f64,
    aspect: f64,
}

impl Ellipse {
    #[inline(always)]
    fn new(area: Area) -> Self {
        let (width, height) = (area.width as f64, area.height as f64);
        Self {
            width,
            middle_row: (height - 1.0) / 2.0,
            middle_column: ((area.width - 1) >> 1) as f64,
            radius_y: height / 2.0 - 0.25,
            aspect: (width - 0.5) / (height - 0.5),
        }
    }

    /// How far a row starts from the left of the box, or NaN for a row outside it. The middle rows
    /// and columns always span the box, so that even the thinnest ellipse touches all four sides.
    #[inline(always)]
    fn inset(self, y: f64) -> f64 {
        let dy = y - self.middle_row;
        let dy = if dy.abs() < 1.0 { 0.0 } else { dy };
        let half = (self.radius_y * self.radius_y - dy * dy).sqrt() * self.aspect;
        min(self.middle_column, self.width / 2.0 - half)
    }
}

impl Rows<1> for Ellipse {
    #[inline(always)]
    fn row(self, y: f64) -> [(f64, f64); 1] {
        let inset = self.inset(y);
        [(inset, self.width - inset)]
    }
}

#[derive(Clone, Copy)]
struct Ring(Ellipse);

impl Rows<2> for Ring {
    #[inline(always)]
    fn row(self, y: f64) -> [(f64, f64); 2] {
        let Self(ellipse) = self;
        let outer = ellipse.inset(y);
        let shorter_neighbour =
            ellipse.inset(if y < ellipse.middle_row { y - 1.0 } else { y + 1.0 });
        let inner = max(outer + 1.0, min(shorter_neighbour, ellipse.middle_column + 1.0));
        [(outer, inner), (ellipse.width - inner, ellipse.width - outer)]
    }
}

/// Three half-planes, each pushed out just far enough to hold the pixels of its side's line.
#[derive(Clone, Copy)]
struct Triangle {
    /// A lane for each side, and a spare one.
    slope: [f64; 4],
    /// A side bounds rows on the left or on the right. Its other bound is infinite.
    left: [f64; 4],
    right: [f64; 4],
}

impl Triangle {
    #[inline(always)]
    fn new<S: Simd>(simd: S, [a, b, c]: [Point; 3], area: Area) -> Self {
        let lanes = |lanes: [i32; 4]| f64x4::load_array(simd, lanes.map(f64::from));
        let (x, y) = (lanes([a.x, b.x, c.x, a.x]), lanes([a.y, b.y, c.y, a.y]));
        let (dx, dy) = (lanes([b.x, c.x, a.x, b.x]) - x, lanes([b.y, c.y, a.y, b.y]) - y);
        let all = |value: f64| f64x4::splat(simd, value);
        let per_row = dy.simd_eq(0.0).select(all(0.0), all(1.0) / dy);
        let slope = dx * per_row;
        let winding = all(1_f64.copysign(dx[0] * dy[1] - dy[0] * dx[1]));
        // A line that passes midway between two pixels takes the right or the lower one.
        let across = dy.abs().simd_gt(dx.abs()).select(-dy, dx);
        let reach = across.abs() * 0.5 * winding - all(0.25).copysign(across);
        let edge = x - (area.x as f64 - 0.5) - slope * (y - area.y as f64) + reach * per_row;
        Self {
            slope: slope.to_array(),
            left: (dy * winding).simd_lt(0.0).select(edge, all(f64::NEG_INFINITY)).to_array(),
            right: (dy * winding).simd_gt(0.0).select(edge, all(f64::INFINITY)).to_array(),
        }
    }
}

impl Rows<1> for Triangle {
    #[inline(always)]
    fn row(self, y: f64) -> [(f64, f64); 1] {
        let Self { slope, left, right } = self;
        let (a, b, c) = (slope[0] * y, slope[1] * y, slope[2] * y);
        let left = max(max(a + left[0], b + left[1]), c + left[2]);
        [(left, min(min(a + right[0], b + right[1]), c + right[2]))]
    }
}

/// A disc, of the same size as a round [`Ellipse`], swept down a slanted path.
#[derive(Clone, Copy)]
struct Capsule {
    start: (f64, f64),
    path: (f64, f64),
    radius: f64,
    /// How far below the disc's centre the left side touches it.
    tangent: f64,
}

impl Capsule {
    fn new(path: Area, leans_left: bool, width: f64) -> Self {
        let (dx, dy) = ((path.width - 1) as f64, (path.height - 1) as f64);
        let (x, dx) = if leans_left { (dx, -dx) } else { (0.0, dx) };
        let radius = width / 2.0 - 0.25;
        let tangent = radius * dx / (dx * dx + dy * dy).sqrt();
        Self { start: (x + width / 2.0, width / 2.0), path: (dx, dy), radius, tangent }
    }

    /// The left edge of a row for a `side` of -1, and the right edge for 1.
    #[inline(always)]
    fn edge(self, y: f64, side: f64) -> f64 {
        let y = y + 0.5 - self.start.1;
        let along = min(max((y + side * self.tangent) * (1.0 / self.path.1), 0.0), 1.0);
        let dy = y - along * self.path.1;
        let half = max(self.radius * self.radius - dy * dy, 0.0).sqrt();
        self.start.0 + along * self.path.0 + side * half
    }
}

impl Rows<1> for Capsule {
    #[inline(always)]
    fn row(self, y: f64) -> [(f64, f64); 1] {
        [(self.edge(y, -1.0), self.edge(y, 1.0))]
    }
}
