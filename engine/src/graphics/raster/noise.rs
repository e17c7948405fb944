//! Random colours.
//!
//! One 32-bit hash of a key and a world position colours a block of 4x2 pixels. No block depends on
//! another, so the picture is the same at any vector width and under any clip.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::{Area, SLACK, Source, Surface, with_simd};

/// The pixels of a row that are coloured at once.
const WIDTH: usize = 64;

impl Surface<'_> {
    /// Gives every pixel a colour that depends on `key`.
    pub fn noise(&mut self, key: u32) {
        let Area { x, y, width, height } = self.area();
        let whole_blocks = x % 4 == 0 && width % WIDTH as i64 == 0 && y % 2 == 0 && height % 2 == 0;
        if whole_blocks && self.is_plain() {
            return with_simd!(self.level, [avx512, avx2], simd => noise(simd, self.reborrow(), key));
        }
        const ROWS: usize = 32;
        let mut pixels = [0; WIDTH * ROWS + SLACK];
        let padded = Area::new(x & !3, y & !1, width + (x & 3), height + (y & 1));
        for tile in padded.tiles(WIDTH, ROWS) {
            Surface { level: self.level, ..Surface::new(&mut pixels, tile) }.noise(key);
            self.blit(&Source::new(&pixels, WIDTH, ROWS), tile.x, tile.y);
        }
    }
}

#[inline(always)]
fn noise<S: Simd>(simd: S, surface: Surface, key: u32) {
    // Blocks are numbered along rows that are longer than any image, and the numbers are scattered.
    const ACROSS: u32 = 0x9e37_79b9;
    const DOWN: u32 = ACROSS.wrapping_mul(4099);
    let Surface { pixels, stride, width, height, left, top, .. } = surface;
    let (x, y) = ((left >> 2) as u32, (top >> 1) as u32);
    let mut row_start =
        (u32x16::from_fn(simd, |n| n as u32) + x) * ACROSS + y.wrapping_mul(DOWN) + key;
    for y in (0..height).step_by(2) {
        let (upper, lower) = pixels[y * stride..].split_at_mut(stride);
        let upper = upper[..width].chunks_exact_mut(WIDTH);
        let mut counter = row_start;
        for (upper, lower) in upper.zip(lower[..width].chunks_exact_mut(WIDTH)) {
            let hash = (counter ^ counter >> 16) * 0x2c1b_3c6d;
            let hash = (hash ^ hash >> 15) * 0x297a_2d39;
            let hash = hash ^ hash >> 16;
            (hash & 0x0f0f_0f0f).to_bytes().store_slice(upper);
            (hash >> 4 & 0x0f0f_0f0f).to_bytes().store_slice(lower);
            counter += ACROSS.wrapping_mul(16);
        }
        row_start += DOWN;
    }
}
