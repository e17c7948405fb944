//! A grid of tiles from one sheet.
//!
//! Each cell holds a `Tile`, which is an index into the sheet and an orientation. Flags and
//! animations belong to the index, so they apply to every cell that holds it. `draw` paints the
//! visible cells.

mod draw;
mod tile;

use std::sync::Arc;

pub use tile::{Tile, TileFlags};

use crate::graphics::image::rows::{drawn_with_spaces, rows};
use crate::{Animation, Error, Point, Rect, Result, Sheet};

/// A grid of cells, each empty or holding a [`Tile`] from one [`Sheet`].
///
/// A *cell* is a `(column, row)` of the grid. Positions and rectangles are in pixels from the map's
/// top left corner. Clones share their cells until one of them is changed.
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
#[derive(Clone, Debug)]
pub struct Tilemap {
    sheet: Sheet,
    columns: i32,
    rows: i32,
    tiles: Arc<Vec<Tile>>,
    /// For each cell of the sheet: its flags, and the cell that is drawn for it now.
    flags: Arc<Vec<TileFlags>>,
    shown: Arc<Vec<u32>>,
    animations: Vec<(usize, Animation)>,
}

impl Tilemap {
    /// The most cells in one map: 16 Mi, at four bytes each.
    pub const MAX_CELLS: usize = 1 << 24;

    /// An empty map. It is an error if a size is negative, or the map has too many cells or is more
    /// than `i32::MAX` pixels across.
    pub fn new(sheet: &Sheet, columns: i32, rows: i32) -> Result<Self> {
        let (cells, size) = (i64::from(columns) * i64::from(rows), sheet.cell_size());
        let fits = |count: i32, side: i32| count >= 0 && count.checked_mul(side).is_some();
        if !fits(columns, size.x) || !fits(rows, size.y) || cells > Self::MAX_CELLS as i64 {
            return Err(Error::new(format_args!(
                "a tilemap cannot be {columns}x{rows}: it has 0 to {} cells, and {} pixels a side",
                Self::MAX_CELLS,
                i32::MAX,
            )));
        }
        Ok(Self {
            sheet: sheet.clone(),
            columns,
            rows,
            tiles: Arc::new(vec![Tile::HOLE; cells as usize]),
            flags: Arc::new(vec![TileFlags::NONE; sheet.len()]),
            shown: Arc::new((0..sheet.len() as u32).collect()),
            animations: Vec::new(),
        })
    }

    /// A map written as rows of characters. The `n`th character of `legend` stands for tile `n`, and
    /// a dot for an empty cell.
    ///
    /// Give each row a line, with the same indentation. Rows of one length may instead all share a
    /// line, with a space between them. A space is never a cell, so a map that is drawn with spaces
    /// or has a blank line between its rows is an error.
    pub fn from_text(sheet: &Sheet, legend: &str, text: &str) -> Result<Self> {
        let rows = rows(text)?;
        for (&(above, previous), &(line, row)) in rows.iter().zip(rows.iter().skip(1)) {
            if line > above + 1 {
                return Err(drawn_with_spaces(above + 1, "is blank"));
            }
            let is_uneven = || previous.chars().count() != row.chars().count();
            if line == above && (is_uneven() || text.trim().contains("  ")) {
                return Err(drawn_with_spaces(line, "has white space inside it"));
            }
        }
        let rows = rows.iter().map(|&(_, row)| row);
        let count = |len: usize| i32::try_from(len).unwrap_or(i32::MAX);
        let columns = rows.clone().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut map = Self::new(sheet, count(columns), count(rows.clone().count()))?;
        for (row, y) in rows.zip(0..) {
            for (symbol, x) in row.chars().zip(0..) {
                match legend.chars().position(|known| known == symbol) {
                    Some(index) => map.set((x, y), Tile::new(index)),
                    None if symbol == '.' => {}
                    None => {
                        return Err(Error::new(format_args!(
                            "row {} of the map has {symbol:?}, which is not in the legend {legend:?}",
                            y + 1
                        )));
                    }
                }
            }
        }
        Ok(map)
    }

    /// The number of cells across.
    pub fn columns(&self) -> i32 {
        self.columns
    }

    /// The number of cells down.
    pub fn rows(&self) -> i32 {
        self.rows
    }

    /// The sheet that the tiles come from.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The width and height of a tile.
    #[inline]
    pub fn tile_size(&self) -> Point {
        self.sheet.cell_size()
    }

    /// The pixels that the map covers.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let size = self.tile_size();
        Rect::new(0, 0, self.columns * size.x, self.rows * size.y)
    }

    /// The cell that a pixel lies in, which may be outside the map.
    #[inline]
    pub fn cell_at(&self, position: impl Into<Point>) -> Point {
        let (Point { x, y }, size) = (position.into(), self.tile_size());
        Point::new(x.div_euclid(size.x), y.div_euclid(size.y))
    }

    /// The pixels that a cell covers.
    #[inline]
    pub fn cell_rect(&self, cell: impl Into<Point>) -> Rect {
        let (Point { x, y }, size) = (cell.into(), self.tile_size());
        Rect::new(x.saturating_mul(size.x), y.saturating_mul(size.y), size.x, size.y)
    }

    /// The map's cells that a rectangle of pixels overlaps, row by row.
    pub fn cells_in<R: Into<Rect>>(&self, rect: R) -> impl Iterator<Item = Point> + use<R> {
        let rect = self.bounds().intersection(rect);
        let first = self.cell_at(rect.position());
        let last = match rect.is_empty() {
            true => first - (1, 1),
            false => self.cell_at((rect.right() - 1, rect.bottom() - 1)),
        };
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Point::new(x, y)))
    }

    /// The tile in a cell, or `None` if it is empty or outside the map.
    #[doc(alias = "mget")]
    #[inline]
    pub fn get(&self, cell: impl Into<Point>) -> Option<Tile> {
        Some(self.tiles[self.index(cell.into())?]).filter(|&tile| tile != Tile::HOLE)
    }

    /// Puts a tile in a cell, or with `None` empties it. Outside the map, it does nothing.
    #[doc(alias = "mset")]
    #[inline]
    pub fn set(&mut self, cell: impl Into<Point>, tile: impl Into<Option<Tile>>) {
        let Some(index) = self.index(cell.into()) else { return };
        let tile = tile.into().unwrap_or(Tile::HOLE);
        self.prepare(tile);
        Arc::make_mut(&mut self.tiles)[index] = tile;
    }

    /// Gives flags to every tile with this index. Past the sheet's end, it does nothing.
    #[doc(alias = "fset")]
    pub fn set_flags(&mut self, index: usize, flags: TileFlags) {
        if let Some(known) = Arc::make_mut(&mut self.flags).get_mut(index) {
            *known = flags;
        }
    }

    /// The flags of the tile in a cell. An empty cell has none, nor has one outside the map.
    #[inline]
    pub fn flags(&self, cell: impl Into<Point>) -> TileFlags {
        self.get(cell).and_then(|tile| self.flags.get(tile.index())).copied().unwrap_or_default()
    }

    /// Whether a rectangle of pixels overlaps a tile that has any of these flags.
    pub fn touches(&self, rect: impl Into<Rect>, flags: TileFlags) -> bool {
        self.cells_in(rect).any(|cell| self.flags(cell).has(flags))
    }

    /// Draws every tile with this index as the frames of an animation, which [`Tilemap::set_tick`]
    /// drives. The tiles keep their index and their flags.
    pub fn animate(&mut self, index: usize, animation: Animation) {
        if index < self.sheet.len() {
            Arc::make_mut(&mut self.shown)[index] = (animation.frame(0) % self.sheet.len()) as u32;
            self.animations.push((index, animation));
        }
    }

    /// Moves the animated tiles to their frames at a tick.
    pub fn set_tick(&mut self, tick: u32) {
        for (index, animation) in &self.animations {
            let frame = animation.frame(tick) % self.sheet.len();
            Arc::make_mut(&mut self.shown)[*index] = frame as u32;
        }
    }

    #[inline]
    fn index(&self, Point { x, y }: Point) -> Option<usize> {
        let inside = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        inside.then(|| (y * self.columns + x) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Image;

    fn sheet() -> Sheet {
        Sheet::new(&Image::new(16, 8), (8, 8)).unwrap()
    }

    #[test]
    fn pixels_left_of_the_map_are_in_negative_cells() {
        let map = Tilemap::from_text(&sheet(), "#", "##").unwrap();
        assert_eq!(map.cell_at((-1, -0.5)), Point::new(-1, -1));
        assert_eq!(map.get(map.cell_at((-1, 0))), None);
        assert!(map.cells_in((-9, -9, 18, i32::MAX)).eq([Point::new(0, 0), Point::new(1, 0)]));
        assert_eq!(map.cells_in((16, 0, 4, 4)).count(), 0);
    }

    #[test]
    fn flags_belong_to_an_index_and_clones_stay_apart() {
        const SPIKES: TileFlags = TileFlags::custom(0);
        let mut map = Tilemap::from_text(&sheet(), "#^", "#^\r\n.").unwrap();
        map.set_flags(1, SPIKES | TileFlags::SOLID);
        let copy = map.clone();
        map.set((1, 0), None);
        assert!(copy.touches((7, 7, 2, 2), SPIKES) && !copy.touches((0, 0, 8, 16), SPIKES));
        assert_eq!(map.flags((1, 0)), TileFlags::NONE);
    }

    #[test]
    fn wrong_maps_are_refused() {
        let error = Tilemap::from_text(&sheet(), "#", "## #x").unwrap_err().to_string();
        assert_eq!(error, "row 2 of the map has 'x', which is not in the legend \"#\"");
        for (columns, rows) in [(-1, -1), (5000, 5000), (i32::MAX, 0)] {
            assert!(Tilemap::new(&sheet(), columns, rows).is_err());
        }
    }

    #[test]
    fn rows_may_be_indented_or_share_one_line() {
        for text in ["\n    #.#\n    .#.\n  ", "#.#\n        .#.", "#.# .#.", "\t#.#\r\n\t.#\r\n"] {
            let map = Tilemap::from_text(&sheet(), "#", text).unwrap();
            let filled = [0, 1].map(|y| [0, 1, 2].map(|x| map.get((x, y)).is_some()));
            assert_eq!((map.columns(), map.rows()), (3, 2), "{text:?}");
            assert_eq!(filled, [[true, false, true], [false, true, false]], "{text:?}");
        }
    }

    #[test]
    fn a_room_that_is_drawn_with_spaces_is_refused() {
        for (text, fault) in [
            ("####\n#  #\n####", "line 2 of the text has white space"),
            ("\n      ##\n    ####", "line 3 of the text is not indented like line 2"),
            ("######\n    ##", "line 2 of the text is not indented like line 1"),
            ("####\n    \n####", "line 2 of the text has only spaces"),
            ("####\n\n####", "line 2 of the text is blank"),
            ("#   #", "line 1 of the text has white space"),
        ] {
            for legend in ["#", " #"] {
                let error = Tilemap::from_text(&sheet(), legend, text).unwrap_err().to_string();
                assert!(error.starts_with(fault) && error.contains("write a dot"), "{error}");
            }
        }
    }
}
