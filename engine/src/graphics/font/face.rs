//! Turns a string into glyphs.
//!
//! A Latin-1 character with no accent after it is looked up in a table. All else takes a slower
//! `step`, which composes accents and deals with the characters that a font lacks.

use std::str::Chars;

use super::unicode::{is_accent, is_invisible, is_mark};
use super::{Font, GlyphBlock, Glyphs, Metrics};

/// The first byte in UTF-8 of every accent that composes with a Latin-1 letter.
const ACCENT_BYTE: u8 = 0xcc;

/// A font that is ready for use.
#[derive(Clone, Copy)]
pub(crate) struct Face<'a> {
    glyphs: &'a dyn Glyphs,
    latin: &'a [GlyphBlock; 256],
    pub metrics: &'a Metrics,
}

/// The glyph at the start of some text.
pub(crate) struct Step<'a> {
    pub blocks: &'a [GlyphBlock],
    pub advance: i32,
    /// How much further the pen moves because of the next character.
    pub kerning: i32,
    /// The bytes that it stands for.
    pub len: usize,
}

impl Font {
    #[inline]
    pub(crate) fn face(&self) -> Face<'_> {
        let glyphs = self.glyphs();
        Face { glyphs, latin: glyphs.latin(), metrics: &self.metrics }
    }
}

impl<'a> Face<'a> {
    /// The glyph at the start of some UTF-8 and the bytes after it, if it is a quick one.
    #[inline(always)]
    pub fn quick<'t>(&self, bytes: &'t [u8]) -> Option<(&'a GlyphBlock, &'t [u8])> {
        let (code, rest) = match *bytes {
            [code, next, ..] if u16::from_le_bytes([code, next]) & 0x8080 == 0 => {
                (code, &bytes[1..])
            }
            [..0x80, ACCENT_BYTE, ..] | [0xc2 | 0xc3, _, ACCENT_BYTE, ..] => return None,
            [code @ ..0x80, ref rest @ ..] => (code, rest),
            [high @ (0xc2 | 0xc3), low, ref rest @ ..] => (high << 6 | low & 0x3f, rest),
            _ => return None,
        };
        let block = &self.latin[usize::from(code)];
        block.is_quick.then_some((block, rest))
    }

    /// The glyph at a byte of a text, which must be the start of a character.
    #[inline(never)]
    pub fn step(&self, text: &str, at: usize) -> Step<'a> {
        let text = &text[at..];
        let mut rest = text.chars();
        let mut character = rest.next().unwrap_or_default();
        if rest.clone().next().is_some_and(is_mark) {
            character = self.compose(character, &mut rest);
        }
        let (blocks, advance) =
            self.glyph(character).unwrap_or_else(|| with_advance(self.glyphs.placeholder()));
        let len = text.len() - rest.as_str().len();
        let next = if self.metrics.is_kerned { rest.next() } else { None };
        let kerning = next.map_or(0, |next| self.glyphs.kerning([character, next]));
        Step { blocks, advance, kerning, len }
    }

    /// A letter with as many of the marks that follow it as the font has a glyph for.
    #[cold]
    fn compose(&self, mut letter: char, rest: &mut Chars) -> char {
        let (mut composed, mut marks) = (letter, rest.clone());
        while let Some(next) = marks.next().and_then(|mark| self.glyphs.compose(composed, mark)) {
            composed = next;
            if self.glyphs.find(composed).is_some() {
                (letter, *rest) = (composed, marks.clone());
            }
        }
        letter
    }

    /// A character's blocks and advance, or `None` if it shows as the placeholder.
    #[inline]
    pub(super) fn glyph(&self, character: char) -> Option<(&'a [GlyphBlock], i32)> {
        self.glyphs.find(character).map(with_advance).or_else(|| self.stand_in(character))
    }

    #[inline(never)]
    fn stand_in(&self, character: char) -> Option<(&'a [GlyphBlock], i32)> {
        let spaces = match character {
            '\t' => 4,
            '\u{3000}' => 2,
            '\u{2010}' | '\u{2011}' | '\u{2212}' => return self.glyphs.find('-').map(with_advance),
            _ if character.is_control() || is_accent(character) || is_invisible(character) => 0,
            _ if character.is_whitespace() => 1,
            _ => return None,
        };
        Some((&[], spaces * self.latin[usize::from(b' ')].advance))
    }

    /// How far some text on one line moves the pen.
    #[inline(never)]
    pub fn width(&self, text: &str) -> i64 {
        let (mut rest, mut width) = (text.as_bytes(), 0);
        loop {
            while let Some((block, after)) = self.quick(rest) {
                (rest, width) = (after, width + i64::from(block.advance));
            }
            if rest.is_empty() {
                return width;
            }
            let step = self.step(text, text.len() - rest.len());
            (rest, width) = (&rest[step.len..], width + i64::from(step.advance + step.kerning));
        }
    }
}

fn with_advance(blocks: &[GlyphBlock]) -> (&[GlyphBlock], i32) {
    (blocks, blocks.first().map_or(0, |block| block.advance))
}
