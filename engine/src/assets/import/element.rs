//! A common interface to an XML element and a JSON object, so that Tiled's two formats share a
//! reader.
//!
//! A JSON object is split one level at a time, and its values stay as text until they are asked
//! for. No tree is built for a layer of a million cells, and a level that is not wanted is simply
//! skipped.

use std::borrow::Cow;
use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::json::{self, Items, Member, Spans};
pub(super) use super::json::{MAX_ITEMS, unquote};
use super::text::excerpt;
use crate::assets::{Within, refuse_utf16, utf8};
use crate::{Error, Result, Vec2};

/// The deepest nesting of groups, and of properties.
pub(super) const MAX_DEPTH: usize = 24;

pub(super) enum Element<'a> {
    Xml(Node<'a, 'a>),
    Json(Vec<Member<'a>>, &'a Spans),
}

pub(super) fn recognises(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    matches!(text.trim_ascii_start(), [b'<' | b'{', ..])
}

/// Parses a file of either format, and calls `take` with its root.
pub(super) fn read<T>(bytes: &[u8], take: impl FnOnce(&Element) -> Result<T>) -> Result<T> {
    let (mut document, mut spans) = (None, None);
    let result = root(bytes, &mut document, &mut spans).and_then(|root| take(&root));
    if result.is_err() && spans.is_some() {
        json::check(utf8(bytes)?)?;
    }
    result
}

/// The root of a file, with `document` or `spans` to hold what it borrows. It is not generic, so
/// that a program has one copy of it.
#[inline(never)]
fn root<'a, 'b: 'a>(
    bytes: &'b [u8],
    document: &'a mut Option<Document<'b>>,
    spans: &'a mut Option<Spans>,
) -> Result<Element<'a>> {
    refuse_utf16(bytes)?;
    if !recognises(bytes) && !bytes.trim_ascii().is_empty() {
        bail!("it is neither XML nor JSON; save it from Tiled or LDtk in the editor's own format");
    }
    let text = utf8(bytes)?;
    match text.trim_start().bytes().next() {
        Some(b'<') => Ok(Element::Xml(document.insert(xml(text.trim_start())?).root_element())),
        Some(_) => Element::object(text, spans.insert(Spans::of(text)?)).within("it is damaged"),
        None => bail!("it is empty"),
    }
}

fn xml(text: &str) -> Result<Document<'_>> {
    // Old maps name a DTD, but no map defines entities, which could expand without limit.
    if text.contains("<!ENTITY") {
        bail!("XML entities are not supported");
    }
    // The parser compares each attribute with all the others of its element.
    let (mut attributes, mut comparisons) = (0, 0_u64);
    for tag in text.split('<').take(MAX_ITEMS) {
        let count = tag.bytes().filter(|&byte| byte == b'=').count() as u64;
        attributes += count;
        comparisons += count * count;
    }
    if attributes > MAX_ITEMS as u64 || comparisons > 1 << 26 {
        bail!("it has too many XML attributes; {}", how_to_shrink(text));
    }
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: MAX_ITEMS as u32, ..Default::default() };
    match Document::parse_with_options(text, options) {
        Err(roxmltree::Error::NodesLimitReached) => {
            bail!("it has over {MAX_ITEMS} XML nodes; {}", how_to_shrink(text))
        }
        document => document.within("it is damaged"),
    }
}

/// Advice for shrinking an XML file that has too many nodes, based on what most of them are.
fn how_to_shrink(xml: &str) -> String {
    let count = |start: &str| xml.matches(start).count();
    let (objects, cells) = (count("<object "), count("<tile gid") + count("<tile/>"));
    // An object has about five attributes, and a cell has one.
    if cells > objects * 5 {
        "save its tile layers as CSV or Base64".to_owned()
    } else if objects > 0 {
        format!("it has {objects} objects, so draw some as tiles or split it into several maps")
    } else {
        "split it into several files".to_owned()
    }
}

// The readers call these in hundreds of places, so inlining would bloat web builds.
impl<'a> Element<'a> {
    pub fn json(text: &'a str) -> Result<Self> {
        Self::object(text, Spans::NONE)
    }

    #[inline(never)]
    fn object(text: &'a str, spans: &'a Spans) -> Result<Self> {
        Ok(Self::Json(json::members(text, spans)?, spans))
    }

    pub fn is_xml(&self) -> bool {
        matches!(self, Self::Xml(_))
    }

    /// An XML element's tag, or a JSON object's `type`.
    pub fn kind(&self) -> Cow<'a, str> {
        match self {
            Self::Xml(node) => node.tag_name().name().into(),
            Self::Json(..) => self.text("type").unwrap_or_default(),
        }
    }

    /// A JSON member as it is written, unless it is null.
    #[inline(never)]
    pub fn raw(&self, key: &str) -> Option<&'a str> {
        let Self::Json(members, _) = self else { return None };
        let (_, value) = members.iter().find(|(name, _)| {
            // Few names have the same length and the same last letter.
            name.len() == key.len()
                && name.as_bytes().last() == key.as_bytes().last()
                && name == key
        })?;
        Some(*value).filter(|&value| value != "null")
    }

    /// Every JSON member, with its value as it is written.
    pub fn members(&self) -> impl Iterator<Item = (&str, &'a str)> {
        let members = if let Self::Json(members, _) = self { &members[..] } else { &[] };
        members.iter().map(|(name, value)| (&**name, *value))
    }

    /// An attribute or a member, without quotes and escapes.
    #[inline(never)]
    pub fn text(&self, key: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Xml(node) => node.attribute(key).map(Cow::from),
            Self::Json(..) => self.raw(key).map(unquote),
        }
    }

    /// Like `text`, but a missing value is an empty string.
    #[inline(never)]
    pub fn string(&self, key: &str) -> String {
        self.text(key).unwrap_or_default().into_owned()
    }

    /// The text between an XML element's tags, or else a JSON member.
    #[inline(never)]
    pub fn content(&self, key: &str) -> Cow<'a, str> {
        let Self::Xml(node) = self else { return self.text(key).unwrap_or_default() };
        let parts = node.children().filter(Node::is_text).filter_map(|part| part.text());
        let joined = parts.map(Cow::from).reduce(|all, part| all + part);
        joined.unwrap_or_default()
    }

    #[inline(never)]
    pub fn get<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        self.text(key).map(|text| parse(&text).within(key)).transpose()
    }

    pub fn need<T: FromStr>(&self, key: &str) -> Result<T> {
        self.get(key)?.ok_or_else(|| Error::new(format_args!("it is damaged: {key:?} is missing")))
    }

    pub fn or<T: FromStr>(&self, key: &str, default: T) -> Result<T> {
        Ok(self.get(key)?.unwrap_or(default))
    }

    #[inline(never)]
    pub fn flag(&self, key: &str, default: bool) -> Result<bool> {
        self.text(key).map_or(Ok(default), |text| boolean(&text).within(key))
    }

    #[inline(never)]
    pub fn float(&self, key: &str, default: f32) -> Result<f32> {
        match self.or(key, default)? {
            value if value.is_finite() => Ok(value),
            _ => bail!("{key}: it is not a finite number"),
        }
    }

    #[inline(never)]
    pub fn vector(&self, x: &str, y: &str, default: f32) -> Result<Vec2> {
        Ok(Vec2::new(self.float(x, default)?, self.float(y, default)?))
    }

    /// The first child with a tag, or the member of that name.
    #[inline(never)]
    pub fn child(&self, name: &str) -> Result<Option<Self>> {
        match self {
            Self::Xml(node) => Ok(node.children().find(|n| n.has_tag_name(name)).map(Self::Xml)),
            Self::Json(_, spans) => {
                self.raw(name).map(|json| Self::object(json, spans)).transpose().within(name)
            }
        }
    }

    /// The XML children that have one of these tags, or the items of the JSON member `key`.
    #[inline(never)]
    pub fn children(&self, tags: &[&str], key: &str) -> Result<Children<'a>> {
        Ok(match self {
            Self::Xml(node) => {
                let wanted = |child: &Node| tags.contains(&child.tag_name().name());
                let nodes: Vec<Node> = node.children().filter(wanted).collect();
                Box::new(nodes.into_iter().map(|node| Ok(Self::Xml(node))))
            }
            &Self::Json(_, spans) => Box::new(self.items(key)?.map(move |item| {
                item.and_then(|json| Self::object(json, spans)).within("it is damaged")
            })),
        })
    }

    /// The objects in a JSON list.
    pub fn objects(&self, key: &str) -> Result<Children<'a>> {
        self.children(&[], key)
    }

    /// The items of a JSON list, which may be absent.
    #[inline(never)]
    pub fn items(&self, key: &str) -> Result<Items<'a>> {
        let spans = if let Self::Json(_, spans) = self { spans } else { Spans::NONE };
        Items::of(self.raw(key).unwrap_or("[]"), spans).within(key)
    }

    /// A JSON list of two numbers, unless it is absent or empty.
    pub fn pair<T: FromStr>(&self, key: &str) -> Result<Option<[T; 2]>> {
        let mut items = self.items(key)?;
        let mut next = || items.next().map(|item| parse(item?)).transpose().within(key);
        match (next()?, next()?, next()?) {
            (None, ..) => Ok(None),
            (Some(x), Some(y), None) => Ok(Some([x, y])),
            _ => bail!("it is damaged: {key:?} is not a pair of numbers"),
        }
    }

    /// The items of a JSON list, as numbers or strings.
    pub fn list<T: FromStr>(&self, key: &str) -> Result<Vec<T>> {
        self.items(key)?.map(|item| parse(&unquote(item?))).collect::<Result<_>>().within(key)
    }
}

pub(super) type Children<'a> = Box<dyn Iterator<Item = Result<Element<'a>>> + 'a>;

/// The items of a JSON list, each as it is written.
pub(super) fn list(json: &str) -> Result<Items<'_>> {
    Items::of(json, Spans::NONE)
}

pub(super) fn parse<T: FromStr>(text: &str) -> Result<T> {
    // Some tools write whole numbers with a fraction of zero.
    match text.trim().parse().or_else(|_| text.trim().trim_end_matches(".0").parse()) {
        Ok(value) => Ok(value),
        Err(_) => bail!("{} is not a valid value", excerpt(text)),
    }
}

pub(super) fn boolean(text: &str) -> Result<bool> {
    match text {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => bail!("{} is neither true nor false", excerpt(text)),
    }
}

/// Parses a list of numbers that are separated by commas or spaces, with or without brackets.
pub(super) fn numbers(text: &str, count: usize) -> Result<Vec<u32>> {
    let text = text.trim().trim_start_matches('[').trim_end_matches(']');
    let mut numbers = Vec::with_capacity(count.min(text.len()));
    let is_gap = |byte: &u8| *byte == b',' || byte.is_ascii_whitespace();
    let mut rest = text.as_bytes();
    while let [first, after @ ..] = rest {
        // Most cells of an IntGrid are one digit, and four of those are read at once.
        if let Some((eight, after)) = rest.split_first_chunk::<8>()
            && let word = u64::from_le_bytes(*eight) ^ u64::from_le_bytes(*b"0,0,0,0,")
            && (word | word.wrapping_add(0x0006_0006_0006_0006)) & 0xfff0_fff0_fff0_fff0 == 0
            && numbers.len() + 4 <= count
        {
            numbers.extend([0, 16, 32, 48].map(|shift| (word >> shift) as u32 & 15));
            rest = after;
            continue;
        }
        if is_gap(first) {
            rest = after;
            continue;
        }
        let (word, mut number) = (rest, 0_u64);
        while let ([digit @ b'0'..=b'9', after @ ..], 0) = (rest, number >> 32) {
            (number, rest) = (number * 10 + u64::from(digit - b'0'), after);
        }
        match u32::try_from(number).ok().filter(|_| rest.first().is_none_or(is_gap)) {
            _ if numbers.len() == count => {
                bail!("it is damaged: it has more than its {count} cells")
            }
            Some(number) => numbers.push(number),
            None => {
                let word = word.split(is_gap).next().unwrap_or(word);
                bail!("it is damaged: {} is not a cell", excerpt(&String::from_utf8_lossy(word)))
            }
        }
        rest = rest.get(1..).unwrap_or_default();
    }
    if numbers.len() < count {
        bail!("it is damaged: it has {} of its {count} cells", numbers.len());
    }
    Ok(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn numbers_are_those_of_a_plain_split() {
        let mut rng = Rng::new(1);
        let rare = ["12", "4294967295", "4294967296", "007", " 5\r\n", "", ":", "/", "-1", "1.5"];
        for _ in 0..2000 {
            let word = |_| match rng.range(0..80) {
                n @ ..10 => rare[n].to_owned(),
                n => (n % 10).to_string(),
            };
            let text = Vec::from_iter((0..12).map(word)).join(",");
            let words = text.split([',', ' ', '\r', '\n']).filter(|word| !word.is_empty());
            let (count, plain) = (words.clone().count(), words.map(|word| word.parse().ok()));
            assert_eq!(numbers(&text, count).ok(), plain.collect(), "{text}");
            assert!(numbers(&text, count - 1).is_err() && numbers(&text, count + 1).is_err());
        }
    }
}
