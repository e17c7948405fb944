//! Reads the lists of tiles that make up most of an LDtk file.
//!
//! A tile whose members are in LDtk's own order is read in one pass, with any spacing. Other tiles
//! are read like any other object.

use crate::Result;
use crate::assets::Within;
use crate::assets::import::element::Element;
use crate::assets::import::json::Items;

#[derive(Debug, PartialEq)]
pub(super) struct Placement {
    /// Its corner in the layer, and in the tileset's picture.
    pub position: [i32; 2],
    pub source: [i32; 2],
    /// Bit 0 flips x, and bit 1 flips y.
    pub flips: u8,
    pub opacity: f32,
}

#[inline]
pub(super) fn next(list: &mut Items) -> Result<Option<Placement>> {
    list.next_by(usual, any)
}

#[inline(never)]
fn any(json: &str) -> Result<Placement> {
    let tile = Element::json(json)?;
    let pair = |key| tile.pair(key)?.ok_or("it is missing").within(key);
    let (flips, opacity) = (tile.or("f", 0)?, tile.float("a", 1.0)?);
    Ok(Placement { position: pair("px")?, source: pair("src")?, flips, opacity })
}

/// `{ "px": [8,0], "src": [0,16], "f": 0, "t": 4, "d": [31,1], "a": 1 }`, in which `a` may be absent.
#[inline]
fn usual(text: &mut &[u8]) -> Option<Placement> {
    word(text, b"{")?;
    word(text, b"\"px\":")?;
    let position = pair(text)?;
    key(text, b"\"src\":")?;
    let source = pair(text)?;
    key(text, b"\"f\":")?;
    let flips = number(text)?.try_into().ok()?;
    key(text, b"\"t\":")?;
    number(text)?;
    key(text, b"\"d\":")?;
    word(text, b"[")?;
    number(text)?;
    while word(text, b",").is_some() {
        number(text)?;
    }
    word(text, b"]")?;
    if word(text, b",").is_some() {
        word(text, b"\"a\":")?;
        word(text, b"1")?;
    }
    word(text, b"}")?;
    Some(Placement { position, source, flips, opacity: 1.0 })
}

#[inline(always)]
fn word<const N: usize>(text: &mut &[u8], word: &[u8; N]) -> Option<()> {
    if !text.starts_with(word) {
        *text = text.trim_ascii_start();
    }
    *text = text.strip_prefix(word)?;
    Some(())
}

#[inline(always)]
fn key<const N: usize>(text: &mut &[u8], key: &[u8; N]) -> Option<()> {
    word(text, b",")?;
    word(text, key)
}

#[inline(always)]
fn pair(text: &mut &[u8]) -> Option<[i32; 2]> {
    word(text, b"[")?;
    let x = number(text)?;
    word(text, b",")?;
    let y = number(text)?;
    word(text, b"]").map(|()| [x, y])
}

/// A number of up to nine digits, with no sign.
#[inline(always)]
fn number(text: &mut &[u8]) -> Option<i32> {
    if !text.first()?.is_ascii_digit() {
        *text = text.trim_ascii_start();
    }
    let (mut value, before) = (0_i32, text.len());
    while let [digit @ b'0'..=b'9', rest @ ..] = *text {
        (value, *text) = (value.wrapping_mul(10).wrapping_add((digit - b'0').into()), rest);
    }
    (1..=9).contains(&(before - text.len())).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::import::json::Spans;

    const TILE: &str = r#"{ "px": [8,120], "src": [0,16], "f": 3, "t": 4, "d": [31,1], "a": 1 }"#;

    #[test]
    fn a_tile_is_the_same_whichever_way_it_is_read() {
        let quick = [(" ", " "), (" ", ""), (",", "\r\n\t, "), ("31,", ""), (", \"a\": 1", "")];
        let slow = [("[8", "[-8"), ("1 }", "0.5 }"), ("1 }", "1.0 }"), ("120", "2000000000")];
        for (change, n) in quick.into_iter().chain(slow).zip(0..) {
            let tile = TILE.replace(change.0, change.1);
            assert_eq!(usual(&mut tile.as_bytes()).is_some(), n < quick.len(), "{tile}");
            let list = format!("[{tile}, {tile}]");
            let mut list = Items::of(&list, Spans::NONE).unwrap();
            let read = [(); 3].map(|()| next(&mut list).unwrap());
            assert_eq!(read, [Some(any(&tile).unwrap()), any(&tile).ok(), None]);
        }
    }
}
