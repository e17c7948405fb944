//! The names that most games use: `use nibbit::prelude::*;`.

pub use crate::{
    Animation, Assets, Audio, Body, Button, Canvas, Colour, Config, Console, Context, Dialogue,
    Effect, Font, Game, HEIGHT, Image, Input, InputState, Key, MouseButton, Palette, Point, Rect,
    Rng, Sheet, Sound, Sprite, Text, TextStyle, Tile, TileFlags, Tilemap, Tint, Vec2, WIDTH,
};
#[cfg(feature = "import")]
pub use crate::{Map, Object};
