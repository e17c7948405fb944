//! Levels, and the things that move through them.
//!
//! A `tileset` says what each tile looks like and means. A `tilemap` is a tileset, cells and an
//! origin. A `map` is a level from an editor, whose layers hold tilemaps, objects and pictures.
//! `collision` moves boxes and casts rays through any of them.

mod collision;
mod grid;
#[cfg(feature = "import")]
pub(crate) mod map;
mod tilemap;
pub(crate) mod tileset;

#[cfg(feature = "import")]
pub(crate) use collision::Outline;
pub use collision::{Body, Contacts, Obstacle, Slope, Terrain};
#[cfg(feature = "import")]
pub use map::{Layer, Map, Object, Properties, Property, Shape, TileKind};
pub use tilemap::Tilemap;
pub use tileset::{Tile, TileFlags, Tileset};
