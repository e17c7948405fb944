//! Tiled's custom properties, and the colours in its attributes.

use serde_json::value::RawValue;

use crate::assets::import::element::{self, Element, MAX_DEPTH, boolean, parse, unquote};
use crate::assets::import::picture::Rgba;
use crate::assets::import::supplies::Supplies;
use crate::assets::import::text::{excerpt, hex_colour};
use crate::assets::{Name, Within};
use crate::{Properties, Property, Result};

/// The properties of an element of `file`.
pub(super) fn read(owner: &Element, file: &Name, supplies: &mut Supplies) -> Result<Properties> {
    Reader { file, supplies }.properties(owner, 0)
}

/// A JSON object of values without their types.
pub(super) fn plain(json: &str, file: &Name, supplies: &mut Supplies) -> Result<Properties> {
    Reader { file, supplies }.members(json, 0)
}

/// An element's class, which Tiled has called its type in all versions but one.
pub(super) fn class(element: &Element) -> String {
    element.text("class").or_else(|| element.text("type")).unwrap_or_default().into_owned()
}

/// A colour written as `#rrggbb` or `#aarrggbb`.
pub(super) fn colour(text: &str) -> Result<Rgba> {
    match hex_colour(text) {
        Some(colour) => Ok(colour),
        None => bail!("{} is not a colour", excerpt(text)),
    }
}

struct Reader<'a, 'b> {
    file: &'a Name,
    supplies: &'a mut Supplies<'b>,
}

impl Reader<'_, '_> {
    fn properties(&mut self, owner: &Element, depth: usize) -> Result<Properties> {
        let holder;
        let list = match owner.raw("properties") {
            // Before version 1.2, JSON had an object of plain values.
            Some(json) if json.starts_with('{') => return self.members(json, depth),
            Some(_) => owner.objects("properties")?,
            None => {
                holder = owner.child("properties")?;
                let Some(holder) = &holder else { return Ok(Properties::default()) };
                holder.children(&["property"], "")?
            }
        };
        let mut properties = Properties::default();
        for property in list {
            let property = property?;
            let name = property.string("name");
            let value = self.typed(&property, depth).within(format_args!("property {name:?}"))?;
            properties.0.insert(name, value);
        }
        Ok(properties)
    }

    fn typed(&mut self, property: &Element, depth: usize) -> Result<Property> {
        self.enter(depth)?;
        let text = || property.text("value").unwrap_or_else(|| property.content("value"));
        Ok(match (&*property.string("type"), property.raw("value")) {
            ("bool", _) => Property::Bool(boolean(&text())?),
            ("int", _) => Property::Int(parse(&text())?),
            ("float", _) => Property::Float(parse(&text())?),
            ("color" | "file", _) if text().is_empty() => Property::Null,
            ("color", _) => Property::Rgba(colour(&text())?),
            ("file", _) => Property::File(self.file.refer_to(&text())),
            ("object", _) if text() == "0" => Property::Null,
            ("object", _) => Property::Object(text().into_owned()),
            ("class", Some(json)) => self.untyped(json, depth)?,
            ("class", None) => Property::Group(self.properties(property, depth + 1)?),
            ("list", _) => {
                let items = property.children(&["item"], "value")?;
                Property::List(
                    items.map(|item| self.typed(&item?, depth + 1)).collect::<Result<_>>()?,
                )
            }
            _ => Property::Text(text().into_owned()),
        })
    }

    /// The members of a class, which JSON stores without their types.
    fn members(&mut self, json: &str, depth: usize) -> Result<Properties> {
        let mut properties = Properties::default();
        for (name, value) in Element::json(json)?.members() {
            properties.0.insert(name.to_owned(), self.untyped(value, depth + 1)?);
        }
        Ok(properties)
    }

    fn untyped(&mut self, json: &str, depth: usize) -> Result<Property> {
        self.enter(depth)?;
        Ok(match json.as_bytes().first() {
            Some(b'{') => Property::Group(self.members(json, depth)?),
            Some(b'[') => {
                let items = element::list::<&RawValue>(json)?.into_iter().map(RawValue::get);
                let item = |json: &str| match Element::json(json) {
                    Ok(item) if item.raw("type").is_some() => self.typed(&item, depth + 1),
                    _ => self.untyped(json, depth + 1),
                };
                Property::List(items.map(item).collect::<Result<_>>()?)
            }
            Some(b'"') => Property::Text(unquote(json).into_owned()),
            Some(b't' | b'f') => Property::Bool(boolean(json)?),
            Some(b'n') => Property::Null,
            _ => json.parse().map(Property::Int).or_else(|_| parse(json).map(Property::Float))?,
        })
    }

    fn enter(&mut self, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            bail!("properties are nested over {MAX_DEPTH} deep");
        }
        self.supplies.spend_on_details(2)
    }
}
