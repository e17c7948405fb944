//! Helpers for the text formats: they split lines, parse hex colours and quote text in errors.

use crate::Result;
use crate::assets::import::art::picture::Rgba;
use crate::assets::refuse_utf16;

/// The non-blank lines of an ASCII-based format, trimmed and numbered. They stay as bytes, because
/// comments may be in any encoding.
pub(super) fn lines(bytes: &[u8]) -> Result<impl Iterator<Item = (usize, &[u8])>> {
    refuse_utf16(bytes)?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let lines = (1..).zip(bytes.split(|&byte| byte == b'\n'));
    let lines = lines.flat_map(|(n, line)| {
        line.split(|&byte| byte == b'\r').map(move |line| (n, line.trim_ascii()))
    });
    Ok(lines.filter(|(_, line)| !line.is_empty()))
}

/// The start of some text from a file, quoted for an error.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A colour written as `rrggbb` or `aarrggbb`, perhaps after `#` or `0x`.
pub(super) fn hex_colour(word: &str) -> Option<Rgba> {
    let digits = word.strip_prefix('#').or(word.strip_prefix("0x")).unwrap_or(word);
    let valid = matches!(digits.len(), 6 | 8) && !digits.starts_with('+');
    let [alpha, r, g, b] = u32::from_str_radix(digits, 16).ok().filter(|_| valid)?.to_be_bytes();
    Some([r, g, b, if digits.len() == 8 { alpha } else { 255 }])
}
