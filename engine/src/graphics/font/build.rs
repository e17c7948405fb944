//! Makes fonts from pictures of their glyphs.

use std::array;
use std::collections::BTreeMap;

use super::{BLANKS, COLUMNS, Font, GlyphBlock, GlyphBlocks, PLACEHOLDER, ROWS, index};
use crate::{Colour, Error, Image, Point, Result, Sheet};

/// One character's picture. Its sizes and distances must be within [`Image::MAX_SIDE`].
pub(crate) struct Glyph {
    pub character: char,
    /// Its opaque pixels are ink.
    pub image: Image,
    /// The offset of the picture's top left corner from the pen, which is at the top of the line.
    pub offset: Point,
    pub advance: i32,
}

impl Font {
    /// A font whose glyphs are a sheet's cells, for these characters in order. Opaque pixels are
    /// ink, and every character is as wide as a cell.
    ///
    /// It is an error if there are more characters than cells.
    pub fn monospaced(sheet: &Sheet, characters: &str) -> Result<Self> {
        Ok(Self::from_glyphs(sheet.cell_size().y, glyphs(sheet, characters)?))
    }

    /// Like [`Font::monospaced`], but each character is as wide as its ink, and one pixel more.
    pub fn proportional(sheet: &Sheet, characters: &str) -> Result<Self> {
        let trimmed = glyphs(sheet, characters)?.map(|glyph| {
            let image = &glyph.image;
            let has_ink = |&x: &i32| (0..image.height()).any(|y| image.get((x, y)).is_some());
            let (left, right) =
                ((0..image.width()).find(has_ink), (0..image.width()).rfind(has_ink));
            let (x, advance) = match left.zip(right) {
                Some((left, right)) => (-left, right - left + 2),
                None => (0, (image.width() + 1) / 2),
            };
            Glyph { offset: Point::new(x, 0), advance, ..glyph }
        });
        Ok(Self::from_glyphs(sheet.cell_size().y, trimmed))
    }

    /// Adds blanks and a placeholder if the glyphs lack them. If two glyphs have the same
    /// character, the later one is used.
    pub(crate) fn from_glyphs(line_height: i32, glyphs: impl IntoIterator<Item = Glyph>) -> Self {
        let mut glyphs: BTreeMap<char, Glyph> =
            glyphs.into_iter().map(|glyph| (glyph.character, glyph)).collect();
        let usual = glyphs.get(&'0').or(glyphs.values().next()).map_or(4, |glyph| glyph.advance);
        let space = glyphs.get(&' ').map_or(usual, |glyph| glyph.advance);
        for (character, spaces) in BLANKS {
            let (image, advance) = (Image::new(0, 0), spaces * space);
            glyphs.insert(character, Glyph { character, image, offset: Point::ZERO, advance });
        }
        glyphs.entry(PLACEHOLDER).or_insert_with(|| hollow_box(usual, line_height));

        let ink_top = glyphs.values().map(|glyph| glyph.offset.y).min().unwrap_or(0);
        let bottoms = glyphs.values().map(|glyph| glyph.offset.y + glyph.image.height());
        let ink_height = bottoms.max().unwrap_or(0) - ink_top;
        let blocks: Vec<GlyphBlock> =
            glyphs.values().flat_map(|glyph| split_into_blocks(glyph, ink_top)).collect();
        let (latin, placeholder) = index(&blocks);
        let is_plain =
            blocks.iter().all(|block| block.is_last && (block.x, block.y) == (0, ink_top));
        let blocks = GlyphBlocks::Shared(blocks.into());
        Self {
            blocks,
            latin,
            placeholder,
            line_height: line_height.max(1),
            ink_top,
            ink_height,
            is_plain,
        }
    }
}

fn glyphs(sheet: &Sheet, characters: &str) -> Result<impl Iterator<Item = Glyph>> {
    let (count, cells) = (characters.chars().count(), sheet.len());
    if count > cells {
        let fault =
            format_args!("the font has {count} characters, but its sheet has {cells} cells");
        return Err(Error::new(fault));
    }
    let size = sheet.cell_size();
    Ok(characters.chars().enumerate().map(move |(n, character)| {
        let mut image = Image::new(size.x, size.y);
        image.surface().blit(&sheet.source(n), 0, 0);
        Glyph { character, image, offset: Point::ZERO, advance: size.x }
    }))
}

fn hollow_box(advance: i32, line_height: i32) -> Glyph {
    let (width, height) = ((advance - 1).clamp(3, 64), (line_height * 3 / 4).clamp(3, 64));
    let mut image = Image::new(width, height);
    image.surface().stroke(crate::Rect::new(0, 0, width, height).into(), Colour::WHITE.index());
    Glyph { character: PLACEHOLDER, image, offset: Point::ZERO, advance: width + 1 }
}

/// Splits a glyph into blocks. Each starts a whole number of blocks below `ink_top`, so that
/// neighbours line up.
fn split_into_blocks(glyph: &Glyph, ink_top: i32) -> Vec<GlyphBlock> {
    let Glyph { character, image, offset, advance } = glyph;
    let first = offset.y - (offset.y - ink_top) % ROWS as i32;
    let mut blocks = Vec::new();
    for y in (first..offset.y + image.height()).step_by(ROWS) {
        // A glyph that starts a little after the pen is padded, so that its font keeps the
        // `is_plain` fast path.
        for left in (-offset.x.clamp(0, 8)..image.width()).step_by(COLUMNS) {
            let width = (image.width() - left).min(COLUMNS as i32);
            let rows = array::from_fn(|row| {
                let ink = |x: &i32| image.get((left + x, y + row as i32 - offset.y)).is_some();
                (0..width).filter(ink).fold(0, |bits, x| bits | 1 << x)
            });
            let (x, blank) = (offset.x + left, GlyphBlock::blank(*character, 0));
            blocks.push(GlyphBlock { rows, x, y, width, is_last: false, ..blank });
        }
    }
    let last =
        blocks.pop().unwrap_or(GlyphBlock { y: ink_top, ..GlyphBlock::blank(*character, 0) });
    blocks.push(GlyphBlock { advance: *advance, is_last: true, ..last });
    blocks
}
