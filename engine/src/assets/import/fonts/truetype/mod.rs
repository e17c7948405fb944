//! TrueType and OpenType fonts, and the first font of a collection.
//!
//! A glyph is an `outline`, which `raster` turns into pixels when it is first drawn. A pixel font is
//! recognised by the `grid` that its outlines lie on, and is drawn on that grid. Any other font is
//! `smooth`, unless it has a `strike` of bitmaps for the size.
//!
//! All arithmetic is IEEE's basic operations or `libm`, so every platform gets the same pixels.

mod grid;
mod outline;
mod raster;
mod smooth;
mod strike;

use ttf_parser::{Face, GlyphId, PlatformId};

use super::MAX_SIZE;
use crate::assets::{Bytes, Within};
use crate::graphics::font::{Glyph, Source};
use crate::{Font, Result};
use grid::Grid;
use outline::Outline;
use smooth::Heights;
use strike::Strike;

/// The size of a smooth font, when none is asked for.
const USUAL_SIZE: i32 = 16;

pub(super) fn recognises(bytes: &[u8]) -> bool {
    matches!(bytes.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf"))
}

pub(in crate::assets) fn read(bytes: Bytes, size: Option<i32>) -> Result<Font> {
    let face = parse(&bytes)?;
    let samples = samples(&face);
    if samples.is_empty() {
        bail!("it has no glyph for any Unicode character; export it again with a Unicode encoding");
    }
    let outlines = Vec::from_iter(samples.iter().filter_map(|&id| Outline::of(&face, id)));
    let (grid, strikes) = (Grid::find(&outlines, face.units_per_em()), Strike::all(&face));
    let nearest =
        strikes.iter().min_by_key(|strike| strike.size.abs_diff(size.unwrap_or(USUAL_SIZE)));
    let em = f32::from(face.units_per_em());

    // A font is drawn at one size, and then its pixels are scaled if another is wanted.
    let (drawn, scale, method) = match (grid, nearest) {
        (Some(grid), _) if size.is_none_or(|size| size % grid.size == 0) => {
            (grid.size, grid.scale, Method::Grid(grid))
        }
        (_, Some(&strike))
            if outlines.is_empty() || size == Some(strike.size) || size.is_none() =>
        {
            (strike.size, strike.size as f32 / em, Method::Strike(strike))
        }
        _ if outlines.is_empty() => return Err(no_outlines(&face)),
        _ => {
            let size = size.unwrap_or(USUAL_SIZE);
            let scale = size as f32 / em;
            (size, scale, Method::Smooth(Heights::of(&face, scale)))
        }
    };
    // No glyph reaches further than this from the pen.
    let reach = (4 * drawn).clamp(64, 2 * MAX_SIZE);
    let pixels = |units: i32| (libm::roundf(units as f32 * scale) as i32).clamp(-reach, reach);
    let (mut above, mut below, gap) = match method {
        Method::Strike(strike) if strike.above > 0 => (strike.above, strike.below, 0),
        _ => {
            let [above, below, gap] = [face.ascender(), face.descender(), face.line_gap()];
            (pixels(above.into()), pixels(i32::from(below).abs()), pixels(gap.max(0).into()))
        }
    };
    let mut source = Outlines { bytes, scale, method, reach, baseline: 0 };
    // Many fonts state heights at which their letters would touch the next line, or leave the line.
    let mut spare = 1;
    for letter in "Hdgy".chars().filter_map(|letter| source.glyph(letter)) {
        let Some((top, bottom)) = letter.ink() else { continue };
        (above, below) = (above.max(-top), below.max(bottom));
        spare = if bottom > 0 { 0 } else { spare };
    }
    source.baseline = above;
    let font = Font::new(Box::new(source), above + (below + gap).max(spare), above);
    Ok(font.resized(drawn, size.unwrap_or(drawn)))
}

fn parse(bytes: &[u8]) -> Result<Face<'_>> {
    let raw = ttf_parser::RawFace::parse(bytes, 0).within("it is damaged")?;
    for table in raw.table_records {
        // Some writers count the padding of the last table, and leave it out.
        if u64::from(table.offset) + u64::from(table.length) > bytes.len() as u64 + 3 {
            bail!("it is damaged: it ends before the end of its {:?} table", table.tag.to_string());
        }
    }
    let face = Face::parse(bytes, 0).within("it is damaged")?;
    if face.tables().hmtx.is_none() {
        bail!("it is damaged: it gives no widths for its glyphs");
    }
    Ok(face)
}

fn no_outlines(face: &Face) -> crate::Error {
    let has = |tag: &[u8; 4]| face.raw_face().table(ttf_parser::Tag::from_bytes(tag)).is_some();
    crate::Error::new(if [b"CBDT", b"sbix", b"COLR", b"SVG "].into_iter().any(has) {
        "fonts of coloured pictures are not supported; draw those as icons in a Text"
    } else if has(b"CFF2") {
        "variable OpenType fonts are not supported; use one of the family's static fonts"
    } else {
        "it is damaged: none of its glyphs can be read"
    })
}

/// Some glyphs that show the font's style: ASCII's letters and digits, or else the first that it has.
fn samples(face: &Face) -> Vec<GlyphId> {
    let usual = ('A'..='Z').chain('a'..='z').chain('0'..='9');
    let usual = Vec::from_iter(usual.filter_map(|character| glyph_id(face, character)));
    if !usual.is_empty() {
        return usual;
    }
    ('!'..='\u{1ffff}').filter_map(|character| glyph_id(face, character)).take(64).collect()
}

fn glyph_id(face: &Face, character: char) -> Option<GlyphId> {
    let code = u32::from(character);
    face.tables().cmap?.subtables.into_iter().take(16).find_map(|table| {
        let id = match (table.platform_id, table.encoding_id) {
            _ if table.is_unicode() => table.glyph_index(code),
            // A symbol font usually keeps its characters from U+F000.
            (PlatformId::Windows, 0) if code < 256 => {
                table.glyph_index(0xf000 + code).or_else(|| table.glyph_index(code))
            }
            (PlatformId::Windows, 0) => table.glyph_index(code),
            (PlatformId::Macintosh, 0) if character.is_ascii() => table.glyph_index(code),
            _ => None,
        };
        id.filter(|id| id.0 != 0)
    })
}

#[derive(Clone, Copy)]
enum Method {
    Grid(Grid),
    Strike(Strike),
    Smooth(Heights),
}

struct Outlines {
    bytes: Bytes,
    /// Pixels for each of the font's units.
    scale: f32,
    method: Method,
    reach: i32,
    baseline: i32,
}

impl Source for Outlines {
    fn glyph(&self, character: char) -> Option<Glyph> {
        let face = Face::parse(&self.bytes, 0).ok()?;
        let id = glyph_id(&face, character).filter(|_| !character.is_control())?;
        let width = f32::from(face.glyph_hor_advance(id)?) * self.scale;
        let advance = (libm::roundf(width) as i32).min(self.reach);
        let bitmap = match self.method {
            Method::Strike(strike) => strike.glyph(&face, id, advance),
            _ => None,
        };
        let glyph = bitmap.or_else(|| {
            let Some(mut outline) = Outline::of(&face, id) else {
                return Some(Glyph::blank(advance));
            };
            outline.map(|[x, y]| [x * self.scale, y * self.scale]);
            match self.method {
                Method::Grid(grid) => grid.snap(&mut outline),
                Method::Smooth(heights) => {
                    let shift = smooth::best_shift(&outline, (advance as f32 - width) / 2.0);
                    outline.map(|[x, y]| [x + shift, heights.fit(y)]);
                }
                Method::Strike(_) => {}
            }
            raster::draw(&outline, self.reach, advance)
        })?;
        Some(Glyph { offset: glyph.offset + (0, self.baseline), ..glyph })
    }

    fn ink(&self) -> (i32, i32) {
        let reach =
            if matches!(self.method, Method::Strike(_)) { 384 } else { 0 }.max(self.reach + 1);
        (self.baseline - reach, self.baseline + reach)
    }
}
