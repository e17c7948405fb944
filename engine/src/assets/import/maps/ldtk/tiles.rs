//! Places the tiles of an LDtk layer. The file lists them from back to front, and any may overlap.
//!
//! A tile that exactly fills a cell goes into the lowest tilemap that has that cell free. Any other
//! tile, and every later tile in the same place, becomes a `LooseTile` that is drawn over the
//! tilemaps.

use serde::Deserialize;

use super::definitions::Atlas;
use crate::assets::import::maps::map_loader::MapLoader;
use crate::world::map::LooseTile;
use crate::{Layer, Point, Rect, Result, Tile, Vec2};

/// Deeper stacks are rare, and cost less as loose tiles.
const MAX_STACK: usize = 4;

#[derive(Deserialize)]
pub(super) struct Placement {
    px: [i32; 2],
    src: [i32; 2],
    /// Bit 0 flips x, and bit 1 flips y.
    #[serde(default)]
    f: u8,
    a: Option<f32>,
}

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
    placements: &[Placement],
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
    let mut is_covered = vec![false; size.x as usize * size.y as usize];
    let mut loose_tiles = Vec::new();

    for placement in placements {
        let tile = Tile::new(atlas.number_at(placement.src)?);
        let tile = if placement.f & 1 != 0 { tile.flip_x() } else { tile };
        let tile = if placement.f & 2 != 0 { tile.flip_y() } else { tile };
        // A flip mirrors the cell, and so the pivot too.
        let room = (layer.tile_size.x - atlas.side) as f32;
        let shift = |pivot: f32, flipped: bool| room * if flipped { 1.0 - pivot } else { pivot };
        let shift = (shift(pivot.x, tile.is_flipped_x()), shift(pivot.y, tile.is_flipped_y()));
        let corner = layer.offset + (placement.px[0], placement.px[1]) + Point::from(shift);
        // Both ends are rounded alike, so that scaled tiles still meet.
        let scaled = |at: i32| f64::from(at) * f64::from(scale) + 0.5;
        let [at, end] = [corner, corner + (atlas.side, atlas.side)]
            .map(|at| Point::from((scaled(at.x), scaled(at.y))));
        let extent = end - at;
        let (rect, cell) = (Rect::new(at.x, at.y, extent.x, extent.y), layer.cell_at(at));
        let opacity = placement.a.unwrap_or(1.0);

        let depth = layer.tilemaps.iter().take_while(|tilemap| tilemap.get(cell).is_some()).count();
        let fills_cell = atlas.side == layer.tile_size.x
            && layer.cells().contains(cell)
            && rect == layer.cell_rect(cell);
        if fills_cell && opacity >= 1.0 && depth < MAX_STACK && !is_covered[place_of(cell)] {
            if depth == layer.tilemaps.len() {
                add_tilemap(layer, loader)?;
            }
            layer.tilemaps[depth].set(cell, Some(tile));
        } else if opacity > 0.0 {
            let covered =
                layer.cells_in(rect).map(|cell| is_covered[place_of(cell)] = true).count();
            loader.budget.spend_on_details(1 + covered / 16)?;
            loose_tiles.push(LooseTile { tile, at, size: extent.into(), degrees: 0.0, opacity });
        }
    }
    layer.tileset = Some(atlas.tileset.clone());
    layer.set_loose_tiles(loose_tiles);
    Ok(())
}
