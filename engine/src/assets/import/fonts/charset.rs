//! Turns the codes of a font's glyphs into characters, by the font's character set.
//!
//! A set is named as X11 names it, in lower case: `iso8859-2` or `jisx0208.1983-0`. Unicode, Latin-1
//! and code page 437 are always known. The others need large tables, so they are reached through
//! [`Readers`].

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, IBM866, KOI8_R, KOI8_U, SHIFT_JIS};

use crate::Result;
use crate::assets::import::Readers;

/// The characters of code page 437 from 0 to 31, and from 127 to 255.
const CP437: &str = "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂\
    ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// The character for each code, or `None` where the set assigns none.
pub(in crate::assets) type Characters = Vec<Option<char>>;

pub(in crate::assets) fn decode(name: &str, codes: &[u32], readers: Readers) -> Result<Characters> {
    let is_unicode = ["10646", "unicode", "fontspecific"].iter().any(|word| name.contains(word));
    if is_unicode || name.is_empty() || iso_8859_part(name) == Some("1") {
        return Ok(as_unicode(codes));
    }
    if code_page(name) == "437" {
        let character = |&code: &u32| match code {
            ..32 => CP437.chars().nth(code as usize),
            127..256 => CP437.chars().nth(code as usize - 127 + 32),
            _ => char::from_u32(code),
        };
        return Ok(codes.iter().map(character).collect());
    }
    if let Some(characters) = readers.charsets.and_then(|decode| decode(name, codes)) {
        return Ok(characters);
    }
    match codes.iter().filter(|&&code| code > 127).count() {
        0 => Ok(as_unicode(codes)),
        lost => bail!(
            "its character set, {name:?}, is not supported, so {lost} of its glyphs would be lost. \
             Convert it to Unicode with a font editor such as FontForge. If you need only ASCII, \
             or its codes are Unicode already, set its CHARSET_REGISTRY to \"ISO10646\""
        ),
    }
}

/// Decodes a set that needs tables, if it is a known one.
pub(in crate::assets) fn decode_by_table(name: &str, codes: &[u32]) -> Option<Characters> {
    let (encoding, layout) = table(name)?;
    // Fonts that were converted to Unicode often keep the name of their old set.
    if codes.iter().filter(|&&code| !layout.holds(code)).count() * 4 > codes.len() {
        return Some(as_unicode(codes));
    }
    let is_jis_roman = name.starts_with("jisx0201");
    let has_controls = iso_8859_part(name).is_some();
    let character = |&code: &u32| match (code, layout) {
        (0x5c, _) if is_jis_roman => Some('¥'),
        (0x7e, _) if is_jis_roman => Some('‾'),
        (0x80..0xa0, _) if has_controls => char::from_u32(code),
        // The table for KOI8-U has the two Belarusian letters of KOI8-RU here.
        (0xae | 0xbe, _) if name == "koi8-u" => look_up(KOI8_R, &[code as u8]),
        (..0x80, _) | (0x100.., Layout::OneByte) => char::from_u32(code),
        _ if !layout.holds(code) => None,
        (..0x100, _) => look_up(encoding, &[code as u8]),
        (_, Layout::Grid) => look_up(encoding, &(code as u16 | 0x8080).to_be_bytes()),
        (_, Layout::TwoBytes) => look_up(encoding, &(code as u16).to_be_bytes()),
    };
    Some(codes.iter().map(character).collect())
}

/// How a character set's codes map to the bytes of its encoding.
#[derive(Clone, Copy)]
enum Layout {
    OneByte,
    /// A row and a column, each from 0x21 to 0x7e. The encoding sets the top bit of both.
    Grid,
    TwoBytes,
}

impl Layout {
    fn holds(self, code: u32) -> bool {
        matches!(
            (self, code.to_be_bytes()),
            (_, [0, 0, 0, _])
                | (Self::Grid, [0, 0, 0x21..=0x7e, 0x21..=0x7e] | [0, 0, 0xa1..=0xfe, 0xa1..=0xfe])
                | (Self::TwoBytes, [0, 0, 0x81..=0xfe, 0x40..=0xfe])
        )
    }
}

fn table(name: &str) -> Option<(&'static Encoding, Layout)> {
    let one_byte = |label: &str| Some((Encoding::for_label(label.as_bytes())?, Layout::OneByte));
    if let Some(part) = iso_8859_part(name) {
        return one_byte(&format!("iso-8859-{part}"));
    }
    let family = name.split(['.', '-']).next().unwrap_or(name);
    match (family, code_page(name)) {
        ("koi8", _) if name == "koi8-u" || name == "koi8-ru" => Some((KOI8_U, Layout::OneByte)),
        ("koi8", _) => one_byte(name),
        ("tis620", _) => one_byte("tis-620"),
        ("jisx0201", _) => Some((SHIFT_JIS, Layout::OneByte)),
        ("jisx0208" | "jisc6226", _) => Some((EUC_JP, Layout::Grid)),
        ("gb2312", _) => Some((GBK, Layout::Grid)),
        ("ksc5601" | "ksx1001", "0" | "1") => Some((EUC_KR, Layout::Grid)),
        ("big5" | "big5hkscs", _) | (_, "950") => Some((BIG5, Layout::TwoBytes)),
        ("gbk", _) | (_, "936") => Some((GBK, Layout::TwoBytes)),
        (_, "932") => Some((SHIFT_JIS, Layout::TwoBytes)),
        (_, "949") => Some((EUC_KR, Layout::TwoBytes)),
        (_, "866") => Some((IBM866, Layout::OneByte)),
        (_, page) => one_byte(&format!("windows-{page}")),
    }
}

/// The `2` of `iso8859-2`.
fn iso_8859_part(name: &str) -> Option<&str> {
    name.split_once("8859-")?.1.split('-').next()
}

/// The digits at the end of a name, such as the `1251` of `microsoft-cp1251`.
fn code_page(name: &str) -> &str {
    name.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default()
}

fn as_unicode(codes: &[u32]) -> Characters {
    codes.iter().copied().map(char::from_u32).collect()
}

fn look_up(encoding: &'static Encoding, bytes: &[u8]) -> Option<char> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes)?.parse().ok()
}
