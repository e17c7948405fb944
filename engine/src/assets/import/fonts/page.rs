//! Finds the ink in a picture of glyphs, whose colours need not be in the palette.
//!
//! A font has one colour. If the glyphs have both light and dark pixels, one kind is the letters and
//! the other is an outline, a shadow or the background. The letters are the light ones, unless those
//! lie all round the dark ones.

use std::array;

use crate::assets::import::art::picture::{Picture, Pixels, Rgba};
use crate::graphics::font::Glyph;
use crate::graphics::raster::TRANSPARENT;
use crate::{Image, Point, Rect, Result};

/// The most pixels in all the pages of a font.
pub(super) const MAX_PIXELS: usize = 1 << 26;

/// A pixel has one of these bits for each channel that is at least half on, as BMFont numbers them.
pub(super) const CHANNELS: u8 = 0b1111;
const OPAQUE: u8 = 0b1000;
const LIGHT: u8 = 0b1_0000;

/// The pixel has the colour of the top left one.
const LIKE_CORNER: u8 = 0b10_0000;

pub(super) struct Page {
    pub bounds: Rect,
    pixels: Vec<u8>,
}

/// A test for ink: the bits of a pixel to look at, and the value that they must have.
#[derive(Clone, Copy)]
pub(super) struct Ink(pub u8, pub u8);

impl Page {
    /// Reads a picture, and takes its pixels out of a budget.
    pub fn read(picture: &mut dyn Picture, budget: &mut usize) -> Result<Self> {
        let ((width, height), swatches) = (picture.size(), picture.swatches());
        let Some(left) = budget.checked_sub((width * height).max(1 << 16)) else {
            bail!("it is too large: a font's pages may have {MAX_PIXELS} pixels in all");
        };
        *budget = left;
        let (mut pixels, mut first) = (vec![0; width * height], None);
        picture.scan(1, &mut |row| {
            let start = row.y * width + row.x;
            if row.repeats {
                pixels.copy_within(start - width..start, start);
                return Ok(());
            }
            if row.pixels.len() == 0 {
                return Ok(());
            }
            let colour = row.pixels.colour(0, &swatches)?;
            let &mut (corner, ref known) = first.get_or_insert_with(|| {
                let known = |n: usize| swatches.get(n).map_or(0, |&swatch| bits(swatch, colour));
                (colour, array::from_fn::<_, 256, _>(known))
            });
            let places = pixels[start..].iter_mut().step_by(row.step);
            match row.pixels {
                Pixels::Direct(colours, _) if row.step == 1 => {
                    let pairs = pixels[start..].iter_mut().zip(colours);
                    pairs.for_each(|(pixel, &colour)| *pixel = bits(colour, corner));
                }
                Pixels::Direct(colours, _) => {
                    places.zip(colours).for_each(|(pixel, &colour)| *pixel = bits(colour, corner));
                }
                Pixels::Indexed(indices) => {
                    places.zip(indices).for_each(|(pixel, &n)| *pixel = known[usize::from(n)]);
                }
            }
            Ok(())
        })?;
        Ok(Self { bounds: Rect::new(0, 0, width as i32, height as i32), pixels })
    }

    /// Whether a pixel has the colour of the top left one.
    pub fn is_like_corner(&self, at: Point) -> bool {
        self.get(at) & LIKE_CORNER != 0
    }

    /// Makes transparent each pixel that has the colour of the top left one.
    pub fn erase_corner_colour(&mut self) {
        self.pixels
            .iter_mut()
            .filter(|pixel| **pixel & LIKE_CORNER != 0)
            .for_each(|pixel| *pixel = 0);
    }

    /// Decides which pixels are the letters, from the first few boxes of glyphs.
    pub fn ink(&self, boxes: impl Iterator<Item = Rect>) -> Ink {
        // For dark pixels and for light ones: how many there are, and how many are at an edge.
        let (mut counts, mut exposed) = ([0_u64; 2], [0_u64; 2]);
        for rect in boxes.take(100) {
            let is_solid = |at: Point| rect.contains(at) && self.get(at) & OPAQUE != 0;
            let rows = (rect.y..rect.bottom())
                .map(|y| (rect.x..rect.right()).map(move |x| Point::new(x, y)));
            for at in rows.flatten().filter(|&at| is_solid(at)) {
                let shade = usize::from(self.get(at) & LIGHT != 0);
                let is_inside =
                    [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().all(|&step| is_solid(at + step));
                counts[shade] += 1;
                exposed[shade] += u64::from(!is_inside);
            }
        }
        match counts {
            [dark, light] if dark.min(light) * 20 <= dark + light => Ink(OPAQUE, OPAQUE),
            _ if exposed[1] > exposed[0] * 8 => Ink(OPAQUE | LIGHT, OPAQUE),
            _ => Ink(OPAQUE | LIGHT, OPAQUE | LIGHT),
        }
    }

    /// The glyph in a box, which must be within the page.
    pub fn glyph(&self, rect: Rect, Ink(mask, value): Ink, offset: Point, advance: i32) -> Glyph {
        let (mut image, width) = (Image::new(rect.width, rect.height), rect.width as usize);
        for y in 0..if width > 0 { rect.height } else { 0 } {
            let start = ((rect.y + y) * self.bounds.width + rect.x) as usize;
            let row = &mut image.bytes_mut()[y as usize * width..][..width];
            for (pixel, bits) in row.iter_mut().zip(&self.pixels[start..]) {
                *pixel = if bits & mask == value { 0 } else { TRANSPARENT };
            }
        }
        Glyph { image, offset, advance }
    }

    #[inline]
    fn get(&self, at: Point) -> u8 {
        self.pixels[(at.y * self.bounds.width + at.x) as usize]
    }
}

#[inline]
fn bits(colour: Rgba, corner: Rgba) -> u8 {
    let [word, corner] = [colour, corner].map(u32::from_le_bytes);
    let channels = (word >> 23 & 1 | word >> 14 & 2 | word >> 5 & 4 | word >> 28 & 8) as u8;
    channels | (u8::from(word & 0x80_8080 != 0) * LIGHT) | (u8::from(word == corner) * LIKE_CORNER)
}
