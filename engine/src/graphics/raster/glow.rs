//! Discs of light, whose edges thin out in an ordered dither.
//!
//! Each of the 16 places of the dither has a radius of its own. A row has four of those places, so
//! it is four runs, each of which takes every fourth pixel.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, u8x32, u16x16, u64x4};

use super::lanes::Lanes;
use super::pattern::BAYER;
use super::{Area, Surface, TRANSPARENT, Table, with_simd};

/// A disc whose outer `edge` pixels thin out.
#[derive(Clone, Copy)]
pub struct Glow {
    pub centre: (i64, i64),
    pub radius: i64,
    pub edge: i64,
}

impl Glow {
    /// The square that holds it.
    fn area(self) -> Area {
        let Self { centre: (x, y), radius, .. } = self;
        Area::new(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)
    }

    /// The square of the radius for a rank of the dither, which is negative if there is no disc.
    /// With no edge, the disc has the pixels of a filled circle.
    #[inline(always)]
    fn limit(self, rank: u8) -> f64 {
        let radius = self.radius as f64 - (self.edge * i64::from(rank)) as f64 / 16.0;
        if radius < 0.0 { -1.0 } else { radius * (radius + 0.5) }
    }
}

impl Surface<'_> {
    /// Recolours the pixels that are in none of `count` glows.
    pub fn tint_outside(&mut self, count: usize, glow: &dyn Fn(usize) -> Glow, table: &Table) {
        let (view, glows) = (self.area(), (0..count).map(glow));
        let visible = glows.clone().filter_map(|glow| glow.area().intersection(view));
        let Some(lit) = visible.reduce(Area::union) else { return self.tint(view, table) };
        for area in view.outside(lit) {
            self.tint(area, table);
        }
        self.tint_where(lit, table, &mut |stencil| {
            stencil.unzoomed(lit, &mut |stencil| {
                stencil.fill(lit, 0);
                glows.clone().for_each(|glow| stencil.erase(glow));
            });
        });
    }

    fn erase(&mut self, glow: Glow) {
        let Some(surface) = self.crop(glow.area()) else { return };
        with_simd!(surface.level, simd => erase(simd, surface, glow));
    }
}

#[inline(always)]
fn erase<S: Simd>(simd: S, surface: Surface, glow: Glow) {
    let Surface { pixels, stride, width, height, left, top, .. } = surface;
    let mut limits = [[0.0; 4]; 4];
    for n in 0..16 {
        limits[n / 4][n % 4] = glow.limit(BAYER[n / 4 * 4 + (left as usize).wrapping_add(n) % 4]);
    }
    let (middle, right) = ((glow.centre.0 - left) as f64, width as i32 as f64);
    let lanes = u16x16::from_fn(simd, |n| n as u16);
    for y in 0..height {
        let (dy, limits) = (top + y as i64 - glow.centre.1, limits[(top + y as i64) as usize % 4]);
        let dy = dy as f64;
        let rest = f64x4::load_array(simd, limits) - dy * dy;
        let zero = f64x4::splat(simd, 0.0);
        let half = rest.simd_lt(0.0).select(zero - 1.0, rest.max(0.0).sqrt().floor());
        let start = (zero + middle - half).max(0.0).min(right);
        let len = (half + middle + 1.0).max(start).min(right) - start;
        let [start, len] = [start, len].map(
            #[inline(always)]
            |n| -> u16x16<S> {
                let [a, b, c, d] = (n + (1_u64 << 52) as f64).to_bits().to_array();
                u64x4::splat(simd, a & 0xffff | b << 48 >> 32 | c << 48 >> 16 | d << 48).bitcast()
            },
        );
        let mut along = lanes - start;
        for x in (0..width).step_by(32) {
            let inside = along.simd_lt(len).narrow((along + 16).simd_lt(len));
            let old = u8x32::load(simd, pixels, y * stride + x);
            inside.select(u8x32::splat(simd, TRANSPARENT), old).store(pixels, y * stride + x);
            along += 32;
        }
    }
}
