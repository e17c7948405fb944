//! Measures text and breaks it into lines. Distances are in the font's own pixels.

use std::ops::Range;
use std::{iter, mem};

use super::breaks;
use crate::graphics::font::Face;
use crate::{Colour, Image};

const SOFT_HYPHEN: char = '\u{ad}';

/// Text that can be laid out. It is a trait so that plain strings pay nothing for icons.
pub(in crate::graphics) trait Content {
    /// The characters, with one in the place of each icon.
    fn characters(&self) -> &str;

    /// The pieces that make up a range of the characters.
    fn pieces(&self, range: Range<usize>) -> impl Iterator<Item = Piece<'_>>;
}

pub(in crate::graphics) enum Piece<'a> {
    /// Characters, and their colour if it is not the style's.
    Words(&'a str, Option<Colour>),
    Icon(&'a Image),
}

/// The character that holds the place of an icon.
pub(super) const ICON: char = '\u{fffc}';

impl Content for str {
    #[inline(always)]
    fn characters(&self) -> &str {
        self
    }

    #[inline(always)]
    fn pieces(&self, range: Range<usize>) -> impl Iterator<Item = Piece<'_>> {
        iter::once(Piece::Words(&self[range], None))
    }
}

impl Piece<'_> {
    #[inline(always)]
    pub fn width(&self, face: &Face) -> i64 {
        match self {
            Self::Words(words, _) => face.width(words),
            Self::Icon(icon) => i64::from(icon.width()) + 1,
        }
    }
}

/// The row of a line at which an icon starts, so that it is centred on the capitals.
pub(super) fn icon_top(icon: &Image, face: &Face) -> i32 {
    (face.metrics.cap_top + face.metrics.baseline - icon.height() + 1).div_euclid(2)
}

#[derive(Clone)]
pub(super) struct Line {
    pub range: Range<usize>,
    /// Whether it was broken at a soft hyphen, which then shows.
    pub has_hyphen: bool,
    /// The rows that tall icons add above the font's line, and the height with all that they add.
    pub above: i64,
    pub height: i64,
}

impl Line {
    #[inline]
    pub fn width(&self, content: &(impl Content + ?Sized), face: &Face) -> i64 {
        let hyphen = if self.has_hyphen { face.width("-") } else { 0 };
        content.pieces(self.range.clone()).map(|piece| piece.width(face)).sum::<i64>() + hyphen
    }
}

/// The lines of a text: it breaks at each newline, and where it must to keep within `limit`.
pub(super) struct Lines<'a, C: ?Sized> {
    content: &'a C,
    face: &'a Face<'a>,
    limit: Option<i64>,
    /// Where the next line starts.
    start: usize,
    /// Where its paragraph ends, if that has been found.
    end: Option<usize>,
}

impl<'a, C: Content + ?Sized> Lines<'a, C> {
    #[inline]
    pub fn new(content: &'a C, face: &'a Face, limit: Option<i64>) -> Self {
        Self { content, face, limit, start: 0, end: None }
    }

    /// Where the first glyph or icon starts that does not fit in a line. Gaps always fit, and so
    /// does the first character.
    fn overflow(&self, range: Range<usize>, mut room: i64) -> Option<usize> {
        let mut start = range.start;
        for piece in self.content.pieces(range.clone()) {
            let Piece::Words(words, _) = piece else {
                room -= piece.width(self.face);
                if room < 0 && start > range.start {
                    return Some(start);
                }
                start += ICON.len_utf8();
                continue;
            };
            let mut at = 0;
            while at < words.len() {
                let (advance, kerning, len) = match self.face.quick(&words.as_bytes()[at..]) {
                    Some((block, rest)) => (block.advance, 0, words.len() - at - rest.len()),
                    None => {
                        let step = self.face.step(words, at);
                        (step.advance, step.kerning, step.len)
                    }
                };
                room -= i64::from(advance);
                if room < 0 && start + at > range.start && !words[at..].starts_with(is_gap) {
                    let before = &self.content.characters()[..start + at];
                    if advance > 0 || before.ends_with(is_gap) {
                        return Some(start + at);
                    }
                }
                (at, room) = (at + len, room - i64::from(kerning));
            }
            start += at;
        }
        None
    }

    /// Where a line should end, given its first character that does not fit: at the last place that
    /// allows a break, or else within a word.
    #[inline(never)]
    fn last_break(&self, start: usize, overflow: usize, limit: i64) -> usize {
        let text = self.content.characters();
        let (mut before, mut split) = (text[start..overflow].chars(), None);
        let mut next = text[overflow..].chars().next().unwrap_or_default();
        loop {
            let line = before.as_str();
            let Some(last) = before.next_back() else { return split.unwrap_or(overflow) };
            let at = start + line.len();
            let hyphenated = Line { range: start..at, has_hyphen: true, above: 0, height: 0 };
            let fits = || last != SOFT_HYPHEN || hyphenated.width(self.content, self.face) <= limit;
            if breaks::allows(line, next) && fits() {
                return at;
            }
            if split.is_none() && last != SOFT_HYPHEN && !breaks::clings(next) {
                split = Some(at);
            }
            next = last;
        }
    }

    /// Takes as much of the paragraph as fits, and leaves `start` at what comes after it.
    #[inline(never)]
    fn wrap(&mut self, end: usize, limit: i64) -> (Range<usize>, bool) {
        let (text, start) = (self.content.characters(), self.start);
        let overflow = self.overflow(start..end, limit);
        let cut = overflow.map_or(end, |overflow| self.last_break(start, overflow, limit));
        self.start = end - text[cut..end].trim_start_matches(is_gap).len();
        let line = &text[start..cut];
        (
            start..start + line.trim_end_matches(is_gap).len(),
            cut < end && line.ends_with(SOFT_HYPHEN),
        )
    }
}

impl<C: ?Sized> Clone for Lines<'_, C> {
    #[inline]
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<C: Content + ?Sized> Iterator for Lines<'_, C> {
    type Item = Line;

    #[inline(always)]
    fn next(&mut self) -> Option<Line> {
        let rest = self.content.characters().as_bytes().get(self.start..)?;
        let end = self.end.unwrap_or_else(|| self.start + paragraph_length(rest));
        let (range, has_hyphen) = match self.limit {
            Some(limit) => self.wrap(end, limit),
            None => (mem::replace(&mut self.start, end)..end, false),
        };
        self.end = (self.start < end).then_some(end);
        self.start += usize::from(self.start == end);

        let (mut top, mut bottom) = (0, self.face.metrics.line_height);
        for piece in self.content.pieces(range.clone()) {
            if let Piece::Icon(icon) = piece {
                let y = icon_top(icon, self.face);
                (top, bottom) = (top.min(y), bottom.max(y + icon.height() + 1));
            }
        }
        Some(Line { range, has_hyphen, above: (-top).into(), height: (bottom - top).into() })
    }
}

/// The bytes before the first newline. It looks at eight at a time.
#[inline(never)]
pub(super) fn paragraph_length(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let mut rest = bytes;
    while let Some((eight, after)) = rest.split_first_chunk() {
        let others = u64::from_le_bytes(*eight) ^ (ONES * u64::from(b'\n'));
        if others.wrapping_sub(ONES) & !others & (ONES << 7) != 0 {
            break;
        }
        rest = after;
    }
    bytes.len() - rest.len() + rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len())
}

/// Whether a character is dropped at the end of a wrapped line.
fn is_gap(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\u{3000}')
}
