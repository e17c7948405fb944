//! Places the tiles of an LDtk layer. The file lists them from back to front, and any may overlap.
//!
//! A tile that exactly fills a cell goes into the lowest tilemap that has that cell free. Any other
//! tile, and every later tile in the same place, becomes a `LooseTile` that is drawn over the
//! tilemaps.

use super::definitions::Atlas;
use super::placements::{self, Placement};
use crate::assets::import::json::Items;
use crate::assets::import::maps::map_loader::MapLoader;
use crate::world::map::LooseTile;
use crate::{Layer, Point, Rect, Result, Tile, Vec2};

/// Deeper stacks are rare, and cost less as loose tiles.
const MAX_STACK: u8 = 4;

pub(super) struct Layout {
    /// The layer's columns and rows.
    pub size: Point,
    /// The point at which a tile of another size is aligned with its cell, as a fraction of each
    /// one's size.
    pub pivot: Vec2,
    /// The factor by which parallax scales the whole layer.
    pub scale: f32,
}

/// Fills a layer with tiles.
pub(super) fn place(
    layer: &mut Layer,
    Layout { size, pivot, scale }: Layout,
    mut list: Items,
    atlas: &Atlas,
    loader: &mut MapLoader,
) -> Result<()> {
    let add_tilemap = |layer: &mut Layer, loader: &mut MapLoader| {
        loader.budget.spend_on_cells(size.x, size.y)?;
        let tilemap = loader.tilemap(&atlas.tileset, Rect::new(0, 0, size.x, size.y), layer.offset);
        tilemap.map(|tilemap| layer.tilemaps.push(tilemap))
    };
    add_tilemap(layer, loader)?;
    let place_of = |cell: Point| (cell.y * size.x + cell.x) as usize;
    // The tiles in each cell so far. A cell under a loose tile counts as full.
    let mut heights = vec![0; size.x as usize * size.y as usize];
    let (mut stacks, mut loose_tiles) = ([const { Vec::new() }; MAX_STACK as usize], Vec::new());
    let (cells, side) = (layer.cells(), atlas.side);
    let fits = side == layer.tile_size.x;

    while let Some(Placement { position: [x, y], source, flips, opacity }) =
        placements::next(&mut list)?
    {
        let tile = Tile::new(atlas.number_at(source)?);
        let tile = if flips & 1 != 0 { tile.flip_x() } else { tile };
        let tile = if flips & 2 != 0 { tile.flip_y() } else { tile };
        let rect = |layer: &Layer| {
            // A flip mirrors the cell, and so the pivot too.
            let room = (layer.tile_size.x - side) as f32;
            let shift =
                |pivot: f32, flipped: bool| room * if flipped { 1.0 - pivot } else { pivot };
            let shift = (shift(pivot.x, tile.is_flipped_x()), shift(pivot.y, tile.is_flipped_y()));
            let corner = layer.offset + (x, y) + Point::from(shift);
            // Both ends are rounded alike, so that scaled tiles still meet.
            let scaled = |at: i32| f64::from(at) * f64::from(scale) + 0.5;
            let [at, end] =
                [corner, corner + (side, side)].map(|at| Point::from((scaled(at.x), scaled(at.y))));
            let extent = end - at;
            Rect::new(at.x, at.y, extent.x, extent.y)
        };
        let filled = if scale == 1.0 {
            (x % side == 0 && y % side == 0).then(|| Point::new(x / side, y / side))
        } else {
            let rect = rect(layer);
            Some(layer.cell_at(rect.position())).filter(|&cell| rect == layer.cell_rect(cell))
        };

        if let Some(cell) = filled.filter(|&cell| fits && opacity >= 1.0 && cells.contains(cell))
            && let height @ ..MAX_STACK = heights[place_of(cell)]
        {
            stacks[usize::from(height)].push((cell, tile));
            heights[place_of(cell)] += 1;
        } else if opacity > 0.0 {
            let rect = rect(layer);
            let covered =
                layer.cells_in(rect).map(|cell| heights[place_of(cell)] = MAX_STACK).count();
            loader.budget.spend_on_details(1 + covered / 16)?;
            let (at, size) = (rect.position(), Point::new(rect.width, rect.height).into());
            loose_tiles.push(LooseTile { tile, at, size, degrees: 0.0, opacity });
        }
    }
    for (depth, tiles) in stacks.into_iter().take_while(|tiles| !tiles.is_empty()).enumerate() {
        if depth > 0 {
            add_tilemap(layer, loader)?;
        }
        layer.tilemaps[depth].set_all(tiles.into_iter());
    }
    layer.tileset = Some(atlas.tileset.clone());
    layer.set_loose_tiles(loose_tiles);
    Ok(())
}
