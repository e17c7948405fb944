//! Scaled and rotated pictures.
//!
//! Each pixel of the surface shows the pixel of the picture that its centre maps back to. The map
//! is stepped in fixed point from the corner of the picture's box, so clipping cannot move a pixel.

use fearless_simd::i64x8;
use fearless_simd::prelude::*;

use super::lanes::{Lanes, widest, with_lanes};
use super::texture::SAMPLE;
use super::{Area, Recolouring, SAME_COLOURS, SLACK, Source, Surface, with_simd};

/// One, in fixed point with 32 bits of fraction.
const ONE: f64 = (1_u64 << 32) as f64;

/// One coordinate of the picture, as a function of a pixel's place in the box.
#[derive(Clone, Copy)]
struct Ramp {
    origin: i64,
    per_x: i64,
    per_y: i64,
}

impl Ramp {
    #[inline(always)]
    fn at(self, x: i64, y: i64) -> i64 {
        self.origin + x * self.per_x + y * self.per_y
    }

    /// The same ramp, counted from another pixel.
    #[inline(always)]
    fn from(self, x: i64, y: i64) -> Self {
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
            let first = libm::ceil(centre - reach - SAMPLE);
            (first, libm::ceil(centre + reach - SAMPLE) - first)
        };
        let (x, width) = extent(centre[0], across * cos.abs() + down * sin.abs());
        let (y, height) = extent(centre[1], across * sin.abs() + down * cos.abs());
        let (dx, dy) = (x + SAMPLE - centre[0], y + SAMPLE - centre[1]);
        let ramp = |middle: f64, per_x: f64, per_y: f64| Ramp {
            origin: ((middle + dx * per_x + dy * per_y) * ONE) as i64,
            per_x: (per_x * ONE) as i64,
            per_y: (per_y * ONE) as i64,
        };
        Self {
            area: Area::new(
                anchor[0] + x as i64,
                anchor[1] + y as i64,
                width as i64,
                height as i64,
            ),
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
        let Some(surface) = self.crop(warp.area) else { return };
        let (x, y) = (surface.left - warp.area.x, surface.top - warp.area.y);
        let colours = colours.unwrap_or(&SAME_COLOURS);
        let ramps = (warp.column.from(x, y), warp.row.from(x, y));
        if warp.column.per_y == 0 && warp.row.per_x == 0 {
            let shown = (warp.column.per_x.unsigned_abs() * surface.width as u64) >> 32;
            let width = surface.width.max(shown as usize);
            with_lanes!(surface.level, width, zero => stretch(zero, surface, *source, ramps, colours));
        } else {
            with_simd!(surface.level, simd => turn(widest(simd), surface, *source, ramps, colours));
        }
    }
}

/// With no rotation, every row of a strip picks the same columns: one shuffle a row.
#[inline(always)]
fn stretch<S: Simd, V: Lanes<S>>(
    zero: V,
    mut surface: Surface,
    source: Source,
    (column, row): (Ramp, Ramp),
    colours: &Recolouring,
) {
    let (simd, colours) = (zero.token(), V::table(zero.token(), colours));
    let pixel = |position: i64, size: u32| ((position >> 32) as i32).min(size as i32 - 1).max(0);
    // As many pixels as one vector of the picture can supply.
    let reach = ((V::LEN as i64 - 1) << 32) / column.per_x.abs().max(1);
    let strip = (reach + 1).min(V::LEN as i64) as usize;
    for x in (0..surface.width).step_by(strip) {
        let len = strip.min(surface.width - x);
        let start = column.at(x as i64, 0);
        let pick = |n: usize| pixel(start + n as i64 * column.per_x, source.width);
        let leftmost = pick(0).min(pick(len - 1));
        let mut picks = [0; SLACK];
        for (n, lane) in picks[..V::LEN].iter_mut().enumerate() {
            *lane = (pick(n) - leftmost) as u8;
        }
        let (picks, edge) = (V::load(simd, &picks, 0), V::beyond(simd, len));
        for y in 0..surface.height {
            let from = pixel(row.at(0, y as i64), source.height) * source.stride as i32 + leftmost;
            let new = V::load(simd, source.pixels, from as usize).swizzle_dyn(picks);
            surface.painter(x, y, new, edge, colours);
        }
    }
}

/// Finds the part of each row that falls inside the picture, and gathers its pixels one by one.
#[inline(always)]
fn turn<S: Simd, V: Lanes<S>>(
    zero: V,
    mut surface: Surface,
    source: Source,
    (column, row): (Ramp, Ramp),
    colours: &Recolouring,
) {
    let (simd, colours) = (zero.token(), V::table(zero.token(), colours));
    let (mut gathered, last) = ([0; SLACK], source.pixels.len() - 1);
    let [across_steps, down_steps] =
        [column, row].map(|ramp| i64x8::from_fn(simd, |n| n as i64 * ramp.per_x));
    for y in 0..surface.height {
        let (column, row) = (column.from(0, y as i64), row.from(0, y as i64));
        let (across, down) = (inside(column, source.width), inside(row, source.height));
        let end = across.end.min(down.end).min(surface.width as i64);
        for x in (across.start.max(down.start).max(0)..end).step_by(V::LEN) {
            let len = V::LEN.min((end - x) as usize);
            for (eight, x) in
                gathered.as_chunks_mut::<8>().0[..len.div_ceil(8)].iter_mut().zip((x..).step_by(8))
            {
                let (u, v) =
                    ((across_steps + column.at(x, 0)) >> 32, (down_steps + row.at(x, 0)) >> 32);
                // Lanes past the end of the row are never drawn, but must read from somewhere.
                let offsets = (v * i64::from(source.stride) + u).cast_unsigned().min(last as u64);
                for (pixel, &offset) in eight.iter_mut().zip(offsets.as_slice()) {
                    *pixel = source.pixels[offset as usize];
                }
            }
            let new = V::load(simd, &gathered, 0);
            surface.painter(x as usize, y, new, V::beyond(simd, len), colours);
        }
    }
}

/// The `x` for which a ramp lies within `size` pixels.
#[inline(always)]
fn inside(ramp: Ramp, size: u32) -> std::ops::Range<i64> {
    steps_within(ramp.origin, ramp.per_x, i64::from(size) << 32)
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
