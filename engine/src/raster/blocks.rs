//! Draws a grid of tiles that have been cut into 8x8 blocks.
//!
//! Blocks are copied side by side into a strip, with plain stores and no test for transparency.
//! The strip is then drawn like any picture, in the widest vectors. A tile of any size is a few
//! blocks, and where its last block sticks out, the next tile overwrites that.

use super::{Area, SLACK, Source, Surface};

/// The side of a [`Block`].
pub const BLOCK: usize = 8;

/// Part of a tile, as rows of pixels.
pub type Block = [[u8; BLOCK]; BLOCK];

/// The most pixels that are drawn from one row of the strip.
const STRIP: usize = 320;

/// The bytes in a row of the strip, with room for a block to stick out at each end.
const STRIDE: usize = STRIP + SLACK;

impl Surface<'_> {
    /// Draws the grid that covers `area`, with cells of `width` by `height` pixels.
    ///
    /// `row(y)` lists the cells of a row. `block(cell, n)` gives a cell's `n`th block, row by row.
    #[inline]
    pub fn grid<'a, C: Copy + 'a>(
        &mut self,
        area: Area,
        (width, height): (usize, usize),
        row: impl Fn(usize) -> &'a [C],
        block: impl Fn(C, usize) -> &'a Block,
    ) {
        let Some(mut surface) = self.crop(area) else { return };
        let blocks_across = width.div_ceil(BLOCK);
        let mut strip = [0; STRIDE * BLOCK + SLACK];
        let visible = surface.area();
        for part in visible.tiles(STRIP, surface.height) {
            let Some(mut part) = surface.crop(part) else { continue };
            let (left, top) = ((part.left - area.x) as usize, (part.top - area.y) as usize);
            let (first_cell, first_block) = (left / width, left % width / BLOCK);
            let hidden = left % width % BLOCK;
            let filled = hidden + part.width;
            let (mut cell_y, mut block_y) = (top / height, top % height / BLOCK);
            while cell_y * height + block_y * BLOCK < top + part.height {
                let cells = &row(cell_y)[first_cell..];
                let mut put = |x: usize, cell: C, n: usize| {
                    let to = &mut strip[x..][..STRIDE * (BLOCK - 1) + BLOCK];
                    for (y, pixels) in block(cell, block_y * blocks_across + n).iter().enumerate() {
                        to[y * STRIDE..][..BLOCK].copy_from_slice(pixels);
                    }
                };
                let (mut cell, mut n, mut x) = (0, first_block, 0);
                while x < filled {
                    put(x, cells[cell], n);
                    x += BLOCK.min(width - n * BLOCK);
                    (cell, n) = if n + 1 == blocks_across { (cell + 1, 0) } else { (cell, n + 1) };
                }
                let rows = BLOCK.min(height - block_y * BLOCK);
                let y = area.y + (cell_y * height + block_y * BLOCK) as i64;
                part.blit(&Source::new(&strip, STRIDE, rows), part.left - hidden as i64, y);
                block_y += 1;
                if block_y * BLOCK >= height {
                    (cell_y, block_y) = (cell_y + 1, 0);
                }
            }
        }
    }
}
