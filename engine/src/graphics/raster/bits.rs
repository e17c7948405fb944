//! Paints pictures with one bit per pixel, such as text.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::lanes::Lanes;
use super::{Area, Surface, with_simd};

impl Surface<'_> {
    /// Paints the set bits of rows that are 64 pixels wide. The lowest bit of the first row lands on
    /// `x`, `y`, and each bit is a square of `scale` pixels.
    #[inline]
    pub fn bits(&mut self, rows: &[u64], (x, y): (i64, i64), scale: i64, ink: u8) {
        if scale != 1 {
            return self.scaled_bits(rows, (x, y), scale, ink);
        }
        let area = Area::new(x, y, 64, rows.len() as i64);
        if self.is_zoomed() {
            return self.zoomed(area, &mut move |stage| stage.bits(rows, (x, y), 1, ink));
        }
        let Some(surface) = self.crop(area) else { return };
        let rows = &rows[(surface.top - y) as usize..][..surface.height];
        let hidden = (surface.left - x) as u32;
        with_simd!(surface.level, simd => paint(simd, surface, rows, hidden, ink));
    }

    fn scaled_bits(&mut self, rows: &[u64], (x, y): (i64, i64), scale: i64, ink: u8) {
        if self.crop(Area::new(x, y, 64 * scale, rows.len() as i64 * scale)).is_none() {
            return;
        }
        for (mut row, y) in rows.iter().copied().zip((0..).map(|n| y + n * scale)) {
            while row != 0 {
                let start = row.trailing_zeros();
                let len = (row >> start).trailing_ones();
                self.fill(
                    Area::new(x + i64::from(start) * scale, y, i64::from(len) * scale, scale),
                    ink,
                );
                row &= row.wrapping_add(1 << start);
            }
        }
    }
}

#[inline(always)]
fn paint<S: Simd>(simd: S, surface: Surface, rows: &[u64], hidden: u32, ink: u8) {
    let Surface { pixels, stride, width, left, top, pattern, .. } = surface;
    let visible = u64::MAX >> (64 - width);
    let ink = u8x64::splat(simd, ink);
    for (y, row) in rows.iter().enumerate() {
        let mut bits = row >> hidden & visible;
        if !pattern.is_solid() {
            let holes: u8x64<S> = pattern.holes(simd, left, top + y as i64);
            bits &= holes.simd_eq(0).to_bitmask();
        }
        let old = u8x64::load(simd, pixels, y * stride);
        mask8x64::from_bitmask(simd, bits).select(ink, old).store(pixels, y * stride);
    }
}
