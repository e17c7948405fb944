//! Small filled triangles, which meshes are made of.
//!
//! They have the same pixels as large ones. But each side's distance from a pixel fits in 16 bits, so
//! a row is a few additions, with no division to wait for.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x16};

use super::lanes::Lanes;
use super::rows::Rows;
use super::{Area, IS_COMPACT, Surface, with_simd};
use crate::Point;

/// The largest box that is drawn this way.
const MAX_WIDTH: i64 = 32;
const MAX_HEIGHT: i64 = 64;

impl Surface<'_> {
    /// Paints a triangle whose box is `area`, if it is small enough. Returns whether it is.
    #[inline(always)]
    pub(super) fn small_triangle(&mut self, corners: &[Point; 3], area: Area, ink: u8) -> bool {
        let is_small = area.width <= MAX_WIDTH && area.height <= MAX_HEIGHT;
        if IS_COMPACT || !is_small || !self.is_plain() {
            return false;
        }
        let Some(surface) = self.crop(area) else { return true };
        let (left, top, level) = (surface.left as i32, surface.top as i32, surface.level);
        let rows = &mut Rows::from(surface);
        with_simd!(level, [avx2], simd => paint(simd, rows.reborrow(), corners, (left, top), ink));
        true
    }
}

#[inline(always)]
fn paint<S: Simd>(simd: S, rows: Rows, &[a, b, c]: &[Point; 3], (left, top): (i32, i32), ink: u8) {
    let is_clockwise = (b.x - a.x) * (c.y - b.y) >= (b.y - a.y) * (c.x - b.x);
    let (b, c) = std::hint::select_unpredictable(is_clockwise, (b, c), (c, b));
    let (lanes, ink) = (i16x16::from_fn(simd, |n| n as i16), u8x16::splat(simd, ink));
    // For each side, a value that is negative outside it, and its steps across and down.
    let mut sides = [[lanes; 3]; 3];
    for (side, (from, to)) in sides.iter_mut().zip([(a, b), (b, c), (c, a)]) {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        // A line that passes midway between two pixels takes the right or the lower one.
        let across = std::hint::select_unpredictable(dy.abs() > dx.abs(), -dy, dx);
        let reach = (across.abs() - i32::from(across > 0)) >> 1;
        let first = reach + dx * (top - from.y) - dy * (left - from.x);
        let (per_x, per_y) = (i16x16::splat(simd, -dy as i16), i16x16::splat(simd, dx as i16));
        *side = [lanes * per_x + first as i16, per_x << 4, per_y];
    }
    let Rows { pixels, stride, width, height } = rows;
    let mut x = 0;
    while x < width {
        let edge = u8x16::beyond(simd, (width - x).min(16));
        let mut values = [sides[0][0], sides[1][0], sides[2][0]];
        for y in 0..height {
            let (low, high) = (values[0] | values[1] | values[2]).split();
            ink.store_except(low.saturating_narrow(high).to_bytes() | edge, pixels, y * stride + x);
            for n in 0..3 {
                values[n] += sides[n][2];
            }
        }
        for [first, across, _] in &mut sides {
            *first += *across;
        }
        x += 16;
    }
}
