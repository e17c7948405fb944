//! Tiled's custom properties, and the colours in its attributes.

use super::classes::Member;
use crate::assets::import::art::picture::Rgba;
use crate::assets::import::element::{self, Element, MAX_DEPTH, boolean, parse, unquote};
use crate::assets::import::maps::map_loader::MapLoader;
use crate::assets::import::text::{excerpt, hex_colour};
use crate::assets::{Name, Within};
use crate::{Properties, Property, Result};

/// The properties of an element of `file`.
pub(super) fn read(owner: &Element, file: &Name, loader: &mut MapLoader) -> Result<Properties> {
    Reader { file, loader }.properties(owner, 0)
}

/// A JSON object of values without their types.
pub(super) fn plain(json: &str, file: &Name, loader: &mut MapLoader) -> Result<Properties> {
    Reader { file, loader }.members(json, "", 0)
}

/// Adds a class's default members where they are missing, if the class applies to this kind of
/// owner: a `map`, a `layer`, an `object` or a `tile`.
pub(super) fn add_defaults(
    properties: &mut Properties,
    class: &str,
    owner: &str,
    loader: &mut MapLoader,
) -> Result<()> {
    let definition = loader.classes.as_ref().and_then(|classes| classes.get(class));
    if definition.is_some_and(|class| class.is_for(owner)) {
        complete(properties, class, loader, 0)?;
    }
    Ok(())
}

/// Adds each member of a class that `own` lacks, with its default value.
fn complete(own: &mut Properties, class: &str, loader: &mut MapLoader, depth: usize) -> Result<()> {
    let Some(classes) = loader.classes.clone() else { return Ok(()) };
    let mut reader = Reader { file: &classes.file, loader };
    for (name, member) in classes.get(class).into_iter().flat_map(|class| &class.members) {
        if own.get(name).is_none() {
            reader.loader.budget.spend((name.len() + member.default.len()) as u64)?;
            let value = reader.member(member, &member.default, depth + 1);
            own.0.insert(name.clone(), value.within(format_args!("class {class:?}"))?);
        }
    }
    Ok(())
}

/// An element's class. Every version of Tiled except one stores it as `type`.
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
    loader: &'a mut MapLoader<'b>,
}

impl Reader<'_, '_> {
    fn properties(&mut self, owner: &Element, depth: usize) -> Result<Properties> {
        let holder;
        let list = match owner.raw("properties") {
            // Before version 1.2, JSON had an object of plain values.
            Some(json) if json.starts_with('{') => return self.members(json, "", depth),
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
        let class = property.string("propertytype");
        Ok(match (&*property.string("type"), property.raw("value")) {
            ("class", Some(json)) if json.starts_with('{') => {
                Property::Group(self.members(json, &class, depth)?)
            }
            ("class", Some(json)) => self.untyped(json, depth)?,
            ("class", None) => {
                let mut members = self.properties(property, depth + 1)?;
                complete(&mut members, &class, self.loader, depth)?;
                Property::Group(members)
            }
            ("list", _) => {
                let items = property.children(&["item"], "value")?;
                Property::List(
                    items.map(|item| self.typed(&item?, depth + 1)).collect::<Result<_>>()?,
                )
            }
            (kind, _) => {
                let text = property.text("value").unwrap_or_else(|| property.content("value"));
                self.single(kind, &text)?
            }
        })
    }

    /// Parses a value of a scalar type.
    fn single(&self, kind: &str, text: &str) -> Result<Property> {
        Ok(match kind {
            "bool" => Property::Bool(boolean(text)?),
            "int" => Property::Int(parse(text)?),
            "float" => Property::Float(parse(text)?),
            "color" | "file" if text.is_empty() => Property::Null,
            "color" => Property::Rgba(colour(text)?),
            "file" => Property::File(self.file.refer_to(text)),
            "object" if text == "0" => Property::Null,
            "object" => Property::Object(text.to_owned()),
            _ => Property::Text(text.to_owned()),
        })
    }

    /// The members of a class, which JSON stores without their types, and the defaults of the rest.
    fn members(&mut self, json: &str, class: &str, depth: usize) -> Result<Properties> {
        let classes = self.loader.classes.clone();
        let definition = classes.as_ref().and_then(|classes| classes.get(class));
        let mut properties = Properties::default();
        for (name, json) in Element::json(json)?.members() {
            let value = match definition.and_then(|class| class.members.get(name)) {
                Some(member) => self.member(member, json, depth + 1)?,
                None => self.untyped(json, depth + 1)?,
            };
            properties.0.insert(name.to_owned(), value);
        }
        complete(&mut properties, class, self.loader, depth)?;
        Ok(properties)
    }

    /// Parses a JSON value as a member's type. A value that was saved when the member had another
    /// type is kept as it is written.
    fn member(&mut self, member: &Member, json: &str, depth: usize) -> Result<Property> {
        self.enter(depth)?;
        match (&*member.kind, json.as_bytes().first()) {
            ("class", Some(b'{')) => self.members(json, &member.class, depth).map(Property::Group),
            ("class", Some(b'n')) => self.members("{}", &member.class, depth).map(Property::Group),
            (_, Some(b'{' | b'[' | b'n')) => self.untyped(json, depth),
            (kind, _) => self.single(kind, &unquote(json)).or_else(|_| self.untyped(json, depth)),
        }
    }

    fn untyped(&mut self, json: &str, depth: usize) -> Result<Property> {
        self.enter(depth)?;
        Ok(match json.as_bytes().first() {
            Some(b'{') => Property::Group(self.members(json, "", depth)?),
            Some(b'[') => {
                let items = element::list(json)?;
                let mut item = |json: &str| match Element::json(json) {
                    Ok(item) if item.raw("type").is_some() => self.typed(&item, depth + 1),
                    _ => self.untyped(json, depth + 1),
                };
                Property::List(items.map(|json| item(json?)).collect::<Result<_>>()?)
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
        self.loader.budget.spend_on_details(2)
    }
}
