//! Which parts of a tilemap have which flags.

use crate::{Obstacle, Point, Rect, Terrain, Tile, TileFlags, Tilemap};

impl Tilemap {
    /// Whether a rectangle of pixels overlaps a tile that has any of these flags. Of a slope, only
    /// the filled part counts.
    pub fn touches(&self, rect: impl Into<Rect>, flags: TileFlags) -> bool {
        self.touches_rect(rect.into(), flags)
    }

    /// Not generic, so that a game's debug build gets the engine's optimised code.
    fn touches_rect(&self, rect: Rect, flags: TileFlags) -> bool {
        self.any_part(rect, flags, &mut |part| part.overlaps(rect))
    }

    /// Whether a cell of some grid has any of these flags, if one look-up can tell.
    #[cfg(feature = "import")]
    #[inline(always)]
    pub(in crate::world) fn fills(
        &self,
        cell: Point,
        of: &crate::world::grid::Grid,
        wanted: TileFlags,
    ) -> Option<bool> {
        if self.tileset.is_inert() {
            return Some(false);
        }
        let is_same_grid = (self.grid.origin, self.grid.tile_size) == (of.origin, of.tile_size);
        (is_same_grid && self.reach.is_none()).then(|| {
            let collision = self.get(cell).map(|tile| self.tileset.collision(tile));
            collision.is_some_and(|(flags, shape)| {
                flags.has(wanted) && shape.is_none_or(|parts| !parts.is_empty())
            })
        })
    }

    /// Calls `test` on each part near an area that has any of these flags, until it returns true.
    #[inline]
    pub(in crate::world) fn any_part(
        &self,
        area: Rect,
        wanted: TileFlags,
        test: &mut dyn FnMut(Obstacle) -> bool,
    ) -> bool {
        if self.tileset.is_inert() {
            return false;
        }
        let (near, first) = (self.cells_near(area), self.grid.cells.position());
        for y in near.y..near.bottom() {
            let mut x = near.x;
            while x < near.right() {
                let run = self.cells.run((x - first.x) as usize, (y - first.y) as usize);
                let run = &run[..run.len().min((near.right() - x) as usize)];
                for (n, &tile) in run.iter().enumerate().filter(|&(_, &tile)| tile != Tile::HOLE) {
                    let cell = || self.grid.cell_rect(Point::new(x + n as i32, y));
                    if self.tileset.any_part(tile, cell, wanted, test) {
                        return true;
                    }
                }
                x += run.len() as i32;
            }
        }
        false
    }
}

/// Tiles stop a body if they are flagged [solid](TileFlags::SOLID) or [one-way](TileFlags::ONE_WAY).
/// Beyond the map's edges, nothing does.
impl Terrain for Tilemap {
    fn any_obstacle(&self, area: Rect, test: &mut dyn FnMut(Obstacle) -> bool) -> bool {
        self.any_part(area, TileFlags::SOLID | TileFlags::ONE_WAY, test)
    }
}
