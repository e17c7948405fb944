//! Draws a grid of tiles that have been cut into 8x8 blocks.
//!
//! A tile of any size is a few blocks, and the grid is drawn one horizontal band of blocks at a
//! time. If tiles are a whole number of blocks wide, neighbouring blocks are transposed into rows
//! of the widest vector. Otherwise the blocks are copied into a strip, each overwriting the
//! overhang of the one before, and the strip is drawn like any picture.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u64x2};

use super::lanes::{Lanes, small, span, widest};
use super::{Area, SLACK, Source, Surface, TRANSPARENT, with_simd};

/// The side of a [`Block`].
pub const BLOCK: usize = 8;

/// Part of a tile, as rows of pixels. It is one cache line.
#[repr(align(64))]
pub struct Block(pub [[u8; BLOCK]; BLOCK]);

pub static EMPTY: Block = Block([[TRANSPARENT; BLOCK]; BLOCK]);

/// The most pixels that are drawn from one row of the strip.
const STRIP: usize = 320;

/// The bytes in a row of the strip, with room for blocks to stick out.
const STRIDE: usize = STRIP + SLACK;

/// The most blocks in a band.
const LINE: usize = 88;

/// The blocks of two bands. Place 0 of each is spare, and so are the last ones, for squares and
/// vectors to stick out into.
type Lines<'a> = [[&'a Block; LINE + 16]; 2];

impl Surface<'_> {
    /// Draws the grid that covers `area`, with cells of `width` by `height` pixels.
    ///
    /// `row(y)` lists the cells of a row. `block(cell, n)` gives the `n`th block of a cell, counting
    /// row by row, unless it is a hole.
    #[inline]
    pub fn grid<'a, C: Copy + 'a>(
        &mut self,
        area: Area,
        (width, height): (usize, usize),
        row: impl Fn(usize) -> &'a [C],
        block: impl Fn(C, usize) -> Option<&'a Block> + Copy,
    ) {
        let Some(mut surface) = self.crop(area) else { return };
        let across = width.div_ceil(BLOCK);
        // The number of the block that holds a pixel, and how far into it the pixel is.
        let locate = |x: usize| (x / width * across + x % width / BLOCK, x % width % BLOCK);
        let (mut strip, mut lines) = ([0; STRIDE * BLOCK + SLACK], [[&EMPTY; _]; 2]);
        let most = STRIP.min((LINE / across).saturating_sub(1) * width).max(width.min(STRIP));
        for part in surface.area().tiles(most, surface.height) {
            let Some(mut part) = surface.crop(part) else { continue };
            let (left, top) = ((part.left - area.x) as usize, (part.top - area.y) as usize);
            let ((first, hidden), (last, _)) = (locate(left), locate(left + part.width - 1));
            let (count, first_cell, first_block) =
                (last - first + 1, first / across, first % across);
            let (mut cell_y, mut block_y) = (top / height, top % height / BLOCK);
            // Whether this band was looked up along with the one above it.
            let mut is_known = false;
            while cell_y * height + block_y * BLOCK < top + part.height {
                let cells = &row(cell_y)[first_cell..];
                if across == 1 {
                    look_up(&mut lines[0][1..=count], cells, block_y, block);
                } else if !is_known {
                    let lower = (block_y + 1).min((height - 1) / BLOCK);
                    let starts = [block_y * across, lower * across];
                    look_up_squares(&mut lines, cells, [first_block, count, across], starts, block);
                }
                let line = &lines[usize::from(is_known)][1..];
                let y = area.y + (cell_y * height + block_y * BLOCK) as i64;
                let rows = BLOCK.min(height - block_y * BLOCK);
                // To skip its hidden pixels, a row's store starts in the row above, so there must
                // be one.
                let has_room = y > part.top && part.stride >= BLOCK;
                let is_whole = rows == BLOCK && y + BLOCK as i64 <= part.top + part.height as i64;
                if width % BLOCK == 0 && has_room && is_whole && part.is_plain() {
                    part.band((y - part.top) as usize, line, hidden);
                } else {
                    part.copy_to_strip(&mut strip, &line[..=count], first_block, width, rows);
                    part.blit(&Source::new(&strip, STRIDE, rows), part.left - hidden as i64, y);
                }
                (block_y, is_known) = (block_y + 1, across > 1 && !is_known);
                if block_y * BLOCK >= height {
                    (cell_y, block_y, is_known) = (cell_y + 1, 0, false);
                }
            }
        }
    }

    /// Draws a band of blocks from row `y` down, except its first `hidden` columns.
    fn band(&mut self, y: usize, blocks: &[&Block], hidden: usize) {
        let Self { stride, width, level, .. } = *self;
        let pixels = &mut self.pixels[y * stride - hidden..];
        with_simd!(level, [avx512, avx2], simd => {
            let (lanes, stride, end) = (widest(simd).as_slice().len(), small(stride), hidden + width);
            let mut skip = beyond(simd, hidden) ^ TRANSPARENT;
            let mut x = 0;
            for blocks in blocks.chunks_exact(lanes / BLOCK) {
                if end - x < lanes {
                    skip |= beyond(simd, end - x);
                }
                let pixels = &mut pixels[span(x, (BLOCK - 1) * stride + lanes)];
                let rows = transposed(simd, blocks);
                let holes = rows.iter().fold(skip, #[inline(always)] |holes, &row| holes | row);
                let is_opaque = !holes.simd_ge(TRANSPARENT).any_true();
                for (y, row) in rows.into_iter().enumerate() {
                    let pixels = &mut pixels[y * stride..y * stride + lanes];
                    match is_opaque {
                        true => row.store_slice(pixels),
                        false => row.over(SimdBase::from_slice(simd, pixels), row | skip).store_slice(pixels),
                    }
                }
                (x, skip) = (x + lanes, widest(simd));
                if x >= end {
                    break;
                }
            }
        });
    }

    /// Copies some rows of the blocks of tiles that are `width` pixels wide into the strip, two
    /// blocks at a time, starting at block `first` of a tile. The last block is spare.
    fn copy_to_strip(
        &self,
        strip: &mut [u8],
        mut blocks: &[&Block],
        first: usize,
        width: usize,
        rows: usize,
    ) {
        if width < BLOCK {
            for (n, block) in blocks.iter().enumerate() {
                let to = &mut strip[span(n * width, STRIDE * (BLOCK - 1) + BLOCK)];
                for (y, pixels) in block.0.iter().enumerate() {
                    to[y * STRIDE..][..BLOCK].copy_from_slice(pixels);
                }
            }
            return;
        }
        with_simd!(self.level, [avx2], simd => {
            let (mut x, mut rest_of_tile) = (0, width - first * BLOCK);
            while let &[left, right, ..] = blocks {
                let to = &mut strip[span(x, STRIDE * (BLOCK - 1) + 2 * BLOCK)];
                for y in (0..BLOCK).step_by(2) {
                    if y == BLOCK / 2 && rows <= y {
                        break;
                    }
                    let [left, right]: [u64x2<_>; 2] = [left, right]
                        .map(|block| u8x16::load(simd, block.0.as_flattened(), y * BLOCK).bitcast());
                    let (upper, lower) = left.interleave(right);
                    upper.to_bytes().store(to, y * STRIDE);
                    lower.to_bytes().store(to, (y + 1) * STRIDE);
                }
                let step = rest_of_tile.min(2 * BLOCK);
                (x, blocks) = (x + step, &blocks[1 + usize::from(step > BLOCK)..]);
                rest_of_tile = if rest_of_tile > step { rest_of_tile - step } else { width };
            }
        });
    }
}

#[inline(always)]
fn beyond<S: Simd>(simd: S, len: usize) -> S::u8s {
    S::u8s::beyond(simd, len)
}

/// Puts the `n`th block of each cell in a line.
#[inline(never)]
fn look_up<'a, C: Copy>(
    line: &mut [&'a Block],
    cells: &[C],
    n: usize,
    block: impl Fn(C, usize) -> Option<&'a Block>,
) {
    for (slot, &cell) in line.iter_mut().zip(cells) {
        *slot = block(cell, n).unwrap_or(&EMPTY);
    }
}

/// Fills both lines with `count` blocks of cells that are `across` blocks wide, less the first
/// `hidden`. `starts` are the numbers of each line's first block in a cell.
///
/// Finding a cell's tile is most of the work, so a square of four blocks is taken each time. Where a
/// square sticks out of its tile, the extra blocks are overwritten.
#[inline(never)]
fn look_up_squares<'a, C: Copy>(
    [upper, lower]: &mut Lines<'a>,
    cells: &[C],
    [hidden, count, across]: [usize; 3],
    starts: [usize; 2],
    block: impl Fn(C, usize) -> Option<&'a Block>,
) {
    for column in (0..across.div_ceil(2)).rev().map(|pair| 2 * pair) {
        let skipped = usize::from(column + 1 < hidden);
        let mut at = skipped * across + column + 1 - hidden;
        let [(a, b), (c, d)] = starts.map(|n| (n + column, n + (column + 1).min(across - 1)));
        for &cell in cells.iter().skip(skipped) {
            if at > count.min(LINE + 8) {
                break;
            }
            let square =
                || Some((block(cell, a)?, block(cell, b)?, block(cell, c)?, block(cell, d)?));
            (upper[at], upper[at + 1], lower[at], lower[at + 1]) =
                square().unwrap_or((&EMPTY, &EMPTY, &EMPTY, &EMPTY));
            at += across;
        }
    }
}

/// The rows of as many blocks as a vector has words. Each vector starts with `side` rows of one
/// block, and after `side` such vectors are transposed, each holds one row of `side` blocks.
#[inline(always)]
fn transposed<S: Simd>(simd: S, blocks: &[&Block]) -> [S::u8s; BLOCK] {
    let (side, mut rows) = (S::u64s::LEN, [widest(simd); BLOCK]);
    #[cfg(target_arch = "x86_64")]
    if const { S::u8s::LEN == 32 }
        && let Some(avx2) = simd.level().as_avx2()
    {
        for (row, bytes) in rows.iter_mut().zip(&super::avx2::transposed(avx2, blocks)) {
            *row = S::u8s::from_slice(simd, bytes.as_slice());
        }
        return rows;
    }
    for first in (0..BLOCK).step_by(side) {
        let mut words = [S::u64s::splat(simd, 0); BLOCK];
        for n in 0..side {
            words[n] = S::u8s::load(simd, blocks[n].0.as_flattened(), first * BLOCK).bitcast();
        }
        for _ in 0..side.ilog2() {
            let old = words;
            for n in 0..side / 2 {
                (words[2 * n], words[2 * n + 1]) = old[n].interleave(old[n + side / 2]);
            }
        }
        for n in 0..side {
            rows[first + n] = words[n].to_bytes();
        }
    }
    rows
}
