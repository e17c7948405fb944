//! Levels, and the things that move through them.
//!
//! A `tilemap` is a grid of tiles. A `map` is a level from an editor, with layers and objects.
//! `collision` moves a box through either of them.

mod collision;
#[cfg(feature = "import")]
pub(crate) mod map;
mod tilemap;

pub use collision::{Body, Contacts, Obstacle, Terrain};
#[cfg(feature = "import")]
pub use map::{Layer, Map, Object, Properties, Property, Shape, TileKind};
pub use tilemap::{Tile, TileFlags, Tilemap};
