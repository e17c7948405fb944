//! Fonts.
//!
//! A file's format is recognised by its content. `bdf`, `bmfont` and `strip` hold a picture of each
//! glyph, and the last two take their ink from a `page`. `truetype` draws each glyph when it is
//! first needed.

mod bdf;
pub(super) mod bmfont;
pub(super) mod charset;
mod page;
mod strip;
pub(super) mod truetype;

use super::art::picture_file;
use super::text::lines;
use crate::assets::{Bytes, Name};
use crate::{Assets, Font, Result};

/// The greatest size that a font can be asked for.
const MAX_SIZE: i32 = 256;

/// The greatest size, offset or advance of a glyph in a file of pictures.
const MAX_DISTANCE: i32 = 256;

/// The most pixels in all the glyphs of such a file, each of which counts for at least 16x16.
const MAX_PIXELS: usize = 32 << 20;

/// A font of pictures, and the size that its file gives.
pub(super) type SizedFont = (Font, i32);

impl Assets {
    /// A TrueType, OpenType, BMFont or BDF font at its own size.
    ///
    /// A pixel font's own size is the one at which it is crisp. A smooth font's is 16 pixels.
    #[doc(alias = "ttf", alias = "otf", alias = "fnt")]
    pub fn font(&self, name: &str) -> Result<Font> {
        self.load(name, |name, bytes| self.read_font(name, bytes, None))
    }

    /// Like [`font`](Self::font), at a size from 1 to 256. The size is the number of pixels to the
    /// em, as in other engines and in CSS.
    pub fn sized_font(&self, name: &str, size: i32) -> Result<Font> {
        self.load(name, |name, bytes| {
            if !(1..=MAX_SIZE).contains(&size) {
                bail!("a font's size must be from 1 to {MAX_SIZE}, and not {size}");
            }
            self.read_font(name, bytes, Some(size))
        })
    }

    /// A LÖVE image font: a picture of these characters in a row, with columns of one colour between
    /// them. That is the colour of the top left pixel.
    ///
    /// The picture's colours need not be in the palette. For a picture that is a grid of characters,
    /// use [`Font::monospaced`] or [`Font::proportional`].
    pub fn image_font(&self, name: &str, characters: &str) -> Result<Font> {
        self.load(name, |_, bytes| {
            strip::read(&mut *picture_file::open(&bytes, self.readers)?, characters)
        })
    }

    fn read_font(&self, name: &Name, bytes: Bytes, size: Option<i32>) -> Result<Font> {
        if let Some(read) = self.readers.truetype.filter(|_| truetype::recognises(&bytes)) {
            return read(bytes, size);
        }
        let first = lines(&bytes)?.find(|(_, line)| !line.starts_with(b"COMMENT"));
        refuse_other_formats(&bytes)?;
        let (font, own) = match (first, self.readers.bmfont) {
            (None, _) => bail!("it is empty"),
            (Some((_, line)), _) if line.starts_with(b"STARTFONT") => {
                bdf::read(&bytes, self.readers)?
            }
            (_, Some(read)) if bmfont::recognises(&bytes) => read(self, name, &bytes)?,
            _ => bail!(
                "it is not a TrueType, OpenType, BMFont or BDF font; convert it to one with a font \
                 editor such as FontForge"
            ),
        };
        Ok(font.resized(own, size.unwrap_or(own)))
    }
}

/// Counts a glyph towards the limit on a file's pixels.
fn count_pixels(total: &mut usize, width: i32, height: i32) -> Result<()> {
    *total += (width.max(16) * height.max(16)) as usize;
    if *total > MAX_PIXELS {
        bail!("it is too large: its glyphs have over {MAX_PIXELS} pixels");
    }
    Ok(())
}

/// Recognises the formats that have no reader, and returns an error that names the format.
fn refuse_other_formats(bytes: &[u8]) -> Result<()> {
    let has = |start: &[u8]| bytes.starts_with(start);
    let (format, target) = match bytes {
        _ if picture_file::is_picture(bytes) => bail!(
            "it is a picture, which does not say what its characters are. Load a LÖVE image font \
             with assets.image_font(name, characters), and a grid of characters with \
             Font::monospaced(&sheet, characters)"
        ),
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => {
            bail!("it is a compressed archive; unpack the font from it")
        }
        _ if bytes.trim_ascii_start().starts_with(b"{") => {
            bail!("fonts in JSON are not supported; export it as a BMFont in text or XML")
        }
        _ if is_web_page(bytes) => bail!("it is a web page; download the font's own file again"),
        _ if has(b"wOFF") || has(b"wOF2") => ("WOFF", "TTF"),
        _ if has(b"\x80\x01") || has(b"%!") => ("PostScript Type 1", "OTF"),
        _ if has(b"SplineFontDB") => ("FontForge's SFD", "TTF"),
        _ if bytes.get(34..36) == Some(b"LP") && bytes.get(10) < Some(&3) => ("EOT", "TTF"),
        _ if has(b"\x01fcp") => ("PCF", "BDF"),
        _ if has(b"\x36\x04") || has(b"\x72\xb5\x4a\x86") => ("PSF", "BDF"),
        [b'M', b'Z', ..] | [0, 2 | 3, _, _, _, 0, ..] => ("A Windows bitmap font", "BDF"),
        _ => return Ok(()),
    };
    bail!("{format} is not supported; convert it to {target} with a font editor such as FontForge")
}

fn is_web_page(bytes: &[u8]) -> bool {
    let start = bytes.trim_ascii_start().get(..14).unwrap_or_default().to_ascii_lowercase();
    start == b"<!doctype html" || start.starts_with(b"<html")
}
