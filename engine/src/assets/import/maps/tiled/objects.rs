//! The objects of a Tiled layer, with their templates and tiles.

use std::collections::BTreeMap;

use super::raw_object::{RawObject, each_object};
use super::tilesets::{Tilesets, tile};
use crate::assets::Name;
use crate::assets::import::element::Element;
use crate::assets::import::maps::map_loader::MapLoader;
use crate::world::map::LooseTile;
use crate::{Object, Result, Vec2};

/// The templates that have been read so far.
#[derive(Default)]
pub(super) struct Templates(BTreeMap<Name, RawObject>);

/// Reads the objects of a layer, and adds the layer's offset to their positions.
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
    /// Moves a tile object from its anchor to its corner, and works out where its picture goes.
    fn attach_tile(&mut self, tilesets: &Tilesets, loader: &mut MapLoader) -> Result<()> {
        let Some(tile) = tile(self.gid) else { return Ok(()) };
        let object = &mut self.object;
        object.tile = Some(tile);
        let Some(region) = tilesets.region(tile) else {
            // Its tile no longer exists, so there is nothing to draw and no alignment but the default.
            object.position = object.place(Vec2::new(0.0, -object.size.y));
            return Ok(());
        };
        if object.size.x == 0.0 || object.size.y == 0.0 {
            object.size = region.size();
        }
        let (anchor, size) = (region.style.anchor, object.size);
        object.depth = object.position.y;
        object.position = object.place(Vec2::new(-anchor.x * size.x, -anchor.y * size.y));

        let (mut offset, mut size) = region.fit(size);
        if tile.is_transposed() {
            offset.y += size.y - size.x;
            size = Vec2::new(size.y, size.x);
        }
        let at = (object.place(offset) + (0.5, 0.5)).into();
        object.loose_tile =
            Some(LooseTile { tile, at, size, degrees: object.rotation, opacity: self.opacity });

        if let Some(kind) = tilesets.kinds.get(&tile.index()) {
            let picture = region.size().into();
            for outline in kind.outlines(picture) {
                loader.budget.spend_on_details(outline.points.len())?;
                let mut outline = outline.on_tile(tile, picture, (size + (0.5, 0.5)).into());
                outline.points.iter_mut().for_each(|point| *point = object.place(offset + *point));
                object.parts.extend(loader.parts(&outline)?);
            }
            object.is_shaped = !kind.shapes.is_empty();
            loader.budget.inherit(&mut object.properties, &kind.properties)?;
            if object.class.is_empty() {
                loader.budget.spend(kind.class.len() as u64)?;
                object.class.clone_from(&kind.class);
            }
        }
        Ok(())
    }
}
