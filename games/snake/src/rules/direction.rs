//! The four ways that a snake can face.

use nibbit::Point;

/// A way to face on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards greater x.
    Right,
    /// Towards greater y.
    Down,
    /// Towards smaller x.
    Left,
    /// Towards smaller y.
    Up,
}

impl Direction {
    /// All four, clockwise from the right.
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// One cell this way.
    pub fn offset(self) -> Point {
        match self {
            Self::Right => Point::new(1, 0),
            Self::Down => Point::new(0, 1),
            Self::Left => Point::new(-1, 0),
            Self::Up => Point::new(0, -1),
        }
    }

    /// The way back.
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}
