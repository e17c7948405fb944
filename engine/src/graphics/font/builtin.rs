//! The built-in fonts, read from their text art at compile time.
//!
//! The art is in blocks, with a blank line between them. A block's first line lists its characters,
//! and the next lines draw them side by side, with `#` for ink.

use super::{BLANKS, Font, Piece, Pieces, index};

const DEFAULT_ART: Art = Art { text: include_bytes!("default.txt"), width: 5, height: 9 };
const TINY_ART: Art = Art { text: include_bytes!("tiny.txt"), width: 3, height: 6 };

pub static DEFAULT: Font = DEFAULT_ART.font(&DEFAULT_ART.pieces::<211>(false), 10);
pub static PROPORTIONAL: Font = DEFAULT_ART.font(&DEFAULT_ART.pieces::<211>(true), 10);
pub static TINY: Font = TINY_ART.font(&TINY_ART.pieces::<101>(false), 6);

struct Art {
    text: &'static [u8],
    width: usize,
    height: usize,
}

impl Art {
    const fn font(&self, pieces: &'static [Piece], line_height: i32) -> Font {
        let (latin, placeholder) = index(pieces);
        let (pieces, ink_height) = (Pieces::BuiltIn(pieces), self.height as i32);
        Font { pieces, latin, placeholder, line_height, ink_top: 0, ink_height, is_plain: true }
    }

    /// The blanks and the art's glyphs, which must number `N` together.
    const fn pieces<const N: usize>(&self, proportional: bool) -> [Piece; N] {
        let mut pieces = [Piece::blank(' ', 0); N];
        let space = if proportional { 3 } else { self.width as i32 + 1 };
        let mut len = 0;
        while len < BLANKS.len() {
            pieces[len] = Piece::blank(BLANKS[len].0, BLANKS[len].1 * space);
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
                    pieces[len] = if proportional { trimmed(glyph) } else { glyph };
                    sort_last(&mut pieces, len);
                    (len, column) = (len + 1, column + self.width + 1);
                }
                at += size;
            }
            at = self.next_line(rows + self.height * stride);
        }
        assert!(len == N, "the art has another number of glyphs");
        pieces
    }

    const fn glyph(&self, character: char, corner: usize, stride: usize) -> Piece {
        let mut piece = Piece::blank(character, self.width as i32 + 1);
        piece.width = self.width as i32;
        let mut n = 0;
        while n < self.width * self.height {
            let (x, y) = (n % self.width, n / self.width);
            piece.rows[y] |= ((self.text[corner + y * stride + x] == b'#') as u64) << x;
            n += 1;
        }
        piece
    }

    const fn next_line(&self, mut at: usize) -> usize {
        while at < self.text.len() && self.text[at] != b'\n' {
            at += 1;
        }
        at + 1
    }

    /// The character at a place in the text, and its size in UTF-8.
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
const fn trimmed(mut piece: Piece) -> Piece {
    let (mut ink, mut y) = (0, 0);
    while y < piece.rows.len() {
        (ink, y) = (ink | piece.rows[y], y + 1);
    }
    if !piece.character.is_ascii_digit() {
        while y > 0 {
            y -= 1;
            piece.rows[y] >>= ink.trailing_zeros();
        }
        piece.width = (ink.ilog2() + 1 - ink.trailing_zeros()) as i32;
        piece.advance = piece.width + 1;
    }
    piece
}

/// Moves the piece at `last` down to its place among the sorted ones before it.
const fn sort_last(pieces: &mut [Piece], mut last: usize) {
    while last > 0 && pieces[last - 1].character > pieces[last].character {
        pieces.swap(last - 1, last);
        last -= 1;
    }
}
