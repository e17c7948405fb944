//! Draws a grid of tiles that have been cut into 8x8 blocks.
//!
//! Blocks are laid side by side in a strip, with no test for transparency. The strip is then drawn
//! like any picture, in the widest vectors. A tile of any size is a few blocks, and where its last
//! block sticks out, the next tile overwrites that.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::lanes::Lanes;
use super::{Area, SLACK, Source, Surface, TRANSPARENT, with_simd};

/// The side of a [`Block`].
pub const BLOCK: usize = 8;

/// Part of a tile, as rows of pixels. It is one cache line.
#[repr(align(64))]
pub struct Block(pub [[u8; BLOCK]; BLOCK]);

static EMPTY: Block = Block([[TRANSPARENT; BLOCK]; BLOCK]);

/// The most pixels that are drawn from one row of the strip.
const STRIP: usize = 320;

/// The bytes in a row of the strip, with room for blocks to stick out.
const STRIDE: usize = STRIP + SLACK;

#[repr(align(64))]
struct Strip([u8; STRIDE * BLOCK + SLACK]);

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
        let (mut strip, mut line) = (Strip([0; _]), [&EMPTY; STRIDE]);
        for part in surface.area().tiles(STRIP, surface.height) {
            let Some(mut part) = surface.crop(part) else { continue };
            let (left, top) = ((part.left - area.x) as usize, (part.top - area.y) as usize);
            let ((first, hidden), (last, _)) = (locate(left), locate(left + part.width - 1));
            let (count, first_cell, first_block) =
                (last - first + 1, first / across, first % across);
            let (mut cell_y, mut block_y) = (top / height, top % height / BLOCK);
            while cell_y * height + block_y * BLOCK < top + part.height {
                // The same block of each cell in turn, which keeps the inner loop plain.
                let (mut cells, mut n) = (&row(cell_y)[first_cell..], first_block);
                for start in 0..across.min(count) {
                    look_up(&mut line[start..count], across, cells, block_y * across + n, block);
                    (cells, n) = if n + 1 == across { (&cells[1..], 0) } else { (cells, n + 1) };
                }
                if width % BLOCK == 0 {
                    let line = &line[..count.next_multiple_of(BLOCK)];
                    with_simd!(part.level, simd => strip.lay_whole(simd, line));
                } else {
                    strip.lay(&line[..count], first_block, width);
                }
                let rows = Source::new(&strip.0, STRIDE, BLOCK.min(height - block_y * BLOCK));
                let y = area.y + (cell_y * height + block_y * BLOCK) as i64;
                part.blit(&rows, part.left - hidden as i64, y);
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

impl Strip {
    /// Lays the blocks of tiles that are `width` pixels wide, from block `first` of a tile on.
    fn lay(&mut self, blocks: &[&Block], first: usize, width: usize) {
        let (mut x, mut rest_of_tile) = (0, width - first * BLOCK);
        for block in blocks {
            let to = &mut self.0[x..][..STRIDE * (BLOCK - 1) + BLOCK];
            for (y, pixels) in block.0.iter().enumerate() {
                to[y * STRIDE..][..BLOCK].copy_from_slice(pixels);
            }
            x += rest_of_tile.min(BLOCK);
            rest_of_tile = if rest_of_tile > BLOCK { rest_of_tile - BLOCK } else { width };
        }
    }

    /// Lays blocks that do not stick out, eight at a time: as a matrix of words, that is a transpose.
    #[inline(always)]
    fn lay_whole<S: Simd>(&mut self, simd: S, blocks: &[&Block]) {
        for (eight, x) in blocks.as_chunks::<BLOCK>().0.iter().zip((0..STRIDE).step_by(64)) {
            let mut words = [u64x8::splat(simd, 0); BLOCK];
            for (words, block) in words.iter_mut().zip(eight) {
                *words = u8x64::from_slice(simd, block.0.as_flattened()).bitcast();
            }
            for _ in 0..BLOCK.ilog2() {
                let before = words;
                for n in 0..BLOCK / 2 {
                    (words[2 * n], words[2 * n + 1]) = before[n].interleave(before[n + BLOCK / 2]);
                }
            }
            for (y, row) in words.into_iter().enumerate() {
                row.to_bytes().store(&mut self.0, y * STRIDE + x);
            }
        }
    }
}
