//! Turns a picture's colours into the slots of the game's palette.
//!
//! With a chosen palette, each row is first matched exactly. A colour with no exact match is an
//! error, unless the game has asked for it to be approximated. With a palette that follows the art,
//! the picture's colours are numbered as they appear, and the numbers are then replaced by slots.

use std::array;

use super::adoption::{adopt, too_many};
use super::approximate::Approximator;
use super::discovery::Discovery;
use super::exact::{ExactMatcher, MISSED};
use super::picture::{Picture, Pixels, Rgb, Rgba, Row, multiply};
use crate::assets::art_palette::ArtPalette;
use crate::assets::{Assets, Name};
use crate::graphics::raster::TRANSPARENT;
use crate::{Colour, Error, Image, Palette, Result};

/// How to handle a colour that the palette lacks.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::assets) enum Matching {
    #[default]
    Exact,
    Nearest,
    Dithered,
}

/// What a game or a map does to a picture's colours before they are matched.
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

    pub(super) fn swatches(self, picture: &dyn Picture) -> Vec<Rgba> {
        picture.swatches().into_iter().map(|swatch| self.apply(swatch)).collect()
    }

    /// Filters a row into `buffer` if that is needed. Indices are filtered through their swatches.
    pub(super) fn pixels<'a>(self, pixels: Pixels<'a>, buffer: &'a mut Vec<Rgba>) -> Pixels<'a> {
        match pixels {
            Pixels::Direct(colours, indices) if self != Self::default() => {
                buffer.clear();
                buffer.extend(colours.iter().map(|&colour| self.apply(colour)));
                Pixels::Direct(buffer, indices)
            }
            pixels => pixels,
        }
    }
}

pub(in crate::assets) struct Matcher<'a> {
    pub assets: &'a Assets,
    pub name: &'a Name,
    pub filter: Filter,
}

/// Fills in a byte for each pixel of a row, and returns whether an equal row would get the same.
type Convert<'a> = dyn FnMut(&Row, Pixels, &mut [u8]) -> Result<bool> + 'a;

impl Matcher<'_> {
    /// Converts the first `frames` frames of a picture to images.
    pub fn images(&self, picture: &mut dyn Picture, frames: usize) -> Result<Vec<Image>> {
        let Some(shared) = &self.assets.art else {
            return self.matched(picture, frames, self.assets.current_palette());
        };
        let mut loading = shared.lock();
        let mut art = loading.state;
        art.pin(&self.assets.pins);
        let images = if self.assets.matching == Matching::Exact {
            self.adopted(picture, frames, &mut art)?
        } else {
            let images = self.matched(picture, frames, art.palette)?;
            let mut is_used = [false; 256];
            images
                .iter()
                .flat_map(Image::bytes)
                .for_each(|&slot| is_used[usize::from(slot)] = true);
            art.taken = array::from_fn(|slot| art.taken[slot] || is_used[slot]);
            images
        };
        (loading.state, loading.is_new) = (art, true);
        Ok(images)
    }

    fn matched(
        &self,
        picture: &mut dyn Picture,
        frames: usize,
        palette: Palette,
    ) -> Result<Vec<Image>> {
        let (swatches, matching) = (self.filter.swatches(picture), self.assets.matching);
        let exact = ExactMatcher::new(&Colour::ALL.map(|slot| palette.rgb(slot)), &swatches);
        let mut approximator = (matching != Matching::Exact)
            .then(|| Approximator::new(&palette, matching == Matching::Dithered));
        let animated = picture.frames() > 1;
        self.convert(picture, frames, &mut |row, pixels, slots| {
            if exact.find(pixels, slots) {
                return Ok(true);
            }
            for (n, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| **slot == MISSED) {
                let [r, g, b, _] = pixels.colour(n, &swatches)?;
                let x = row.x + n * row.step;
                *slot = match &mut approximator {
                    Some(approximator) => approximator.slot([r, g, b], x, row.y),
                    None => return Err(self.stray([r, g, b], x, row, animated, palette)),
                };
            }
            // A dither differs from row to row.
            Ok(matching != Matching::Dithered)
        })
    }

    fn adopted(
        &self,
        picture: &mut dyn Picture,
        frames: usize,
        art: &mut ArtPalette,
    ) -> Result<Vec<Image>> {
        let swatches = self.filter.swatches(picture);
        let mut discovery = Discovery::new(&swatches);
        let mut images =
            self.convert(picture, frames, &mut |_, pixels, numbers| match discovery
                .number(pixels, numbers)?
            {
                true => Ok(true),
                false => Err(too_many("it has over 16 colours, and a palette holds 16")),
            })?;
        let mut table = [TRANSPARENT; 256];
        let slots = adopt(art, &discovery.colours, self.assets, self.name, self.filter)?;
        table.iter_mut().zip(slots).for_each(|(entry, slot)| *entry = slot.index());
        for image in &mut images {
            image.bytes_mut().iter_mut().for_each(|byte| *byte = table[usize::from(*byte)]);
        }
        Ok(images)
    }

    fn convert(
        &self,
        picture: &mut dyn Picture,
        frames: usize,
        convert: &mut Convert,
    ) -> Result<Vec<Image>> {
        let sizes: Vec<_> = (0..frames).map(|frame| picture.frame_size(frame)).collect();
        let (mut images, mut filtered, mut spaced) = (Vec::new(), Vec::new(), Vec::new());
        let mut can_repeat = false;
        picture.scan(frames, &mut |row| {
            let (width, height) = sizes[row.frame];
            // An image is made when its first row arrives, so a damaged file costs little.
            if images.len() == row.frame {
                images.push(Image::try_new(width as i32, height as i32)?);
            }
            let (image, start) = (images[row.frame].bytes_mut(), row.y * width);
            if row.repeats && can_repeat {
                image.copy_within(start - width..start, start);
                return Ok(());
            }
            let pixels = self.filter.pixels(row.pixels, &mut filtered);
            let target = &mut image[start..][row.x..width];
            if row.step == 1 {
                can_repeat = convert(&row, pixels, target)?;
            } else {
                spaced.resize(pixels.len(), 0);
                can_repeat = convert(&row, pixels, &mut spaced)?;
                target.iter_mut().step_by(row.step).zip(&spaced).for_each(|(to, &slot)| *to = slot);
            }
            Ok(())
        })?;
        Ok(images)
    }

    fn stray(
        &self,
        [r, g, b]: Rgb,
        x: usize,
        row: &Row,
        animated: bool,
        palette: Palette,
    ) -> Error {
        let frame = if animated { format!(" of frame {}", row.frame + 1) } else { String::new() };
        let tinted = if self.filter.tint.is_some() { " under the layer's tint" } else { "" };
        let slot = palette.nearest([r, g, b]);
        let ([near_r, near_g, near_b], slot) = (palette.rgb(slot), slot.index());
        let follow = match self.assets.palette {
            Some(_) => "choose no palette, and load it with ctx.assets",
            None => "load it with ctx.assets, or from assets.with_art_palette()",
        };
        Error::new(format_args!(
            "the pixel at ({x}, {}){frame} is #{r:02x}{g:02x}{b:02x}{tinted}, which is not in the \
             palette. Do one of these:\n  \
             repaint it: the nearest is slot {slot}, #{near_r:02x}{near_g:02x}{near_b:02x}\n  \
             let the palette follow the art: {follow}\n  \
             take the palette from one file: assets.with_palette(assets.palette({:?})?)\n  \
             or from a map's pictures:       the same, with the map's name\n  \
             use the nearest colours:        assets.nearest()\n  \
             mix the nearest colours:        assets.dithered()",
            row.y,
            self.name.as_str(),
        ))
    }
}
