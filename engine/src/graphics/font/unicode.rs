//! The kinds of character that are not simply drawn.

/// The accents that go on the character before them: the combining marks that are common to all
/// scripts, those of Cyrillic, and the voicing marks of kana.
const ACCENTS: &[(u16, u16)] = &[
    (0x300, 0x36f),
    (0x483, 0x489),
    (0x1ab0, 0x1aff),
    (0x1dc0, 0x1dff),
    (0x20d0, 0x20ff),
    (0x3099, 0x309a),
    (0xfe20, 0xfe2f),
];

/// Unicode's default ignorable characters, up to U+FFFF.
const INVISIBLE: &[(u16, u16)] = &[
    (0xad, 0xad),
    (0x34f, 0x34f),
    (0x61c, 0x61c),
    (0x115f, 0x1160),
    (0x17b4, 0x17b5),
    (0x180b, 0x180f),
    (0x200b, 0x200f),
    (0x202a, 0x202e),
    (0x2060, 0x206f),
    (0x3164, 0x3164),
    (0xfe00, 0xfe0f),
    (0xfeff, 0xfeff),
    (0xffa0, 0xffa0),
    (0xfff0, 0xfff8),
];

/// Whether a character is in one of some sorted ranges, each given by its first and last code.
#[inline]
fn is_among(ranges: &[(u16, u16)], character: char) -> bool {
    let range = ranges.iter().find(|&&(_, last)| character as u32 <= last.into());
    range.is_some_and(|&(first, _)| character as u32 >= first.into())
}

#[inline(never)]
pub(super) fn is_accent(character: char) -> bool {
    is_among(ACCENTS, character)
}

/// Whether a character may compose with the one before it: an accent, or a vowel or final consonant
/// of a Hangul syllable.
#[inline]
pub(super) fn is_mark(character: char) -> bool {
    matches!(character as u32, 0x300..=0x36f | 0x1161..=0x11ff | 0x3099..=0x309a)
}

/// Whether a character is never shown, even by a font that has a glyph for it.
#[inline(never)]
pub(super) fn is_invisible(character: char) -> bool {
    match character as u32 {
        0x0d | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff => true,
        _ => is_among(INVISIBLE, character),
    }
}

/// Whether a reader does not count a character as one of its own.
#[inline(never)]
pub(crate) fn is_attached(character: char) -> bool {
    is_mark(character) || is_accent(character) || is_invisible(character)
}

/// Where each character of a text starts, as a reader counts them.
pub(crate) fn starts(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices().filter(|&(_, character)| !is_attached(character)).map(|(at, _)| at)
}
