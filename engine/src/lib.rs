//! A fast, deterministic engine for 8-bit retro games: 320x240 pixels and 16 colours.

// With no window, nothing gives events or time to the parts that take them.
// A browser has no files to record to or reload.
#![cfg_attr(any(not(feature = "window"), target_arch = "wasm32"), allow(dead_code))]

// Values

mod colour;
mod error;
mod geometry;
mod palette;
mod random;

pub use colour::{Colour, Ink};
pub use error::{Error, Result};
pub use geometry::{Coordinate, Offset, Point, Rect, Vec2, cos, sin};
pub use palette::Palette;
pub use random::Rng;

// Pictures

mod canvas;
mod collision;
mod font;
mod image;
mod raster;
mod sprite;
mod tilemap;

pub use canvas::{Canvas, TextStyle};
pub use collision::{Body, Contacts, Obstacle, Terrain};
pub use font::Font;
pub use image::Image;
pub use sprite::{Animation, Sheet, Sprite, Tag, TagDirection};
pub use tilemap::{Tile, TileFlags, Tilemap};

// Input

mod input;

pub use input::{Button, Control, Input, InputState, Key, MouseButton};

// Sound

mod audio;

pub use audio::{Audio, Effect, Sound, Synth};

// Saves

mod save;

pub use save::Save;

// Files

mod assets;
#[cfg(feature = "import")]
mod map;

pub use assets::Assets;
#[cfg(feature = "import")]
pub use map::{Layer, Map, Object, Properties, Property, Shape, TileKind};
#[doc(hidden)]
pub use nibbit_macros::embed_except;

// Machine

mod config;
mod console;
mod context;
mod game;
mod timer;

pub use config::Config;
pub use console::Console;
pub use context::Context;
pub use game::Game;

// Tools

mod capture;
mod replay;
pub mod testing;

pub use capture::Gif;
pub use replay::{Replay, Timeline};

// Host

mod host;
pub mod prelude;

pub use host::{run, run_game};

/// The width of the screen, in pixels.
pub const WIDTH: i32 = 320;

/// The height of the screen, in pixels.
pub const HEIGHT: i32 = 240;
