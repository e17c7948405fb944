//! Points, rectangles and vectors. X grows to the right and y grows down.
//!
//! `Point` and `Rect` are in whole pixels, and `Vec2` is in fractions of a pixel. A float can be
//! used as a position, where it rounds down, but not as an `Offset`.

mod offset;
mod point;
mod rect;
mod vec2;

pub use offset::Offset;
pub use point::{Coordinate, Point};
pub use rect::Rect;
pub use vec2::{Vec2, cos, sin};
