//! Half-open rectangles.

use serde::{Deserialize, Serialize};

use super::{Coordinate, Offset, Point};

/// A rectangle of whole pixels. A tuple `(x, y, width, height)` converts to one.
///
/// It holds its left and top edges but not its right and bottom ones, and is empty unless both
/// sizes are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// The whole screen.
    pub const SCREEN: Self = Self::new(0, 0, crate::WIDTH, crate::HEIGHT);

    /// The rectangle whose top left pixel is `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The top left pixel.
    #[inline]
    pub const fn position(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The first column to the right of the rectangle.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The first row below the rectangle.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    /// The middle pixel, or the one to the right of and below the middle.
    #[doc(alias = "center")]
    #[inline]
    pub fn centre(self) -> Point {
        self.position() + (self.width / 2, self.height / 2)
    }

    /// Whether the rectangle has no pixels.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether a pixel lies inside.
    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let Point { x, y } = point.into();
        self.overlaps(Self::new(x, y, 1, 1))
    }

    /// Whether the two share a pixel. Rectangles that only touch do not.
    #[inline]
    pub fn overlaps(self, other: impl Into<Rect>) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The pixels that the two share, which may be none.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: impl Into<Rect>) -> Self {
        self.shared_with(other.into())
    }

    /// Not inlined in a debug build, where the engine is optimised and the game is not.
    #[cfg_attr(not(debug_assertions), inline)]
    fn shared_with(self, other: Self) -> Self {
        let shared = |a: i32, a_size: i32, b: i32, b_size: i32| {
            let start = a.max(b);
            let end = (i64::from(a) + i64::from(a_size)).min(i64::from(b) + i64::from(b_size));
            (start, (end - i64::from(start)).max(0) as i32)
        };
        let (x, width) = shared(self.x, self.width, other.x, other.width);
        let (y, height) = shared(self.y, self.height, other.y, other.height);
        Self::new(x, y, width, height)
    }

    /// The same rectangle, moved.
    #[inline]
    #[must_use]
    pub fn offset(self, by: impl Offset) -> Self {
        let Point { x, y } = self.position() + by;
        Self { x, y, ..self }
    }

    /// The rectangle with a margin added on every side. A negative margin shrinks it.
    #[inline]
    #[must_use]
    pub fn grow(self, margin: i32) -> Self {
        let margin = Point::new(margin, margin);
        let (at, size) = (self.position() - margin, margin * 2 + (self.width, self.height));
        Self::new(at.x, at.y, size.x, size.y)
    }
}

impl<X: Coordinate, Y: Coordinate, W: Coordinate, H: Coordinate> From<(X, Y, W, H)> for Rect {
    #[inline]
    fn from((x, y, width, height): (X, Y, W, H)) -> Self {
        Self::new(x.pixel(), y.pixel(), width.pixel(), height.pixel())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_are_half_open() {
        let rect = Rect::new(1, 1, 4, 3);
        assert!(rect.contains((1, 1)) && rect.contains((4, 3)));
        assert!(!rect.contains((5, 3)) && !rect.contains((4, 4)));
        assert!(!rect.overlaps((5, 1, 2, 2)));
        assert_eq!(rect.intersection((4, -9, 9, 11)), Rect::new(4, 1, 1, 1));
        assert_eq!(rect.grow(-1), Rect::new(2, 2, 2, 1));
    }

    #[test]
    fn empty_and_extreme_rectangles_are_safe() {
        assert!(!Rect::SCREEN.overlaps((5, 5, 0, 9)));
        assert!(!Rect::SCREEN.overlaps((50, 50, -9, -9)));
        assert!(!Rect::SCREEN.overlaps((i32::MIN, i32::MIN, i32::MIN, i32::MAX)));
        assert!(Rect::new(i32::MAX, 0, i32::MAX, 1).contains((i32::MAX, 0)));
    }
}
