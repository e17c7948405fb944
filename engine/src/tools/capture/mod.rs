//! Turns what a game shows and plays into the bytes of PNG, GIF and WAV files.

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
