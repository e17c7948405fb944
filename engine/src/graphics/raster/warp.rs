//! Scaled and rotated pictures.
//!
//! Each pixel of the surface shows the pixel of the picture that its centre maps back to. The map
//! is stepped in fixed point from the corner of the picture's box, so clipping cannot move a pixel.

use fearless_simd::prelude::*;

use super::dispatch::with_lanes;
use super::lanes::Lanes;
use super::texture::{SAMPLE, first_from};
use super::{Area, IS_COMPACT, Recolouring, SAME_COLOURS, SLACK, Source, Surface};

/// One, in fixed point with 32 bits of fraction.
const ONE: f64 = (1_u64 << 32) as f64;

/// One coordinate of the picture, as a function of a pixel's place in the box.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    pub origin: i64,
    pub per_x: i64,
    pub per_y: i64,
}

impl Ramp {
    #[inline(always)]
    pub fn at(self, x: i64, y: i64) -> i64 {
        self.origin + x * self.per_x + y * self.per_y
    }

    /// The same ramp, counted from another pixel.
    #[inline(always)]
    pub fn from(self, x: i64, y: i64) -> Self {
        Self { origin: self.at(x, y), ..self }
    }
}

/// Where a transformed picture lands, and the inverse mapping from there to its pixels.
#[derive(Clone, Copy)]
pub struct Warp {
    pub area: Area,
    column: Ramp,
    row: Ramp,
}

impl Warp {
    /// The greatest length at which a side is drawn. A larger scale is reduced to fit.
    pub const MAX_SIDE: f64 = 32_768.0;

    /// The least scale at which anything is drawn.
    pub const MIN_SCALE: f64 = 1.0 / 8192.0;

    /// Scales a picture, turns it to a `direction` of length 1, and puts its middle at `centre`, which
    /// counts from the corner of the pixel `anchor`. The scale must be within the limits above.
    #[inline(always)]
    pub fn new(
        source: &Source,
        scale: [f64; 2],
        [cos, sin]: [f64; 2],
        anchor: [i64; 2],
        centre: [f64; 2],
    ) -> Self {
        let half = [f64::from(source.width) / 2.0, f64::from(source.height) / 2.0];
        let (across, down) = ((half[0] * scale[0]).abs(), (half[1] * scale[1]).abs());
        let extent = |centre: f64, reach: f64| {
            let first = first_from(centre - reach);
            (first, first_from(centre + reach) - first)
        };
        let (x, width) = extent(centre[0], across * cos.abs() + down * sin.abs());
        let (y, height) = extent(centre[1], across * sin.abs() + down * cos.abs());
        let (dx, dy) = (x as f64 + SAMPLE - centre[0], y as f64 + SAMPLE - centre[1]);
        let ramp = |middle: f64, per_x: f64, per_y: f64| Ramp {
            origin: ((middle + dx * per_x + dy * per_y) * ONE) as i64,
            per_x: (per_x * ONE) as i64,
            per_y: (per_y * ONE) as i64,
        };
        Self {
            area: Area::new(anchor[0] + x, anchor[1] + y, width, height),
            column: ramp(half[0], cos / scale[0], sin / scale[0]),
            row: ramp(half[1], -sin / scale[1], cos / scale[1]),
        }
    }
}

impl Surface<'_> {
    /// Draws a non-empty picture through a warp that was made for it.
    pub fn warp(&mut self, source: &Source, warp: &Warp, colours: Option<&Recolouring>) {
        if self.is_zoomed() {
            return self.zoomed(warp.area, &mut move |stage| stage.warp(source, warp, colours));
        }
        let Some(surface) = &mut self.crop(warp.area) else { return };
        let (x, y) = (surface.left - warp.area.x, surface.top - warp.area.y);
        let ramps = &[warp.column.from(x, y), warp.row.from(x, y)];
        if warp.column.per_y != 0 || warp.row.per_x != 0 {
            return surface.turn(source, ramps, colours);
        }
        let shown = (warp.column.per_x.unsigned_abs() * surface.width as u64) >> 32;
        with_lanes!(surface.level, surface.width.max(shown as usize), zero => {
            stretch(zero, surface.reborrow(), *source, *ramps, colours);
        });
    }
}

/// With no rotation, every row of a strip picks the same columns: one shuffle a row.
#[inline(always)]
fn stretch<S: Simd, V: Lanes<S>>(
    zero: V,
    mut surface: Surface,
    source: Source,
    [column, row]: [Ramp; 2],
    colours: Option<&Recolouring>,
) {
    const ROWS: usize = 64;
    let (simd, table) = (zero.token(), V::table(zero.token(), colours.unwrap_or(&SAME_COLOURS)));
    let pixel = |position: i64, size: u32| ((position >> 32) as i32).min(size as i32 - 1).max(0);
    // As many pixels as one vector of the picture can supply.
    let strip = match column.per_x.abs() {
        ..=0x1_0000_0000 => V::LEN,
        step => (((V::LEN as i64 - 1) << 32) / step + 1) as usize,
    };
    let is_plain = !IS_COMPACT && colours.is_none() && surface.pattern.is_solid();
    let (mut picks, mut starts) = ([0; SLACK], [0; ROWS]);
    for tile in Area::new(0, 0, surface.width as i64, surface.height as i64).tiles(strip, ROWS) {
        let (x, top) = (tile.x as usize, tile.y as usize);
        let (len, count) = (strip.min(surface.width - x), ROWS.min(surface.height - top));
        if x == 0 {
            for (eight, y) in
                starts.as_chunks_mut::<8>().0[..count.div_ceil(8)].iter_mut().zip((0..).step_by(8))
            {
                let first = row.at(0, tile.y + y);
                for (n, start) in eight.iter_mut().enumerate() {
                    *start =
                        pixel(first + n as i64 * row.per_y, source.height) as u32 * source.stride;
                }
            }
        }
        let first = column.at(tile.x, 0);
        let pick = |n: usize| pixel(first + n as i64 * column.per_x, source.width);
        let leftmost = pick(0).min(pick(len - 1));
        for (n, lane) in picks[..V::LEN].iter_mut().enumerate() {
            *lane = (pick(n) - leftmost) as u8;
        }
        let (picks, edge) = (V::load(simd, &picks, 0), V::beyond(simd, len));
        let (from, mut at) = (&source.pixels[leftmost as usize..], top * surface.stride + x);
        for (y, &start) in (top..).zip(&starts[..count]) {
            let new = V::load(simd, from, start as usize).swizzle_dyn(picks);
            match is_plain {
                true => new.store_except(new | edge, surface.pixels, at),
                false => surface.painter(x, y, new, edge, table),
            }
            at += surface.stride;
        }
    }
}

/// The `n` for which `start + n * step` is from 0 up to `limit`.
#[inline(always)]
pub(super) fn steps_within(start: i64, step: i64, limit: i64) -> std::ops::Range<i64> {
    let last = limit - 1;
    let start = if step < 0 { last - start } else { start };
    match step.abs() {
        0 if (0..=last).contains(&start) => i64::MIN..i64::MAX,
        0 => 0..0,
        step => -start.div_euclid(step)..(last - start).div_euclid(step) + 1,
    }
}
