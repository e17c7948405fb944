//! Lines one pixel wide.
//!
//! A line advances one pixel per step along its major axis. On the minor axis it takes the nearest
//! pixel, or the right or lower one in a tie, so it is the same when drawn from either end.

use std::hint::{black_box, select_unpredictable};

use super::runs::min;
use super::{Area, IS_COMPACT, Surface};
use crate::Point;

/// The minor position is kept as a 64-bit fraction, and each carry out of it is one step. The fraction
/// starts with a small bias, which is larger than the rounding error on any surface but too small to
/// move a pixel.
const BIAS: u64 = 1 << 28;
const HALF: u64 = (1 << 63) + BIAS;

/// A line's course along one axis, counted from the surface's corner.
#[derive(Clone, Copy)]
struct Axis {
    from: i64,
    to: i64,
    /// How many pixels are visible.
    size: i64,
    /// The distance in bytes between neighbouring pixels on this axis.
    stride: i64,
}

impl Surface<'_> {
    /// Paints a line, with both its ends.
    pub fn line(&mut self, from: Point, to: Point, ink: u8) {
        let is_simple = !IS_COMPACT && self.is_plain() && from.y != to.y;
        let ends = [from, to].map(|end| self.index(end.x.into(), end.y.into()));
        let ([Some(start), Some(end)], true) = (ends, is_simple) else {
            return self.clipped_line(from, to, ink);
        };
        let (dx, dy, stride) =
            (i64::from(to.x - from.x), i64::from(to.y - from.y), self.stride as i64);
        let (major, minor, forward, aside) =
            select_unpredictable(dy.abs() > dx.abs(), (dy, dx, stride, 1), (dx, dy, 1, stride));
        let (at, major) = select_unpredictable(minor < 0, (end, -major), (start, major));
        let straight = select_unpredictable(major < 0, -forward, forward);
        let slope = fraction(minor.abs(), major.abs());
        let pixels = &mut *self.pixels;
        step(at as i64, [straight, straight + aside], [HALF, slope], major.abs() + 1, |at| {
            pixels[at as usize] = ink;
        });
    }

    /// Paints any line, however little of it is visible.
    #[inline(never)]
    fn clipped_line(&mut self, from: Point, to: Point, ink: u8) {
        if from.y == to.y {
            return self.fill(Area::around(from, [to]), ink);
        }
        let axis = |from: i32, to: i32, first: i64, size: usize, stride: usize| Axis {
            from: i64::from(from) - first,
            to: i64::from(to) - first,
            size: size as i64,
            stride: stride as i64,
        };
        let x = axis(from.x, to.x, self.left, self.width, 1);
        let y = axis(from.y, to.y, self.top, self.height, self.stride);
        if self.is_plain() {
            let pixels = &mut *self.pixels;
            walk(x, y, |at| pixels[at as usize] = ink);
        } else {
            let y = Axis { stride: 1 << 32, ..y };
            walk(x, y, |at| self.plot(self.left + (at & 0xffff_ffff), self.top + (at >> 32), ink));
        }
    }
}

/// Visits the offset of each visible pixel of a line that has some length.
#[inline(always)]
fn walk(x: Axis, y: Axis, visit: impl FnMut(i64)) {
    let steep = (y.to - y.from).abs() > (x.to - x.from).abs();
    let (mut major, mut minor) = if steep { (y, x) } else { (x, y) };
    if minor.to < minor.from {
        (major.from, major.to, minor.from, minor.to) = (major.to, major.from, minor.to, minor.from);
    }
    if minor.to < 0 || minor.from >= minor.size {
        return;
    }
    let (run, rise) = ((major.to - major.from).abs(), minor.to - minor.from);
    let forward = if major.to > major.from { 1 } else { -1 };

    // The steps that are visible on the major axis, and then on the minor one too.
    let inside = if forward > 0 { major.from } else { major.size - 1 - major.from };
    let (mut first, mut end) = ((-inside).max(0), (major.size - inside).min(run + 1));
    let first_step_to =
        |risen: i64| ((2 * risen as u128 - 1) * run as u128).div_ceil(2 * rise as u128) as i64;
    if minor.from < 0 {
        first = first.max(first_step_to(-minor.from));
    }
    if minor.to >= minor.size {
        end = end.min(first_step_to(minor.size - minor.from));
    }
    if first >= end {
        return;
    }

    let (risen, position) = if first == 0 {
        (0, HALF)
    } else {
        let (top, bottom) = (2 * first as u128 * rise as u128 + run as u128, 2 * run as u128);
        ((top / bottom) as i64, fraction((top % bottom) as i64, 2 * run) + BIAS)
    };
    let strides = [forward * major.stride, forward * major.stride + minor.stride];
    let at = (major.from + forward * first) * major.stride + (minor.from + risen) * minor.stride;
    step(at, strides, [position, fraction(rise, run)], end - first, visit);
}

/// A fraction from 0 to 1 in 64 bits, taken from the digits of a float between 1 and 2.
#[inline(always)]
fn fraction(n: i64, of: i64) -> u64 {
    min(n as f64 / of as f64 + 1.0, 2.0 - f64::EPSILON).to_bits() << 12
}

/// Visits `count` offsets from `at` on.
#[inline(always)]
fn step(
    mut at: i64,
    [straight, diagonal]: [i64; 2],
    [mut position, slope]: [u64; 2],
    count: i64,
    mut visit: impl FnMut(i64),
) {
    // Hidden from the optimiser, which would split each step into two additions in a row.
    let diagonal = black_box(diagonal);
    for _ in 0..count {
        visit(at);
        let carry;
        (position, carry) = position.overflowing_add(slope);
        at += select_unpredictable(carry, diagonal, straight);
    }
}
