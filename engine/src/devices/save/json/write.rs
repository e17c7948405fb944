//! Wraps serde_json's serialiser, and replaces what it cannot write.

use std::{fmt, io};

use serde::ser::{self, Error, Serialize, Serializer};
use smallvec::SmallVec;

use super::{MAX_DEPTH, Name, SOME};

/// Writes a value's JSON, without allocating.
pub fn write(out: impl io::Write, value: &impl Serialize) -> serde_json::Result<()> {
    serde_json::to_writer(out, &nested(value, 0))
}

/// A value, a serialiser or a part of one.
struct Wrapped<T> {
    inner: T,
    /// How many lists and objects are around it.
    depth: u32,
    /// How many `Some`s are directly around it.
    somes: u32,
}

fn nested<T>(inner: T, depth: u32) -> Wrapped<T> {
    Wrapped { inner, depth, somes: 0 }
}

impl<T: Serialize + ?Sized> Serialize for Wrapped<&T> {
    fn serialize<S: Serializer>(&self, inner: S) -> Result<S::Ok, S::Error> {
        let Self { depth, somes, .. } = *self;
        if depth + somes > MAX_DEPTH {
            return Err(Error::custom(format_args!("it is nested over {MAX_DEPTH} deep")));
        }
        self.inner.serialize(Wrapped { inner, depth, somes })
    }
}

impl<S: Serializer> Wrapped<S> {
    fn escape(self, text: impl fmt::Display) -> Result<S::Ok, S::Error> {
        self.inner.collect_str(&format_args!("${text}"))
    }
}

/// Each line gives a method's arguments and its body.
macro_rules! methods {
    ($this:ident: $($method:ident $(<$value:ident>)? ($($name:tt: $kind:ty),*) => $body:expr;)*) => {$(
        fn $method $(<$value: Serialize + ?Sized>)? ($this, $($name: $kind),*) -> Result<S::Ok, S::Error> {
            $body
        }
    )*};
}

macro_rules! unchanged {
    ($($method:ident($kind:ty))*) => {
        methods! { self: $($method(value: $kind) => self.inner.$method(value);)* }
    };
}

macro_rules! containers {
    ($($part:ident = $method:ident($($name:ident: $kind:ty),*) + $levels:literal)*) => {$(
        type $part = Wrapped<S::$part>;

        fn $method(self, $($name: $kind),*) -> Result<Self::$part, S::Error> {
            Ok(nested(self.inner.$method($($name),*)?, self.depth + $levels))
        }
    )*};
}

impl<S: Serializer> Serializer for Wrapped<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    unchanged! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_bool(bool) serialize_bytes(&[u8])
    }

    methods! { self:
        serialize_f32(n: f32) => if n.is_finite() { self.inner.serialize_f32(n) } else { self.escape(n) };
        serialize_f64(n: f64) => if n.is_finite() { self.inner.serialize_f64(n) } else { self.escape(n) };
        serialize_str(s: &str) => if s.starts_with('$') { self.escape(s) } else { self.inner.serialize_str(s) };
        serialize_char(c: char) => self.serialize_str(c.encode_utf8(&mut [0; 4]));
        serialize_unit_variant(_: Name, _: u32, variant: Name) => self.serialize_str(variant);
        serialize_unit_struct(_: Name) => self.serialize_none();
        serialize_unit() => self.serialize_none();
        serialize_none() => match self.somes {
            0 => self.inner.serialize_none(),
            somes => self.escape(fmt::from_fn(|f| (0..somes).try_for_each(|_| f.write_str(SOME)))),
        };
        serialize_some<T>(value: &T) =>
            Wrapped { inner: value, depth: self.depth, somes: self.somes + 1 }.serialize(self.inner);
        serialize_newtype_struct<T>(_: Name, value: &T) => value.serialize(self);
        serialize_newtype_variant<T>(name: Name, index: u32, variant: Name, value: &T) =>
            self.inner.serialize_newtype_variant(name, index, variant, &nested(value, self.depth + 1));
    }

    containers! {
        SerializeSeq = serialize_seq(len: Option<usize>) + 1
        SerializeMap = serialize_map(len: Option<usize>) + 1
        SerializeTuple = serialize_tuple(len: usize) + 1
        SerializeStruct = serialize_struct(name: Name, len: usize) + 1
        SerializeTupleStruct = serialize_tuple_struct(name: Name, len: usize) + 1
        SerializeTupleVariant = serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize) + 2
        SerializeStructVariant = serialize_struct_variant(name: Name, index: u32, variant: Name, len: usize) + 2
    }
}

macro_rules! parts {
    ($($part:ident: $method:ident($($key:ident)?) $({ $more:item })?)*) => {$(
        impl<S: ser::$part> ser::$part for Wrapped<S> {
            type Ok = S::Ok;
            type Error = S::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), S::Error> {
                self.inner.$method($($key,)? &nested(value, self.depth))
            }

            methods! { self: end() => self.inner.end(); }
            $($more)?
        }
    )*};
}

parts! {
    SerializeSeq: serialize_element()
    SerializeTuple: serialize_element()
    SerializeTupleStruct: serialize_field()
    SerializeTupleVariant: serialize_field()
    SerializeStruct: serialize_field(key)
    SerializeStructVariant: serialize_field(key)
    SerializeMap: serialize_value() {
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), S::Error> {
            let (key, mut json) = (nested(key, self.depth), SmallVec::<[u8; 128]>::new());
            serde_json::to_writer(&mut json, &key).map_err(Error::custom)?;
            match String::from_utf8_lossy(&json) {
                json if json.starts_with('"') => self.inner.serialize_key(&key),
                json => self.inner.serialize_key(&format_args!("${json}")),
            }
        }
    }
}
