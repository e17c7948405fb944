//! Discs of light, whose edges thin out in an ordered dither.
//!
//! Each of the 16 places of the dither has a radius of its own. Every fourth pixel of a column has
//! the same place, so among those the lit ones are a single run. The runs of a strip of columns are
//! worked out once for each light, and a row of the strip is then one comparison.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u8x64, u32x16};

use super::lanes::Lanes;
use super::pattern::BAYER;
use super::tint::recoloured;
use super::{Area, Surface, TRANSPARENT, Table, with_simd};
use crate::Colour;
use crate::values::Coat;

/// The size of a strip. A row's number fits in a byte.
const COLUMNS: usize = 64;
const ROWS: usize = 240;

/// A disc whose outer `edge` pixels thin out.
#[derive(Clone, Copy)]
pub struct Glow {
    pub centre: (i64, i64),
    pub radius: i64,
    pub edge: i64,
}

impl Glow {
    /// The greatest radius, at which sums of distances still fit in 32 bits.
    pub const MAX_RADIUS: i32 = 1 << 29;

    /// The square that holds it.
    fn area(self) -> Area {
        let Self { centre: (x, y), radius, .. } = self;
        Area::new(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)
    }

    /// The square of the radius for a rank of the dither, which is negative if there is no disc.
    /// With no edge, the disc has the pixels of a filled circle.
    #[inline(always)]
    fn limit(self, rank: u8) -> f32 {
        let radius = self.radius as f64 - (self.edge * i64::from(rank)) as f64 / 16.0;
        if radius < 0.0 { -1.0 } else { (radius * (radius + 0.5)) as i64 as f32 }
    }

    /// Marks the lit pixels of a strip as ones to skip. `lit` is the part of it that the glow's
    /// square covers.
    #[inline(always)]
    fn mark<S: Simd>(self, simd: S, strip: Area, lit: Area, skips: &mut [u8x64<S>]) {
        let (left, middle) = ((strip.x - self.centre.0) as i32, (self.centre.1 - strip.y) as i32);
        let (top, end) = ((lit.y - strip.y) as usize, (lit.y + lit.height - strip.y) as usize);
        for first in top..end.min(top + 4) {
            let ranks = &BAYER[(strip.y as usize).wrapping_add(first) % 4 * 4..][..4];
            let limits =
                [0, 1, 2, 3].map(|n| self.limit(ranks[(strip.x as usize).wrapping_add(n) % 4]));
            let limits = f32x16::from_fn(simd, |n| limits[n % 4]);
            let (mut starts, mut ends) = ([u32x16::splat(simd, 0); 4], [u32x16::splat(simd, 0); 4]);
            for quarter in 0..4 {
                let columns = i32x16::from_fn(simd, |n| (16 * quarter + n) as i32) + left;
                let across: f32x16<S> = columns.to_float();
                let rest = limits - across * across;
                let half: i32x16<S> = rest.max(0.0).sqrt().to_int();
                let half = rest.simd_lt(0.0).select(i32x16::splat(simd, -1), half);
                starts[quarter] = (-half + middle).max(0).min(255).cast_unsigned();
                ends[quarter] = (half + middle + 1).max(0).min(255).cast_unsigned();
            }
            let (starts, ends) = (bytes(starts), bytes(ends));
            let (lens, mut along) =
                (ends.saturating_sub(starts), u8x64::splat(simd, first as u8) - starts);
            for skip in skips[first..end].iter_mut().step_by(4) {
                *skip |= lens.saturating_sub(along).saturating_add(TRANSPARENT - 1);
                along += 4;
            }
        }
    }
}

#[inline(always)]
fn bytes<S: Simd>([a, b, c, d]: [u32x16<S>; 4]) -> u8x64<S> {
    a.relaxed_narrow(b).relaxed_narrow(c.relaxed_narrow(d))
}

impl Surface<'_> {
    /// Recolours the pixels that are in none of `count` glows.
    pub fn tint_outside(&mut self, count: usize, glow: &dyn Fn(usize) -> Glow, table: &Table) {
        if self.is_zoomed() {
            let opaque = Coat::Flat(Some(Colour::BLACK)).into();
            return self.tint_where(self.area(), table, &mut |stencil| {
                stencil.unzoomed(stencil.area(), &mut |stage| {
                    stage.tint_outside(count, glow, &opaque)
                });
            });
        }
        with_simd!(self.level, simd => strips(simd, self.reborrow(), count, glow, table));
    }
}

#[inline(always)]
fn strips<S: Simd>(
    simd: S,
    mut surface: Surface,
    count: usize,
    glow: &dyn Fn(usize) -> Glow,
    table: &Table,
) {
    let zero = u8x64::splat(simd, 0);
    let mut skips = [zero; ROWS];
    for strip in surface.area().tiles(COLUMNS, ROWS) {
        let Some(mut part) = surface.crop(strip) else { continue };
        let strip = part.area();
        for n in 0..count {
            let glow = glow(n);
            if let Some(lit) = glow.area().intersection(strip) {
                glow.mark(simd, strip, lit, &mut skips);
            }
        }
        let (edge, table) = (u8x64::beyond(simd, part.width), table.in_lanes(zero));
        let Surface { pixels, stride, height, left, top, pattern, .. } = part.reborrow();
        for (y, skip) in skips[..height].iter_mut().enumerate() {
            if !pattern.is_solid() {
                *skip |= pattern.holes::<S, u8x64<S>>(simd, left, top + y as i64);
            }
            let old = u8x64::load(simd, pixels, y * stride);
            recoloured(old, table, *skip | edge).store(pixels, y * stride);
            *skip = zero;
        }
    }
}
