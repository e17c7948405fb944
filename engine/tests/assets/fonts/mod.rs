//! Fonts of every format.

mod bdf;
mod bmfont;
mod freetype;
mod truetype;

use nibbit::{Font, TextStyle};

use super::*;
pub use bdf::FONT;
pub use bmfont::{TEXT, XML, binary, page};
pub use truetype::pixel_font;

/// One line of text in red, in a picture that is just large enough.
fn written(font: &Font, text: &str) -> Image {
    let style = TextStyle::new(Colour::RED).font(font);
    let bounds = style.bounds(text, (0, 0));
    let mut image = Image::new(bounds.width, bounds.height);
    image.canvas().text(text, (0, 0), style);
    image
}

#[test]
fn a_format_that_is_not_supported_is_named_with_the_remedy() {
    for (bytes, words) in [
        (&b"wOFF\0\x01\0\0"[..], ["WOFF", "to TTF"]),
        (b"wOF2\0\x01\0\0", ["WOFF", "to TTF"]),
        (b"\x01fcp\x09\0\0\0", ["PCF", "to BDF"]),
        (b"\x72\xb5\x4a\x86\0\0", ["PSF", "to BDF"]),
        (b"MZ\x90\0", ["Windows bitmap font", "to BDF"]),
        (b"\x80\x01\x09\x09\0\0%!PS-AdobeFont", ["Type 1", "to OTF"]),
        (b"\x1f\x8b\x08\0", ["archive", "unpack"]),
        (b"{\"common\": {\"lineHeight\": 8}}", ["JSON", "text or XML"]),
        (&png("7"), ["image_font", "Font::monospaced"]),
        (b"\n<!DOCTYPE html><html>", ["web page", "download"]),
        (b"", ["a.ttf", "empty"]),
    ] {
        assert_error(files([("a.ttf", &bytes)]).font("a.ttf"), &words);
    }
}

#[test]
fn an_image_font_is_split_at_the_colour_of_its_corner() {
    // The second glyph has a black shadow, which is not part of the letter.
    let assets = files([("a.png", &png("e7.ee770e.e e7.ee.70e.e"))]);
    let font = assets.image_font("a.png", "ié ").unwrap();
    assert_eq!(written(&font, "é i"), art("88..8. .8..8."));
    assert_error(assets.image_font("a.png", "abcdefg"), &["a.png", "3 glyphs for 7 characters"]);
}

#[test]
fn a_font_of_pictures_is_scaled_to_the_size_asked_for() {
    let assets = files([("a.bdf", &FONT)]);
    let own = written(&assets.font("a.bdf").unwrap(), "j🙂");
    let doubled = Image::from_fn(14, 8, |at| own.get((at.x / 2, at.y / 2)));
    assert_eq!(written(&assets.sized_font("a.bdf", 8).unwrap(), "j🙂"), doubled);
    assert_eq!(assets.sized_font("a.bdf", 7).unwrap().line_height(), 7);
    for size in [i32::MIN, 0, 257] {
        assert_error(assets.sized_font("a.bdf", size), &["a.bdf", "from 1 to 256"]);
    }
}

#[test]
fn embedding_keeps_the_readers_that_the_fonts_need() {
    let assets = nibbit::embed!("tests/assets/fonts/files");
    assert_eq!(assets.bytes("dots.ttf").unwrap(), pixel_font(100, 0));
    for name in ["dots.ttf", "dots.fnt"] {
        assert!(assets.font(name).unwrap().has('H'));
    }
}
