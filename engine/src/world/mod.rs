//! Levels, and the things that move through them.
//!
//! A `tileset` says what each tile looks like and means. A `tilemap` is a tileset, cells and an
//! origin. A `map` is a level from an editor, whose layers hold tilemaps, objects and pictures.
//! `collision` moves boxes and casts rays through any of them, and `search` finds paths and
//! fields of view on their cells.

mod collision;
mod grid;
#[cfg(feature = "import")]
pub(crate) mod map;
mod search;
mod tilemap;
pub(crate) mod tileset;

#[cfg(feature = "import")]
pub(crate) use collision::Outline;
pub use collision::{Body, Contacts, Hit, Obstacle, Ray, Slope, Terrain};
#[cfg(feature = "import")]
pub use map::{Layer, Map, Object, Properties, Property, Shape, TileKind, World};
pub use search::{DistanceField, FieldOfView, Moves, Pathfinder, Walls};
pub use tilemap::Tilemap;
pub use tileset::{Tile, TileFlags, Tileset};
