//! BDF bitmap fonts.
//!
//! A file may hold several fonts, one after another. They become one font, on a common baseline.
//! Short or missing bitmap rows are treated as blank, as they are in FreeType.

use std::collections::BTreeMap;
use std::mem;

use super::{MAX_DISTANCE, SizedFont, charset, count_pixels};
use crate::assets::Within;
use crate::assets::import::Readers;
use crate::assets::import::text::{excerpt, lines};
use crate::graphics::font::{Glyph, Pictures};
use crate::graphics::raster::TRANSPARENT;
use crate::{Colour, Font, Image, Point, Result};

/// The metrics of one glyph, or the font's defaults for every glyph.
#[derive(Clone, Copy, Default)]
struct Metrics {
    code: Option<u32>,
    advance: Option<i32>,
    /// Width, height, and the offset of the bottom left corner from the pen, with y up.
    bounds: [i32; 4],
}

/// Reads one font of a file.
#[derive(Default)]
struct Parser {
    font: Metrics,
    size: Option<i32>,
    ascent: Option<i32>,
    descent: Option<i32>,
    /// The character set's registry and encoding, in lower case.
    charset: [String; 2],
    /// The registry and encoding from the end of the font's name, for a font without those
    /// properties.
    charset_in_name: [String; 2],
    /// The glyph being read, and once its bitmap starts, the picture and the next row.
    glyph: Option<Metrics>,
    bitmap: Option<(Image, usize)>,
    /// The finished glyphs and their codes. Offsets are from the baseline.
    glyphs: Vec<Glyph>,
    codes: Vec<u32>,
    /// The total number of pixels in all the fonts so far.
    pixels: usize,
}

/// The fonts of a file that have been read so far.
#[derive(Default)]
struct Joined {
    glyphs: BTreeMap<char, Glyph>,
    size: Option<i32>,
    /// The most rows above the baseline, and below it.
    extent: Option<(i32, i32)>,
}

pub(super) fn read(bytes: &[u8], readers: Readers) -> Result<SizedFont> {
    let lines = lines(bytes)?.filter(|(_, line)| !line.starts_with(b"COMMENT"));
    let (mut parser, mut joined, mut has_ended) = (Parser::default(), Joined::default(), false);
    for (number, line) in lines {
        // Most lines are rows of a bitmap.
        if let Some((image, y)) = &mut parser.bitmap
            && line.iter().all(u8::is_ascii_hexdigit)
        {
            paint_row(image, *y, line);
            *y += 1;
            continue;
        }
        let line = String::from_utf8_lossy(line);
        if line.starts_with("ENDFONT") && parser.glyph.is_none() && !has_ended {
            let next = Parser { pixels: parser.pixels, ..Parser::default() };
            joined.add(mem::replace(&mut parser, next), readers)?;
            has_ended = true;
        }
        if !has_ended {
            parser.line(&line).within(format_args!("line {number}"))?;
        } else if line.starts_with("STARTCHAR") {
            bail!("line {number}: it is damaged: a glyph follows ENDFONT");
        } else {
            // Concatenating files can leave ENDFONT or a byte order mark before the keyword.
            has_ended = !line.contains("STARTFONT");
        }
    }
    if !has_ended {
        bail!("it is damaged: it ends before ENDFONT");
    }
    joined.finish()
}

impl Joined {
    /// Adds the glyphs for characters that no earlier font has.
    fn add(&mut self, font: Parser, readers: Readers) -> Result<()> {
        let (ascent, descent) = font.extent();
        let has_properties = !font.charset[0].is_empty();
        let name = if has_properties { font.charset } else { font.charset_in_name }.join("-");
        let characters = charset::decode(name.trim_matches('-'), &font.codes, readers)?;
        let glyphs = characters.into_iter().zip(font.glyphs);
        let glyphs = glyphs.filter_map(|(character, glyph)| Some((character?, glyph)));
        let mut new = BTreeMap::from_iter(glyphs.filter(|(it, _)| !self.glyphs.contains_key(it)));
        if !new.is_empty() {
            let (above, below) = self.extent.unwrap_or((ascent, descent));
            self.extent = Some((above.max(ascent), below.max(descent)));
            self.size = self.size.or(font.size);
        }
        if self.glyphs.is_empty() {
            mem::swap(&mut self.glyphs, &mut new);
        }
        self.glyphs.extend(new);
        Ok(())
    }

    fn finish(mut self) -> Result<SizedFont> {
        let Some((ascent, descent)) = self.extent else {
            bail!("it has no glyph whose ENCODING is a character");
        };
        if ascent + descent <= 0 {
            bail!("it is damaged: it has no FONTBOUNDINGBOX or FONT_ASCENT");
        }
        self.glyphs.values_mut().for_each(|glyph| glyph.offset.y += ascent);
        let pictures = Box::new(Pictures { glyphs: self.glyphs, ..Pictures::default() });
        Ok((Font::new(pictures, ascent + descent, ascent), self.size.unwrap_or(ascent + descent)))
    }
}

impl Parser {
    fn line(&mut self, line: &str) -> Result<()> {
        if line == "ENDCHAR" {
            return self.end_glyph();
        }
        if self.bitmap.is_some() {
            bail!("it is damaged: {} is not a row of hex digits", excerpt(line));
        }
        let (keyword, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let name = || rest.trim().trim_matches('"').to_ascii_lowercase();
        match (keyword, &mut self.glyph) {
            ("STARTCHAR", None) => self.glyph = Some(self.font),
            ("STARTCHAR", Some(_)) => bail!("it is damaged: the glyph before has no ENDCHAR"),
            ("ENCODING", Some(glyph)) => {
                let code = rest.split_whitespace().next().and_then(|code| code.parse::<i64>().ok());
                glyph.code = code.ok_or("it is not a number").within("ENCODING")?.try_into().ok();
            }
            ("DWIDTH", glyph) => {
                glyph.as_mut().unwrap_or(&mut self.font).advance = Some(distances::<1>(rest)?[0]);
            }
            ("BBX", Some(glyph)) => glyph.bounds = distances(rest)?,
            ("BITMAP", Some(Metrics { bounds: [width, height, ..], .. })) => {
                self.bitmap = Some((Image::try_new(*width, *height)?, 0));
            }
            ("FONTBOUNDINGBOX", None) => self.font.bounds = distances(rest)?,
            ("FONT_ASCENT", None) => self.ascent = Some(distances::<1>(rest)?[0]),
            ("FONT_DESCENT", None) => self.descent = Some(distances::<1>(rest)?[0]),
            ("PIXEL_SIZE", None) => {
                self.size = distances(rest).ok().map(|[size]| size).filter(|&size| size > 0);
            }
            ("FONT", None) => {
                let name = name();
                if let Some([registry, encoding]) = Vec::from_iter(name.split('-')).get(13..) {
                    self.charset_in_name = [registry, encoding].map(|&part| part.to_owned());
                }
            }
            ("CHARSET_REGISTRY", None) => self.charset[0] = name(),
            ("CHARSET_ENCODING", None) => self.charset[1] = name(),
            ("SIZE", None) if rest.split_whitespace().nth(3).is_some_and(|bits| bits != "1") => {
                bail!("fonts with shades of grey are not supported")
            }
            _ => {}
        }
        Ok(())
    }

    fn end_glyph(&mut self) -> Result<()> {
        let Some(Metrics { code, advance, bounds: [width, height, x, y] }) = self.glyph.take()
        else {
            bail!("it is damaged: ENDCHAR has no STARTCHAR");
        };
        let image = self.bitmap.take().map_or_else(|| Image::new(0, 0), |(image, _)| image);
        count_pixels(&mut self.pixels, image.width(), image.height())?;
        if let Some(code) = code {
            let (offset, advance) = (Point::new(x, -y - height), advance.unwrap_or(width));
            self.glyphs.push(Glyph { image, offset, advance });
            self.codes.push(code);
        }
        Ok(())
    }

    /// The number of rows that a line has above the baseline and below it.
    fn extent(&self) -> (i32, i32) {
        let [_, height, _, y] = self.font.bounds;
        (self.ascent.unwrap_or(height + y), self.descent.map_or(-y, i32::abs))
    }
}

fn paint_row(image: &mut Image, y: usize, digits: &[u8]) {
    /// The four pixels of each hex digit.
    const PIXELS: [[u8; 4]; 16] = {
        let (mut pixels, mut n) = ([[TRANSPARENT; 4]; 16], 0);
        while n < 64 {
            if (n / 4) & (8 >> (n % 4)) != 0 {
                pixels[n / 4][n % 4] = Colour::WHITE.index();
            }
            n += 1;
        }
        pixels
    };
    let width = image.width() as usize;
    let row = image.bytes_mut().chunks_mut(width.max(1)).nth(y).unwrap_or_default();
    let mut pixels =
        digits.iter().map(|digit| PIXELS[usize::from((digit + 9 * (digit >> 6)) % 16)]);
    let (fours, last) = row.as_chunks_mut();
    for (four, pixels) in fours.iter_mut().zip(&mut pixels) {
        *four = pixels;
    }
    if let Some(pixels) = pixels.next() {
        last.copy_from_slice(&pixels[..last.len()]);
    }
}

fn distances<const N: usize>(text: &str) -> Result<[i32; N]> {
    let (mut words, mut numbers) = (text.split_whitespace(), [0; N]);
    for number in &mut numbers {
        match words.next().and_then(|word| word.trim_matches('"').parse().ok()) {
            Some(value) if (-MAX_DISTANCE..=MAX_DISTANCE).contains(&value) => *number = value,
            _ => {
                bail!("{} is not {N} numbers from -{MAX_DISTANCE} to {MAX_DISTANCE}", excerpt(text))
            }
        }
    }
    Ok(numbers)
}
