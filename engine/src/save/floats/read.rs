//! The deserialising half of [`Floats`].

use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess,
    Unexpected, VariantAccess, Visitor,
};
use serde_json::value::RawValue;

use super::{Floats, NAMES, Name};

macro_rules! floats {
    ($($method:ident => $visit:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, D::Error> {
            let json = <&RawValue>::deserialize(self.0)?.get();
            let name = NAMES.into_iter().find(|&name| name == json.trim_matches('"'));
            match name.unwrap_or(json).parse() {
                Ok(value) => visitor.$visit(value),
                Err(_) => Err(Error::invalid_type(Unexpected::Other(json), &visitor)),
            }
        }
    )*};
}

macro_rules! with_visitor {
    ($($method:ident($($name:ident: $kind:ty),*))*) => {$(
        fn $method<V: Visitor<'a>>(self, $($name: $kind,)* visitor: V) -> Result<V::Value, D::Error> {
            self.0.$method($($name,)* Floats(visitor))
        }
    )*};
}

impl<'a, D: Deserializer<'a>> Deserializer<'a> for Floats<D> {
    type Error = D::Error;

    floats! { deserialize_f32 => visit_f32 deserialize_f64 => visit_f64 }

    with_visitor! {
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_bool() deserialize_char() deserialize_str() deserialize_string()
        deserialize_bytes() deserialize_byte_buf() deserialize_option() deserialize_unit()
        deserialize_seq() deserialize_map() deserialize_tuple(len: usize)
        deserialize_any() deserialize_ignored_any() deserialize_identifier()
        deserialize_unit_struct(name: Name) deserialize_newtype_struct(name: Name)
        deserialize_tuple_struct(name: Name, len: usize)
        deserialize_struct(name: Name, fields: &'static [Name])
        deserialize_enum(name: Name, variants: &'static [Name])
    }
}

impl<'a, D: VariantAccess<'a>> VariantAccess<'a> for Floats<D> {
    type Error = D::Error;

    with_visitor! { tuple_variant(len: usize) struct_variant(fields: &'static [Name]) }

    fn unit_variant(self) -> Result<(), D::Error> {
        self.0.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, D::Error> {
        self.0.newtype_variant_seed(Floats(seed))
    }
}

macro_rules! leaves {
    ($($method:ident($($name:ident: $kind:ty)?))*) => {$(
        fn $method<E: Error>(self, $($name: $kind)?) -> Result<V::Value, E> {
            self.0.$method($($name)?)
        }
    )*};
}

macro_rules! holders {
    ($($method:ident($access:ident))*) => {$(
        fn $method<A: $access<'a>>(self, access: A) -> Result<V::Value, A::Error> {
            self.0.$method(Floats(access))
        }
    )*};
}

/// These are all the calls that `serde_json` makes of a visitor.
impl<'a, V: Visitor<'a>> Visitor<'a> for Floats<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    leaves! {
        visit_i64(v: i64) visit_u64(v: u64) visit_i128(v: i128) visit_u128(v: u128) visit_f64(v: f64)
        visit_str(v: &str) visit_borrowed_str(v: &'a str) visit_bytes(v: &[u8])
        visit_bool(v: bool) visit_none() visit_unit()
    }

    holders! {
        visit_some(Deserializer) visit_newtype_struct(Deserializer)
        visit_seq(SeqAccess) visit_map(MapAccess) visit_enum(EnumAccess)
    }
}

impl<'a, S: DeserializeSeed<'a>> DeserializeSeed<'a> for Floats<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Floats(deserializer))
    }
}

impl<'a, A: SeqAccess<'a>> SeqAccess<'a> for Floats<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_element_seed(Floats(seed))
    }
}

impl<'a, A: MapAccess<'a>> MapAccess<'a> for Floats<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.0.next_value_seed(Floats(seed))
    }
}

impl<'a, A: EnumAccess<'a>> EnumAccess<'a> for Floats<A> {
    type Error = A::Error;
    type Variant = Floats<A::Variant>;

    fn variant_seed<S: DeserializeSeed<'a>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        self.0.variant_seed(seed).map(|(tag, variant)| (tag, Floats(variant)))
    }
}
