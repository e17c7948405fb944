//! A file that cannot be loaded gets an error with its cause and a remedy that applies.

use super::tiled::{TMJ, TMX, folder, layer, tmx};
use super::*;

#[test]
fn every_reader_of_text_names_utf16() {
    for text in [TMX, TMJ, fonts::FONT, "ff004d\n", "cdefg"] {
        for mark in ["", "\u{feff}"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes = Vec::from_iter(format!("{mark}{text}").encode_utf16().flat_map(order));
                let assets = files([("a.mml", &bytes)]);
                let words = ["a.mml: it is UTF-16 text; save it as UTF-8"];
                assert_error(assets.text("a.mml"), &words);
                assert_error(assets.sound("a.mml"), &words);
                assert_error(assets.font("a.mml"), &words);
                assert_error(assets.palette("a.mml"), &words);
                assert_error(assets.sheet("a.mml"), &words);
                assert_error(assets.map("a.mml"), &words);
            }
        }
    }
}

#[test]
fn a_binary_file_is_not_taken_for_text() {
    for (bytes, cause) in [
        (&b"\xff\xd8\xff\xe0\0\x10JFIF\0"[..], "JPEG is not supported"),
        (b"BM\x3a\0\0\0\0\0", "BMP is not supported"),
        (b"gimp xcf v011\0", "GIMP's format is not supported"),
        (b"PK\x03\x04\0pyxel_resource.toml", "Pyxel's resource format is not supported"),
        (b"RIFF\x20\0\0\0WEBPVP8 ", "WebP is not supported"),
        (b"8BPS\0\x01\0\0", "Photoshop's format is not supported"),
        (b"\0\x01\0\x10\0\0\xff\xff", "binary format"),
    ] {
        let assets = files([("a", &bytes)]);
        assert_error(assets.palette("a"), &[cause, "as PNG"]);
        assert_error(assets.reduced_palette(&["a"]), &[cause, "as PNG"]);
        assert_error(assets.font("a"), &["font"]);
        assert_error(assets.map("a"), &["neither XML nor JSON; save it from Tiled"]);
    }
}

#[test]
fn a_map_that_is_too_large_is_told_what_to_cut() {
    let load = |body: &str| folder(&tmx("width='4096' height='4096'", body)).map("m/a.tmx");
    let objects = |one: &str| format!("<objectgroup>{}</objectgroup>", one.repeat(150_000));
    let boxes = objects("<object id='1' name='a' type='b' x='1' y='1' width='1' height='1'/>");
    assert_error(load(&boxes), &["150000 objects", "several maps"]);
    let properties = "<properties><property name='a'/><property name='b'/></properties>";
    let marked = objects(&format!("<object>{properties}</object>"));
    assert_error(load(&marked), &["mostly for its objects", "several maps"]);

    assert_error(load(&layer("", "").repeat(3)), &["mostly for its cells", "smaller layers"]);
    let cells = format!("<layer><data>{}</data></layer>", "<tile/>".repeat(1 << 20));
    assert_error(load(&cells), &["CSV or Base64"]);
}
