//! Draws a tilemap from blocks that are cut from its sheet beforehand, already flipped.

use std::array;

use super::{Tile, Tilemap};
use crate::graphics::raster::{Area, BLOCK, Block, Surface, TRANSPARENT};
use crate::{Canvas, Point};

impl Canvas<'_> {
    /// Draws a tilemap with its top left corner at the position. Only visible tiles cost time.
    #[doc(alias = "bltm")]
    #[inline]
    pub fn tilemap(&mut self, tilemap: &Tilemap, at: impl Into<Point>) {
        tilemap.draw(&mut self.surface, at.into());
    }
}

impl Tilemap {
    /// Makes sure that the sheet has blocks for this tile's orientation.
    #[inline]
    pub(super) fn prepare(&self, tile: Tile) {
        self.sheet.blocks()[tile.orientation()].get_or_init(|| self.split_into_blocks(tile));
    }

    fn split_into_blocks(&self, like: Tile) -> Vec<Block> {
        let (width, height) = self.tile_sides();
        let (across, down) = (width.div_ceil(BLOCK), height.div_ceil(BLOCK));
        let mut blocks = Vec::with_capacity(self.sheet.len() * across * down);
        for cell in (0..self.sheet.len()).map(|n| self.sheet.source(n).pixels) {
            let pixel = |x: usize, y: usize| {
                let x = if like.is_flipped_x() { (width - 1).wrapping_sub(x) } else { x };
                let y = if like.is_flipped_y() { (height - 1).wrapping_sub(y) } else { y };
                let (x, y) = if like.is_transposed() { (y, x) } else { (x, y) };
                if x < width && y < height { cell[y * width + x] } else { TRANSPARENT }
            };
            blocks.extend((0..across * down).map(|n| {
                let (left, top) = (n % across * BLOCK, n / across * BLOCK);
                Block(array::from_fn(|y| array::from_fn(|x| pixel(left + x, top + y))))
            }));
        }
        blocks
    }

    fn draw(&self, surface: &mut Surface, at: Point) {
        let (width, height) = self.tile_sides();
        let per_tile = width.div_ceil(BLOCK) * height.div_ceil(BLOCK);
        let blocks: [&[Block]; 8] = self
            .sheet
            .blocks()
            .each_ref()
            .map(|blocks| blocks.get().map_or(&[][..], Vec::as_slice));
        let (columns, tiles, shown) = (self.columns as usize, &self.tiles[..], &self.shown[..]);
        let blocks = &blocks;
        surface.grid(
            Area { x: at.x.into(), y: at.y.into(), ..self.bounds().into() },
            (width, height),
            |row| &tiles[row * columns..][..columns],
            move |tile, n| {
                blocks[tile.orientation()].get(*shown.get(tile.index())? as usize * per_tile + n)
            },
        );
    }

    fn tile_sides(&self) -> (usize, usize) {
        let Point { x, y } = self.tile_size();
        (x as usize, y as usize)
    }
}
