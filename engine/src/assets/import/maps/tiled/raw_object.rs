//! Reads one of Tiled's objects, without the tile that it may show.

use super::properties;
use crate::assets::import::element::{Element, MAX_ITEMS, parse};
use crate::assets::import::maps::map_loader::MapLoader;
use crate::assets::{Name, Within};
use crate::{Object, Result, Shape, Vec2};

/// An object as the file stores it: positioned by its anchor, with its points relative to that.
#[derive(Clone)]
pub(super) struct RawObject {
    pub object: Object,
    pub gid: u32,
    pub opacity: f32,
}

/// The collision shapes of a tile.
pub(super) fn shapes(group: &Element, file: &Name, loader: &mut MapLoader) -> Result<Vec<Object>> {
    each_object(group, |element| {
        // Its template's tileset is never read, as that could be the one being read now.
        let template = element.text("template").map(|path| {
            let name = file.sibling(&path)?;
            loader.document(&name, |root, loader| RawObject::template(root, &name, loader))
        });
        RawObject::read(element, template.transpose()?.as_ref(), file, loader)?.finish(loader)
    })
}

pub(super) fn each_object(
    owner: &Element,
    mut read: impl FnMut(&Element) -> Result<Object>,
) -> Result<Vec<Object>> {
    let objects = owner.children(&["object"], "objects")?.map(|element| {
        let element = element?;
        read(&element).within(format_args!("object {}", element.text("id").unwrap_or_default()))
    });
    objects.collect()
}

impl RawObject {
    pub fn template(root: &Element, file: &Name, loader: &mut MapLoader) -> Result<Self> {
        match root.child("object")? {
            Some(object) if object.text("template").is_none() => {
                Self::read(&object, None, file, loader)
            }
            _ => bail!("it is named as a template, but is not one, or only refers to another"),
        }
    }

    pub fn read(
        element: &Element,
        template: Option<&Self>,
        file: &Name,
        loader: &mut MapLoader,
    ) -> Result<Self> {
        let blank =
            Self { object: Object { visible: true, ..Object::default() }, gid: 0, opacity: 1.0 };
        let Self { object: base, gid, opacity } = template.unwrap_or(&blank);
        let shape = shape(element)?.unwrap_or_else(|| base.shape.clone());
        let (points, words) = match &shape {
            Shape::Polygon(points) | Shape::Polyline(points) => (points.len(), 0),
            Shape::Text(text) => (0, text.len()),
            _ => (0, 0),
        };
        loader.budget.spend_on_item(base.name.len() + base.class.len() + words)?;
        loader.budget.spend_on_details(points)?;

        let mut properties = properties::read(element, file, loader)?;
        loader.budget.inherit(&mut properties, &base.properties)?;
        let class = properties::class(element);
        let object = Object {
            id: element.string("id"),
            name: element.text("name").map_or_else(|| base.name.clone(), String::from),
            class: if class.is_empty() { base.class.clone() } else { class },
            position: element.vector("x", "y", 0.0)?,
            size: Vec2::new(
                element.float("width", base.size.x)?,
                element.float("height", base.size.y)?,
            ),
            rotation: element.float("rotation", base.rotation)?,
            visible: element.flag("visible", base.visible)?,
            shape,
            properties,
            ..Object::default()
        };
        Ok(Self {
            object,
            gid: element.or("gid", *gid)?,
            opacity: element.float("opacity", *opacity)?,
        })
    }

    pub fn finish(self, loader: &mut MapLoader) -> Result<Object> {
        let mut object = self.object;
        properties::add_defaults(&mut object.properties, &object.class, "object", loader)?;
        let mut shape = std::mem::take(&mut object.shape);
        if let Shape::Polygon(points) | Shape::Polyline(points) = &mut shape {
            points.iter_mut().for_each(|point| *point = object.place(*point));
        }
        object.shape = shape;
        if let Some(outline) = object.outline().filter(|_| !object.is_shaped) {
            object.parts = loader.parts(&outline)?;
        }
        Ok(object)
    }
}

fn shape(object: &Element) -> Result<Option<Shape>> {
    for (name, shape) in
        [("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule), ("point", Shape::Point)]
    {
        if if object.is_xml() { object.child(name)?.is_some() } else { object.flag(name, false)? } {
            return Ok(Some(shape));
        }
    }
    let text = object.child("text")?.map(|text| Shape::Text(text.content("text").into_owned()));
    let polygon = points(object, "polygon")?.map(Shape::Polygon);
    Ok(text.or(polygon).or(points(object, "polyline")?.map(Shape::Polyline)))
}

fn points(object: &Element, name: &str) -> Result<Option<Vec<Vec2>>> {
    if object.raw(name).is_some() {
        return object
            .objects(name)?
            .map(|point| point?.vector("x", "y", 0.0))
            .collect::<Result<_>>()
            .map(Some);
    }
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(Vec2::new(parse(x)?, parse(y)?))
    };
    let list = object.child(name)?.map(|list| list.string("points"));
    if list.as_ref().is_some_and(|list| list.split_whitespace().nth(MAX_ITEMS).is_some()) {
        bail!("its {name} has over {MAX_ITEMS} points");
    }
    list.map(|list| list.split_whitespace().map(point).collect::<Result<_>>())
        .transpose()
        .within(name)
}
