//! Turns a string into glyphs.
//!
//! An ASCII character with no mark after it is looked up by its byte. All else takes a slower
//! `step`, which composes accents and deals with the characters that a font lacks.

use super::unicode::{FIRST_MARK_BYTE, is_accent, is_invisible, is_mark};
use super::{Font, GlyphBlock, Glyphs, Metrics};

/// The most marks that compose with one letter.
const MAX_MARKS: usize = 3;

/// A font that is ready for use.
pub(crate) struct Face<'a> {
    glyphs: &'a dyn Glyphs,
    by_byte: &'a [GlyphBlock; 256],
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
        Face { glyphs, by_byte: glyphs.by_byte(), metrics: &self.metrics }
    }
}

impl<'a> Face<'a> {
    /// The glyph at a byte of a text, if it is a quick one.
    #[inline(always)]
    pub fn quick(&self, text: &str, at: usize) -> Option<&'a GlyphBlock> {
        let block = &self.by_byte[usize::from(*text.as_bytes().get(at)?)];
        let is_bare = text.as_bytes().get(at + 1).is_none_or(|&next| next < FIRST_MARK_BYTE);
        (block.is_quick && is_bare).then_some(block)
    }

    /// The glyph at a byte of a text, which must be the start of a character.
    #[inline(never)]
    pub fn step(&self, text: &str, at: usize) -> Step<'a> {
        let text = &text[at..];
        let mut rest = text.chars();
        let mut character = rest.next().unwrap_or_default();
        let (mut composed, mut marks) = (character, rest.clone());
        for _ in 0..MAX_MARKS {
            let mark = marks.next().filter(|&mark| is_mark(mark));
            let Some(next) = mark.and_then(|mark| self.glyphs.compose(composed, mark)) else {
                break;
            };
            composed = next;
            if self.glyphs.find(composed).is_some() {
                (character, rest) = (composed, marks.clone());
            }
        }
        let (blocks, advance) =
            self.glyph(character).unwrap_or_else(|| with_advance(self.glyphs.placeholder()));
        let len = text.len() - rest.as_str().len();
        let next = if self.metrics.is_kerned { rest.next() } else { None };
        let kerning = next.map_or(0, |next| self.glyphs.kerning([character, next]));
        Step { blocks, advance, kerning, len }
    }

    /// A character's blocks and advance, or `None` if it shows as the placeholder.
    #[inline]
    pub(super) fn glyph(&self, character: char) -> Option<(&'a [GlyphBlock], i32)> {
        let spaces = match character {
            '\t' => 4,
            '\u{a0}' => 1,
            _ if is_invisible(character) => 0,
            _ => match self.glyphs.find(character) {
                Some(blocks) => return Some(with_advance(blocks)),
                None if character == '\u{3000}' => 2,
                None if character.is_control() || is_accent(character) => 0,
                None if character.is_whitespace() => 1,
                None if matches!(character, '\u{2010}' | '\u{2011}' | '\u{2212}') => {
                    return self.glyphs.find('-').map(with_advance);
                }
                None => return None,
            },
        };
        Some((&[], spaces * self.by_byte[usize::from(b' ')].advance))
    }

    /// How far some text on one line moves the pen.
    #[inline(never)]
    pub fn width(&self, text: &str) -> i64 {
        let (mut at, mut width) = (0, 0);
        loop {
            while let Some(block) = self.quick(text, at) {
                (at, width) = (at + 1, width + i64::from(block.advance));
            }
            if at >= text.len() {
                return width;
            }
            let step = self.step(text, at);
            (at, width) = (at + step.len, width + i64::from(step.advance + step.kerning));
        }
    }
}

fn with_advance(blocks: &[GlyphBlock]) -> (&[GlyphBlock], i32) {
    (blocks, blocks.first().map_or(0, |block| block.advance))
}
