//! The names that most games use: `use nibbit::prelude::*;`.

pub use crate::{
    Animation, Assets, Audio, Body, Button, Canvas, Colour, Config, Console, Context, Effect, Font,
    Game, HEIGHT, Image, Input, InputState, Key, MouseButton, Palette, Point, Rect, Rng, Sheet,
    Sound, Sprite, TextStyle, Tile, TileFlags, Tilemap, Vec2, WIDTH,
};
#[cfg(feature = "import")]
pub use crate::{Map, Object};
