//! BDF fonts.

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

/// The font in another character set, with another code for its smile.
fn recoded(charset: &str, code: u32) -> String {
    let (registry, encoding) = charset.split_once('-').unwrap();
    let font = FONT.replace("ISO10646", registry).replace("\"1\"", encoding);
    font.replace("128578", &code.to_string())
}

#[test]
fn codes_follow_the_character_set() {
    for (charset, code, character) in [
        ("IBM-437", 254, '■'),
        ("IBM-437", 3, '♥'),
        ("IBM-CP866", 0x80, 'А'),
        ("ISO8859-1", 233, 'é'),
        ("ISO8859-2", 0xb3, 'ł'),
        ("ISO8859-9", 0xf0, 'ğ'),
        ("ISO8859-15", 0xa4, '€'),
        ("microsoft-cp1252", 0x80, '€'),
        ("microsoft-cp1251", 0xff, 'я'),
        ("microsoft-cp932", 0x82a0, 'あ'),
        ("KOI8-R", 0xc1, 'а'),
        ("KOI8-U", 0xa4, 'є'),
        ("KOI8-U", 0xae, '╝'),
        ("JISX0201.1976-0", 0xb1, 'ｱ'),
        ("JISX0201.1976-0", 0x5c, '¥'),
        ("JISX0208.1983-0", 0x2422, 'あ'),
        ("JISX0208.1983-1", 0xa4a2, 'あ'),
        ("GB2312.1980-0", 0x3021, '啊'),
        ("KSC5601.1987-0", 0x3021, '가'),
        ("Big5.ETen-0", 0xa440, '一'),
        // The code is outside the set, so the font has been converted to Unicode.
        ("JISX0208.1990-0", 0x4e00, '一'),
    ] {
        let drawn = write(&recoded(charset, code), &format!("j{character}j")).unwrap();
        assert_eq!(drawn, expected(), "{charset}");
    }
}

#[test]
fn the_name_gives_the_character_set_of_a_font_without_those_properties() {
    let name = "FONT -a-b-medium-r-normal--4-40-75-75-c-30-Big5-0";
    let font = recoded("-", 0xa440).replace("COMMENT Three glyphs", name);
    assert_eq!(write(&font, "j一j").unwrap(), expected());
}

#[test]
fn an_unknown_character_set_is_refused_unless_it_loses_nothing() {
    assert_error(write(&recoded("VISCII-1", 200), ""), &["viscii-1", "1 of its glyphs", "Unicode"]);
    assert_eq!(write(&recoded("VISCII-1", 65), "jAj").unwrap(), expected());
}

#[test]
fn embedding_keeps_the_tables_that_a_font_needs() {
    assert!(nibbit::embed!("tests/assets/files").font("koi8.bdf").unwrap().has('ж'));
}

#[test]
fn joined_fonts_give_all_their_glyphs_on_one_baseline() {
    let first = recoded("JISX0208.1983-0", 0x2422);
    // Its `j` is another shape, and loses to that of the first font.
    let taller = FONT.replace("FONT_ASCENT 3", "FONT_ASCENT 4").replace("80\n", "C0\n");
    for file in [format!("{first}\u{feff}{taller}"), format!("{}{taller}\x1a", first.trim_end())] {
        for text in ["jあj", "j🙂j"] {
            assert_eq!(write(&file, text).unwrap(), art(&format!(".........\n{}", expected())));
        }
    }
    assert_eq!(write(&format!("{FONT}{taller}"), "j🙂j").unwrap(), expected());
    assert_error(write(&format!("{FONT}{}", &FONT[..200]), ""), &["ENDFONT"]);
    assert_error(write(&format!("{FONT}STARTCHAR a"), ""), &["line 34", "follows ENDFONT"]);
}

#[test]
fn damage_is_named() {
    assert_error(write(&FONT.replace("A0", "Z0"), ""), &["a.bdf", "line 30", "Z0"]);
    assert_error(write(&FONT.replace("BBX 2", "BBX 99999"), ""), &["line 14", "256"]);
    assert_error(write(&FONT[..200], ""), &["ENDFONT"]);
    assert_error(write("hello", ""), &["not a TrueType, OpenType, BMFont or BDF"]);
}
