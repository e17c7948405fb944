//! Fonts that are made from other fonts: one with a fallback, and one at another size.

use super::{Font, Glyph, Source};

impl Font {
    /// This font, with the characters that it lacks taken from another. Call it again to add more.
    ///
    /// The two share a baseline, and a line is high enough for both.
    ///
    /// ```
    /// # use nibbit::{Font, Sheet};
    /// let runes = Font::monospaced(&Sheet::from_hex("7.7 .7. 7.7")?, "ᚷ")?;
    /// let font = Font::PROPORTIONAL.with_fallback(&runes);
    /// assert!(font.has('a') && font.has('ᚷ'));
    /// # Ok::<(), nibbit::Error>(())
    /// ```
    #[must_use]
    pub fn with_fallback(&self, other: &Self) -> Self {
        let baseline = self.metrics.baseline.max(other.metrics.baseline);
        let fonts = [self, other].map(|font| (font.clone(), baseline - font.metrics.baseline));
        let [first, second] = fonts.each_ref().map(|(font, drop)| font.line_height() + drop);
        Self::new(Box::new(Fallback(fonts)), first.max(second), baseline)
    }

    /// This font with each pixel grown or shrunk by `to / from`. Both are from 1 to 512.
    #[cfg(feature = "import")]
    pub(crate) fn resized(self, from: i32, to: i32) -> Self {
        if from == to {
            return self;
        }
        let resized = Resized { font: self, from, to };
        let [line_height, baseline] = [resized.font.line_height(), resized.font.metrics.baseline]
            .map(|rows| resized.scale(rows));
        Self::new(Box::new(resized), line_height, baseline)
    }

    fn picture(&self, character: char) -> Option<Glyph> {
        self.glyphs().find(character).map(Glyph::from_blocks)
    }
}

/// Two fonts in order of preference, each with the rows that it is moved down by.
struct Fallback([(Font, i32); 2]);

impl Source for Fallback {
    fn glyph(&self, character: char) -> Option<Glyph> {
        self.0.iter().find_map(|(font, drop)| {
            let glyph = font.picture(character)?;
            Some(Glyph { offset: glyph.offset + (0, *drop), ..glyph })
        })
    }

    fn ink(&self) -> (i32, i32) {
        let moved =
            |(font, drop): &(Font, i32)| (font.metrics.ink.0 + drop, font.metrics.ink.1 + drop);
        let [first, second] = self.0.each_ref().map(moved);
        (first.0.min(second.0), first.1.max(second.1))
    }

    fn is_kerned(&self) -> bool {
        self.0.iter().any(|(font, _)| font.metrics.is_kerned)
    }

    fn kerning(&self, pair: [char; 2]) -> i32 {
        let [first, second] = self.0.each_ref().map(|(font, _)| font.glyphs());
        match pair.map(|character| first.find(character).is_some()) {
            [true, true] => first.kerning(pair),
            [false, false] => second.kerning(pair),
            _ => 0,
        }
    }
}

#[cfg(feature = "import")]
struct Resized {
    font: Font,
    from: i32,
    to: i32,
}

#[cfg(feature = "import")]
impl Resized {
    /// The first new pixel whose centre is past the start of an old one.
    fn scale(&self, old: i32) -> i32 {
        (2 * old * self.to + self.from - 1).div_euclid(2 * self.from)
    }

    /// The old pixel under the centre of a new one.
    fn unscale(&self, new: i32) -> i32 {
        ((2 * new + 1) * self.from).div_euclid(2 * self.to)
    }
}

#[cfg(feature = "import")]
impl Source for Resized {
    fn glyph(&self, character: char) -> Option<Glyph> {
        let Glyph { image, offset, advance } = self.font.picture(character)?;
        // Only a file that gives a wrong size has glyphs that are large enough to be cut off.
        let end = offset + (image.width(), image.height());
        let [x, y, right, bottom] =
            [offset.x, offset.y, end.x, end.y].map(|old| self.scale(old).clamp(-256, 768));
        let bounds = crate::Rect::new(x, y, right - x, bottom - y);
        Some(Glyph::from_fn(bounds, self.scale(advance), |at| {
            let old = (self.unscale(x + at.x) - offset.x, self.unscale(y + at.y) - offset.y);
            image.get(old).is_some()
        }))
    }

    fn ink(&self) -> (i32, i32) {
        let (top, bottom) = self.font.metrics.ink;
        (self.scale(top), self.scale(bottom))
    }

    fn is_kerned(&self) -> bool {
        self.font.metrics.is_kerned
    }

    fn kerning(&self, pair: [char; 2]) -> i32 {
        self.scale(self.font.glyphs().kerning(pair))
    }
}
