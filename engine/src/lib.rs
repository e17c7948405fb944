#![doc = include_str!("tour.md")]

// The layers, in order. Each uses only those before it.
mod values;

mod graphics;

mod world;

mod devices;

mod assets;

mod machine;

mod kit;

mod tools;

mod host;

pub mod prelude;

pub use assets::Assets;
#[cfg(feature = "import")]
#[doc(hidden)]
pub use assets::Readers;
pub use devices::{
    Audio, Bindings, Button, Control, Effect, Input, InputState, Key, MouseButton, Player, Save,
    Sound, Synth,
};
pub use graphics::Perspective;
pub use graphics::{
    Animation, Canvas, Dialogue, Font, Image, Sheet, Sprite, Tag, TagDirection, Text, TextStyle,
};
pub use host::{run, run_game};
pub use kit::{Burst, Camera, Ease, Menu, Options, Particles, Transition};
pub use machine::{Config, Console, Context, Game, Online};
#[doc(hidden)]
pub use nibbit_macros::{embed_except, hash_source};
pub use tools::{Gif, Replay, Timeline, testing};
pub use values::{
    Colour, Coordinate, Error, HEIGHT, Ink, Offset, Palette, Point, Rect, Result, Rng, Vec2, WIDTH,
    cos, sin,
};
pub use values::{Paint, Tint};
pub use world::{
    Body, Contacts, Hit, Obstacle, Ray, Slope, Terrain, Tile, TileFlags, Tilemap, Tileset,
};
pub use world::{DistanceField, FieldOfView, Moves, Pathfinder, Walls};
#[cfg(feature = "import")]
pub use world::{Layer, Map, Object, Properties, Property, Shape, TileKind, World};
