//! The values that a designer attaches to a map, a layer, a tile or an object.

use std::collections::BTreeMap;

use crate::Point;

/// Named values: Tiled's custom properties, or LDtk's fields.
#[doc(alias = "fields")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(crate) BTreeMap<String, Property>);

/// One of the [`Properties`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A field that is left empty.
    Null,
    /// A boolean.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// A number with a fraction.
    Float(f32),
    /// A string, or the name of an enum's value.
    Text(String),
    /// Red, green, blue and alpha.
    Rgba([u8; 4]),
    /// The name that [`Assets`](crate::Assets) loads a file by.
    File(String),
    /// The [`id`](crate::Object::id) of another object.
    Object(String),
    /// The top left pixel of a cell.
    Point(Point),
    /// An array.
    List(Vec<Property>),
    /// The members of a class, or the sides of a rectangle in a tileset.
    Group(Properties),
}

impl Properties {
    /// A value of any type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// Every name and its value, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// A boolean. It may also be stored as 1 or 0, or as the text `true` or `false` in any letter
    /// case.
    pub fn bool(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            Property::Bool(value) => Some(*value),
            Property::Text(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Property::Text(text) if text.eq_ignore_ascii_case("false") => Some(false),
            _ => self.int(name).filter(|int| matches!(int, 0 | 1)).map(|int| int == 1),
        }
    }

    /// A whole number. It may also be stored as a float or as text.
    pub fn int(&self, name: &str) -> Option<i32> {
        match self.get(name)? {
            Property::Int(value) => Some(*value),
            Property::Float(value) => Some(*value as i32).filter(|&int| int as f32 == *value),
            Property::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// Any number. It may also be stored as text.
    pub fn float(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Int(value) => Some(*value as f32),
            Property::Float(value) => Some(*value),
            Property::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// A string, an enum's value, a file's name or an object's id.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::Text(text) | Property::File(text) | Property::Object(text) => Some(text),
            _ => None,
        }
    }
}
