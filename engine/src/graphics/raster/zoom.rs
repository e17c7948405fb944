//! Surfaces whose pixels are squares of another surface's pixels.
//!
//! No kernel knows of zoom. A call on a zoomed surface is drawn at its small size on a stage, by the
//! usual kernel, and the stage is then enlarged onto the *base*: the surface as it was before any
//! zoom, with its own clip and pattern. Nested zooms multiply into one.

use fearless_simd::prelude::*;

use super::dispatch::with_lanes;
use super::lanes::Lanes;
use super::stage::{Draw, UNTOUCHED};
use super::{Area, Pattern, SLACK, Source, Surface, TRANSPARENT};

/// The greatest product of nested zooms. One pixel then covers the largest image.
const MAX_FACTOR: i32 = 16_384;

/// How a zoomed surface lies on its base. The surface's `pixels` and `stride` are the base's.
#[derive(Clone, Copy)]
pub struct Zoom {
    /// Called through a pointer, so that a game that never zooms does not link it.
    draw_enlarged: fn(&mut Surface, Area, Draw),
    pub factor: i32,
    /// Where the surface's top left pixel starts, counted from the base's.
    pub x: i32,
    pub y: i32,
    width: u32,
    height: u32,
    pattern: Pattern,
    /// The base's position within its pattern.
    phase: [u8; 2],
}

impl Zoom {
    /// Where a pixel that is counted from the surface's corner starts in the base's `pixels`.
    pub fn offset(self, x: i64, y: i64, stride: usize) -> usize {
        let along = |start: i32, n: i64| (start + n as i32 * self.factor).max(0) as usize;
        along(self.y, y) * stride + along(self.x, x)
    }
}

impl<'a> Surface<'a> {
    /// A surface on which each pixel is a square of `times` of this one's, which must be positive.
    pub fn zoom(self, times: i32) -> Self {
        let (area, pattern) = (self.area(), self.pattern);
        let (base, under, outer, pattern) = match self.zoom {
            _ if self.width == 0 || self.height == 0 => return self,
            None => (self, area, 1, Pattern::SOLID),
            Some(zoom) => {
                let (base, under) = self.into_base(zoom, area);
                (base.into_clip(under), under, zoom.factor, pattern)
            }
        };
        let times = i64::from(times.min(MAX_FACTOR / outer));
        // The first visible pixel, how many there are, and where the first one starts on the base.
        let axis = |first: i64, len: i64, start: i64| {
            let hidden = first.rem_euclid(times);
            let len = (hidden + len + times - 1) / times;
            (first.div_euclid(times), len as usize, start as i32 - hidden as i32 * outer)
        };
        let (left, width, x) = axis(area.x, area.width, under.x - base.left);
        let (top, height, y) = axis(area.y, area.height, under.y - base.top);
        let zoom = Zoom {
            draw_enlarged,
            factor: outer * times as i32,
            x,
            y,
            width: base.width as u32,
            height: base.height as u32,
            pattern: base.pattern,
            phase: [base.left as u8 & 3, base.top as u8 & 3],
        };
        Self { width, height, left, top, pattern, zoom: Some(zoom), ..base }
    }

    /// The base of a zoomed surface, and the pixels of it that lie under a visible area.
    pub(super) fn into_base(self, zoom: Zoom, area: Area) -> (Self, Area) {
        let ([left, top], factor) = (zoom.phase.map(i64::from), i64::from(zoom.factor));
        let x = left + i64::from(zoom.x) + (area.x - self.left) * factor;
        let y = top + i64::from(zoom.y) + (area.y - self.top) * factor;
        let (width, height) = (zoom.width as usize, zoom.height as usize);
        let base = Self { width, height, left, top, pattern: zoom.pattern, zoom: None, ..self };
        (base, Area::new(x, y, area.width * factor, area.height * factor))
    }

    /// Makes a call on a zoomed surface. The call must draw only in `area`, and must not read.
    #[cold]
    #[inline(never)]
    pub(super) fn zoomed(&mut self, area: Area, draw: Draw) {
        if let (Some(area), Some(zoom)) = (self.area().intersection(area), self.zoom) {
            (zoom.draw_enlarged)(self, area, draw);
        }
    }

    /// Makes such a call on any surface, and gives it one that is not zoomed.
    #[inline(always)]
    pub(super) fn unzoomed(&mut self, area: Area, draw: &mut impl FnMut(&mut Surface)) {
        if self.is_zoomed() { self.zoomed(area, draw) } else { draw(self) }
    }
}

fn draw_enlarged(surface: &mut Surface, area: Area, draw: Draw) {
    let Some(zoom) = surface.zoom else { return };
    surface.staged(area, surface.pattern, draw, |surface, stage, part| {
        let (mut base, under) = surface.reborrow().into_base(zoom, part);
        let Some(base) = base.crop(under) else { return };
        let (hidden, factor) =
            (((base.left - under.x) as u32, (base.top - under.y) as u32), zoom.factor as u32);
        with_lanes!(base.level, base.width, zero => enlarge(zero, base, *stage, hidden, factor));
    });
}

/// Paints a stage's pixels as squares, except for the untouched ones.
///
/// Every row of a strip picks the same columns, so a row of the stage takes one shuffle.
#[inline(always)]
fn enlarge<S: Simd, V: Lanes<S>>(
    zero: V,
    surface: Surface,
    stage: Source,
    (hidden_x, hidden_y): (u32, u32),
    factor: u32,
) {
    let (simd, Surface { pixels, stride, width, height, left, top, pattern, .. }) =
        (zero.token(), surface);
    // The reciprocal of a factor that is capped at a vector's length divides a lane's number exactly.
    let capped = factor.min(SLACK as u32);
    let reciprocal = (1 << 16) / capped + 1;
    for x in (0..width).step_by(V::LEN) {
        let (column, into) = ((hidden_x + x as u32) / factor, (hidden_x + x as u32) % factor);
        let into = capped - (factor - into).min(capped);
        let mut picks = [0; SLACK];
        for (lane, n) in picks[..V::LEN].iter_mut().zip(into..) {
            *lane = ((n * reciprocal) >> 16) as u8;
        }
        let (picks, edge) = (V::load(simd, &picks, 0), V::beyond(simd, V::LEN.min(width - x)));
        let mut from = (hidden_y / factor * stage.stride + column) as usize;
        let (mut y, mut end) = (0, (factor - hidden_y % factor) as usize);
        while y < height {
            let new = V::load(simd, stage.pixels, from).swizzle_dyn(picks);
            let skip = new.simd_eq(UNTOUCHED).select(zero | TRANSPARENT, edge);
            while y < end.min(height) {
                let holes = match pattern.is_solid() {
                    true => zero,
                    false => pattern.holes(simd, left + x as i64, top + y as i64),
                };
                new.store_except(skip | holes, pixels, y * stride + x);
                y += 1;
            }
            (from, end) = (from + stage.stride as usize, end + factor as usize);
        }
    }
}
