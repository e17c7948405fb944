//! A glyph as a picture, and as the blocks that are painted.

use crate::graphics::raster::TRANSPARENT;
use crate::{Colour, Image, Point, Rect};

/// The most rows in a glyph block.
pub(crate) const ROWS: usize = 16;

/// The most columns in a glyph block.
const COLUMNS: usize = 32;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct GlyphBlock {
    /// The lowest bit of a row is its leftmost pixel.
    pub rows: [u64; ROWS],
    /// The offset from the pen, which is at the top of the line.
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    /// How far the whole glyph moves the pen.
    pub advance: i32,
    /// Whether this is a whole glyph with no kerning, at the pen and in the font's band.
    pub is_quick: bool,
}

impl GlyphBlock {
    pub const BLANK: Self =
        Self { rows: [0; ROWS], x: 0, y: 0, width: 0, height: 0, advance: 0, is_quick: false };
}

/// One character's picture. Its sizes and distances must be within [`Image::MAX_SIDE`].
#[derive(Clone)]
pub(crate) struct Glyph {
    /// Its opaque pixels are ink.
    pub image: Image,
    /// The offset of the picture's top left corner from the pen, which is at the top of the line.
    pub offset: Point,
    pub advance: i32,
}

impl Glyph {
    pub fn blank(advance: i32) -> Self {
        Self { image: Image::new(0, 0), offset: Point::ZERO, advance }
    }

    /// A glyph that covers a box, with ink at the points of its picture that pass a test.
    pub fn from_fn(bounds: Rect, advance: i32, has_ink: impl Fn(Point) -> bool) -> Self {
        let image =
            Image::from_fn(bounds.width, bounds.height, |at| has_ink(at).then_some(Colour::WHITE));
        Self { image, offset: bounds.position(), advance }
    }

    /// The picture that some blocks make.
    pub(super) fn from_blocks(blocks: &[GlyphBlock]) -> Self {
        let (mut start, mut end) = (Point::new(i32::MAX, i32::MAX), Point::new(i32::MIN, i32::MIN));
        for block in blocks {
            start = Point::new(start.x.min(block.x), start.y.min(block.y));
            end = Point::new(end.x.max(block.x + block.width), end.y.max(block.y + block.height));
        }
        let mut image = Image::new(end.x - start.x, end.y - start.y);
        for block in blocks {
            let at = ((block.x - start.x).into(), (block.y - start.y).into());
            image.surface().bits(&block.rows, at, 1, Colour::WHITE.index());
        }
        Self { image, offset: start, advance: blocks[0].advance }
    }

    /// The first row of the line that has ink, and the row below the last.
    pub fn ink(&self) -> Option<(i32, i32)> {
        let has_ink = |&y: &i32| self.row(y).iter().any(|&pixel| pixel != TRANSPARENT);
        let rows = self.offset.y..self.offset.y + self.image.height();
        Some((rows.clone().find(has_ink)?, rows.rev().find(has_ink)? + 1))
    }

    /// The pixels in a row of the line, which are none if the picture does not reach it.
    fn row(&self, y: i32) -> &[u8] {
        let (width, y) = (self.image.width() as usize, y - self.offset.y);
        match (0..self.image.height()).contains(&y) {
            true => &self.image.bytes()[y as usize * width..][..width],
            false => &[],
        }
    }

    /// Splits the glyph into blocks. They start at `band_top` if the ink allows that.
    pub(super) fn blocks(&self, band_top: i32) -> Box<[GlyphBlock]> {
        let blank = GlyphBlock { y: band_top, advance: self.advance, ..GlyphBlock::BLANK };
        let Some((top, bottom)) = self.ink() else { return Box::new([blank]) };
        let first = if (0..ROWS as i32).contains(&(top - band_top)) { band_top } else { top };
        // A glyph that starts a little after the pen is padded, so that it can be quick.
        let padding = self.offset.x.clamp(0, 8);
        let mut blocks = Vec::new();
        for y in (first..bottom).step_by(ROWS) {
            for left in (-padding..self.image.width()).step_by(COLUMNS) {
                let width = (self.image.width() - left).min(COLUMNS as i32);
                let height = (bottom - y).min(ROWS as i32);
                let mut block = GlyphBlock { x: self.offset.x + left, y, width, height, ..blank };
                for (bits, y) in block.rows.iter_mut().zip(y..bottom) {
                    let pixels = self.row(y).iter().skip(left.max(0) as usize);
                    for (&pixel, x) in pixels.zip((-left).max(0)..width) {
                        *bits |= u64::from(pixel != TRANSPARENT) << x;
                    }
                }
                blocks.push(block);
            }
        }
        blocks.into()
    }
}
