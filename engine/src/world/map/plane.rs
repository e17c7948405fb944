//! One grid of a layer. A layer with stacked tiles or an IntGrid has several.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{TileKind, Tileset, union};
use crate::{Point, Rect, Result, Tile, TileFlags, Tilemap};

/// Its cells and pixels are counted from its own top left corner.
#[derive(Clone)]
pub(crate) struct Plane {
    pub(super) tiles: Tilemap,
    pub(super) tileset: Arc<Tileset>,
    /// The flags of each tile number that has been given any.
    pub(super) flags: Arc<BTreeMap<usize, TileFlags>>,
    /// The box around every tile, relative to a cell's top left corner. It is `None` if every tile
    /// exactly fills its cell.
    pub(super) reach: Option<Rect>,
}

impl Plane {
    pub fn new(tileset: &Arc<Tileset>, columns: i32, rows: i32) -> Result<Self> {
        let mut tiles = Tilemap::new(&tileset.sheet, columns, rows)?;
        for (&number, animation) in &tileset.animations {
            tiles.animate(number, animation.clone());
        }
        Ok(Self { tiles, tileset: tileset.clone(), flags: Arc::default(), reach: None })
    }

    pub fn get(&self, cell: Point) -> Option<Tile> {
        self.tiles.get(cell)
    }

    #[inline]
    pub fn set(&mut self, cell: Point, tile: Option<Tile>) {
        self.tiles.set(cell, tile);
        if let Some(tile) = tile
            && !self.tileset.fills_cell(tile)
            && let Some(extent) = self.tileset.extent(tile)
        {
            self.reach = Some(union(self.reach.unwrap_or(self.tiles.cell_rect((0, 0))), extent));
        }
    }

    pub(super) fn kind(&self, cell: Point) -> Option<&TileKind> {
        self.tileset.kinds.get(&self.get(cell)?.index())
    }

    /// The cells whose tiles may cover some of an area, as a rectangle of cells.
    pub(super) fn cells_near(&self, area: Rect) -> Rect {
        let reach = self.reach.unwrap_or(self.tiles.cell_rect((0, 0)));
        let (size, end) = (self.tiles.tile_size(), Point::new(area.right(), area.bottom()));
        let first = self.tiles.cell_at(area.position() - (reach.right(), reach.bottom()) + size);
        let last = self.tiles.cell_at(end - reach.position() - (1, 1));
        let (x, y) = (first.x.max(0), first.y.max(0));
        let end =
            Point::new(last.x.min(self.tiles.columns() - 1), last.y.min(self.tiles.rows() - 1));
        let count = end + (1, 1) - (x, y);
        Rect::new(x, y, count.x, count.y)
    }
}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plane of {}x{} cells", self.tiles.columns(), self.tiles.rows())
    }
}
