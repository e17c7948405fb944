//! Splits JSON into the texts of its values, one level at a time.
//!
//! One quick pass over a file finds the [`Spans`] of its long lists and objects, so that each can be
//! stepped over at once. A value is only checked when it is read. Where anything is amiss,
//! serde_json is asked what and where it is.

use std::borrow::Cow;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::text::excerpt;
use crate::assets::Within;
use crate::{Error, Result};

/// The most nodes or attributes in an XML file, and the most items in a JSON list.
pub(super) const MAX_ITEMS: usize = 1 << 20;

/// The most members in an object. Each lookup is a linear search.
const MAX_MEMBERS: usize = 1 << 12;

/// The most bytes in all the long lists and objects, which bounds the time to read them.
const MAX_NESTED: usize = 512 << 20;

/// The most brackets that are open at once.
const MAX_OPEN: usize = 1 << 15;

/// The bytes from which a list or an object is long.
const LONG: usize = 128;

/// The address and the length of each long list and object of a text, in order.
pub(super) struct Spans(Vec<(usize, usize)>);

impl Spans {
    /// For a text that is to be stepped over byte by byte.
    pub const NONE: &Self = &Self(Vec::new());

    pub fn of(text: &str) -> Result<Self> {
        let spans = dispatch!(Level::new(), simd => find_spans(simd, text.as_bytes()));
        let Some(mut spans) = spans else { bail!("it is nested too deeply for its size") };
        spans.sort_unstable();
        Ok(Self(spans))
    }

    fn length(&self, start: &[u8]) -> Option<usize> {
        let found = self.0.binary_search_by_key(&start.as_ptr().addr(), |span| span.0);
        Some(self.0[found.ok()?].1)
    }
}

/// Looks at 64 bytes at a time, with a bit for each.
#[inline(always)]
fn find_spans<S: Simd>(simd: S, text: &[u8]) -> Option<Vec<(usize, usize)>> {
    let ((blocks, rest), mut last) = (text.as_chunks::<64>(), [0; 64]);
    last[..rest.len()].copy_from_slice(rest);
    let (mut spans, mut open, mut nested) = (Vec::new(), Vec::new(), 0);
    let (mut first_is_escaped, mut quoted, mut address) = (0, 0, text.as_ptr().addr());
    for block in blocks.iter().chain([&last]) {
        let bytes = u8x64::from_slice(simd, block);
        let mut escaped = std::mem::take(&mut first_is_escaped);
        let mut slashes = bytes.simd_eq(b'\\').to_bitmask() & !escaped;
        while slashes != 0 {
            let slash = slashes & slashes.wrapping_neg();
            (escaped, first_is_escaped) = (escaped | slash << 1, slash >> 63);
            slashes &= !(slash | escaped);
        }
        // A byte is in a string if an odd number of quotes come before it.
        let quotes = bytes.simd_eq(b'"').to_bitmask() & !escaped ^ quoted >> 63;
        quoted = [1, 2, 4, 8, 16, 32].iter().fold(quotes, |odd, shift| odd ^ odd << shift);
        // Square and curly brackets differ by one bit.
        let opens = (bytes | 0x20).simd_eq(b'{').to_bitmask();
        let mut brackets = (opens | (bytes | 0x20).simd_eq(b'}').to_bitmask()) & !quoted;
        while brackets != 0 {
            let bit = brackets.trailing_zeros();
            let at = address + bit as usize;
            if opens >> bit & 1 != 0 {
                open.push(at);
            } else if let Some(start) = open.pop().filter(|start| at - start >= LONG) {
                spans.push((start, at + 1 - start));
                nested = usize::saturating_add(nested, at - start);
            }
            brackets &= brackets - 1;
        }
        if nested > MAX_NESTED || open.len() > MAX_OPEN {
            return None;
        }
        address += 64;
    }
    Some(spans)
}

/// Says what is wrong with the syntax of a text, and where.
#[cold]
pub(super) fn check(text: &str) -> Result<()> {
    serde_json::from_str::<serde::de::IgnoredAny>(text).map(drop).within("it is damaged")
}

/// A key, and its value as it is written.
pub(super) type Member<'a> = (Cow<'a, str>, &'a str);

pub(super) fn members<'a>(object: &'a str, spans: &'a Spans) -> Result<Vec<Member<'a>>> {
    let Some(mut items) = Items::inside(object, *b"{}", spans) else {
        bail!("{} is not an object", excerpt(object));
    };
    let mut members = Vec::with_capacity(16);
    while items.advance(MAX_MEMBERS)? {
        members.push(items.member().ok_or_else(amiss)?);
    }
    Ok(members)
}

/// The items of a list, each as it is written.
pub(super) struct Items<'a> {
    /// All that is between the brackets.
    text: &'a str,
    at: usize,
    count: usize,
    spans: &'a Spans,
}

impl<'a> Items<'a> {
    pub fn of(list: &'a str, spans: &'a Spans) -> Result<Self> {
        match Self::inside(list, *b"[]", spans) {
            Some(items) => Ok(items),
            None => bail!("{} is not a list", excerpt(list)),
        }
    }

    fn inside(text: &'a str, [open, close]: [u8; 2], spans: &'a Spans) -> Option<Self> {
        let text = text.trim_ascii().strip_prefix(char::from(open))?;
        let text = text.strip_suffix(char::from(close))?.trim_ascii();
        Some(Self { text, at: 0, count: 0, spans })
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Like `next`, but `quick` may take the item from the start of the text that is left. If it
    /// declines, `slow` is given the item.
    #[inline]
    pub fn next_by<T>(
        &mut self,
        quick: impl FnOnce(&mut &[u8]) -> Option<T>,
        slow: impl FnOnce(&'a str) -> Result<T>,
    ) -> Result<Option<T>> {
        if !self.advance(MAX_ITEMS)? {
            return Ok(None);
        }
        let mut rest = self.rest();
        if let Some(item) = quick(&mut rest) {
            self.at = self.text.len() - rest.len();
            return Ok(Some(item));
        }
        slow(self.value().ok_or_else(amiss)?).map(Some)
    }

    /// Steps over a comma, and returns whether there is another item.
    #[inline]
    fn advance(&mut self, most: usize) -> Result<bool> {
        if self.at == self.text.len() {
            return Ok(false);
        }
        if self.count == most {
            bail!("a list or an object has over {most} items");
        }
        self.count += 1;
        if self.count == 1 || self.eat(b',') { Ok(true) } else { Err(amiss()) }
    }

    /// What is left, after any space.
    #[inline]
    fn rest(&mut self) -> &'a [u8] {
        let rest = self.text.as_bytes()[self.at..].trim_ascii_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    #[inline]
    fn eat(&mut self, mark: u8) -> bool {
        let is_next = self.rest().first() == Some(&mark);
        self.at += usize::from(is_next);
        is_next
    }

    #[inline(always)]
    fn member(&mut self) -> Option<Member<'a>> {
        let rest = self.rest().strip_prefix(b"\"")?;
        let length = plain_length(rest);
        let key = if rest[length..].starts_with(b"\":") {
            self.at += length + 3;
            self.text.get(self.at - length - 2..self.at - 2)?.into()
        } else {
            unquote(self.value().filter(|_| self.eat(b':'))?)
        };
        Some((key, self.value()?))
    }

    #[inline(always)]
    fn value(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let length = match rest {
            [b'"', ..] => string_length(rest)?,
            [b'{' | b'[', ..] => self.bracketed_length(rest)?,
            [b'n', b'u', b'l', b'l', ..] | [b't', b'r', b'u', b'e', ..] => 4,
            [b'f', b'a', b'l', b's', b'e', ..] => 5,
            [b'-' | b'0'..=b'9', ..] => {
                let is_in_number =
                    |byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+' | b'e' | b'E');
                rest.iter().take_while(|&&byte| is_in_number(byte)).count()
            }
            _ => return None,
        };
        self.at += length;
        self.text.get(self.at - length..self.at)
    }

    fn bracketed_length(&self, text: &[u8]) -> Option<usize> {
        // A pair of numbers ends sooner than a search would.
        let is_flat = matches!(text, [b'[', b'0'..=b'9' | b']', ..]);
        let (mut at, mut depth, mut search_at) = (0, 0, if is_flat { 16 } else { 0 });
        loop {
            match text.get(at)? {
                b'"' => at += string_length(&text[at..])? - 1,
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth == 1 => return Some(at + 1),
                b'}' | b']' => depth -= 1,
                _ => {}
            }
            at += 1;
            if at >= search_at {
                if let Some(length) = self.spans.length(text) {
                    return Some(length).filter(|&length| length <= text.len());
                }
                search_at = usize::MAX;
            }
        }
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Result<&'a str>;

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        let item = self.next_by(|_| None, Ok);
        if item.is_err() {
            self.at = self.text.len();
        }
        item.transpose()
    }
}

/// The length of the string at the start of a text, with its quotes.
#[inline]
fn string_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += plain_length(text.get(at..)?);
        if *text.get(at)? == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

/// The bytes before the first quote or backslash, which are looked for eight at a time.
#[inline(always)]
fn plain_length(text: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let (words, rest) = text.as_chunks();
    for (n, &word) in words.iter().enumerate() {
        // The top bit is set in the first byte that is the mark, and in none before it.
        let find = |mark: u8| {
            let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(mark));
            differences.wrapping_sub(ONES) & !differences & ONES << 7
        };
        if let found @ 1.. = find(b'"') | find(b'\\') {
            return n * 8 + found.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + rest.iter().take_while(|byte| !matches!(byte, b'"' | b'\\')).count()
}

#[cold]
fn amiss() -> Error {
    Error::new("it is not valid JSON")
}

/// The text of a string. Any other value stays as it is written.
#[inline]
pub(super) fn unquote(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) if plain_length(text.as_bytes()) == text.len() => text.into(),
        Some(_) => serde_json::from_str(json).map_or(json.into(), Cow::Owned),
        None => json.into(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::Rng;

    fn string(rng: &mut Rng) -> String {
        let letters = ['"', '\\', '\\', '[', '}', ',', ':', 'é', ' ', '\n'];
        (0..rng.range(0..40)).map(|_| letters[rng.range(0..letters.len())]).collect()
    }

    fn random(rng: &mut Rng, depth: u32) -> Value {
        match rng.range(0..if depth > 0 { 8 } else { 4 }) {
            0 => [json!(null), json!(true), json!(false), json!(-1.5e30)][rng.range(0..4)].clone(),
            1 => json!(rng.range(-999..999)),
            2 | 3 => json!(string(rng)),
            4 | 5 => (0..rng.range(0..6)).map(|_| random(rng, depth - 1)).collect(),
            _ => (0..rng.range(0..6)).map(|_| (string(rng), random(rng, depth - 1))).collect(),
        }
    }

    /// Also checks that the spans are the long lists and objects, unless there are none.
    fn tree(text: &str, spans: &Spans) -> Result<Value> {
        if text.starts_with(['{', '[']) && !spans.0.is_empty() {
            assert_eq!(spans.length(text.as_bytes()), Some(text.len()).filter(|&it| it > LONG));
        }
        let member = |(key, value): Member| Ok((key.into_owned(), tree(value, spans)?));
        match text.as_bytes()[0] {
            b'{' => members(text, spans)?.into_iter().map(member).collect(),
            b'[' => Items::of(text, spans)?.map(|item| tree(item?, spans)).collect(),
            b'"' => Ok(unquote(text).into()),
            _ => serde_json::from_str(text).map_err(Error::new),
        }
    }

    #[test]
    fn values_are_those_that_serde_json_finds() {
        let mut rng = Rng::new(1);
        for value in (0..200).map(|_| random(&mut rng, 4)) {
            for text in [format!("{value}"), format!("{value:#}").replace('\n', "\r\n")] {
                assert_eq!(tree(&text, &Spans::of(&text).unwrap()).unwrap(), value);
                assert_eq!(tree(&text, Spans::NONE).unwrap(), value);
            }
        }
    }

    #[test]
    fn bad_syntax_is_refused() {
        let lists = ["[1,]", "[,1]", "[1 2]", "[1}", "[[1]", "[1]]", "[\"a]", "[nul]", "[nulls]"];
        let objects = ["{1:2}", "{\"a\"}", "{\"a\":}", "{\"a\" 1}", "{\"a\":1,}", "{} {}", "{"];
        for text in lists.into_iter().chain(objects) {
            assert!(tree(text, Spans::NONE).is_err(), "{text}");
        }
        assert!(Spans::of(&"[".repeat(2 * MAX_OPEN)).is_err());
    }
}
