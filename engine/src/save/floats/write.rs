//! The serialising half of [`Floats`].

use serde::ser::{self, Serialize, Serializer};

use super::{Floats, NAMES, Name};

impl<T: Serialize + ?Sized> Serialize for Floats<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Floats(serializer))
    }
}

macro_rules! floats {
    ($($method:ident($float:ty))*) => {$(
        fn $method(self, value: $float) -> Result<S::Ok, S::Error> {
            match value.is_finite() {
                true => self.0.$method(value),
                false => self.0.serialize_str(NAMES[if value.is_nan() { 2 } else { usize::from(value < 0.0) }]),
            }
        }
    )*};
}

macro_rules! leaves {
    ($($method:ident($($name:ident: $kind:ty),*))*) => {$(
        fn $method(self, $($name: $kind),*) -> Result<S::Ok, S::Error> {
            self.0.$method($($name),*)
        }
    )*};
}

macro_rules! holders_of_one {
    ($($method:ident($($name:ident: $kind:ty),*))*) => {$(
        fn $method<T: Serialize + ?Sized>(self, $($name: $kind,)* value: &T) -> Result<S::Ok, S::Error> {
            self.0.$method($($name,)* &Floats(value))
        }
    )*};
}

macro_rules! holders_of_many {
    ($($part:ident = $method:ident($($name:ident: $kind:ty),*))*) => {$(
        type $part = Floats<S::$part>;

        fn $method(self, $($name: $kind),*) -> Result<Self::$part, S::Error> {
            self.0.$method($($name),*).map(Floats)
        }
    )*};
}

impl<S: Serializer> Serializer for Floats<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    floats! { serialize_f32(f32) serialize_f64(f64) }

    leaves! {
        serialize_i8(v: i8) serialize_i16(v: i16) serialize_i32(v: i32) serialize_i64(v: i64)
        serialize_u8(v: u8) serialize_u16(v: u16) serialize_u32(v: u32) serialize_u64(v: u64)
        serialize_i128(v: i128) serialize_u128(v: u128) serialize_bool(v: bool)
        serialize_char(v: char) serialize_str(v: &str) serialize_bytes(v: &[u8])
        serialize_none() serialize_unit() serialize_unit_struct(name: Name)
        serialize_unit_variant(name: Name, index: u32, variant: Name)
    }

    holders_of_one! {
        serialize_some()
        serialize_newtype_struct(name: Name)
        serialize_newtype_variant(name: Name, index: u32, variant: Name)
    }

    holders_of_many! {
        SerializeSeq = serialize_seq(len: Option<usize>)
        SerializeMap = serialize_map(len: Option<usize>)
        SerializeTuple = serialize_tuple(len: usize)
        SerializeStruct = serialize_struct(name: Name, len: usize)
        SerializeTupleStruct = serialize_tuple_struct(name: Name, len: usize)
        SerializeTupleVariant = serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize)
        SerializeStructVariant = serialize_struct_variant(name: Name, index: u32, variant: Name, len: usize)
    }
}

macro_rules! parts {
    ($($part:ident { $($method:ident($($key:ident)?))* })*) => {$(
        impl<S: ser::$part> ser::$part for Floats<S> {
            type Ok = S::Ok;
            type Error = S::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), S::Error> {
                self.0.$method($($key,)? &Floats(value))
            })*

            fn end(self) -> Result<S::Ok, S::Error> {
                self.0.end()
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeTuple { serialize_element() }
    SerializeStruct { serialize_field(key) }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeStructVariant { serialize_field(key) }
}
