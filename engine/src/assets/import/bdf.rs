//! BDF bitmap fonts.
//!
//! Glyph codes are Unicode, Latin-1 (also within code page 1252) or code page 437.
//! Of any other character set, only the part that it shares with ASCII is known. Short or missing
//! rows are blank, as FreeType has them.

use super::text::{excerpt, lines};
use crate::assets::Within;
use crate::font::Glyph;
use crate::{Colour, Font, Image, Point, Result};

/// The greatest size, offset or advance of a glyph.
const MAX_DISTANCE: i32 = 256;

/// The most pixels in all the glyphs, each of which counts for at least 16x16.
const MAX_PIXELS: usize = 32 << 20;

/// The characters of code page 437 from 0 to 31, and from 127 to 255.
const CP437: &str = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂\
    ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// What is said of one glyph, or of the whole font as the default for each.
#[derive(Clone, Copy, Default)]
struct Metrics {
    code: Option<u32>,
    advance: Option<i32>,
    /// Width, height, and the offset of the bottom left corner from the pen, with y up.
    bounds: [i32; 4],
}

#[derive(Default)]
struct Parser {
    font: Metrics,
    ascent: Option<i32>,
    descent: Option<i32>,
    /// The character set's registry and encoding, in lower case.
    charset: [String; 2],
    /// The glyph being read, and once its bitmap starts, the picture and the next row.
    glyph: Option<Metrics>,
    bitmap: Option<(Image, i32)>,
    glyphs: Vec<Glyph>,
    pixels: usize,
}

pub(super) fn read(bytes: &[u8]) -> Result<Font> {
    let mut lines = lines(bytes)?.filter(|(_, line)| !line.starts_with(b"COMMENT"));
    if !lines.next().is_some_and(|(_, line)| line.starts_with(b"STARTFONT")) {
        bail!("it is not a BDF font; convert it to one with a font editor such as FontForge");
    }
    let mut parser = Parser::default();
    for (number, line) in lines {
        if line == b"ENDFONT" && parser.glyph.is_none() {
            return parser.finish();
        }
        parser.line(&String::from_utf8_lossy(line)).within(format_args!("line {number}"))?;
    }
    bail!("it is damaged: it ends before ENDFONT")
}

impl Parser {
    fn line(&mut self, line: &str) -> Result<()> {
        if line == "ENDCHAR" {
            return self.end_glyph();
        }
        if let Some((image, y)) = &mut self.bitmap {
            *y = y.saturating_add(1);
            return paint_row(image, *y - 1, line);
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
        self.pixels += (image.width().max(16) * image.height().max(16)) as usize;
        if self.pixels > MAX_PIXELS {
            bail!("it is too large: its glyphs have over {MAX_PIXELS} pixels");
        }
        if let Some(character) = code.and_then(|code| self.character(code)) {
            let offset = Point::new(x, self.extent().0 - y - height);
            self.glyphs.push(Glyph { character, image, offset, advance: advance.unwrap_or(width) });
        }
        Ok(())
    }

    fn character(&self, code: u32) -> Option<char> {
        match (self.charset.each_ref().map(String::as_str), code) {
            (_, 32..127) | (["", _] | ["iso8859", "1"], _) | ([_, "fontspecific"], _) => {
                code.try_into().ok()
            }
            ([registry, _], _) if registry.contains("10646") || registry.contains("unicode") => {
                code.try_into().ok()
            }
            ([_, "1252" | "cp1252"], 160..256) => code.try_into().ok(),
            ([_, "437" | "cp437"], ..32) => CP437.chars().nth(code as usize),
            ([_, "437" | "cp437"], _) => CP437.chars().nth((code - 127 + 32) as usize),
            _ => None,
        }
    }

    /// The rows of a line above the baseline, and below it.
    fn extent(&self) -> (i32, i32) {
        let [_, height, _, y] = self.font.bounds;
        (self.ascent.unwrap_or(height + y), self.descent.map_or(-y, i32::abs))
    }

    fn finish(self) -> Result<Font> {
        let ((ascent, descent), [registry, encoding]) = (self.extent(), &self.charset);
        if self.glyphs.is_empty() {
            bail!("it has no glyphs in Unicode; its character set is \"{registry}-{encoding}\"");
        }
        if ascent + descent <= 0 {
            bail!("it is damaged: it has no FONTBOUNDINGBOX or FONT_ASCENT");
        }
        Ok(Font::from_glyphs(ascent + descent, self.glyphs))
    }
}

fn paint_row(image: &mut Image, y: i32, digits: &str) -> Result<()> {
    let width = image.width() as usize;
    let row = image.bytes_mut().chunks_mut(width.max(1)).nth(y as usize).unwrap_or_default();
    let mut fours = row.chunks_mut(4);
    for digit in digits.chars() {
        let Some(bits) = digit.to_digit(16) else {
            bail!("it is damaged: {} is not a row of hex digits", excerpt(digits));
        };
        for (pixel, bit) in fours.next().unwrap_or_default().iter_mut().zip([8, 4, 2, 1]) {
            if bits & bit != 0 {
                *pixel = Colour::WHITE.index();
            }
        }
    }
    Ok(())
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
