//! The boxes that collision works with.

use crate::{Point, Rect};

/// A box by its four sides, in numbers that are wide enough never to overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edges {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Edges {
    /// Neither may be empty, unless the answer does not matter.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    #[inline]
    pub fn offset(self, x: i64, y: i64) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The box around it before and after a move.
    #[inline]
    pub fn swept(self, x: i64, y: i64) -> Self {
        self.union(self.offset(x, y))
    }

    /// The box with the pixels that touch it.
    #[inline]
    pub fn grow(self) -> Self {
        self.swept(-1, -1).swept(1, 1)
    }

    /// The row of pixels that it would stand on.
    #[inline]
    pub fn row_below(self) -> Self {
        Self { top: self.bottom, bottom: self.bottom + 1, ..self }
    }
}

impl From<Point> for Edges {
    #[inline]
    fn from(Point { x, y }: Point) -> Self {
        Rect::new(x, y, 1, 1).into()
    }
}

/// As much of the box as a `Rect` can hold.
impl From<Edges> for Rect {
    #[inline]
    fn from(edges: Edges) -> Self {
        let fit = |n: i64| n.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let (x, y) = (fit(edges.left), fit(edges.top));
        Self::new(x, y, fit(edges.right - i64::from(x)), fit(edges.bottom - i64::from(y)))
    }
}

impl From<Rect> for Edges {
    #[inline]
    fn from(rect: Rect) -> Self {
        let (left, top) = (i64::from(rect.x), i64::from(rect.y));
        Self {
            left,
            top,
            right: left + i64::from(rect.width),
            bottom: top + i64::from(rect.height),
        }
    }
}
