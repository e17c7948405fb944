//! Finds the parts of a map that have some flags, and so what stops a body.

use super::{Layer, Map};
use crate::world::grid::Grid;
use crate::{Obstacle, Point, Rect, Terrain, TileFlags, Vec2, Walls};

/// Takes a part, and returns true to stop the search.
type Test<'a> = &'a mut dyn FnMut(Obstacle) -> bool;

impl Map {
    /// Whether a rectangle of pixels overlaps a tile or an object that has any of these flags.
    pub fn touches(&self, rect: impl Into<Rect>, flags: TileFlags) -> bool {
        self.touches_rect(rect.into(), flags)
    }

    /// Not generic, so that a game's debug build gets the engine's optimised code.
    fn touches_rect(&self, rect: Rect, flags: TileFlags) -> bool {
        self.any_part(rect, flags, &mut |part| part.overlaps(rect))
    }

    /// Calls `test` on each part near an area that has any of these flags, perhaps more than once.
    #[inline]
    fn any_part(&self, area: Rect, wanted: TileFlags, test: Test) -> bool {
        self.colliding_layers().any(|layer| {
            let mut tilemaps = layer.tilemaps.iter().chain(&layer.values);
            tilemaps.any(|tilemap| tilemap.any_part(area, wanted, test))
                || layer.has_loose_parts() && layer.any_loose_part(area, wanted, test)
        })
    }

    #[inline]
    fn colliding_layers(&self) -> impl Iterator<Item = &Layer> {
        self.layers.iter().filter(|layer| layer.collides && layer.parallax == Vec2::new(1.0, 1.0))
    }
}

/// Tiles and objects stop a body if they are [flagged](Map::add_flags) solid or one-way, or have
/// collision shapes or a [slope](Map::add_slope) and no flags. Polygons, turned boxes and the lines
/// of an open path collide as they are drawn, and an ellipse as its box.
///
/// A layer with parallax stops nothing, nor does one whose `solid` property is unticked.
impl Terrain for Map {
    fn any_obstacle(&self, area: Rect, test: Test) -> bool {
        self.any_part(area, TileFlags::SOLID | TileFlags::ONE_WAY, test)
    }
}

/// A [cell](Map::cell_at) is a wall if anything solid covers any of it.
impl Walls for Map {
    fn cells(&self) -> Rect {
        self.grid.cells
    }

    fn is_wall(&self, cell: Point) -> bool {
        for layer in self.colliding_layers() {
            let answer = match (&layer.tilemaps[..], &layer.values) {
                _ if layer.has_loose_parts() => None,
                ([tilemap], None) | ([], Some(tilemap)) => {
                    tilemap.fills(cell, &self.grid, TileFlags::SOLID)
                }
                _ => None,
            };
            if answer.unwrap_or_else(|| layer.has_solid_in(cell, &self.grid)) {
                return true;
            }
        }
        false
    }
}

impl Layer {
    /// Whether anything solid covers some of a cell, whatever the layer holds.
    #[inline(never)]
    fn has_solid_in(&self, cell: Point, grid: &Grid) -> bool {
        let (rect, solid) = (grid.cell_rect(cell), TileFlags::SOLID);
        let test: Test = &mut |part| part.overlaps(rect);
        self.tilemaps.iter().chain(&self.values).any(|tilemap| {
            tilemap.fills(cell, grid, solid).unwrap_or_else(|| tilemap.any_part(rect, solid, test))
        }) || self.has_loose_parts() && self.any_loose_part(rect, solid, test)
    }

    /// Whether anything that lies off the grid may have flags.
    #[inline]
    fn has_loose_parts(&self) -> bool {
        !self.parts.items.is_empty() || self.has_flagged_loose_tiles()
    }

    /// In a layer of objects, the loose tiles are only their pictures.
    #[inline]
    fn has_flagged_loose_tiles(&self) -> bool {
        !self.tilemaps.is_empty()
            && self.tileset.as_ref().is_some_and(|tileset| !tileset.is_inert())
            && !self.loose_tiles.items.is_empty()
    }

    fn any_loose_part(&self, area: Rect, wanted: TileFlags, test: Test) -> bool {
        let Some(tileset) = self.tileset.as_ref().filter(|_| self.has_flagged_loose_tiles()) else {
            return self
                .parts
                .near(area)
                .any(|&(part, flags)| flags.has(wanted) && part.rect.overlaps(area) && test(part));
        };
        self.loose_tiles.near(area).any(|loose| {
            let (rect, tile) =
                (Rect::from((loose.at.x, loose.at.y, loose.size.x, loose.size.y)), loose.tile);
            // A shape is placed from the cell in whose bottom left corner the tile would stand.
            let cell = || match tileset.collision(tile).1.and(tileset.extent(tile)) {
                Some(extent) => rect.offset(-extent.position()),
                None => rect,
            };
            rect.overlaps(area) && tileset.any_part(tile, cell, wanted, test)
        })
    }
}
