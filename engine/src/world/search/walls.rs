//! What a search needs to know about a grid.

use crate::{Point, Rect, TileFlags, Tilemap};

/// The side of the largest square of cells that is searched.
const MAX_SIDE: i32 = 4096;

/// A grid whose cells are each open or a wall: a [`Tilemap`], a `Map`, or a rectangle of cells
/// paired with a function that says which are walls.
///
/// In a grid of over 16 Mi cells, only the 4096x4096 around a search's start are looked at.
///
/// ```
/// # use nibbit::{Moves, Pathfinder, Point, Tilemap, Walls};
/// # fn chase(level: &Tilemap, crates: &[Point], paths: &mut Pathfinder) {
/// let with_crates = (level.cells(), |cell| level.is_wall(cell) || crates.contains(&cell));
/// let path = paths.find(&with_crates, (1, 1), (8, 5));
/// # }
/// ```
pub trait Walls {
    /// The first column and row, and how many there are of each. Nothing goes outside them.
    fn cells(&self) -> Rect;

    /// Whether one of those cells is a wall.
    fn is_wall(&self, cell: Point) -> bool;
}

/// A cell is a wall if its tile is [solid](TileFlags::SOLID).
impl Walls for Tilemap {
    fn cells(&self) -> Rect {
        self.grid.cells
    }

    #[inline]
    fn is_wall(&self, cell: Point) -> bool {
        self.flags(cell).has(TileFlags::SOLID)
    }
}

impl<F: Fn(Point) -> bool> Walls for (Rect, F) {
    fn cells(&self) -> Rect {
        self.0
    }

    fn is_wall(&self, cell: Point) -> bool {
        self.1(cell)
    }
}

impl<T: Walls + ?Sized> Walls for &T {
    fn cells(&self) -> Rect {
        (**self).cells()
    }

    #[inline]
    fn is_wall(&self, cell: Point) -> bool {
        (**self).is_wall(cell)
    }
}

/// The cells that a search from one of them looks at.
pub(super) fn searched(cells: Rect, start: Point) -> Rect {
    let size = Point::new(cells.right(), cells.bottom()) - cells.position();
    let mut cells = Rect { width: size.x, height: size.y, ..cells };
    if i64::from(size.x) * i64::from(size.y) > Tilemap::MAX_CELLS as i64 {
        cells = cells.intersection(Rect::new(start.x, start.y, 0, 0).grow(MAX_SIDE / 2));
    }
    if cells.is_empty() { Rect::default() } else { cells }
}
