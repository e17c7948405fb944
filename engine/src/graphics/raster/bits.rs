//! Paints pictures with one bit per pixel, such as text.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64};

use super::lanes::Lanes;
use super::{Area, IS_COMPACT, Pattern, Surface, with_simd};

impl Surface<'_> {
    /// Paints the set bits of rows that are 64 pixels wide. The lowest bit of the first row lands on
    /// `x`, `y`, and each bit is a square of `scale` pixels.
    pub fn bits(&mut self, rows: &[u64], (x, y): (i64, i64), scale: i64, ink: u8) {
        if scale != 1 {
            return self.scaled_bits(rows, (x, y), scale, ink);
        }
        let columns = 64 - rows.iter().fold(0, |all, row| all | row).leading_zeros();
        let area = Area::new(x, y, columns.into(), rows.len() as i64);
        if self.is_zoomed() {
            return self.zoomed(area, &mut move |stage| stage.bits(rows, (x, y), 1, ink));
        }
        let Some(surface) = &mut self.crop(area) else { return };
        let rows = &rows[(surface.top - y) as usize..][..surface.height];
        let hidden = (surface.left - x) as u32;
        with_simd!(surface.level, [avx512, avx2], simd => match surface.width {
            ..=32 if !IS_COMPACT => {
                paint(surface.reborrow(), rows, hidden, u8x32::splat(simd, ink));
            }
            _ => paint(surface.reborrow(), rows, hidden, u8x64::splat(simd, ink)),
        });
    }

    /// Like [`Surface::bits`] at a scale of 1, for a kernel to call with no more dispatch. It paints
    /// only rows that are wholly visible on a plain surface, and returns whether these are.
    #[inline(always)]
    pub fn plain_bits<S: Simd>(
        &mut self,
        simd: S,
        (rows, columns): (&[u64], u32),
        (x, y): (i64, i64),
        ink: u8,
    ) -> bool {
        if !self.is_plain() || !self.holds(Area::new(x, y, columns.into(), rows.len() as i64)) {
            return false;
        }
        let at = (y - self.top) as usize * self.stride + (x - self.left) as usize;
        let surface =
            Surface { pixels: &mut self.pixels[at..], width: 64, pattern: Pattern::SOLID, ..*self };
        match columns {
            ..=32 => paint(surface, rows, 0, u8x32::splat(simd, ink)),
            33.. => paint(surface, rows, 0, u8x64::splat(simd, ink)),
        }
        true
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
fn paint<S: Simd, V: Lanes<S>>(surface: Surface, rows: &[u64], hidden: u32, ink: V) {
    let (simd, Surface { pixels, stride, width, left, top, pattern, .. }) = (ink.token(), surface);
    let visible = u64::MAX >> (64 - width);
    for (y, row) in rows.iter().enumerate() {
        let mut bits = row >> hidden & visible;
        if !pattern.is_solid() {
            let holes: V = pattern.holes(simd, left, top + y as i64);
            bits &= holes.simd_eq(0).to_bitmask();
        }
        let old = V::load(simd, pixels, y * stride);
        V::Mask::from_bitmask(simd, bits).select(ink, old).store(pixels, y * stride);
    }
}
