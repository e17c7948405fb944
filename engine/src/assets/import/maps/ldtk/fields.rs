//! LDtk's entities, and the fields that they and levels have.

use crate::assets::import::element::{self, Element, boolean, parse, unquote};
use crate::assets::import::maps::map_loader::MapLoader;
use crate::assets::import::text::hex_colour;
use crate::assets::{Name, Within};
use crate::{Layer, Object, Properties, Property, Result, Vec2};

pub(super) fn entity(
    entity: &Element,
    layer: &Layer,
    project: &Name,
    loader: &mut MapLoader,
) -> Result<Object> {
    let name = entity.text("__identifier").unwrap_or_default();
    let mut read = || {
        loader.budget.spend_on_item(0)?;
        let (size, pivot) = (entity.vector("width", "height", 0.0)?, pair(entity, "__pivot")?);
        let corner = pair(entity, "px")? - (pivot.x * size.x, pivot.y * size.y);
        let mut properties = read(entity, layer, project, loader)?;
        for tag in entity.items("__tags")? {
            loader.budget.spend_on_details(1)?;
            properties.0.entry(unquote(tag?).into_owned()).or_insert(Property::Bool(true));
        }
        let object = Object {
            id: entity.string("iid"),
            name: name.to_string(),
            class: name.to_string(),
            position: corner + layer.offset,
            size,
            visible: true,
            properties,
            ..Object::default()
        };
        let parts = object.outline().map_or(Vec::new(), |outline| outline.parts());
        Result::<_>::Ok(Object { parts, ..object })
    };
    read().within(format_args!("entity {name:?}"))
}

/// The fields of an entity or a level, whose points are cells of `layer`.
pub(super) fn read(
    owner: &Element,
    layer: &Layer,
    project: &Name,
    loader: &mut MapLoader,
) -> Result<Properties> {
    let mut properties = Properties::default();
    for field in owner.objects("fieldInstances")? {
        let field = field?;
        let (name, kind) = (field.string("__identifier"), field.text("__type").unwrap_or_default());
        let mut one = |kind: &str, json: &str| {
            loader.budget.spend_on_details(2)?;
            value(kind, json, layer, project).within(format_args!("field {name:?}"))
        };
        let json = field.raw("__value").unwrap_or("null");
        let value = match kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')) {
            Some(kind) if json != "null" => {
                let items = element::list(json)?;
                Property::List(items.map(|item| one(kind, item?)).collect::<Result<_>>()?)
            }
            _ => one(&kind, json)?,
        };
        properties.0.insert(name, value);
    }
    Ok(properties)
}

fn value(kind: &str, json: &str, layer: &Layer, project: &Name) -> Result<Property> {
    let text = unquote(json);
    Ok(match kind {
        _ if json == "null" => Property::Null,
        "Int" => Property::Int(parse(json)?),
        "Float" => Property::Float(parse(json)?),
        "Bool" => Property::Bool(boolean(json)?),
        "FilePath" => Property::File(project.refer_to(&text)),
        "EntityRef" => Property::Object(Element::json(json)?.string("entityIid")),
        "Color" => Property::Rgba(hex_colour(&text).ok_or("it is not a colour").within(json)?),
        "Point" => {
            let cell = Element::json(json)?;
            Property::Point(
                layer.cell_rect((cell.need::<i32>("cx")?, cell.need::<i32>("cy")?)).position(),
            )
        }
        "Tile" => {
            let rect = Element::json(json)?;
            let side = |name: &str| Ok((name.to_owned(), Property::Int(rect.need(name)?)));
            let sides = ["tilesetUid", "x", "y", "w", "h"].into_iter().map(side);
            Property::Group(Properties(sides.collect::<Result<_>>()?))
        }
        _ => Property::Text(text.into_owned()),
    })
}

/// A list of two numbers, which may be absent.
pub(super) fn pair(owner: &Element, key: &str) -> Result<Vec2> {
    Ok(owner.pair(key)?.map_or(Vec2::ZERO, |[x, y]| Vec2::new(x, y)))
}
