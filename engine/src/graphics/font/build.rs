//! Fonts whose pictures are all at hand, such as the cells of a sheet.

use std::collections::BTreeMap;

use super::{Font, Glyph, Source};
use crate::{Error, Image, Point, Result, Sheet};

/// A picture for each character, and the kerning of each pair that has any.
#[derive(Default)]
pub(crate) struct Pictures {
    pub glyphs: BTreeMap<char, Glyph>,
    pub kerning: BTreeMap<[char; 2], i32>,
}

impl Source for Pictures {
    fn glyph(&self, character: char) -> Option<Glyph> {
        self.glyphs.get(&character).cloned()
    }

    fn ink(&self) -> (i32, i32) {
        let tops = self.glyphs.values().map(|glyph| glyph.offset.y);
        let bottoms = self.glyphs.values().map(|glyph| glyph.offset.y + glyph.image.height());
        (tops.min().unwrap_or(0), bottoms.max().unwrap_or(0))
    }

    fn is_kerned(&self) -> bool {
        !self.kerning.is_empty()
    }

    fn kerning(&self, pair: [char; 2]) -> i32 {
        self.kerning.get(&pair).copied().unwrap_or(0)
    }
}

impl Pictures {
    /// A font whose baseline is where its capitals end. Without capitals, it is a quarter of the way
    /// up the line.
    pub fn into_font(self, line_height: i32) -> Font {
        let capital = "HA0".chars().find_map(|character| self.glyphs.get(&character)?.ink());
        let baseline = capital.map_or(line_height - (line_height + 2) / 4, |(_, bottom)| bottom);
        Font::new(Box::new(self), line_height, baseline)
    }
}

impl Font {
    /// A font whose glyphs are a sheet's cells, for these characters in order. Opaque pixels are
    /// ink, and every character is as wide as a cell.
    ///
    /// It is an error if there are more characters than cells.
    pub fn monospaced(sheet: &Sheet, characters: &str) -> Result<Self> {
        Ok(Self::from_glyphs(sheet.cell_size().y, glyphs(sheet, characters)?))
    }

    /// Like [`Font::monospaced`], but each character is as wide as its ink, and one pixel more.
    pub fn proportional(sheet: &Sheet, characters: &str) -> Result<Self> {
        let trimmed = glyphs(sheet, characters)?.map(|(character, glyph)| {
            let image = &glyph.image;
            let has_ink = |&x: &i32| (0..image.height()).any(|y| image.get((x, y)).is_some());
            let (left, right) =
                ((0..image.width()).find(has_ink), (0..image.width()).rfind(has_ink));
            let Some((left, right)) = left.zip(right) else {
                return (character, Glyph::blank((image.width() + 1) / 2));
            };
            let image = image.crop((left, 0, right - left + 1, image.height()));
            (character, Glyph { advance: image.width() + 1, image, ..glyph })
        });
        Ok(Self::from_glyphs(sheet.cell_size().y, trimmed))
    }

    /// If a character has two glyphs, the later one is used.
    pub(crate) fn from_glyphs(
        line_height: i32,
        glyphs: impl IntoIterator<Item = (char, Glyph)>,
    ) -> Self {
        let mut pictures = Pictures::default();
        pictures.glyphs.extend(glyphs);
        pictures.into_font(line_height)
    }
}

fn glyphs(sheet: &Sheet, characters: &str) -> Result<impl Iterator<Item = (char, Glyph)>> {
    let (count, cells) = (characters.chars().count(), sheet.len());
    if count > cells {
        let fault =
            format_args!("the font has {count} characters, but its sheet has {cells} cells");
        return Err(Error::new(fault));
    }
    let size = sheet.cell_size();
    Ok(characters.chars().enumerate().map(move |(n, character)| {
        let mut image = Image::new(size.x, size.y);
        image.surface().blit(&sheet.source(n), 0, 0);
        (character, Glyph { image, offset: Point::ZERO, advance: size.x })
    }))
}
