//! Fonts, as pictures of one bit per pixel.
//!
//! A glyph is stored as blocks of up to 32x16 pixels, with one word per row. Most glyphs are a
//! single block. The `builtin` fonts unpack all of theirs when they are first used. Every other font
//! has a `Source` of pictures, and its `cache` makes each glyph when it is first drawn, so a large
//! font loads quickly. A `Face` turns a string into glyphs.

mod art;
mod block;
mod build;
mod builtin;
mod cache;
mod derived;
mod face;
pub(crate) mod unicode;

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

pub(crate) use block::{Glyph, GlyphBlock, ROWS};
#[cfg(feature = "import")]
pub(crate) use build::Pictures;
pub(crate) use cache::Source;
pub(crate) use face::Face;

/// What is drawn for a character that the font lacks.
const PLACEHOLDER: char = '\u{fffd}';

/// A font. Pass it to [`TextStyle::font`](crate::TextStyle::font). Clones share their glyphs.
///
/// A character that the font lacks shows as a hollow box. A letter followed by a combining accent
/// shows as the accented letter, and invisible characters take no room.
#[derive(Clone)]
pub struct Font {
    glyphs: Store,
    pub(crate) metrics: Metrics,
}

/// A font's measurements. Rows are counted down from the top of a line.
#[derive(Clone, Copy)]
pub(crate) struct Metrics {
    pub line_height: i32,
    /// The first row of a capital letter, and the row below its last.
    pub cap_top: i32,
    pub baseline: i32,
    /// No glyph has ink above the first of these rows, or in or below the second.
    pub ink: (i32, i32),
    /// The first row and the height of the band in which neighbouring blocks are painted together.
    pub band_top: i32,
    pub band_rows: usize,
    /// Whether the gaps between some pairs of characters are adjusted.
    pub is_kerned: bool,
}

#[derive(Clone)]
enum Store {
    BuiltIn(&'static dyn Glyphs),
    Shared(Arc<dyn Glyphs>),
}

/// The glyphs of a font, ready to paint.
trait Glyphs: Send + Sync + RefUnwindSafe {
    /// A block for each Latin-1 character. One that `is_quick` is its whole glyph.
    fn latin(&self) -> &[GlyphBlock; 256];

    /// A character's blocks, of which there is at least one. Every font has a space, and none has
    /// a tab, a no-break space or an invisible character.
    fn find(&self, character: char) -> Option<&[GlyphBlock]>;

    fn placeholder(&self) -> &[GlyphBlock];

    /// The one character that stands for a letter and a mark after it. The built-in fonts know only
    /// their own letters, so a game that has no other font does not link Unicode's whole table.
    fn compose(&self, letter: char, mark: char) -> Option<char>;

    /// How much further apart two characters are set than the first one's advance.
    fn kerning(&self, _pair: [char; 2]) -> i32 {
        0
    }
}

impl Font {
    /// Characters of 6x10 pixels: ASCII, Latin-1, Latin Extended-A, Romanian, Greek, Cyrillic and
    /// `← ↑ → ↓ ♥ ★ ► ◄ ▲ ▼ … – — ‘ ’ ‚ “ ” „ € №`.
    pub const DEFAULT: &'static Self = &builtin::DEFAULT;

    /// The default font, with each letter only as wide as it needs. Digits keep one width.
    pub const PROPORTIONAL: &'static Self = &builtin::PROPORTIONAL;

    /// The same characters in 4x6 pixels. Accents rise one pixel above the line.
    pub const TINY: &'static Self = &builtin::TINY;

    /// The distance from one line of text to the next.
    pub fn line_height(&self) -> i32 {
        self.metrics.line_height
    }

    /// The same font with another distance from one line to the next, from 1 to 16,384 pixels.
    #[doc(alias = "leading", alias = "line_spacing")]
    #[must_use]
    pub fn with_line_height(&self, height: i32) -> Self {
        let metrics = Metrics { line_height: height.clamp(1, 16_384), ..self.metrics };
        Self { glyphs: self.glyphs.clone(), metrics }
    }

    /// Whether the font has a character, and so will not show it as a box.
    pub fn has(&self, character: char) -> bool {
        self.face().glyph(character).is_some()
    }

    #[inline]
    fn glyphs(&self) -> &dyn Glyphs {
        match &self.glyphs {
            Store::BuiltIn(glyphs) => *glyphs,
            Store::Shared(glyphs) => &**glyphs,
        }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("line_height", &self.line_height()).finish_non_exhaustive()
    }
}
