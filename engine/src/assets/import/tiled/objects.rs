//! Tiled's objects, and the templates that they are made from.

use std::collections::BTreeMap;

use super::properties;
use super::tilesets::{Tilesets, tile};
use crate::assets::import::element::{Element, MAX_ITEMS, parse};
use crate::assets::import::map_loader::MapLoader;
use crate::assets::{Name, Within};
use crate::world::map::{LooseTile, turned_box};
use crate::{Object, Point, Result, Shape, Vec2};

/// An object as it is written: placed by its anchor, with its points counted from there.
#[derive(Clone)]
struct RawObject {
    object: Object,
    gid: u32,
    opacity: f32,
}

/// The templates that have been read so far.
#[derive(Default)]
pub(super) struct Templates(BTreeMap<Name, RawObject>);

/// The objects of a layer that is moved by an offset.
pub(super) fn read(
    layer: &Element,
    file: &Name,
    offset: Vec2,
    (tilesets, templates): (&mut Tilesets, &mut Templates),
    loader: &mut MapLoader,
) -> Result<Vec<Object>> {
    each_object(layer, |element| {
        let template = match element.text("template") {
            Some(path) => Some(templates.get(file.sibling(&path)?, tilesets, loader)?),
            None => None,
        };
        let mut raw = RawObject::read(element, template, file, loader)?;
        raw.object.position += offset;
        raw.attach_tile(tilesets, loader)?;
        raw.finish(loader)
    })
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

fn each_object(
    owner: &Element,
    mut read: impl FnMut(&Element) -> Result<Object>,
) -> Result<Vec<Object>> {
    let objects = owner.children(&["object"], "objects")?.map(|element| {
        let element = element?;
        read(&element).within(format_args!("object {}", element.text("id").unwrap_or_default()))
    });
    objects.collect()
}

impl Templates {
    fn get(
        &mut self,
        name: Name,
        tilesets: &mut Tilesets,
        loader: &mut MapLoader,
    ) -> Result<&RawObject> {
        if !self.0.contains_key(&name) {
            let raw = loader.document(&name, |root, loader| {
                let mut raw = RawObject::template(root, &name, loader)?;
                if let Some(tile) = tile(raw.gid) {
                    let Some(tileset) = root.child("tileset")? else {
                        bail!("it is damaged: it has a tile and no tileset");
                    };
                    let first =
                        tilesets.first_of(name.sibling(&tileset.string("source"))?, loader)?;
                    let id = (tile.index() as u32 + 1).saturating_sub(tileset.need("firstgid")?);
                    raw.gid = raw.gid & 0xf000_0000 | (first as u32 + id + 1);
                }
                Ok(raw)
            })?;
            self.0.insert(name.clone(), raw);
        }
        Ok(&self.0[&name])
    }
}

impl RawObject {
    fn template(root: &Element, file: &Name, loader: &mut MapLoader) -> Result<Self> {
        match root.child("object")? {
            Some(object) if object.text("template").is_none() => {
                Self::read(&object, None, file, loader)
            }
            _ => bail!("it is named as a template, but is not one, or only refers to another"),
        }
    }

    fn read(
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
        loader.spend_on_item(base.name.len() + base.class.len() + words)?;
        loader.spend_on_details(points)?;

        let mut properties = properties::read(element, file, loader)?;
        loader.inherit(&mut properties, &base.properties)?;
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

    /// Moves a tile object from its anchor to its corner, and works out where its picture goes.
    fn attach_tile(&mut self, tilesets: &Tilesets, loader: &mut MapLoader) -> Result<()> {
        let Some(tile) = tile(self.gid) else { return Ok(()) };
        let (object, region) = (&mut self.object, tilesets.region(tile)?);
        if object.size.x == 0.0 || object.size.y == 0.0 {
            object.size = region.size();
        }
        let (anchor, size) = (region.style.anchor, object.size);
        object.depth = object.position.y;
        object.position = object.place(Vec2::new(-anchor.x * size.x, -anchor.y * size.y));
        object.tile = Some(tile);

        let (mut offset, mut size) = region.fit(size);
        let stretched = (size + (0.5, 0.5)).into();
        if tile.is_transposed() {
            offset.y += size.y - size.x;
            size = Vec2::new(size.y, size.x);
        }
        let at = (object.place(offset) + (0.5, 0.5)).into();
        object.loose_tile =
            Some(LooseTile { tile, at, size, degrees: object.rotation, opacity: self.opacity });

        if let Some(kind) = tilesets.kinds.get(&tile.index()) {
            for part in kind.boxes(tile, region.size().into(), stretched) {
                loader.spend_on_details(1)?;
                let corner = object.place(offset + Vec2::from(part.position()));
                let size = Point::new(part.width, part.height).into();
                object.boxes.push(turned_box(corner, size, object.rotation));
            }
            object.has_tile_shapes = !kind.shapes.is_empty();
            loader.inherit(&mut object.properties, &kind.properties)?;
            if object.class.is_empty() {
                loader.spend(kind.class.len() as u64)?;
                object.class.clone_from(&kind.class);
            }
        }
        Ok(())
    }

    fn finish(self, loader: &mut MapLoader) -> Result<Object> {
        let mut object = self.object;
        properties::add_defaults(&mut object.properties, &object.class, "object", loader)?;
        let mut shape = std::mem::take(&mut object.shape);
        if let Shape::Polygon(points) | Shape::Polyline(points) = &mut shape {
            points.iter_mut().for_each(|point| *point = object.place(*point));
        }
        object.shape = shape;
        if !object.has_tile_shapes {
            object.boxes = object.outline();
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
