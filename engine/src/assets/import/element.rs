//! A common interface to an XML element and a JSON object, so that Tiled's two formats share a
//! reader.
//!
//! A JSON object is split one level at a time, and its values stay as text until they are asked
//! for. No tree is built for a layer of a million cells, and a level that is not wanted is simply
//! skipped.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::text::excerpt;
use crate::assets::{Within, refuse_utf16, utf8};
use crate::{Error, Result, Vec2};

/// The most nodes or attributes in an XML file, and the most items in a JSON list.
pub(super) const MAX_ITEMS: usize = 1 << 20;

/// The most members in a JSON object. Each lookup is a linear search.
const MAX_MEMBERS: usize = 1 << 12;

/// The most bytes of JSON that may have to be skipped over, which bounds the time to read it.
const MAX_REREADING: u64 = 512 << 20;

/// The deepest nesting of groups, and of properties.
pub(super) const MAX_DEPTH: usize = 24;

pub(super) enum Element<'a> {
    Xml(Node<'a, 'a>),
    Json(Vec<(Cow<'a, str>, &'a RawValue)>),
}

pub(super) fn recognises(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    matches!(text.trim_ascii_start(), [b'<' | b'{', ..])
}

/// Parses a file of either format, and calls `take` with its root.
pub(super) fn read<T>(bytes: &[u8], take: impl FnOnce(&Element) -> Result<T>) -> Result<T> {
    let mut document = None;
    take(&root(bytes, &mut document)?)
}

/// The root of a file, with `document` to hold its XML. It is not generic, so that a program has
/// one copy of it.
#[inline(never)]
fn root<'a, 'b: 'a>(
    bytes: &'b [u8],
    document: &'a mut Option<Document<'b>>,
) -> Result<Element<'a>> {
    refuse_utf16(bytes)?;
    if !recognises(bytes) && !bytes.trim_ascii().is_empty() {
        bail!("it is neither XML nor JSON; save it from Tiled or LDtk in the editor's own format");
    }
    let text = utf8(bytes)?;
    match text.trim_start().bytes().next() {
        Some(b'<') => Ok(Element::Xml(document.insert(xml(text.trim_start())?).root_element())),
        Some(_) if rereading(text) > MAX_REREADING => bail!("it is nested too deeply for its size"),
        Some(_) => Element::json(text).within("it is damaged"),
        None => bail!("it is empty"),
    }
}

/// The sum of every byte's nesting depth. A byte is scanned once for each level around it.
fn rereading(json: &str) -> u64 {
    let (mut total, mut depth, mut in_string, mut escaped) = (0, 0_u64, false, false);
    for byte in json.bytes() {
        match byte {
            b'"' if !escaped => in_string = !in_string,
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
        total += depth;
    }
    total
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
    #[inline(never)]
    pub fn json(text: &'a str) -> Result<Self> {
        let Members(members) = serde_json::from_str(text).map_err(Error::new)?;
        Ok(Self::Json(members))
    }

    pub fn is_xml(&self) -> bool {
        matches!(self, Self::Xml(_))
    }

    /// An XML element's tag, or a JSON object's `type`.
    pub fn kind(&self) -> Cow<'a, str> {
        match self {
            Self::Xml(node) => node.tag_name().name().into(),
            Self::Json(_) => self.text("type").unwrap_or_default(),
        }
    }

    /// A JSON member as it is written, unless it is null.
    #[inline(never)]
    pub fn raw(&self, key: &str) -> Option<&'a str> {
        let Self::Json(members) = self else { return None };
        let (_, value) = members.iter().find(|(name, _)| name == key)?;
        Some(value.get()).filter(|&value| value != "null")
    }

    /// Every JSON member, with its value as it is written.
    pub fn members(&self) -> impl Iterator<Item = (&str, &'a str)> {
        let members = if let Self::Json(members) = self { &members[..] } else { &[] };
        members.iter().map(|(name, value)| (&**name, value.get()))
    }

    /// An attribute or a member, without quotes and escapes.
    #[inline(never)]
    pub fn text(&self, key: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Xml(node) => node.attribute(key).map(Cow::from),
            Self::Json(_) => self.raw(key).map(unquote),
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
            Self::Json(_) => self.raw(name).map(Self::json).transpose().within(name),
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
            Self::Json(_) => {
                let items: Vec<&RawValue> = self.list(key)?;
                Box::new(
                    items.into_iter().map(|item| Self::json(item.get()).within("it is damaged")),
                )
            }
        })
    }

    /// The objects in a JSON list.
    pub fn objects(&self, key: &str) -> Result<Children<'a>> {
        self.children(&[], key)
    }

    /// The items of a JSON list, which may be absent.
    pub fn list<T: Deserialize<'a>>(&self, key: &str) -> Result<Vec<T>> {
        self.raw(key).map_or(Ok(Vec::new()), list).within(key)
    }
}

pub(super) type Children<'a> = Box<dyn Iterator<Item = Result<Element<'a>>> + 'a>;

pub(super) fn list<'a, T: Deserialize<'a>>(json: &'a str) -> Result<Vec<T>> {
    serde_json::from_str(json).map(|Items(items)| items).map_err(Error::new)
}

/// The text of a JSON string. Any other value stays as it is written.
pub(super) fn unquote(json: &str) -> Cow<'_, str> {
    if json.starts_with('"') {
        serde_json::from_str(json).map_or(json.into(), |Key(text)| text)
    } else {
        json.into()
    }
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
    let words = text.as_bytes().split(|&byte| byte == b',' || byte.is_ascii_whitespace());
    for word in words.filter(|word| !word.is_empty()) {
        let digit =
            |sum: u32, &byte: &u8| sum.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?);
        match word.iter().try_fold(0, digit) {
            _ if numbers.len() == count => {
                bail!("it is damaged: it has more than its {count} cells")
            }
            Some(number) => numbers.push(number),
            None => {
                bail!("it is damaged: {} is not a cell", excerpt(&String::from_utf8_lossy(word)))
            }
        }
    }
    if numbers.len() < count {
        bail!("it is damaged: it has {} of its {count} cells", numbers.len());
    }
    Ok(numbers)
}

/// A JSON string, borrowed unless it has escapes.
#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// A JSON object of bounded length.
struct Members<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

/// A JSON list of bounded length.
struct Items<T>(Vec<T>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Key(key), value)) = map.next_entry()? {
            push(&mut self.0, (key, value), MAX_MEMBERS)?;
        }
        Ok(self)
    }
}

impl<'a, T: Deserialize<'a>> Deserialize<'a> for Items<T> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Items(Vec::new()))
    }
}

impl<'a, T: Deserialize<'a>> Visitor<'a> for Items<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut seq: A) -> Result<Self, A::Error> {
        while let Some(item) = seq.next_element()? {
            push(&mut self.0, item, MAX_ITEMS)?;
        }
        Ok(self)
    }
}

fn push<T, E: de::Error>(items: &mut Vec<T>, item: T, most: usize) -> Result<(), E> {
    if items.len() == most {
        return Err(E::custom(format_args!("a list or an object has over {most} items")));
    }
    items.push(item);
    Ok(())
}
