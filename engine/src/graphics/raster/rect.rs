//! Rectangles.

use fearless_simd::{Level, SimdBase, u8x64};

use super::lanes::{Lanes, with_lanes};
use super::{Area, Surface, with_simd};

impl Surface<'_> {
    /// Paints the visible part of an area.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn fill(&mut self, area: Area, ink: u8) {
        if !self.is_plain() {
            return self.fill_indirectly(area, ink);
        }
        let Some(Surface { pixels, stride, width, height, level, .. }) = self.crop(area) else {
            return;
        };
        match width {
            ..=32 => narrow(pixels, stride, width, height, ink),
            33.. => wide(pixels, stride, width, height, ink, level),
        }
    }

    /// Paints an area through a pattern or a zoom.
    #[inline(never)]
    pub(super) fn fill_indirectly(&mut self, area: Area, ink: u8) {
        let Some(mut surface) = self.crop(area) else { return };
        let area = surface.area();
        if let Some(zoom) = surface.zoom {
            if !surface.pattern.is_solid() {
                return surface.zoomed(area, &mut |stage| stage.fill_indirectly(area, ink));
            }
            let (mut base, area) = surface.into_base(zoom, area);
            return base.fill(area, ink);
        }
        with_lanes!(surface.level, surface.width, zero => {
            let mut surface = surface.reborrow();
            for y in 0..surface.height {
                surface.span(0, y, surface.width, zero | ink);
            }
        });
    }

    /// Paints the outermost pixels of an area.
    pub fn stroke(&mut self, area: Area, ink: u8) {
        let Some(mut surface) = self.crop(area) else { return };
        let Surface { stride, width, height, .. } = surface;
        if width as i64 == area.width && surface.is_plain() {
            both_ends::<1>(surface.pixels, stride, width, height, ink);
        } else {
            for x in [area.x, area.x + area.width - 1] {
                surface.fill(Area { x, width: 1, ..area }, ink);
            }
        }
        for y in [area.y, area.y + area.height - 1] {
            surface.fill(Area { y, height: 1, ..area }, ink);
        }
    }
}

/// Rows this short need no more than the vectors that every processor has.
#[inline(never)]
fn narrow(pixels: &mut [u8], stride: usize, width: usize, height: usize, ink: u8) {
    match width {
        ..=2 => both_ends::<1>(pixels, stride, width, height, ink),
        3..=4 => both_ends::<2>(pixels, stride, width, height, ink),
        5..=8 => both_ends::<4>(pixels, stride, width, height, ink),
        9..=16 => both_ends::<8>(pixels, stride, width, height, ink),
        17.. => both_ends::<16>(pixels, stride, width, height, ink),
    }
}

fn wide(pixels: &mut [u8], stride: usize, width: usize, height: usize, ink: u8, level: Level) {
    match width {
        _ if width == stride => pixels[..height * stride].fill(ink),
        ..=64 => with_simd!(level, simd => both_ends::<32>(pixels, stride, width, height, ink)),
        65..=128 => with_simd!(level, simd => both_ends::<64>(pixels, stride, width, height, ink)),
        129.. => long_rows(level, pixels, stride, width, height, ink),
    }
}

/// Paints `N` pixels at each end of each row. That covers rows of up to `2 * N` pixels.
#[inline(always)]
fn both_ends<const N: usize>(
    pixels: &mut [u8],
    stride: usize,
    width: usize,
    height: usize,
    ink: u8,
) {
    each_row(
        pixels,
        stride,
        width,
        height,
        #[inline(always)]
        |row| {
            row[..N].copy_from_slice(&[ink; N]);
            row[width - N..].copy_from_slice(&[ink; N]);
        },
    );
}

#[inline(always)]
fn each_row(
    pixels: &mut [u8],
    stride: usize,
    width: usize,
    height: usize,
    mut paint: impl FnMut(&mut [u8]),
) {
    let mut rest = &mut pixels[..(height - 1) * stride + width];
    let stride = stride.max(width);
    while rest.len() > stride {
        paint(&mut rest[..width]);
        rest = &mut rest[stride..];
    }
    paint(&mut rest[..width]);
}

/// Stores whole cache lines, except at the two ends of each row.
#[inline(always)]
fn long_rows(level: Level, pixels: &mut [u8], stride: usize, width: usize, height: usize, ink: u8) {
    with_simd!(level, simd => {
        let ink = u8x64::splat(simd, ink);
        each_row(pixels, stride, width, height, #[inline(always)] |row| {
            ink.store(row, 0);
            let mut x = 64 - row.as_ptr().addr() % 64;
            while x + 64 < width {
                ink.store(row, x);
                x += 64;
            }
            ink.store(row, width - 64);
        });
    });
}
