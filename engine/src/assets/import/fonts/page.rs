//! Finds the ink in a picture of glyphs, whose colours need not be in the palette.
//!
//! A font has one colour. If the glyphs have both light and dark pixels, one kind is the letters and
//! the other is an outline, a shadow or the background. The letters are the light ones, unless those
//! lie all round the dark ones.

use crate::assets::import::art::picture::{Picture, Rgba};
use crate::graphics::font::Glyph;
use crate::{Point, Rect, Result};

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
        let (mut pixels, mut corner) = (vec![0; width * height], None);
        picture.scan(1, &mut |row| {
            let start = row.y * width + row.x;
            if row.repeats {
                pixels.copy_within(start - width..start, start);
                return Ok(());
            }
            for n in 0..row.pixels.len() {
                let colour = row.pixels.colour(n, &swatches)?;
                let is_like_corner = *corner.get_or_insert(colour) == colour;
                pixels[start + n * row.step] =
                    bits(colour) | (u8::from(is_like_corner) * LIKE_CORNER);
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
        let bounds = Rect::new(offset.x, offset.y, rect.width, rect.height);
        Glyph::from_fn(bounds, advance, |at| self.get(rect.position() + at) & mask == value)
    }

    #[inline]
    fn get(&self, at: Point) -> u8 {
        self.pixels[(at.y * self.bounds.width + at.x) as usize]
    }
}

fn bits([r, g, b, alpha]: Rgba) -> u8 {
    let channels = b >> 7 | g >> 7 << 1 | r >> 7 << 2 | alpha >> 7 << 3;
    channels | (u8::from(channels & !OPAQUE != 0) * LIGHT)
}
