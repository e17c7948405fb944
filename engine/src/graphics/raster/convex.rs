//! Ellipses, triangles and thick lines.
//!
//! Each is a formula that gives the left and right edge of a row, and a pixel is inside when its
//! centre is. Rows do not depend on each other, so they are worked out a vector at a time, only the
//! visible ones cost anything, and clipping cannot move a pixel. The formulas use only operations
//! that IEEE 754 defines exactly, and are offset so that no edge falls on a pixel's centre.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::runs::{Real, Shape, max, min};
use super::{Area, IS_COMPACT, Surface};
use crate::Point;

/// Circles and triangles up to this size are exact in `f32`, which has twice the lanes.
const SMALL: i64 = 512;

impl Surface<'_> {
    /// Paints the ellipse that touches the four sides of an area.
    pub fn fill_ellipse(&mut self, area: Area, ink: u8) {
        if self.is_zoomed() {
            return self.zoomed(area, &mut move |stage| stage.fill_ellipse(area, ink));
        }
        match is_small(area) && area.width == area.height {
            true => self.runs::<_, _, Ellipse<f32>>(area, &(), ink),
            false => self.runs::<_, _, Ellipse<f64>>(area, &(), ink),
        }
    }

    /// Paints the pixels of the ellipse that share a side with a pixel outside it.
    pub fn stroke_ellipse(&mut self, area: Area, ink: u8) {
        if self.is_zoomed() {
            return self.zoomed(area, &mut move |stage| stage.stroke_ellipse(area, ink));
        }
        match is_small(area) && area.width == area.height {
            true => self.runs::<_, _, Ring<f32>>(area, &(), ink),
            false => self.runs::<_, _, Ring<f64>>(area, &(), ink),
        }
    }

    /// Paints the lines between three corners, and all that they enclose.
    pub fn fill_triangle(&mut self, corners: [Point; 3], ink: u8) {
        let area = Area::around(corners[0], corners);
        if self.is_zoomed() {
            return self.zoomed(area, &mut move |stage| stage.fill_triangle(corners, ink));
        }
        if self.small_triangle(&corners, area, ink) {
            return;
        }
        match is_small(area) {
            true => self.runs::<_, _, Triangle<f32>>(area, &corners, ink),
            false => self.runs::<_, _, Triangle<f64>>(area, &corners, ink),
        }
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
        self.runs::<_, _, Capsule>(area, &(width, leans_left), ink);
    }
}

fn is_small(area: Area) -> bool {
    !IS_COMPACT && area.width.max(area.height) <= SMALL
}

/// Its radii are a quarter of a pixel short of its box, which rounds off the smallest circles.
#[derive(Clone, Copy)]
struct Ellipse<T> {
    width: T,
    middle_row: T,
    middle_column: T,
    radius_y: T,
    aspect: T,
}

impl<T: Real> Ellipse<T> {
    /// How far a row starts from the left of the box, or NaN for a row outside it. The middle rows
    /// and columns always span the box, so that even the thinnest ellipse touches all four sides.
    #[inline(always)]
    fn inset(self, y: T) -> T {
        let dy = y - self.middle_row;
        let square = if dy * dy < T::of(1.0) { T::of(0.0) } else { dy * dy };
        let half = (self.radius_y * self.radius_y - square).sqrt() * self.aspect;
        min(self.middle_column, self.width * T::of(0.5) - half)
    }
}

impl<T: Real> Shape<T, 1> for Ellipse<T> {
    type Plan = ();
    const IS_SYMMETRIC: bool = true;

    #[inline(always)]
    fn new<S: Simd>(_: S, area: Area, (): &()) -> Self {
        let (width, height) = (area.width as f64, area.height as f64);
        Self {
            width: T::of(width),
            middle_row: T::of((height - 1.0) / 2.0),
            middle_column: T::of(((area.width - 1) >> 1) as f64),
            radius_y: T::of(height / 2.0 - 0.25),
            aspect: T::of((width - 0.5) / (height - 0.5)),
        }
    }

    #[inline(always)]
    fn row(self, y: T) -> [(T, T); 1] {
        let inset = self.inset(y);
        [(inset, self.width - inset)]
    }
}

#[derive(Clone, Copy)]
struct Ring<T>(Ellipse<T>);

impl<T: Real> Shape<T, 2> for Ring<T> {
    type Plan = ();
    const IS_SYMMETRIC: bool = true;

    #[inline(always)]
    fn new<S: Simd>(simd: S, area: Area, plan: &()) -> Self {
        Self(Ellipse::new(simd, area, plan))
    }

    #[inline(always)]
    fn row(self, y: T) -> [(T, T); 2] {
        let (Self(ellipse), one) = (self, T::of(1.0));
        let outer = ellipse.inset(y);
        let shorter_neighbour =
            ellipse.inset(if y < ellipse.middle_row { y - one } else { y + one });
        let inner = max(outer + one, min(shorter_neighbour, ellipse.middle_column + one));
        [(outer, inner), (ellipse.width - inner, ellipse.width - outer)]
    }
}

/// Three half-planes, each pushed out just far enough to hold the pixels of its side's line.
#[derive(Clone, Copy)]
struct Triangle<T> {
    /// A lane for each side, and a spare one.
    slope: [T; 4],
    /// A side bounds rows on the left or on the right. Its other bound is infinite.
    left: [T; 4],
    right: [T; 4],
}

impl<T: Real> Shape<T, 1> for Triangle<T> {
    type Plan = [Point; 3];

    #[inline(always)]
    fn new<S: Simd>(simd: S, area: Area, &[a, b, c]: &[Point; 3]) -> Self {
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
        let left = (dy * winding).simd_lt(0.0).select(edge, all(f64::NEG_INFINITY));
        let right = (dy * winding).simd_gt(0.0).select(edge, all(f64::INFINITY));
        let reals = |lanes: f64x4<S>| lanes.to_array().map(T::of);
        Self { slope: reals(slope), left: reals(left), right: reals(right) }
    }

    #[inline(always)]
    fn row(self, y: T) -> [(T, T); 1] {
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
    /// How far below the disc's centre the left side touches it, and how far to its left.
    tangent: f64,
    reach: f64,
}

impl Capsule {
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

impl Shape<f64, 1> for Capsule {
    /// The disc's width, and whether its path leans left.
    type Plan = (i64, bool);

    #[inline(always)]
    fn new<S: Simd>(_: S, area: Area, &(width, leans_left): &(i64, bool)) -> Self {
        let (dx, dy) = ((area.width - width) as f64, (area.height - width) as f64);
        let (x, dx) = if leans_left { (dx, -dx) } else { (0.0, dx) };
        let (middle, length) = (width as f64 / 2.0, (dx * dx + dy * dy).sqrt());
        let radius = middle - 0.25;
        let (tangent, reach) = (radius * dx / length, radius * dy / length);
        Self { start: (x + middle, middle), path: (dx, dy), radius, tangent, reach }
    }

    #[inline(always)]
    fn row(self, y: f64) -> [(f64, f64); 1] {
        [(self.edge(y, -1.0), self.edge(y, 1.0))]
    }

    /// Between the round ends, the sides are straight and need no square roots.
    #[inline(always)]
    fn between(self, first: f64, last: f64) -> Option<impl Fn(f64) -> [(f64, f64); 1]> {
        let (top, cap) = (self.start.1 - 0.5, self.tangent.abs());
        let slope = self.path.0 * (1.0 / self.path.1);
        let (middle, half) = (self.start.0 - top * slope, self.tangent * slope + self.reach);
        (!IS_COMPACT && first >= top + cap && last <= top + self.path.1 - cap).then_some(
            #[inline(always)]
            move |y| [(y * slope + (middle - half), y * slope + (middle + half))],
        )
    }
}
