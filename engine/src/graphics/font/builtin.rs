//! The built-in fonts, read from their text art at compile time.
//!
//! The art is in sections, with a blank line between them. A section's first line lists its
//! characters, and the next lines draw them side by side, with `#` for ink.

use super::{BLANKS, Font, GlyphBlock, GlyphBlocks, index};

const DEFAULT_SOURCE: FontSource =
    FontSource { text: include_bytes!("default.txt"), width: 5, height: 9 };
const TINY_SOURCE: FontSource =
    FontSource { text: include_bytes!("tiny.txt"), width: 3, height: 6 };

pub static DEFAULT: Font = DEFAULT_SOURCE.font(&DEFAULT_SOURCE.blocks::<211>(false), 10);
pub static PROPORTIONAL: Font = DEFAULT_SOURCE.font(&DEFAULT_SOURCE.blocks::<211>(true), 10);
pub static TINY: Font = TINY_SOURCE.font(&TINY_SOURCE.blocks::<101>(false), 6);

struct FontSource {
    text: &'static [u8],
    width: usize,
    height: usize,
}

impl FontSource {
    const fn font(&self, blocks: &'static [GlyphBlock], line_height: i32) -> Font {
        let (latin, placeholder) = index(blocks);
        let (blocks, ink_height) = (GlyphBlocks::BuiltIn(blocks), self.height as i32);
        Font { blocks, latin, placeholder, line_height, ink_top: 0, ink_height, is_plain: true }
    }

    /// The blanks and the art's glyphs, of which there must be `N` in all.
    const fn blocks<const N: usize>(&self, proportional: bool) -> [GlyphBlock; N] {
        let mut blocks = [GlyphBlock::blank(' ', 0); N];
        let space = if proportional { 3 } else { self.width as i32 + 1 };
        let mut len = 0;
        while len < BLANKS.len() {
            blocks[len] = GlyphBlock::blank(BLANKS[len].0, BLANKS[len].1 * space);
            len += 1;
        }
        let mut at = 0;
        while at < self.text.len() {
            let (rows, mut column) = (self.next_line(at), 0);
            let stride = self.next_line(rows) - rows;
            while at < rows {
                let (character, size) = self.character(at);
                if character > ' ' {
                    let glyph = self.glyph(character, rows + column, stride);
                    blocks[len] = if proportional { trimmed(glyph) } else { glyph };
                    sort_last(&mut blocks, len);
                    (len, column) = (len + 1, column + self.width + 1);
                }
                at += size;
            }
            at = self.next_line(rows + self.height * stride);
        }
        assert!(len == N, "the art has another number of glyphs");
        blocks
    }

    const fn glyph(&self, character: char, corner: usize, stride: usize) -> GlyphBlock {
        let mut block = GlyphBlock::blank(character, self.width as i32 + 1);
        block.width = self.width as i32;
        let mut n = 0;
        while n < self.width * self.height {
            let (x, y) = (n % self.width, n / self.width);
            block.rows[y] |= ((self.text[corner + y * stride + x] == b'#') as u64) << x;
            n += 1;
        }
        block
    }

    const fn next_line(&self, mut at: usize) -> usize {
        while at < self.text.len() && self.text[at] != b'\n' {
            at += 1;
        }
        at + 1
    }

    /// The character at a byte offset in the text, and its length in UTF-8.
    const fn character(&self, at: usize) -> (char, usize) {
        let size = self.text[at].leading_ones() as usize;
        let (mut code, mut n) = ((self.text[at] & 0x7f >> size) as u32, 1);
        while n < size {
            (code, n) = (code << 6 | (self.text[at + n] & 0x3f) as u32, n + 1);
        }
        (char::from_u32(code).expect("the art is UTF-8"), n)
    }
}

/// The glyph without the blank columns at its sides, unless it is a digit.
const fn trimmed(mut block: GlyphBlock) -> GlyphBlock {
    let (mut ink, mut y) = (0, 0);
    while y < block.rows.len() {
        (ink, y) = (ink | block.rows[y], y + 1);
    }
    if !block.character.is_ascii_digit() {
        while y > 0 {
            y -= 1;
            block.rows[y] >>= ink.trailing_zeros();
        }
        block.width = (ink.ilog2() + 1 - ink.trailing_zeros()) as i32;
        block.advance = block.width + 1;
    }
    block
}

/// Inserts the block at `last` into its place among the sorted blocks before it.
const fn sort_last(blocks: &mut [GlyphBlock], mut last: usize) {
    while last > 0 && blocks[last - 1].character > blocks[last].character {
        blocks.swap(last - 1, last);
        last -= 1;
    }
}
