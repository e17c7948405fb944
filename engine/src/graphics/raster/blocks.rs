//! Draws a grid of tiles that have been cut into 8x8 blocks.
//!
//! A tile of any size is a few blocks, and the grid is drawn one horizontal band of blocks at a
//! time. If tiles are a whole number of blocks wide, neighbouring blocks are transposed into rows
//! of the widest vector. Otherwise the blocks are copied into a strip, each overwriting the
//! overhang of the one before, and the strip is drawn like any picture.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::Lanes;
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
        let (mut strip, mut line) = ([0; STRIDE * BLOCK + SLACK], [&EMPTY; STRIDE]);
        for part in surface.area().tiles(STRIP, surface.height) {
            let Some(mut part) = surface.crop(part) else { continue };
            let (left, top) = ((part.left - area.x) as usize, (part.top - area.y) as usize);
            let ((first, hidden), (last, _)) = (locate(left), locate(left + part.width - 1));
            let (count, first_cell, first_block) =
                (last - first + 1, first / across, first % across);
            let (mut cell_y, mut block_y) = (top / height, top % height / BLOCK);
            while cell_y * height + block_y * BLOCK < top + part.height {
                // Take the same block of each cell in turn, which keeps the inner loop simple.
                let (mut cells, mut n) = (&row(cell_y)[first_cell..], first_block);
                for start in 0..across.min(count) {
                    look_up(&mut line[start..count], across, cells, block_y * across + n, block);
                    (cells, n) = if n + 1 == across { (&cells[1..], 0) } else { (cells, n + 1) };
                }
                let y = area.y + (cell_y * height + block_y * BLOCK) as i64;
                let rows = BLOCK.min(height - block_y * BLOCK);
                // To skip its hidden pixels, a row's store starts in the row above, so there must
                // be one.
                let has_room = y > part.top && part.stride >= BLOCK;
                if width % BLOCK == 0 && has_room && part.is_plain() {
                    let first_row = (y - part.top) as usize;
                    let rows = first_row..part.height.min(first_row + rows);
                    with_simd!(part.level, simd => transposed(simd, &mut part, &line, rows, hidden));
                } else {
                    copy_to_strip(&mut strip, &line[..count], first_block, width);
                    part.blit(&Source::new(&strip, STRIDE, rows), part.left - hidden as i64, y);
                }
                block_y += 1;
                if block_y * BLOCK >= height {
                    (cell_y, block_y) = (cell_y + 1, 0);
                }
            }
        }
    }
}

/// Puts the `n`th block of each cell at every `step`th place of a line.
#[inline(never)]
fn look_up<'a, C: Copy>(
    line: &mut [&'a Block],
    step: usize,
    cells: &[C],
    n: usize,
    block: impl Fn(C, usize) -> Option<&'a Block>,
) {
    let mut at = 0;
    for &cell in cells {
        let Some(slot) = line.get_mut(at) else { break };
        *slot = block(cell, n).unwrap_or(&EMPTY);
        at += step;
    }
}

/// Copies the blocks of tiles that are `width` pixels wide into the strip, starting at block
/// `first` of a tile.
fn copy_to_strip(strip: &mut [u8], blocks: &[&Block], first: usize, width: usize) {
    let (mut x, mut rest_of_tile) = (0, width - first * BLOCK);
    for block in blocks {
        let to = &mut strip[x..][..STRIDE * (BLOCK - 1) + BLOCK];
        for (y, pixels) in block.0.iter().enumerate() {
            to[y * STRIDE..][..BLOCK].copy_from_slice(pixels);
        }
        x += rest_of_tile.min(BLOCK);
        rest_of_tile = if rest_of_tile > BLOCK { rest_of_tile - BLOCK } else { width };
    }
}

/// Draws a band of blocks, except its first `hidden` columns. Each vector holds `side` rows of one
/// block. After `side` such vectors are transposed, each holds one row of `side` blocks.
#[inline(always)]
fn transposed<S: Simd>(
    simd: S,
    surface: &mut Surface,
    blocks: &[&Block],
    rows: Range<usize>,
    hidden: usize,
) {
    let Surface { pixels, stride, width, .. } = surface.reborrow();
    let (side, lanes, end) = (S::u64s::LEN, S::u8s::LEN, hidden + width);
    let mut before = S::u8s::beyond(simd, hidden) ^ TRANSPARENT;
    for (blocks, x) in blocks.chunks_exact(side).zip((0..end).step_by(lanes)) {
        let skip = before | S::u8s::beyond(simd, lanes.min(end - x));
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
            for (n, row) in words[..side].iter().enumerate() {
                let (y, row) = (rows.start + first + n, row.to_bytes());
                if y < rows.end {
                    row.store_except(row | skip, pixels, y * stride + x - hidden);
                }
            }
        }
        before = S::u8s::splat(simd, 0);
    }
}
