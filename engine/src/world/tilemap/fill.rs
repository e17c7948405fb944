//! Sets many cells at once, as the readers of maps do. Every cell must be in the map.

use crate::world::grid::union;
use crate::{Point, Rect, Tile, Tilemap};

impl Tilemap {
    /// Puts tiles in cells.
    pub(crate) fn set_all(&mut self, tiles: impl Iterator<Item = (Point, Tile)> + Clone) {
        let (first, mut orientations) = (self.grid.cells.position(), 0_u8);
        self.cells.set_all(tiles.clone().map(|(cell, tile)| {
            orientations |= 1 << tile.orientation();
            (((cell.x - first.x) as usize, (cell.y - first.y) as usize), tile)
        }));
        self.admit_all(orientations, tiles.map(|(_, tile)| tile));
    }

    /// Replaces a rectangle of cells with the tiles that some numbers stand for, row by row.
    pub(crate) fn set_rows(
        &mut self,
        part: Rect,
        numbers: &[u32],
        tile: impl Fn(u32) -> Option<Tile>,
    ) {
        let (first, mut orientations) = (part.position() - self.grid.cells.position(), 0_u8);
        let tile = |&number: &u32| tile(number).unwrap_or(Tile::HOLE);
        for (mut row, y) in numbers.chunks(part.width.max(1) as usize).zip(first.y as usize..) {
            let mut x = first.x as usize;
            while !row.is_empty() {
                let old = self.cells.run(x, y);
                let run;
                (run, row) = row.split_at(old.len().min(row.len()));
                // Empty chunks stay shared.
                if run.iter().zip(old).any(|(number, &old)| tile(number) != old) {
                    for (cell, number) in self.cells.run_mut(x, y).iter_mut().zip(run) {
                        *cell = tile(number);
                        orientations |= 1 << cell.orientation();
                    }
                }
                x += run.len();
            }
        }
        self.admit_all(orientations, numbers.iter().map(tile));
    }

    /// Gets ready to draw some tiles, given a bit for each orientation among them.
    fn admit_all(&mut self, orientations: u8, tiles: impl Iterator<Item = Tile>) {
        for orientation in (0..8).filter(|bit| orientations >> bit & 1 != 0) {
            self.prepare(Tile::new(0).oriented(orientation));
        }
        if self.tileset.may_overhang() {
            for extent in tiles.filter_map(|tile| self.tileset.overhang(tile)) {
                self.reach = Some(union(self.reach.unwrap_or(self.tileset.cell()), extent));
            }
        }
    }
}
