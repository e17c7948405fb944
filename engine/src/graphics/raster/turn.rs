//! Rotated pictures.
//!
//! A patch of 8x4 pixels shows a small window of the picture, so it is put together from one shuffle
//! of each of that window's rows. Only a picture that is much shrunk is read pixel by pixel. Either
//! way the result goes on scratch pixels, which are then drawn like any picture.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x16, u8x32};

use super::lanes::Lanes;
use super::warp::{Ramp, steps_within};
use super::{IS_COMPACT, Recolouring, SLACK, Source, Surface, TRANSPARENT, with_simd};

/// The size of a patch, and the longest side of its window.
const PATCH: (usize, usize) = (8, 4);
const WINDOW: i64 = 16;

/// The size of the scratch pixels, which is a whole number of patches.
const WIDTH: usize = 128;
const HEIGHT: usize = 24;

#[repr(align(64))]
struct Scratch([u8; WIDTH * HEIGHT + SLACK]);

impl Surface<'_> {
    /// Covers the surface with a picture. The ramps give its column and its row.
    pub(super) fn turn(
        &mut self,
        source: &Source,
        ramps: &[Ramp; 2],
        colours: Option<&Recolouring>,
    ) {
        let area = self.area();
        for tile in area.tiles(WIDTH, HEIGHT).filter_map(|tile| tile.intersection(area)) {
            let Scratch(pixels) = &mut Scratch([TRANSPARENT; _]);
            let ramps = &ramps.map(|ramp| ramp.from(tile.x - area.x, tile.y - area.y));
            let size = (tile.width as usize, tile.height as usize);
            if !IS_COMPACT && ramps.iter().all(|&ramp| window(ramp) <= WINDOW) {
                let pixels = &mut *pixels;
                with_simd!(self.level, [avx2, sse4_2], simd => patches(simd, pixels, size, *source, *ramps));
            } else {
                pixel_by_pixel(pixels, size, *source, *ramps);
            }
            let turned = Source { stride: WIDTH as u32, ..Source::new(pixels, size.0, size.1) };
            self.blit_styled(&turned, tile.x, tile.y, [false; 2], colours);
        }
    }
}

/// How many of the picture's columns or rows a patch can show.
#[inline(always)]
fn window(Ramp { per_x, per_y, .. }: Ramp) -> i64 {
    (((PATCH.0 as i64 - 1) * per_x.abs() + (PATCH.1 as i64 - 1) * per_y.abs()) >> 32) + 2
}

/// One coordinate of the picture, for each pixel of a patch.
struct Axis<S: Simd> {
    /// Gives the least value in a patch.
    least: Ramp,
    /// How far each pixel is past that. The fractions have their top bits flipped, so that they
    /// compare as signed numbers.
    wholes: u8x32<S>,
    fractions: [i32x8<S>; 4],
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    fn new(simd: S, ramp @ Ramp { origin, per_x, per_y }: Ramp) -> Self {
        let lead = -(PATCH.0 as i64 - 1) * per_x.min(0) - (PATCH.1 as i64 - 1) * per_y.min(0);
        let lanes = i32x8::from_fn(simd, |n| n as i32);
        let (mut wholes, mut fractions) = ([lanes; 4], [lanes; 4]);
        // The values have over 32 bits, so their lowest 16 are summed apart.
        let (high, low) = (lanes * (per_x >> 16) as i32, lanes * (per_x & 0xffff) as i32);
        for y in 0..PATCH.1 {
            let start = lead + y as i64 * per_y;
            let (high, low) = (high + (start >> 16) as i32, low + (start & 0xffff) as i32);
            wholes[y] = (high + (low >> 16)) >> 16;
            fractions[y] = ((high << 16) + low) ^ i32::MIN;
        }
        Self { least: Ramp { origin: origin - lead, ..ramp }, wholes: bytes(wholes), fractions }
    }

    /// The pixels of the patch whose least value is `least`, counted from pixel `first`.
    #[inline(always)]
    fn pixels(&self, least: i64, first: i64) -> u8x32<S> {
        let (room, mut carries) = (!least as i32 ^ i32::MIN, self.fractions);
        for carry in &mut carries {
            *carry = carry.simd_gt(room).to_vector();
        }
        self.wholes - bytes(carries) + ((least >> 32) - first) as u8
    }
}

#[inline(always)]
fn bytes<S: Simd>([a, b, c, d]: [i32x8<S>; 4]) -> u8x32<S> {
    a.saturating_narrow(b).saturating_narrow(c.saturating_narrow(d)).to_bytes()
}

#[inline(always)]
fn patches<S: Simd>(
    simd: S,
    pixels: &mut [u8; WIDTH * HEIGHT + SLACK],
    size: (usize, usize),
    source: Source,
    [column, row]: [Ramp; 2],
) {
    let (across, down) = (Axis::new(simd, column), Axis::new(simd, row));
    let (width, height) = (i64::from(source.width), i64::from(source.height));
    let (wide, high, stride) = (window(column), window(row), source.stride as usize);
    let count = high.min(height);
    for y in (0..size.1.min(HEIGHT)).step_by(PATCH.1) {
        for x in (0..size.0.min(WIDTH)).step_by(PATCH.0) {
            let (u, v) = (across.least.at(x as i64, y as i64), down.least.at(x as i64, y as i64));
            let misses =
                |first: i64, len: i64, side: i64| (first + len) as u64 >= (side + len) as u64;
            if misses(u >> 32, wide - 1, width) || misses(v >> 32, high - 1, height) {
                continue;
            }
            let (left, top) = ((u >> 32).max(0), (v >> 32).min(height - count).max(0));
            let columns = across.pixels(u, left);
            let outside = columns.simd_ge((width - left).min(WINDOW) as u8);
            let mut rows = outside.select(u8x32::splat(simd, u8::MAX), down.pixels(v, top));
            let mut patch = u8x32::splat(simd, TRANSPARENT);
            let mut from = top as usize * stride + left as usize;
            for _ in 0..count {
                let line = u8x32::block_splat(u8x16::load(simd, source.pixels, from));
                patch = rows.simd_eq(0).select(line.swizzle_dyn_within_blocks(columns), patch);
                (rows, from) = (rows - 1, from + stride);
            }
            for (n, eight) in patch.to_array().chunks_exact(PATCH.0).enumerate() {
                pixels[(y + n) * WIDTH + x..][..PATCH.0].copy_from_slice(eight);
            }
        }
    }
}

fn pixel_by_pixel(pixels: &mut [u8], size: (usize, usize), source: Source, ramps: [Ramp; 2]) {
    let inside =
        |ramp: Ramp, side: u32| steps_within(ramp.origin, ramp.per_x, i64::from(side) << 32);
    for (y, pixels) in pixels.chunks_exact_mut(WIDTH).take(size.1).enumerate() {
        let [column, row] = ramps.map(|ramp| ramp.from(0, y as i64));
        let (across, down) = (inside(column, source.width), inside(row, source.height));
        for x in across.start.max(down.start).max(0)..across.end.min(down.end).min(size.0 as i64) {
            let from = (row.at(x, 0) >> 32) * i64::from(source.stride) + (column.at(x, 0) >> 32);
            pixels[x as usize] = source.pixels[from as usize];
        }
    }
}
