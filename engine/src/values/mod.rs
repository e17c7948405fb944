//! The small values that everything else is made of: errors, positions, colours and random numbers.
//!
//! This is the first layer, so it uses no other part of the engine.

mod colour;
pub(crate) mod error;
mod geometry;
pub(crate) mod naming;
pub(crate) mod oklab;
mod palette;
mod random;
mod tint;

pub use colour::{Colour, Ink};
pub use error::{Error, Result};
pub use geometry::{Coordinate, Offset, Point, Rect, Vec2, cos, sin};
pub use palette::Palette;
pub use random::Rng;
pub(crate) use tint::Coat;
pub use tint::{Paint, Tint};

/// The width of the screen, in pixels.
pub const WIDTH: i32 = 320;

/// The height of the screen, in pixels.
pub const HEIGHT: i32 = 240;
