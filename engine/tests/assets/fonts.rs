//! BDF fonts.

use nibbit::TextStyle;

use super::*;

pub const FONT: &str = "STARTFONT 2.1
COMMENT Three glyphs
FONTBOUNDINGBOX 3 4 0 -1
STARTPROPERTIES 4
FONT_ASCENT 3
FONT_DESCENT 1
CHARSET_REGISTRY \"ISO10646\"
CHARSET_ENCODING \"1\"
ENDPROPERTIES
CHARS 2
STARTCHAR j
ENCODING 106
DWIDTH 3 0
BBX 2 3 0 -1
BITMAP
40
40
80
ENDCHAR
STARTCHAR unencoded
ENCODING -1
BBX 0 0 0 0
BITMAP
ENDCHAR
STARTCHAR smile
ENCODING 128578
DWIDTH 4 0
BBX 3 2 1 1
BITMAP
A0
e0
ENDCHAR
ENDFONT
";

fn write(file: &str, text: &str) -> Result<Image, Error> {
    let font = files([("a.bdf", &file)]).font("a.bdf")?;
    let mut image = Image::new(9, font.line_height());
    image.canvas().text(text, (0, 0), TextStyle::new(Colour::RED).font(&font));
    Ok(image)
}

fn expected() -> Image {
    art("....8.8.. .8..888.8 .8......8 8......8.")
}

#[test]
fn glyphs_sit_on_the_baseline_as_any_editor_saves_them() {
    let bare = FONT.replace("FONT_ASCENT 3\nFONT_DESCENT 1\n", "");
    for file in [FONT, &bare, &FONT.replace('\n', " \r\n\r\n"), &FONT.replace(' ', "\t")] {
        assert_eq!(write(file, "j🙂j").unwrap(), expected());
    }
}

#[test]
fn codes_follow_the_character_set() {
    let with = |registry: &str, encoding: &str, code: &str| {
        FONT.replace("ISO10646", registry).replace("\"1\"", encoding).replace("128578", code)
    };
    assert_eq!(write(&with("IBM", "437", "254"), "j■j").unwrap(), expected());
    assert_eq!(write(&with("IBM", "437", "3"), "j♥j").unwrap(), expected());
    assert_eq!(write(&with("ISO8859", "1", "233"), "jéj").unwrap(), expected());
    assert_eq!(write(&with("microsoft", "cp1252", "233"), "jéj").unwrap(), expected());
    assert_eq!(write(&with("KOI8", "R", "233"), "é").unwrap(), write(FONT, "é").unwrap());
}

#[test]
fn damage_is_named() {
    assert_error(write(&FONT.replace("A0", "Z0"), ""), &["a.bdf", "line 30", "Z0"]);
    assert_error(write(&FONT.replace("BBX 2", "BBX 99999"), ""), &["line 14", "256"]);
    assert_error(write(&FONT[..200], ""), &["ENDFONT"]);
    assert_error(write("true", ""), &["not a BDF"]);
}
