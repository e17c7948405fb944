//! Draws a tilemap from blocks that are cut from its sheet beforehand, already flipped. If some of
//! its tiles do not exactly fill their cells, they are all drawn as sprites instead.

use super::cells::CHUNK_COLUMNS;
use crate::graphics::raster::{Area, BLOCK, Block, Surface, TRANSPARENT};
use crate::world::grid::points;
use crate::{Canvas, Point, Rect, Tile, Tilemap};

impl Canvas<'_> {
    /// Draws a tilemap at its [origin](Tilemap::set_origin), with its animated tiles as they are on
    /// this canvas's [tick](Self::at_tick). Only visible tiles cost time.
    #[doc(alias = "bltm")]
    pub fn tilemap(&mut self, tilemap: &Tilemap) {
        if tilemap.reach.is_some() {
            return tilemap.draw_sprites(self);
        }
        let (near, frames) = (tilemap.cells_near(self.bounds()), &tilemap.tileset.frames);
        if !near.is_empty() {
            frames
                .with_table(self.frame.clock, |shown| tilemap.draw(&mut self.surface, near, shown));
        }
    }
}

impl Tilemap {
    /// Makes sure that the sheet has blocks for this tile's orientation.
    #[inline]
    pub(super) fn prepare(&self, tile: Tile) {
        self.sheet().blocks()[tile.orientation()].get_or_init(|| self.split_into_blocks(tile));
    }

    fn split_into_blocks(&self, like: Tile) -> Vec<Block> {
        let (width, height) = self.tile_sides();
        let (across, down) = (width.div_ceil(BLOCK), height.div_ceil(BLOCK));
        let mut blocks = Vec::with_capacity(self.sheet().len() * across * down);
        for cell in (0..self.sheet().len()).map(|n| self.sheet().source(n).pixels) {
            let pixel = |x: usize, y: usize| {
                let x = if like.is_flipped_x() { (width - 1).wrapping_sub(x) } else { x };
                let y = if like.is_flipped_y() { (height - 1).wrapping_sub(y) } else { y };
                let (x, y) = if like.is_transposed() { (y, x) } else { (x, y) };
                if x < width && y < height { cell[y * width + x] } else { TRANSPARENT }
            };
            for (left, top) in
                (0..down).flat_map(|y| (0..across).map(move |x| (x * BLOCK, y * BLOCK)))
            {
                let (mut block, columns) = ([[TRANSPARENT; BLOCK]; BLOCK], BLOCK.min(width - left));
                for (row, y) in block.iter_mut().zip(top..height) {
                    if like.is_transposed() || columns < BLOCK {
                        row.iter_mut().zip(left..width).for_each(|(own, x)| *own = pixel(x, y));
                        continue;
                    }
                    let x = if like.is_flipped_x() { width - BLOCK - left } else { left };
                    let y = if like.is_flipped_y() { height - 1 - y } else { y };
                    row.copy_from_slice(&cell[y * width + x..][..BLOCK]);
                    if like.is_flipped_x() {
                        *row = u64::from_le_bytes(*row).to_be_bytes();
                    }
                }
                blocks.push(Block(block));
            }
        }
        blocks
    }

    /// Draws some cells, one column of chunks at a time.
    fn draw(&self, surface: &mut Surface, near: Rect, shown: &[u32]) {
        let (width, height) = self.tile_sides();
        let per_tile = width.div_ceil(BLOCK) * height.div_ceil(BLOCK);
        let blocks = self.sheet().blocks().each_ref();
        let blocks: &[&[Block]; 8] =
            &blocks.map(|blocks| blocks.get().map_or(&[][..], Vec::as_slice));
        let first = near.position() - self.grid.cells.position();
        let (mut x, top) = (first.x as usize, first.y as usize);
        let (corner, end) = (self.cell_rect(near.position()), x + near.width as usize);
        let mut area = Area { height: i64::from(near.height) * height as i64, ..corner.into() };
        while x < end {
            let columns = (CHUNK_COLUMNS - x % CHUNK_COLUMNS).min(end - x);
            area.width = columns as i64 * width as i64;
            surface.grid(
                area,
                (width, height),
                |row| self.cells.run(x, top + row),
                move |tile, n| {
                    blocks[tile.orientation()]
                        .get(*shown.get(tile.index())? as usize * per_tile + n)
                },
            );
            (x, area.x) = (x + columns, area.x + area.width);
        }
    }

    /// Draws tile by tile, in the map's render order.
    fn draw_sprites(&self, view: &mut Canvas) {
        let near = self.cells_near(view.bounds());
        for Point { x, y } in points(near) {
            let x = if self.reversed[0] { near.right() - 1 - (x - near.x) } else { x };
            let y = if self.reversed[1] { near.bottom() - 1 - (y - near.y) } else { y };
            let Some(tile) = self.get((x, y)) else { continue };
            let Some(extent) = self.tileset.extent(tile) else { continue };
            let size = Point::new(extent.width, extent.height).into();
            if let Some(sprite) = self.tileset.sprite(tile, view.frame.clock, size) {
                view.sprite(sprite, self.cell_rect((x, y)).position() + extent.position());
            }
        }
    }

    fn tile_sides(&self) -> (usize, usize) {
        let Point { x, y } = self.tile_size();
        (x as usize, y as usize)
    }
}
