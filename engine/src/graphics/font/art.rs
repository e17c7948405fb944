//! Reads the text art of the built-in fonts at compile time.
//!
//! The art is in sections, with a blank line between them. A section's first line lists its
//! characters, and the next lines draw them side by side, with `#` for ink. Characters are in the
//! order of their codes.

/// The `N` glyphs of a font, with a byte for each of their `HEIGHT` rows. The lowest bit of a row is
/// its leftmost pixel.
pub(super) struct Art<const N: usize, const HEIGHT: usize> {
    pub characters: [u16; N],
    pub rows: [[u8; HEIGHT]; N],
}

impl<const N: usize, const HEIGHT: usize> Art<N, HEIGHT> {
    pub const fn read(text: &[u8], width: usize) -> Self {
        let mut art = Self { characters: [0; N], rows: [[0; HEIGHT]; N] };
        let (mut at, mut len) = (0, 0);
        while at < text.len() {
            let first_row = next_line(text, at);
            let (stride, mut corner) = (next_line(text, first_row) - first_row, first_row);
            while at < first_row {
                let (code, size) = character(text, at);
                if code > b' ' as u16 {
                    assert!(len == 0 || art.characters[len - 1] < code, "the art is out of order");
                    art.characters[len] = code;
                    let mut n = 0;
                    while n < width * HEIGHT {
                        let (x, y) = (n % width, n / width);
                        art.rows[len][y] |= ((text[corner + y * stride + x] == b'#') as u8) << x;
                        n += 1;
                    }
                    (len, corner) = (len + 1, corner + width + 1);
                }
                at += size;
            }
            at = next_line(text, first_row + HEIGHT * stride);
        }
        assert!(len == N, "the art has another number of glyphs");
        art
    }
}

const fn next_line(text: &[u8], mut at: usize) -> usize {
    while at < text.len() && text[at] != b'\n' {
        at += 1;
    }
    at + 1
}

/// The code of the character at a byte offset in the text, and its length in UTF-8.
const fn character(text: &[u8], at: usize) -> (u16, usize) {
    let size = text[at].leading_ones() as usize;
    let (mut code, mut n) = ((text[at] & 0x7f >> size) as u16, 1);
    while n < size {
        (code, n) = (code << 6 | (text[at + n] & 0x3f) as u16, n + 1);
    }
    (code, n)
}
