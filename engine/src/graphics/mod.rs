//! Images, and the ways to draw on them.
//!
//! A game draws through a `canvas`, which borrows an `image`. The canvas applies the camera and the
//! clip, and calls the loops in `raster` that write the pixels. A `sprite` is an image with drawing
//! options, and a `font` holds the glyphs for text.

mod canvas;
pub(crate) mod font;
pub(crate) mod image;
mod perspective;
pub(crate) mod raster;
pub(crate) mod sprite;

pub(crate) use canvas::FrameFacts;
pub(crate) use canvas::clock::{Clock, Moment};
pub use canvas::{Canvas, TextStyle};
pub use font::Font;
pub use image::Image;
pub use perspective::Perspective;
pub use sprite::{Animation, Sheet, Sprite, Tag, TagDirection};
