//! The text and XML forms of BMFont, and the XML of FontBuilder, which it calls Divo.
//!
//! All three are records of a tag and some `key=value` pairs: a line each, or an element each. They
//! share this lenient reader because exporters often write XML that is not well formed, such as
//! `letter="<"`.

use std::iter;

use super::{Entry, List};
use crate::assets::Within;
use crate::assets::import::text::{excerpt, lines};
use crate::{Point, Rect, Result};

pub(super) fn read(bytes: &[u8]) -> Result<List> {
    let mut parser = Parser::default();
    let is_xml = lines(bytes)?.next().is_some_and(|(_, line)| line.starts_with(b"<"));
    if is_xml {
        for (at, element) in elements(bytes) {
            parser.record(element).or_else(|fault| {
                let number = bytes[..at].split(|&byte| byte == b'\n').count();
                Err(fault).within(format_args!("line {number}"))
            })?;
        }
        if !parser.has_ended {
            bail!("it is damaged: it ends before </font>");
        }
    } else {
        for (number, line) in lines(bytes)? {
            parser.record(line).within(format_args!("line {number}"))?;
        }
    }
    // Some exporters count one too many.
    let (found, stated) = (parser.list.entries.len() as i32, parser.count);
    if !parser.has_ended && found + 1 < stated {
        bail!(
            "it is damaged: it ends after {found} of its {stated} characters. If the others were \
             removed on purpose, correct its count"
        );
    }
    Ok(parser.list)
}

/// The offset of each element, and its text from after the `<` to the next element.
fn elements(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let next_start = |mut at: usize| loop {
        at += bytes.get(at..)?.iter().position(|&byte| byte == b'<')? + 1;
        if matches!(bytes.get(at)?, b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!') {
            return Some(at);
        }
    };
    let mut next = next_start(0);
    iter::from_fn(move || {
        let start = next?;
        let mut end = start;
        if bytes[start..].starts_with(b"!--") {
            end += bytes[start..].windows(3).position(|three| three == b"-->")?;
        }
        next = next_start(end);
        Some((start, &bytes[start..next.map_or(bytes.len(), |next| next - 1)]))
    })
}

#[derive(Default)]
struct Parser {
    list: List,
    /// The number of characters that the file says it has.
    count: i32,
    /// Whether anything has shown that the list of characters is complete.
    has_ended: bool,
}

impl Parser {
    fn record(&mut self, record: &[u8]) -> Result<()> {
        let length = record.iter().position(|&byte| byte <= b' ' || byte == b'>');
        let (tag, pairs) = record.split_at(length.unwrap_or(record.len()));
        let (is, list) = (|name: &str| tag.eq_ignore_ascii_case(name.as_bytes()), &mut self.list);
        if is("char") {
            let [id, x, y, width, height, left, top, advance, page, channels, code] = values(
                pairs,
                [
                    "id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page",
                    "chnl", "code",
                ],
            );
            if id.text.is_none() && code.text.is_some() {
                return list.add(divo_entry(pairs)?);
            }
            list.add(Entry {
                code: id.number()?,
                rect: Rect::new(x.number()?, y.number()?, width.number()?, height.number()?),
                offset: Point::new(left.number()?, top.number()?),
                advance: advance.number()?,
                page: page.or(0)?,
                channels: channels.or(0)?,
            })?;
        } else if is("kerning") {
            let [first, second, amount, id, advance] =
                values(pairs, ["first", "second", "amount", "id", "advance"]);
            match list.entries.last().filter(|_| first.text.is_none() && id.text.is_some()) {
                Some(entry) => list.kern(entry.code, id.character()?, advance.number()?)?,
                None => list.kern(first.number()?, second.number()?, amount.number()?)?,
            }
        } else if is("info") {
            let [size, unicode, charset] = values(pairs, ["size", "unicode", "charset"]);
            list.size = size.or(0)?;
            let name = charset.string().to_ascii_uppercase();
            let is_legacy = LEGACY_CHARSETS.split(' ').any(|legacy| legacy == name);
            list.charset = (is_legacy && unicode.or(0)? == 0).then_some(name);
        } else if is("common") {
            let [height, packed] = values(pairs, ["lineHeight", "packed"]);
            (list.line_height, list.is_packed) = (height.number()?, packed.or(0)? != 0);
        } else if is("font") {
            let [size, height] = values(pairs, ["size", "height"]);
            (list.size, list.line_height) = (size.or(0)?, height.or(list.line_height)?);
        } else if is("page") {
            let [id, file] = values(pairs, ["id", "file"]);
            if list.pages.len() == 256 {
                bail!("it is too large: it has over 256 pages");
            }
            list.pages.insert(id.or(0)?, file.string());
        } else if is("chars") {
            self.count = values(pairs, ["count"])[0].or(0)?;
        } else if is("kernings") && !pairs.contains(&b'>') || is("/font") {
            self.has_ended = true;
        }
        Ok(())
    }
}

/// The character sets of Windows whose codes above 127 are not those of Latin-1.
const LEGACY_CHARSETS: &str =
    "ARABIC BALTIC EASTEUROPE GREEK HEBREW MAC OEM RUSSIAN SHIFTJIS THAI TURKISH VIETNAMESE";

fn divo_entry(pairs: &[u8]) -> Result<Entry> {
    let [code, rect, offset, width] = values(pairs, ["code", "rect", "offset", "width"]);
    let ([x, y, w, h], [left, top]) = (rect.numbers()?, offset.numbers()?);
    let (rect, offset) = (Rect::new(x, y, w, h), Point::new(left, top));
    Ok(Entry {
        code: code.character()?,
        rect,
        offset,
        advance: width.number()?,
        page: 0,
        channels: 0,
    })
}

#[derive(Clone, Copy)]
struct Value<'a> {
    key: &'static str,
    text: Option<&'a [u8]>,
}

/// The values of some keys, which are quickest to find if they are in this order in the record.
fn values<'a, const N: usize>(mut pairs: &'a [u8], keys: [&'static str; N]) -> [Value<'a>; N] {
    let (mut values, mut next) = (keys.map(|key| Value { key, text: None }), 0);
    while let Some(equals) = pairs.iter().position(|&byte| byte == b'=') {
        let key = pairs[..equals].trim_ascii_end();
        let key = key.rsplit(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or(key);
        let text;
        (text, pairs) = split_value(&pairs[equals + 1..]);
        let is_key = |&n: &usize| keys[n].as_bytes().eq_ignore_ascii_case(key);
        if let Some(n) = (next..N).chain(0..next).find(is_key) {
            (values[n].text, next) = (Some(text), n + 1);
        }
    }
    values
}

/// The value at the start of some text, without any quotes, and what follows it.
fn split_value(text: &[u8]) -> (&[u8], &[u8]) {
    let is_end = |byte: &u8| matches!(byte, 0..=b' ' | b'/' | b'>');
    match text.trim_ascii_start() {
        [quote @ (b'"' | b'\''), rest @ ..] => {
            // A quote that more of the value follows is part of it, as in `letter="""`.
            let closes = |&n: &usize| rest[n] == *quote && rest.get(n + 1) != Some(quote);
            let end = (0..rest.len()).find(closes).unwrap_or(rest.len());
            (&rest[..end], rest.get(end + 1..).unwrap_or_default())
        }
        rest => {
            let value = &rest[..rest.iter().position(|&byte| byte <= b' ').unwrap_or(rest.len())];
            // In `charset= unicode=1`, the first key has no value.
            if rest.len() < text.len() && value.contains(&b'=') {
                return (&[], rest);
            }
            let length = value.len() - value.iter().rev().take_while(|byte| is_end(byte)).count();
            rest.split_at(length)
        }
    }
}

impl Value<'_> {
    fn string(self) -> String {
        let text = String::from_utf8_lossy(self.text.unwrap_or_default()).into_owned();
        let entities =
            [("&quot;", "\""), ("&apos;", "'"), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
        entities.iter().fold(text, |text, (entity, character)| text.replace(entity, character))
    }

    fn character(self) -> Result<i32> {
        match self.string().parse::<char>() {
            Ok(character) => Ok(character as i32),
            Err(_) => bail!("its {}, {}, is not one character", self.key, excerpt(&self.string())),
        }
    }

    /// A number with a fraction is rounded.
    fn number(self) -> Result<i32> {
        let Some(text) = self.text else { bail!("it is damaged: {} is missing", self.key) };
        if (1..9).contains(&text.len()) && text.iter().all(u8::is_ascii_digit) {
            return Ok(text.iter().fold(0, |sum, digit| sum * 10 + i32::from(digit - b'0')));
        }
        let number =
            str::from_utf8(text.trim_ascii()).ok().and_then(|text| text.parse::<f64>().ok());
        match number.filter(|number| number.is_finite()) {
            Some(number) => Ok(libm::round(number) as i32),
            None => bail!("its {}, {}, is not a number", self.key, excerpt(&self.string())),
        }
    }

    fn or(self, default: i32) -> Result<i32> {
        if self.text.is_none_or(<[u8]>::is_empty) { Ok(default) } else { self.number() }
    }

    fn numbers<const N: usize>(self) -> Result<[i32; N]> {
        let (mut words, mut numbers) =
            (self.text.unwrap_or_default().split(|&byte| byte == b' '), [0; N]);
        for number in &mut numbers {
            *number = Value { text: words.next(), ..self }.number()?;
        }
        Ok(numbers)
    }
}
