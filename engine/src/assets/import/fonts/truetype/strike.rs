//! The bitmaps that a font may hold for some sizes. Those of one size are called a strike.

use ttf_parser::{Face, GlyphId, RasterImageFormat, Tag};

use crate::Rect;
use crate::graphics::font::Glyph;

#[derive(Clone, Copy)]
pub(super) struct Strike {
    pub size: i32,
    /// The rows of a line above the baseline, and below it.
    pub above: i32,
    pub below: i32,
}

impl Strike {
    /// The strikes that have one bit for each pixel.
    pub fn all(face: &Face) -> Vec<Self> {
        let table =
            [b"EBLC", b"bloc"].iter().find_map(|tag| face.raw_face().table(Tag::from_bytes(tag)));
        let Some(([.., a, b, c, d], records)) = table.and_then(<[u8]>::split_first_chunk::<8>)
        else {
            return Vec::new();
        };
        let (count, (records, _)) =
            (u32::from_be_bytes([*a, *b, *c, *d]), records.as_chunks::<48>());
        let records = records.get(..count as usize).filter(|_| count <= 256).unwrap_or_default();
        let strike = |record: &[u8; 48]| {
            let [above, below] = [record[16], record[17]].map(|rows| i32::from(rows as i8));
            let (size, depth) = (record[44].into(), record[46]);
            (size > 0 && depth == 1).then_some(Self { size, above, below: below.abs() })
        };
        records.iter().filter_map(strike).collect()
    }

    /// A glyph whose offset is from the baseline. It advances at least past its own bitmap, because
    /// a strike's glyphs can be wider than the font's scaled widths.
    pub fn glyph(self, face: &Face, id: GlyphId, advance: i32) -> Option<Glyph> {
        let bitmap = face.glyph_raster_image(id, self.size as u16)?;
        let (width, height) = (i32::from(bitmap.width), i32::from(bitmap.height));
        let stride = match bitmap.format {
            _ if i32::from(bitmap.pixels_per_em) != self.size => return None,
            RasterImageFormat::BitmapMono => (width + 7) / 8 * 8,
            RasterImageFormat::BitmapMonoPacked => width,
            _ => return None,
        };
        let bounds = Rect::new(bitmap.x.into(), -i32::from(bitmap.y) - height, width, height);
        let advance = if advance > 0 { advance.max(bounds.right()) } else { 0 };
        Some(Glyph::from_fn(bounds, advance, |at| {
            let bit = (at.y * stride + at.x) as usize;
            bitmap.data.get(bit / 8).is_some_and(|byte| byte << (bit % 8) >= 0x80)
        }))
    }
}
