//! Deserialises from the text of a value, which serde_json splits one level at a time.

use std::cell::Cell;
use std::iter;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, Expected, IntoDeserializer, Visitor};
use serde_json::value::RawValue;
use serde_json::{Error, Result};

use super::{MAX_DEPTH, Name, SOME};

/// Deserialises valid JSON. Also returns whether the type used all of it, and ignored no field.
pub fn read<T: DeserializeOwned>(text: &str) -> (Result<T>, bool) {
    let whole = &Cell::new(true);
    (T::deserialize(Json { text, depth: 0, is_key: false, whole }), whole.get())
}

#[derive(Clone, Copy)]
struct Json<'a> {
    text: &'a str,
    depth: u32,
    is_key: bool,
    whole: &'a Cell<bool>,
}

impl<'a> Json<'a> {
    /// The items of a list, or the keys and values of an object in turn.
    fn items(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.text[1..];
        iter::from_fn(move || self.next_item(&mut rest))
    }

    // Inlined, this would be copied for every type that a game saves.
    #[inline(never)]
    fn next_item(self, rest: &mut &'a str) -> Option<Self> {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let text = values.next()?.ok()?.get();
        let (after, later) = rest[values.byte_offset()..].trim_start().split_at_checked(1)?;
        *rest = later;
        Some(Self { text, depth: self.depth + 1, is_key: after == ":", ..self })
    }

    fn members(self) -> impl Iterator<Item = (Self, Self)> {
        let mut items = self.items();
        iter::from_fn(move || items.next().zip(items.next()))
    }

    /// Calls `take` with the content of a string, without any leading `$`.
    fn with_content<T>(self, take: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let start = usize::from(self.text.starts_with("\"$"));
        match &self.text[1..self.text.len() - 1] {
            plain if !plain.contains('\\') => take(&plain[start..]),
            _ => take(&serde_json::from_str::<String>(self.text)?[start..]),
        }
    }

    #[cold]
    #[inline(never)]
    fn mismatch(self, expected: &dyn Expected) -> Error {
        let found = &self.text[..self.text.floor_char_boundary(60)];
        Error::custom(format_args!("it has {found} in place of {expected}"))
    }

    fn is_escape(self) -> bool {
        self.text.starts_with("\"$") && !self.text.starts_with("\"$$")
    }

    /// Reads the content of an escape.
    fn unescape<'de, V: Visitor<'de>>(self, content: &str, visitor: V) -> Result<V::Value> {
        let inner = |text| Json { text, depth: self.depth + 1, is_key: false, whole: self.whole };
        match content.strip_prefix(SOME) {
            Some("") => visitor.visit_some(inner("null")),
            Some(rest) => visitor.visit_some(inner(&serde_json::to_string(&format!("${rest}"))?)),
            None => match serde_json::from_str::<&RawValue>(content) {
                Ok(json) => inner(json.get()).deserialize_any(visitor),
                Err(_) => visitor.visit_f64(content.parse().map_err(Error::custom)?),
            },
        }
    }
}

/// A key may hold a number or a boolean, and format 1 has floats that are not finite as strings.
macro_rules! scalars {
    ($($method:ident $visit:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let bare = self.text.trim_matches('"').trim_start_matches('$');
            let is_string = self.text.starts_with('"') && !self.is_escape() && !self.is_key;
            match bare.parse() {
                Ok(value) if !is_string || bare.ends_with("Infinity") || bare == "NaN" => visitor.$visit(value),
                _ => Err(self.mismatch(&visitor)),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Json<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.text.as_bytes()[0] {
            _ if self.depth > MAX_DEPTH + 1 => Err(Error::custom("it is nested too deeply")),
            b'[' => SeqDeserializer::new(self.items()).deserialize_any(visitor),
            b'{' => MapDeserializer::new(self.members()).deserialize_any(visitor),
            b'"' if self.is_escape() => self.with_content(|it| self.unescape(it, visitor)),
            b'"' => self.deserialize_str(visitor),
            b'n' => visitor.visit_unit(),
            b't' | b'f' => self.deserialize_bool(visitor),
            _ if self.text.parse::<u64>().is_ok() => self.deserialize_u64(visitor),
            _ if self.text.parse::<i64>().is_ok() => self.deserialize_i64(visitor),
            _ => self.deserialize_f64(visitor),
        }
    }

    scalars! {
        deserialize_i8 visit_i8 deserialize_i16 visit_i16 deserialize_i32 visit_i32
        deserialize_u8 visit_u8 deserialize_u16 visit_u16 deserialize_u32 visit_u32
        deserialize_i64 visit_i64 deserialize_i128 visit_i128 deserialize_f32 visit_f32
        deserialize_u64 visit_u64 deserialize_u128 visit_u128 deserialize_f64 visit_f64
        deserialize_bool visit_bool
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.text.starts_with('"') {
            true => self.with_content(|content| visitor.visit_str(content)),
            false => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.text {
            "null" | "\"$null\"" => visitor.visit_none(),
            text if text.starts_with("\"$Some") => self.deserialize_any(visitor),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: Name,
        variants: &'static [Name],
        visitor: V,
    ) -> Result<V::Value> {
        match self.text.as_bytes()[0] {
            b'{' if self.depth <= MAX_DEPTH => {
                visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(self.members())))
            }
            b'"' if self.is_escape() => self.with_content(|content| {
                let text = serde_json::from_str::<&RawValue>(content)?.get();
                Json { text, ..self }.deserialize_enum(name, variants, visitor)
            }),
            b'"' => self.with_content(|variant| visitor.visit_enum(variant.into_deserializer())),
            _ => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.whole.set(false);
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        char bytes byte_buf unit unit_struct seq tuple tuple_struct map struct identifier
    }
}

impl IntoDeserializer<'_, Error> for Json<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
