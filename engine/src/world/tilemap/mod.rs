//! A grid of tiles, which draws and collides in the same place.
//!
//! A tilemap is a tileset, `cells` and an origin. `draw` paints the visible cells, `terrain` finds
//! those that collide, and `text` reads a map from rows of characters. The tiles and the IntGrids
//! of a map from an editor are tilemaps too, whose cells `fill` sets.

mod cells;
mod draw;
#[cfg(feature = "import")]
mod fill;
mod plane;
mod terrain;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;
use std::sync::Arc;

use super::grid::{Grid, points, union};
use crate::{Animation, Error, Point, Rect, Result, Sheet, Slope, Tile, TileFlags, Tileset};
use cells::Cells;

/// A grid of cells, each empty or holding a [`Tile`] from one [`Tileset`].
///
/// A *cell* is a `(column, row)` of the grid. Positions and rectangles are pixels of the world, in
/// which the map lies at its [origin](Self::set_origin), both to be drawn and to be collided with.
/// Clones share their cells, apart from those near a cell that has been changed.
///
/// ```
/// # use nibbit::{Image, Sheet, Tile, TileFlags, Tilemap};
/// # let sheet = Sheet::new(&Image::new(16, 8), (8, 8))?;
/// let mut map = Tilemap::from_text(&sheet, "#=", "
///     #..==.
///     ######
/// ")?;
/// map.set_flags(0, TileFlags::SOLID);
/// map.set((5, 0), Tile::new(1).flip_x());
/// assert!(map.touches((20, 4, 8, 8), TileFlags::SOLID));
/// # Ok::<(), nibbit::Error>(())
/// ```
#[derive(Clone)]
pub struct Tilemap {
    pub(super) tileset: Tileset,
    /// Its first cell is (0, 0), except in Tiled's infinite maps.
    pub(super) grid: Grid,
    cells: Cells,
    /// The box around every tile that it has held, from a cell's top left corner. It is `None` if
    /// the sheet can show them all.
    reach: Option<Rect>,
    /// Whether tiles that overlap are drawn from the right, and from the bottom.
    pub(crate) reversed: [bool; 2],
}

impl Tilemap {
    /// The most cells in one map: 16 Mi, at four bytes each.
    pub const MAX_CELLS: usize = 1 << 24;

    /// An empty map. It is an error if a size is negative, or the map has too many cells or is more
    /// than `i32::MAX` pixels across.
    pub fn new(sheet: &Sheet, columns: i32, rows: i32) -> Result<Self> {
        Self::with_cells(Tileset::new(sheet), Rect::new(0, 0, columns, rows))
    }

    pub(crate) fn with_cells(tileset: Tileset, cells: Rect) -> Result<Self> {
        let (columns, rows, size) = (cells.width, cells.height, tileset.sheet().cell_size());
        let count = i64::from(columns) * i64::from(rows);
        let fits = |count: i32, side: i32| count >= 0 && count.checked_mul(side).is_some();
        if !fits(columns, size.x) || !fits(rows, size.y) || count > Self::MAX_CELLS as i64 {
            return Err(Error::new(format_args!(
                "a tilemap cannot be {columns}x{rows}: it has 0 to {} cells, and {} pixels a side",
                Self::MAX_CELLS,
                i32::MAX,
            )));
        }
        Ok(Self {
            tileset,
            grid: Grid { origin: Point::ZERO, tile_size: size, cells },
            cells: Cells::new(columns as usize, rows as usize),
            reach: None,
            reversed: [false; 2],
        })
    }

    /// The number of cells across.
    pub fn columns(&self) -> i32 {
        self.grid.cells.width
    }

    /// The number of cells down.
    pub fn rows(&self) -> i32 {
        self.grid.cells.height
    }

    /// The sheet that the tiles come from.
    pub fn sheet(&self) -> &Sheet {
        self.tileset.sheet()
    }

    /// The sheet together with its flags, slopes and animations.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// Replaces the sheet, flags, slopes and animations. Every cell keeps its tile's index.
    pub fn set_tileset(&mut self, tileset: &Tileset) {
        (self.tileset, self.reach) = (tileset.clone(), None);
        self.grid.tile_size = self.sheet().cell_size();
        for cell in points(self.grid.cells) {
            self.admit(self.get(cell).unwrap_or(Tile::HOLE));
        }
    }

    /// The top left pixel of cell (0, 0).
    pub fn origin(&self) -> Point {
        self.grid.origin
    }

    /// Moves the whole map, which starts at (0, 0). It is then drawn there and collides there.
    pub fn set_origin(&mut self, origin: impl Into<Point>) {
        self.grid.origin = origin.into();
    }

    /// The width and height of a tile.
    #[inline]
    pub fn tile_size(&self) -> Point {
        self.grid.tile_size
    }

    /// The pixels that the map covers.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.grid.bounds()
    }

    /// The cell that a pixel lies in, which may be outside the map.
    #[inline]
    pub fn cell_at(&self, position: impl Into<Point>) -> Point {
        self.grid.cell_at(position.into())
    }

    /// The pixels that a cell covers.
    #[inline]
    pub fn cell_rect(&self, cell: impl Into<Point>) -> Rect {
        self.grid.cell_rect(cell.into())
    }

    /// The map's cells that a rectangle of pixels overlaps, row by row.
    pub fn cells_in<R: Into<Rect>>(&self, rect: R) -> impl Iterator<Item = Point> + use<R> {
        points(self.grid.cells_over(rect.into()))
    }

    /// The tile in a cell, or `None` if it is empty or outside the map.
    #[doc(alias = "mget")]
    #[inline]
    pub fn get(&self, cell: impl Into<Point>) -> Option<Tile> {
        let (x, y) = self.place(cell.into())?;
        Some(self.cells.get(x, y)).filter(|&tile| tile != Tile::HOLE)
    }

    /// Puts a tile in a cell, or with `None` empties it. Outside the map, it does nothing.
    #[doc(alias = "mset")]
    #[inline]
    pub fn set(&mut self, cell: impl Into<Point>, tile: impl Into<Option<Tile>>) {
        let Some((x, y)) = self.place(cell.into()) else { return };
        let tile = tile.into().unwrap_or(Tile::HOLE);
        if self.cells.get(x, y) != tile {
            self.admit(tile);
            self.cells.run_mut(x, y)[0] = tile;
        }
    }

    /// Gives flags to every tile with this index. Past the sheet's end, it does nothing.
    #[doc(alias = "fset")]
    pub fn set_flags(&mut self, index: usize, flags: TileFlags) {
        self.tileset.set_flags(index, flags);
    }

    /// Makes every tile with this index collide as a slope, which flips with the tile. It is solid
    /// unless it is given other flags. Past the sheet's end, it does nothing.
    pub fn set_slope(&mut self, index: usize, slope: Slope) {
        self.tileset.set_shape(index, &[slope.outline(Rect::new(0, 0, 1, 1))], Point::new(1, 1));
    }

    /// The flags of the tile in a cell. An empty cell has none, nor has one outside the map.
    #[inline]
    pub fn flags(&self, cell: impl Into<Point>) -> TileFlags {
        self.get(cell).map_or(TileFlags::NONE, |tile| self.tileset.collision(tile).0)
    }

    /// Draws every tile with this index as the frames of an animation, which follows the canvas's
    /// [tick](crate::Canvas::at_tick). The tiles keep their index, flags and slope.
    pub fn animate(&mut self, index: usize, animation: Animation) {
        Arc::make_mut(&mut self.tileset.frames).animate(index, animation, false);
    }

    /// Gets ready to draw a tile.
    #[inline]
    fn admit(&mut self, tile: Tile) {
        self.prepare(tile);
        if let Some(extent) = self.tileset.overhang(tile) {
            self.reach = Some(union(self.reach.unwrap_or(self.tileset.cell()), extent));
        }
    }

    /// The cells whose tiles may cover some of an area.
    #[inline]
    fn cells_near(&self, area: Rect) -> Rect {
        let Some(reach) = self.reach else { return self.grid.cells_over(area) };
        let first = area.position() - (reach.right(), reach.bottom()) + self.tile_size();
        let last = Point::new(area.right(), area.bottom()) - reach.position() - (1, 1);
        self.grid.cells_between(first, last)
    }

    /// A cell's column and row, counted from the first cell, if it is in the map.
    #[inline]
    fn place(&self, cell: Point) -> Option<(usize, usize)> {
        let all = self.grid.cells;
        let (x, y) = (cell.x.wrapping_sub(all.x) as u32, cell.y.wrapping_sub(all.y) as u32);
        (x < all.width as u32 && y < all.height as u32).then_some((x as usize, y as usize))
    }
}

impl fmt::Debug for Tilemap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tilemap of {}x{} cells at {:?}", self.columns(), self.rows(), self.origin())
    }
}
