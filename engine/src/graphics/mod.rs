//! Images, and the ways to draw on them.
//!
//! A game draws through a `canvas`, which borrows an `image`. The canvas applies the camera and the
//! clip, and calls the loops in `raster` that write the pixels. A `sprite` is an image with drawing
//! options, a `font` holds glyphs, and `text` lays them out.

mod canvas;
pub(crate) mod font;
pub(crate) mod image;
mod perspective;
pub(crate) mod raster;
pub(crate) mod sprite;
mod text;

pub use canvas::Canvas;
pub(crate) use canvas::FrameFacts;
pub(crate) use canvas::clock::{Clock, Moment};
pub use font::Font;
pub use image::Image;
pub use perspective::Perspective;
pub use sprite::{Animation, Sheet, Sprite, Tag, TagDirection};
pub use text::{Dialogue, Text, TextStyle};
