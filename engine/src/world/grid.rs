//! The arithmetic between pixels and cells, which tilemaps, layers and maps share.

use crate::{Point, Rect};

/// Where some cells lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    /// The top left pixel of cell (0, 0).
    pub origin: Point,
    /// Both sides are positive.
    pub tile_size: Point,
    /// The first column and row, and how many there are of each.
    pub cells: Rect,
}

impl Grid {
    #[inline]
    pub fn cell_at(&self, position: Point) -> Point {
        let divide = |pixels: i32, side: i32| match side & (side - 1) {
            0 => pixels >> side.trailing_zeros(),
            _ => pixels.div_euclid(side),
        };
        let Point { x, y } = position - self.origin;
        Point::new(divide(x, self.tile_size.x), divide(y, self.tile_size.y))
    }

    #[inline]
    pub fn cell_rect(&self, Point { x, y }: Point) -> Rect {
        let size = self.tile_size;
        Rect::new(x.saturating_mul(size.x), y.saturating_mul(size.y), size.x, size.y)
            .offset(self.origin)
    }

    /// The pixels that all the cells cover.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let (cells, size) = (self.cells, self.tile_size);
        let (width, height) =
            (cells.width.saturating_mul(size.x), cells.height.saturating_mul(size.y));
        Rect { width, height, ..self.cell_rect(cells.position()) }
    }

    /// Those of its cells that an area overlaps.
    #[inline]
    pub fn cells_over(&self, area: Rect) -> Rect {
        if area.is_empty() {
            return Rect::default();
        }
        self.cells_between(area.position(), area.position() + (area.width - 1, area.height - 1))
    }

    /// Those of its cells that lie from one pixel to another, both included.
    #[inline]
    pub fn cells_between(&self, first: Point, last: Point) -> Rect {
        let (first, end, all) = (self.cell_at(first), self.cell_at(last) + (1, 1), self.cells);
        let first = Point::new(first.x.max(all.x), first.y.max(all.y));
        let count = Point::new(end.x.min(all.right()), end.y.min(all.bottom())) - first;
        Rect::new(first.x, first.y, count.x, count.y)
    }
}

/// Every point of a rectangle, row by row.
pub(crate) fn points(rect: Rect) -> impl Iterator<Item = Point> {
    let rows = if rect.is_empty() { 0..0 } else { rect.y..rect.bottom() };
    rows.flat_map(move |y| (rect.x..rect.right()).map(move |x| Point::new(x, y)))
}

/// A point's place among those of a rectangle, if it is inside. Neither side may be negative.
#[inline]
pub(crate) fn index_in(rect: Rect, point: Point) -> Option<usize> {
    let (x, y) = (point.x.wrapping_sub(rect.x) as u32, point.y.wrapping_sub(rect.y) as u32);
    let is_inside = x < rect.width as u32 && y < rect.height as u32;
    is_inside.then(|| y as usize * rect.width as usize + x as usize)
}

/// The box around two rectangles.
pub(crate) fn union(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    let (right, bottom) = (a.right().max(b.right()), a.bottom().max(b.bottom()));
    Rect::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
}
