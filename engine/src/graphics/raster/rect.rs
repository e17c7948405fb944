//! Rectangles.

use fearless_simd::{Level, Simd, SimdBase, u8x64};

use super::dispatch::with_lanes;
use super::lanes::{Lanes, small};
use super::rows::{Rows, fill_row};
use super::{Area, IS_COMPACT, Surface, with_simd};

impl Surface<'_> {
    /// Paints the visible part of an area.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn fill(&mut self, area: Area, ink: u8) {
        if !self.is_plain() {
            return self.fill_indirectly(area, ink);
        }
        let Some(surface @ Surface { level, .. }) = self.crop(area) else { return };
        fill_rows(surface.into(), ink, level);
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
        let surface = &mut surface;
        with_lanes!(surface.level, surface.width, zero => patterned(surface.reborrow(), zero | ink));
    }

    /// Paints the outermost pixels of an area.
    pub fn stroke(&mut self, area: Area, ink: u8) {
        if !self.is_plain() || IS_COMPACT {
            return self.stroke_indirectly(area, ink);
        }
        let Some(Surface { pixels, stride, width, height, left, top, level, .. }) = self.crop(area)
        else {
            return;
        };
        // The first and the last of an axis's two sides that show.
        let showing = |hidden: i64, len: usize, whole: i64| {
            let (has_first, has_last) = (hidden == 0, hidden + len as i64 == whole);
            let (first, last) =
                (if has_first { 0 } else { len - 1 }, if has_last { len - 1 } else { 0 });
            (has_first | has_last).then_some((first, last))
        };
        if let Some((first, last)) = showing(top - area.y, height, area.height) {
            let (pixels, height) =
                (&mut pixels[first * stride..], if last > first { 2 } else { 1 });
            let stride = stride * (last - first).max(1);
            fill_rows(Rows { pixels, stride, width, height }, ink, level);
        }
        if let Some((first, last)) = showing(left - area.x, width, area.width) {
            let (pixels, width) = (&mut pixels[first..], last - first + 1);
            both_ends::<1>(Rows { pixels, stride, width, height }, ink);
        }
    }

    #[inline(never)]
    fn stroke_indirectly(&mut self, area: Area, ink: u8) {
        let Some(mut surface) = self.crop(area) else { return };
        for x in [area.x, area.x + area.width - 1] {
            surface.fill(Area { x, width: 1, ..area }, ink);
        }
        for y in [area.y, area.y + area.height - 1] {
            surface.fill(Area { y, height: 1, ..area }, ink);
        }
    }
}

#[inline(always)]
fn fill_rows(Rows { pixels, stride, width, height }: Rows, ink: u8, level: Level) {
    match width {
        ..=32 => narrow(pixels, stride, width, height, ink),
        33.. => wide(&mut Rows { pixels, stride, width, height }, ink, level),
    }
}

/// Rows this short need no more than the vectors that every processor has.
#[inline(never)]
fn narrow(pixels: &mut [u8], stride: usize, width: usize, height: usize, ink: u8) {
    let rows = Rows { pixels, stride, width, height };
    match width {
        ..=2 => both_ends::<1>(rows, ink),
        3..=4 => both_ends::<2>(rows, ink),
        5..=8 => both_ends::<4>(rows, ink),
        9..=16 => both_ends::<8>(rows, ink),
        17.. => both_ends::<16>(rows, ink),
    }
}

#[inline(never)]
fn wide(rows: &mut Rows, ink: u8, level: Level) {
    match rows.width {
        width if width == rows.stride => rows.pixels[..rows.height * width].fill(ink),
        ..=64 => with_simd!(level, [avx2], _simd => both_ends::<32>(rows.reborrow(), ink)),
        65..=128 => {
            with_simd!(level, [avx512, avx2], _simd => both_ends::<64>(rows.reborrow(), ink));
        }
        129.. => with_simd!(level, [avx512, avx2], simd => {
            let ink = u8x64::splat(simd, ink);
            each_row(rows.reborrow(), #[inline(always)] |row| fill_row(row, ink));
        }),
    }
}

/// Paints `N` pixels at each end of each row. That covers rows of up to `2 * N` pixels.
#[inline(always)]
fn both_ends<const N: usize>(rows: Rows, ink: u8) {
    let (width, ink) = (rows.width.max(N), [ink; N]);
    each_row(
        Rows { width, ..rows },
        #[inline(always)]
        |row| {
            row[..N].copy_from_slice(&ink);
            row[width - N..].copy_from_slice(&ink);
        },
    );
}

/// The end of the loop is also its only bounds check.
#[inline(always)]
fn each_row(Rows { pixels, stride, width, height }: Rows, mut paint: impl FnMut(&mut [u8])) {
    let mut rest = &mut pixels[..(height - 1) * stride + width];
    let stride = stride.max(width);
    while rest.len() > stride {
        paint(&mut rest[..width]);
        rest = &mut rest[stride..];
    }
    paint(&mut rest[..width]);
}

#[inline(always)]
fn patterned<S: Simd, V: Lanes<S>>(surface: Surface, ink: V) {
    let (simd, Surface { pixels, stride, width, height, left, top, pattern, .. }) =
        (ink.token(), surface);
    let whole = if V::IS_WIDEST { (small(width) - 1) / V::LEN * V::LEN } else { 0 };
    let edge = V::beyond(simd, width - whole);
    let holes = {
        #[inline(always)]
        |y: i64| pattern.holes::<S, V>(simd, left, top + y)
    };
    let holes = [holes(0), holes(1), holes(2), holes(3)];
    Rows { pixels, stride, width, height }.each(
        whole + V::LEN,
        #[inline(always)]
        |row, y| {
            let (holes, mut x) = (holes[y % 4], 0);
            while x < whole {
                ink.store_except(holes, row, x);
                x += V::LEN;
            }
            ink.store_except(holes | edge, row, whole);
        },
    );
}
