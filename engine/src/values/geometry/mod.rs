//! Points, rectangles and vectors. X grows to the right and y grows down.

mod offset;
mod point;
mod rect;
mod vec2;

pub use offset::Offset;
pub use point::{Coordinate, Point};
pub use rect::Rect;
pub use vec2::{Vec2, cos, sin};
