//! Makes each glyph of a font from its picture when it is first needed, and keeps it.

use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

use super::unicode::is_invisible;
use super::{Font, Glyph, GlyphBlock, Glyphs, Metrics, PLACEHOLDER, ROWS, Store};
use crate::Rect;

/// The characters in one page of the cache.
const PAGE: usize = 1024;

/// Where a font's pictures come from.
pub(crate) trait Source: Send + Sync + RefUnwindSafe + 'static {
    fn glyph(&self, character: char) -> Option<Glyph>;

    /// Rows of a line that all ink is within: the first, and the one below the last.
    fn ink(&self) -> (i32, i32);

    /// Whether [`kerning`](Self::kerning) is ever other than 0.
    fn is_kerned(&self) -> bool {
        false
    }

    /// How much further apart two characters are set than the first one's advance.
    fn kerning(&self, _pair: [char; 2]) -> i32 {
        0
    }
}

type Slot = OnceLock<Option<Box<[GlyphBlock]>>>;

struct Cache {
    source: Box<dyn Source>,
    band_top: i32,
    latin: [GlyphBlock; 256],
    space: [GlyphBlock; 1],
    placeholder: Box<[GlyphBlock]>,
    pages: Box<[OnceLock<Box<[Slot]>>]>,
}

impl Font {
    /// A font of a source's pictures, with a space and a placeholder added if it lacks them.
    pub(crate) fn new(source: Box<dyn Source>, line_height: i32, baseline: i32) -> Self {
        let pictures = Vec::from_iter((0..=255_u8).map(|byte| source.glyph(byte.into())));
        let of = |byte: u8| pictures[usize::from(byte)].as_ref();
        let advances = of(b'0').into_iter().chain(pictures[32..].iter().flatten());
        let usual = advances.map(|glyph| glyph.advance).next().unwrap_or((line_height + 1) / 2);
        let space = Glyph::blank(of(b' ').map_or(usual, |glyph| glyph.advance));
        let capital = b"HA0".iter().find_map(|&byte| of(byte)?.ink());
        let cap_top = capital.map_or(0, |(top, _)| top);
        let placeholder = source.glyph(PLACEHOLDER).filter(|glyph| glyph.ink().is_some());
        let placeholder = placeholder.unwrap_or_else(|| hollow_box(usual, cap_top, baseline));

        let union = |a: (i32, i32), b: (i32, i32)| (a.0.min(b.0), a.1.max(b.1));
        let ink = placeholder.ink().into_iter().fold(source.ink(), union);
        // The band holds as much of ASCII as it can, and then as much as it can above that.
        let usual_ink = pictures[..128].iter().flatten().filter_map(Glyph::ink).reduce(union);
        let (top, bottom) = usual_ink.unwrap_or((0, line_height));
        let band_top = top.min(ink.0.max(bottom - ROWS as i32));
        let band_rows = (ink.1 - band_top).clamp(0, ROWS as i32) as usize;

        let is_kerned = source.is_kerned();
        let mut latin = [GlyphBlock::BLANK; 256];
        for byte in (b' '..=b'~').chain(0xa1..=0xff).filter(|&byte| !is_invisible(byte.into())) {
            let glyph = if byte == b' ' { Some(&space) } else { of(byte) };
            if let Some(&[block]) = glyph.map(|glyph| glyph.blocks(band_top)).as_deref() {
                let is_quick = (block.x, block.y) == (0, band_top) && !is_kerned;
                latin[usize::from(byte)] = GlyphBlock { is_quick, ..block };
            }
        }
        let cache = Cache {
            source,
            band_top,
            space: [latin[usize::from(b' ')]],
            latin,
            placeholder: placeholder.blocks(band_top),
            pages: (0..=char::MAX as usize / PAGE).map(|_| OnceLock::new()).collect(),
        };
        let line_height = line_height.max(1);
        let metrics =
            Metrics { line_height, cap_top, baseline, ink, band_top, band_rows, is_kerned };
        Self { glyphs: Store::Shared(Arc::new(cache)), metrics }
    }
}

impl Glyphs for Cache {
    fn latin(&self) -> &[GlyphBlock; 256] {
        &self.latin
    }

    fn find(&self, character: char) -> Option<&[GlyphBlock]> {
        if character == ' ' {
            return Some(&self.space);
        }
        let page = self.pages[character as usize / PAGE]
            .get_or_init(|| (0..PAGE).map(|_| Slot::new()).collect());
        let make = || {
            let is_blank = matches!(character, '\t' | '\u{a0}') || is_invisible(character);
            Some(self.source.glyph(character).filter(|_| !is_blank)?.blocks(self.band_top))
        };
        page[character as usize % PAGE].get_or_init(make).as_deref()
    }

    fn placeholder(&self) -> &[GlyphBlock] {
        &self.placeholder
    }

    fn compose(&self, letter: char, mark: char) -> Option<char> {
        unicode_normalization::char::compose(letter, mark)
    }

    fn kerning(&self, pair: [char; 2]) -> i32 {
        self.source.kerning(pair)
    }
}

/// A box as large as a capital letter.
fn hollow_box(advance: i32, top: i32, baseline: i32) -> Glyph {
    let (width, height) = ((advance - 1).clamp(3, 256), (baseline - top).clamp(3, 256));
    Glyph::from_fn(Rect::new(0, top, width, height), width + 1, |at| {
        at.x % (width - 1) == 0 || at.y % (height - 1) == 0
    })
}
