//! Turns what a game shows into the bytes of PNG and GIF files.
//!
//! `png` and `gif` encode indexed pictures in the game's palette. `history` keeps the last ten
//! seconds of the screen, so that the player can save a GIF of what has just happened.

mod gif;
mod history;
mod png;
#[cfg(test)]
mod tests;

pub use self::gif::Gif;
pub(crate) use history::{Clip, History};

use crate::{Colour, HEIGHT, Palette, WIDTH};

const SCREEN_PIXELS: usize = (WIDTH * HEIGHT) as usize;

/// The index that files use for a transparent pixel, after the 16 colours.
const CLEAR: u8 = 16;

/// The red, green and blue of each index, ending with the transparent one.
fn colour_table(palette: &Palette) -> Vec<u8> {
    Colour::ALL.into_iter().flat_map(|colour| palette.rgb(colour)).chain([0; 3]).collect()
}
