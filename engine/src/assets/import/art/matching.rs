//! Turns a picture's colours into the slots of the game's palette.
//!
//! Each row is first matched exactly. A colour with no exact match is an error, unless the game has
//! asked for it to be approximated.

use super::approximate::Approximator;
use super::exact::{ExactMatcher, MISSED};
use super::picture::{Picture, Pixels, Rgb, Rgba, Row, multiply};
use crate::assets::Name;
use crate::{Colour, Error, Image, Palette, Result};

/// How to handle a colour that the palette lacks.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::assets) enum Matching {
    #[default]
    Exact,
    Nearest,
    Dithered,
}

/// What a map does to a picture's colours before they are matched.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::assets) struct Filter {
    /// The colour that stands for transparency.
    pub key: Option<Rgb>,
    /// The colour that all others are multiplied by.
    pub tint: Option<Rgb>,
}

impl Filter {
    pub fn apply(self, [r, g, b, alpha]: Rgba) -> Rgba {
        let tint = self.tint.unwrap_or([255; 3]);
        let alpha = if self.key == Some([r, g, b]) { 0 } else { alpha };
        [multiply(r, tint[0]), multiply(g, tint[1]), multiply(b, tint[2]), alpha]
    }
}

pub(in crate::assets) struct Matcher<'a> {
    pub name: &'a Name,
    pub palette: Palette,
    pub matching: Matching,
    pub filter: Filter,
}

impl Matcher<'_> {
    /// Converts the first `frames` frames of a picture to images.
    pub fn images(&self, picture: &mut dyn Picture, frames: usize) -> Result<Vec<Image>> {
        let (width, height) = picture.size();
        let mut images = vec![Image::try_new(width as i32, height as i32)?; frames];
        let mut swatches = picture.swatches();
        swatches.iter_mut().for_each(|swatch| *swatch = self.filter.apply(*swatch));
        let exact = ExactMatcher::new(self.palette, &swatches);
        let mut approximator = (self.matching != Matching::Exact)
            .then(|| Approximator::new(&self.palette, self.matching == Matching::Dithered));
        let animated = picture.frames() > 1;
        let (mut filtered, mut spaced) = (Vec::new(), vec![0; width]);
        let mut was_exact = false;

        picture.scan(frames, &mut |row| {
            let (image, start) = (images[row.frame].bytes_mut(), row.y * width);
            // A dither differs from row to row, so only exactly matched rows are copied.
            if row.repeats && was_exact {
                image.copy_within(start - width..start, start);
                return Ok(());
            }
            let pixels = match row.pixels {
                Pixels::Direct(colours, indices) if self.filter != Filter::default() => {
                    filtered.clear();
                    filtered.extend(colours.iter().map(|&colour| self.filter.apply(colour)));
                    Pixels::Direct(&filtered, indices)
                }
                pixels => pixels,
            };
            let target = &mut image[start..][row.x..width];
            let slots = if row.step == 1 { &mut *target } else { &mut spaced[..pixels.len()] };
            was_exact = exact.find(pixels, slots);
            if !was_exact {
                for (n, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| **slot == MISSED) {
                    let [r, g, b, _] = pixels.colour(n, &swatches)?;
                    let x = row.x + n * row.step;
                    *slot = match &mut approximator {
                        Some(approximator) => approximator.slot([r, g, b], x, row.y),
                        None => return Err(self.stray([r, g, b], x, &row, animated)),
                    };
                }
            }
            if row.step > 1 {
                target.iter_mut().step_by(row.step).zip(&spaced).for_each(|(to, &slot)| *to = slot);
            }
            Ok(())
        })?;
        Ok(images)
    }

    fn stray(&self, [r, g, b]: Rgb, x: usize, row: &Row, animated: bool) -> Error {
        let frame = if animated { format!(" of frame {}", row.frame + 1) } else { String::new() };
        let tinted = if self.filter.tint.is_some() { " under the layer's tint" } else { "" };
        let slot = Approximator::new(&self.palette, false).slot([r, g, b], x, row.y);
        let [near_r, near_g, near_b] = self.palette.rgb(Colour::wrapping(slot.into()));
        Error::new(format_args!(
            "the pixel at ({x}, {}){frame} is #{r:02x}{g:02x}{b:02x}{tinted}, which is not in the \
             palette. Do one of these:\n  \
             repaint it: the nearest is slot {slot}, #{near_r:02x}{near_g:02x}{near_b:02x}\n  \
             take the palette from the art: assets.with_palette(assets.palette({:?})?)\n  \
             or from a map's pictures:      the same, with the map's name\n  \
             use the nearest colours:       assets.nearest()\n  \
             mix the nearest colours:       assets.dithered()",
            row.y,
            self.name.as_str(),
        ))
    }
}
