//! The tiles of an LDtk layer, which is a list from back to front in which any may overlap.
//!
//! A tile that exactly fills a cell goes into the lowest plane that has that cell free. The others,
//! and all that come after them in the same place, become loose pieces drawn over the planes.

use serde::Deserialize;

use super::definitions::Atlas;
use crate::assets::import::supplies::Supplies;
use crate::map::Piece;
use crate::{Layer, Point, Rect, Result, Tile};

/// Deeper stacks are rare, and cost less as pieces.
const MAX_PLANES: usize = 4;

#[derive(Deserialize)]
pub(super) struct Placement {
    px: [i32; 2],
    src: [i32; 2],
    /// Bit 0 flips x, and bit 1 flips y.
    #[serde(default)]
    f: u8,
    a: Option<f32>,
}

/// Fills a layer of `size` cells with tiles that are all moved by `shift`.
pub(super) fn place(
    layer: &mut Layer,
    size: Point,
    placements: &[Placement],
    shift: Point,
    atlas: &Atlas,
    supplies: &mut Supplies,
) -> Result<()> {
    let add_plane = |layer: &mut Layer, supplies: &mut Supplies| {
        supplies.spend_on_cells(size.x, size.y)?;
        supplies.plane(&atlas.tileset, size.x, size.y).map(|plane| layer.planes.push(plane))
    };
    add_plane(layer, supplies)?;
    let place_of = |cell: Point| (cell.y * size.x + cell.x) as usize;
    let mut is_covered = vec![false; size.x as usize * size.y as usize];
    let mut pieces = Vec::new();

    for placement in placements {
        let tile = Tile::new(atlas.number_at(placement.src)?);
        let tile = if placement.f & 1 != 0 { tile.flip_x() } else { tile };
        let tile = if placement.f & 2 != 0 { tile.flip_y() } else { tile };
        let at = layer.offset + (placement.px[0], placement.px[1]) + shift;
        let (rect, cell) = (Rect::new(at.x, at.y, atlas.side, atlas.side), layer.cell_at(at));
        let opacity = placement.a.unwrap_or(1.0);

        let depth = layer.planes.iter().take_while(|plane| plane.get(cell).is_some()).count();
        let fills_cell = layer.cells().contains(cell) && rect == layer.cell_rect(cell);
        if fills_cell && opacity >= 1.0 && depth < MAX_PLANES && !is_covered[place_of(cell)] {
            if depth == layer.planes.len() {
                add_plane(layer, supplies)?;
            }
            layer.planes[depth].set(cell, Some(tile));
        } else if opacity > 0.0 {
            let covered =
                layer.cells_in(rect).map(|cell| is_covered[place_of(cell)] = true).count();
            supplies.spend_on_details(1 + covered / 16)?;
            let size = Point::new(atlas.side, atlas.side).into();
            pieces.push(Piece { tile, at, size, degrees: 0.0, opacity });
        }
    }
    layer.tileset = Some(atlas.tileset.clone());
    layer.set_pieces(pieces);
    Ok(())
}
