//! BMFont's three forms, and the XML of FontBuilder.

use super::*;

pub const TEXT: &str = r#"info face="Two words" size=-3 charset= unicode=1 padding=0,0,0,0
common lineHeight=3 base=2 scaleW=5 scaleH=2 pages=1 packed=0
page id=0 file="my page.png"
chars count=2
char id=72   x=0 y=0 width=3 height=2 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15
char id=1078 x=3 y=0 width=2 height=2 xoffset=1 yoffset=1 xadvance=3 page=0 chnl=15
kernings count=1
kerning first=72 second=1078 amount=-1
"#;

pub const XML: &str = r#"<?xml version="1.0"?>
<font><info face="A & B" size="3"/><common lineHeight="3" base="2"/>
  <pages><page id="0" file="my page.png"/></pages>
  <chars count="2">
    <char letter="<" id="72" x="0" y="0" width="3" height="2" xoffset="0" yoffset="0" xadvance="4"/>
    <!-- <char id="72" x="?"/> -->
    <char letter=""" id = '1078' x="3" y="0" width="2" height="2"
          xoffset="1" yoffset="0.66" xadvance="3"/>
  </chars>
  <kernings><kerning first="72" second="1078" amount="-1"/></kernings>
</font>
"#;

const DIVO: &str = r#"<Font size="3" family="A" height="3">
 <Char width="4" offset="0 0" rect="0 0 3 2" code="H"><Kerning advance="-1" id="ж"/></Char>
 <Char width="3" offset="1 1" rect="3 0 2 2" code="ж"/>
 <Char width="3" offset="1 1" rect="3 0 2 2" code="&quot;"/>
</Font>"#;

pub fn binary() -> Vec<u8> {
    let words = |words: &[i16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let blocks = [
        words(&[3, 0x40, 100, 1, 0, 0, 0, 0]),
        [words(&[3, 2, 5, 2, 1]), vec![0; 5]].concat(),
        b"my page.png\0".to_vec(),
        words(&[72, 0, 0, 0, 3, 2, 0, 0, 4, 0xf00, 1078, 0, 3, 0, 2, 2, 1, 1, 3, 0xf00]),
        words(&[72, 0, 1078, 0, -1]),
    ];
    let framed = (1..).zip(blocks).flat_map(|(kind, block)| {
        [vec![kind], (block.len() as u32).to_le_bytes().to_vec(), block].concat()
    });
    b"BMF\x03".iter().copied().chain(framed).collect()
}

pub fn page() -> Vec<u8> {
    png("7.77. 777.7")
}

fn write(list: &[u8], page: &[u8]) -> Result<Image, Error> {
    let assets = files([("f/a.fnt", &list), ("f/my page.png", &page)]);
    Ok(written(&assets.font("f/a.fnt")?, "жHж"))
}

fn expected() -> Image {
    art("...8.8... .8.888.8. ..8.....8")
}

#[test]
fn every_form_gives_the_same_glyphs_and_kerning() {
    let saved = format!("\u{feff}{}", TEXT.replace('\n', " \r\n\r\n"));
    for list in [TEXT.as_bytes(), saved.as_bytes(), XML.as_bytes(), &binary()] {
        assert_eq!(write(list, &page()).unwrap(), expected());
    }
    let font = files([("a.xml", &DIVO), ("a.png", &page())]).font("a.xml").unwrap();
    assert_eq!((written(&font, "жHж"), font.has('"')), (expected(), true));
}

#[test]
fn the_ink_is_found_whatever_the_colours_of_the_page() {
    for rows in ["0.00. 000.0", "70770 77707", "80880 88808", "a.9c. 7b8.e"] {
        assert_eq!(write(TEXT.as_bytes(), &png(rows)).unwrap(), expected(), "{rows}");
    }
    let boxed = TEXT.replace("width=3 height=2", "width=3 height=3");
    for rows in ["777.. 707.. 777..", "000.. 070.. 000.."] {
        let font = files([("a.fnt", &boxed), ("a.png", &png(rows))]).font("a.fnt").unwrap();
        assert_eq!(written(&font, "H"), art(".... .8.. ...."), "{rows}");
    }
    let packed = TEXT.replace("packed=0", "packed=1").replace("x=3", "x=0");
    let packed = packed.replacen("chnl=15", "chnl=4", 1).replace("chnl=15", "chnl=1");
    let (none, red, both) = ([0; 4], [255, 0, 0, 0], [255, 0, 255, 0]);
    let page = rgba_png(3, &[both, none, red, red, both, red]);
    assert_eq!(write(packed.as_bytes(), &page).unwrap(), expected());
}

#[test]
fn a_page_that_has_moved_is_found_beside_the_font() {
    let moved = TEXT.replace("my page", "C:\\Users\\ann\\my page");
    assert_eq!(write(moved.as_bytes(), &page()).unwrap(), expected());
    let lost = TEXT.replace("my page", "other");
    assert_error(write(lost.as_bytes(), &page()), &["f/a.fnt", "f/other.png"]);
}

#[test]
fn damage_is_named() {
    for (list, words) in [
        (TEXT.replace("x=3", "x=three"), &["line 6", "three"][..]),
        (TEXT.replace("x=3", "x=30"), &["outside f/my page.png", "5x2"]),
        (TEXT.replace("width=3", "width=3000"), &["line 5", "256"]),
        (TEXT.replace("xadvance=4 page=0", "xadvance=4 page=1"), &["page 1"]),
        (TEXT[..TEXT.find("yoffset").unwrap()].into(), &["line 5", "yoffset is missing"]),
        (TEXT[..TEXT.find("kernings").unwrap()].replace("count=2", "count=95"), &["2 of its 95"]),
        (XML.replace("</font>", ""), &["ends before </font>"]),
        (
            TEXT.replace("= unicode=1", "=RUSSIAN unicode=0").replace("1078", "230"),
            &["RUSSIAN", "Unicode"],
        ),
    ] {
        assert_error(write(list.as_bytes(), &page()), words);
    }
    assert_error(write(&binary()[..70], &page()), &["ends too soon"]);
    assert_error(write(TEXT.as_bytes(), b"\0\0\x02\0\0\0"), &["my page.png", "PNG"]);
}
