//! A picture in memory: the screen, a sprite or a layer.
//!
//! An image stores one byte per pixel, in packed rows that are followed by the padding that
//! `raster` needs. `hex` reads and prints images as text, and `rows` splits such text into rows.

mod hex;
pub(crate) mod rows;

use bytemuck::{Pod, Zeroable};
use fearless_simd::Level;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::graphics::raster::{self, SLACK, Source, Surface, Survey, TRANSPARENT};
use crate::{Colour, Error, Ink, Palette, Point, Rect, Result};

/// Pixels are stored in cache lines, so that each row of the screen is aligned to one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// A grid of pixels, each a [`Colour`] or transparent. Any image serves as a sprite or a layer.
///
/// ```
/// # use nibbit::{Colour, Image};
/// let mut image = Image::new(4, 2);
/// image.canvas().line((0, 0), (3, 1), Colour::RED);
/// assert_eq!(image.get((0, 0)), Some(Colour::RED));
/// assert_eq!(image.to_string(), "88..\n..88\n");
/// ```
pub struct Image {
    /// Packed rows, followed by `SLACK` bytes of padding that stay transparent.
    lines: Vec<CacheLine>,
    width: usize,
    height: usize,
    survey: Survey,
}

impl Image {
    /// The greatest width or height.
    pub const MAX_SIDE: i32 = 16_384;

    /// The most pixels in one image: 64 Mi, at a byte each.
    pub const MAX_PIXELS: usize = 1 << 26;

    /// A transparent image.
    ///
    /// # Panics
    ///
    /// If a size is negative or past the limits. [`Image::try_new`] returns an error instead.
    #[track_caller]
    pub fn new(width: i32, height: i32) -> Self {
        match Self::try_new(width, height) {
            Ok(image) => image,
            Err(error) => panic!("{error}"),
        }
    }

    /// A transparent image, or an error if a size is negative or past the limits.
    pub fn try_new(width: i32, height: i32) -> Result<Self> {
        let sides = 0..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            let most = Self::MAX_SIDE;
            return Err(Error::new(format_args!(
                "an image cannot be {width}x{height}: each side must be from 0 to {most} pixels"
            )));
        }
        Self::blank(width as usize, height as usize)
    }

    /// A transparent image whose sides may be any length, within the limit on pixels.
    pub(crate) fn blank(width: usize, height: usize) -> Result<Self> {
        if width.saturating_mul(height) > Self::MAX_PIXELS {
            let most = Self::MAX_PIXELS;
            return Err(Error::new(format_args!(
                "an image cannot be {width}x{height}: the limit is {most} pixels in all"
            )));
        }
        let lines = (width * height + SLACK).div_ceil(size_of::<CacheLine>());
        Ok(Self {
            lines: vec![CacheLine([TRANSPARENT; 64]); lines],
            width,
            height,
            survey: Survey::new(width, height),
        })
    }

    /// An image whose pixels come from a function of their position, called row by row.
    ///
    /// # Panics
    ///
    /// As [`Image::new`] does.
    #[track_caller]
    pub fn from_fn<C: Ink>(width: i32, height: i32, mut colour: impl FnMut(Point) -> C) -> Self {
        let mut image = Self::new(width, height);
        image
            .surface()
            .map_directly(|x, y, _| raster::to_byte(colour(Point::new(x as i32, y as i32))));
        image
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width as i32
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> i32 {
        self.height as i32
    }

    /// The colour of a pixel, or `None` if it is transparent or outside.
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Option<Colour> {
        let Point { x, y } = at.into();
        let (x, y) = (x as u32 as usize, y as u32 as usize);
        if x < self.width && y < self.height {
            Colour::new(self.bytes()[y * self.width + x])
        } else {
            None
        }
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> impl ExactSizeIterator<Item = Option<Colour>> + Clone {
        self.bytes().iter().map(|&byte| Colour::new(byte))
    }

    /// A copy of the part of the image that lies inside a rectangle.
    #[must_use]
    pub fn crop(&self, rect: impl Into<Rect>) -> Self {
        let part = self.source().crop(rect.into().into());
        let mut image = Self::new(part.width as i32, part.height as i32);
        image.surface().blit(&part, 0, 0);
        image
    }

    /// Writes red, green, blue and an alpha of 255 for each pixel, row by row, as a display shows
    /// them: a transparent pixel comes out as slot 0.
    ///
    /// # Panics
    ///
    /// Unless `out` has exactly four bytes a pixel.
    #[track_caller]
    pub fn write_rgba(&self, palette: &Palette, out: &mut [u8]) {
        let colours = Colour::ALL.map(|colour| palette.rgb(colour)).map(|[r, g, b]| [r, g, b, 255]);
        self.expand(0..self.bytes().len(), &colours, out);
    }

    /// Like [`Image::write_rgba`], for a run of the pixels and with any four bytes for each slot.
    #[track_caller]
    pub(crate) fn expand(&self, pixels: Range<usize>, colours: &[[u8; 4]; 16], out: &mut [u8]) {
        assert_eq!(out.len(), 4 * pixels.len(), "the buffer needs four bytes a pixel");
        raster::expand(Level::new(), &self.bytes()[pixels], colours, out);
    }

    /// The pixels, row by row: a palette slot, or `0x80` for transparent.
    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.source().pixels[..self.width * self.height]
    }

    /// The pixels, for writing. Store only the values that [`Image::bytes`] lists.
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        self.survey.forget();
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.width * self.height]
    }

    #[inline]
    pub(crate) fn source(&self) -> Source<'_> {
        let pixels = bytemuck::cast_slice(&self.lines);
        Source { image: Some(self), ..Source::new(pixels, self.width, self.height) }
    }

    #[inline]
    pub(super) fn survey(&self) -> &Survey {
        &self.survey
    }

    #[inline]
    pub(crate) fn surface(&mut self) -> Surface<'_> {
        let area = self.source().area(0, 0);
        self.survey.forget();
        Surface::new(bytemuck::cast_slice_mut(&mut self.lines), area)
    }
}

impl Clone for Image {
    fn clone(&self) -> Self {
        Self { lines: self.lines.clone(), survey: Survey::new(self.width, self.height), ..*self }
    }

    /// Copies the pixels into the memory that this image already has.
    fn clone_from(&mut self, other: &Self) {
        self.lines.clone_from(&other.lines);
        self.survey.reset(other.width, other.height);
        (self.width, self.height) = (other.width, other.height);
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height, &self.lines) == (other.width, other.height, &other.lines)
    }
}

impl Eq for Image {}

impl Hash for Image {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.lines, self.width, self.height).hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_past_the_limits_is_refused() {
        let error =
            |width: i32, height: i32| Image::try_new(width, height).unwrap_err().to_string();
        assert!(error(16_385, 1).contains("from 0 to 16384"));
        assert!(error(-1, -1).contains("cannot be -1x-1"));
        assert!(error(16_384, 16_384).contains("67108864 pixels"));
    }

    #[test]
    fn a_crop_keeps_only_what_is_inside() {
        let image = Image::from_hex("123 4.6").unwrap();
        assert_eq!(image.crop((1, -5, 9, 9)).to_string(), "23\n.6\n");
        assert_eq!(image.crop((3, 0, 1, 1)), Image::new(0, 0));
        assert_eq!(image.get((-1, 1)), None);
    }
}
