//! Bitmap fonts.
//!
//! A glyph is stored as blocks of up to 32x16 pixels, with one bit per pixel and one word per row.
//! Most glyphs are a single block. Text is drawn by shifting blocks into a window of 64 columns,
//! which is then painted in one call.

mod build;
mod builtin;
mod layout;

use std::fmt;
use std::sync::Arc;

#[cfg(any(test, feature = "import"))]
pub(crate) use build::Glyph;

/// The most rows in a glyph block.
pub(crate) const ROWS: usize = 16;

/// The most columns in a glyph block.
const COLUMNS: usize = 32;

/// What is drawn for a character that the font lacks.
const PLACEHOLDER: char = '\u{fffd}';

/// The characters that every font has without ink, each with its width in spaces.
const BLANKS: [(char, i32); 6] =
    [('\t', 4), ('\r', 0), (' ', 1), ('\u{a0}', 1), ('\u{ad}', 0), ('\u{feff}', 0)];

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct GlyphBlock {
    /// The lowest bit of a row is its leftmost pixel.
    pub rows: [u64; ROWS],
    character: char,
    /// The offset from the pen, which is at the top of the line.
    pub x: i32,
    pub y: i32,
    pub width: i32,
    /// How far the pen moves afterwards. Only a glyph's last block moves it.
    pub advance: i32,
    is_last: bool,
}

impl GlyphBlock {
    const fn blank(character: char, advance: i32) -> Self {
        Self { rows: [0; ROWS], character, x: 0, y: 0, width: 0, advance, is_last: true }
    }
}

/// A bitmap font. Pass it to [`TextStyle::font`](crate::TextStyle::font). Clones share their glyphs.
///
/// A character that the font lacks shows as a hollow box.
#[derive(Clone)]
pub struct Font {
    /// In order of character.
    blocks: GlyphBlocks,
    /// The index of the first block of each Latin-1 character, or of the placeholder if the font
    /// lacks it.
    latin: [u32; 256],
    placeholder: u32,
    line_height: i32,
    /// Every block has its ink within these rows of a line.
    pub(crate) ink_top: i32,
    pub(crate) ink_height: i32,
    /// Whether each glyph is one block that starts at the pen and at `ink_top`, as in most fonts.
    pub(crate) is_plain: bool,
}

#[derive(Clone)]
enum GlyphBlocks {
    BuiltIn(&'static [GlyphBlock]),
    Shared(Arc<[GlyphBlock]>),
}

impl Font {
    /// Characters of 6x10 pixels: ASCII, Latin-1 and `← ↑ → ↓ ♥ ★ ► ◄ … – — ‘ ’ “ ” €`.
    pub const DEFAULT: &'static Self = &builtin::DEFAULT;

    /// The default font, with each letter only as wide as it needs. Digits keep one width.
    pub const PROPORTIONAL: &'static Self = &builtin::PROPORTIONAL;

    /// Characters of 4x6 pixels: ASCII.
    pub const TINY: &'static Self = &builtin::TINY;

    /// The distance from one line of text to the next.
    pub fn line_height(&self) -> i32 {
        self.line_height
    }

    /// Whether the font has a character, and so will not show it as a box.
    pub fn has(&self, character: char) -> bool {
        find(self.blocks(), character, u32::MAX) != u32::MAX
    }

    #[inline(always)]
    fn blocks(&self) -> &[GlyphBlock] {
        match &self.blocks {
            GlyphBlocks::BuiltIn(blocks) => blocks,
            GlyphBlocks::Shared(blocks) => blocks,
        }
    }

    /// Calls `visit` with each block of a line of text, from left to right. `PLAIN` may be true
    /// only if the font's `is_plain` is.
    #[inline(always)]
    pub(crate) fn for_each_block<const PLAIN: bool>(
        &self,
        line: &str,
        mut visit: impl FnMut(&GlyphBlock),
    ) {
        let blocks = self.blocks();
        for character in line.chars() {
            let mut n = match self.latin.get(character as usize) {
                Some(&n) => n as usize,
                None => find(blocks, character, self.placeholder) as usize,
            };
            loop {
                visit(&blocks[n]);
                if PLAIN || blocks[n].is_last {
                    break;
                }
                n += 1;
            }
        }
    }
}

/// The index of a character's first block, or `missing` if it has none.
const fn find(blocks: &[GlyphBlock], character: char, missing: u32) -> u32 {
    let (mut low, mut high) = (0, blocks.len());
    while low < high {
        let middle = low.midpoint(high);
        if blocks[middle].character < character {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if low < blocks.len() && blocks[low].character == character { low as u32 } else { missing }
}

/// The index of the first block of each Latin-1 character, and of the placeholder.
const fn index(blocks: &[GlyphBlock]) -> ([u32; 256], u32) {
    let placeholder = find(blocks, PLACEHOLDER, 0);
    let mut latin = [0; 256];
    let mut n = 0;
    while n < latin.len() {
        latin[n] = find(blocks, n as u8 as char, placeholder);
        n += 1;
    }
    (latin, placeholder)
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("line_height", &self.line_height).finish_non_exhaustive()
    }
}
