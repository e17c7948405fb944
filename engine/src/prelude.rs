//! The names that most games use: `use nibbit::prelude::*;`.

#[cfg(feature = "import")]
pub use crate::Map;
pub use crate::{
    Animation, Assets, Body, Button, Canvas, Colour, Config, Console, Context, Effect, Font, Game,
    HEIGHT, Image, Input, Key, MouseButton, Palette, Point, Rect, Rng, Sheet, Sound, TextStyle,
    Tile, Tilemap, Vec2, WIDTH,
};
