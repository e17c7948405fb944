//! Reads LDtk projects, whose levels are either in the project's file or in files of their own.
//!
//! `definitions` reads the tilesets and layer settings that all levels share, `placements` reads a
//! layer's tiles, `tiles` places them, and `fields` reads entities and their fields.

mod definitions;
mod fields;
mod placements;
mod tiles;

use std::sync::Arc;

use super::map_loader::{MapLoader, tile_size};
use crate::assets::import::art::matching::Filter;
use crate::assets::import::element::{Element, numbers};
use crate::assets::{Name, Within};
use crate::world::map::Backdrop;
use crate::{Image, Layer, Map, Point, Rect, Result, Tile, Vec2, Walls, World};
use definitions::Definitions;
use fields::pair;
use tiles::Layout;

pub(in crate::assets) fn recognises(root: &Element) -> bool {
    root.raw("jsonVersion").is_some() || root.raw("layerInstances").is_some()
}

/// The worlds of a project, with no more than `most` levels in all.
pub(in crate::assets) fn read(
    root: &Element,
    file: &Name,
    most: usize,
    loader: &mut MapLoader,
) -> Result<Vec<World>> {
    if root.raw("jsonVersion").is_none() {
        bail!("it is one level of an LDtk project; load the project's .ldtk file");
    }
    let mut definitions = Definitions::read(root, file, loader)?;
    let grid = root.or("defaultGridSize", 16)?;
    let grid = tile_size(grid, grid)?;
    let (mut worlds, mut count) = (Vec::new(), 0);
    let mut add_world = |world: &Element| {
        loader.budget.spend_on_item(0)?;
        let mut levels = Vec::new();
        let layout = world.string("worldLayout");
        let mut next = Point::ZERO;
        for level in world.objects("levels")?.take(most - count) {
            let level = level?;
            let mut read = |level: &Element, loader: &mut MapLoader| {
                read_level(level, grid, &mut definitions, loader)
            };
            let map = match level.text("externalRelPath") {
                Some(path) if level.raw("layerInstances").is_none() => {
                    file.sibling(&path).and_then(|name| loader.document(&name, read))
                }
                _ => read(&level, loader),
            };
            let mut map = map.within(format_args!("level {:?}", level.string("identifier")))?;
            // The linear layouts store no positions.
            let Rect { width, height, .. } = map.bounds();
            (map.position, next) = match &*layout {
                "LinearHorizontal" => (next, next + (width, 0)),
                "LinearVertical" => (next, next + (0, height)),
                _ => (Point::new(level.or("worldX", 0)?, level.or("worldY", 0)?), next),
            };
            map.depth = level.or("worldDepth", 0)?;
            let colour = level.text("__bgColor").or(level.text("bgColor"));
            let colour = colour.or(root.text("defaultLevelBgColor"));
            map.background =
                loader.background(colour).within(format_args!("level {:?}", map.name()))?;
            levels.push(map);
        }
        count += levels.len();
        let name = world.text("identifier").map_or_else(|| file.stem().to_owned(), String::from);
        worlds.push(World { name, levels });
        Result::<()>::Ok(())
    };
    add_world(root)?;
    root.objects("worlds")?.try_for_each(|world| add_world(&world?))?;
    // A project with several worlds has no levels of its own.
    if worlds.len() > 1 && worlds[0].levels.is_empty() {
        worlds.remove(0);
    }
    Ok(worlds)
}

fn read_level(
    level: &Element,
    grid: Point,
    definitions: &mut Definitions,
    loader: &mut MapLoader,
) -> Result<Map> {
    loader.budget.spend_on_item(0)?;
    if level.raw("layerInstances").is_none() {
        bail!("it is damaged: it has no layers, or only refers to another file");
    }
    let size = Point::new(level.need("pxWid")?, level.need("pxHei")?);
    let mut layers = Vec::new();
    for instance in level.objects("layerInstances")? {
        let instance = instance?;
        let layer = read_layer(&instance, size, definitions, loader);
        layers.push(layer.within(format_args!("layer {:?}", instance.string("__identifier")))?);
    }
    let mut background = Layer::new("Background".to_owned(), grid);
    let properties = fields::read(level, &background, definitions.project, loader)?;
    if let Some(path) = level.text("bgRelPath") {
        let picture = loader.picture(&definitions.project.sibling(&path)?, Filter::default())?;
        let image =
            Arc::new(fit_background(level, size, &picture, loader).within("its background")?);
        background.backdrop = Some(Backdrop { image, repeats: [false; 2] });
        layers.push(background);
    }
    layers.reverse();
    Ok(Map::new(
        level.string("identifier"),
        Rect::new(0, 0, size.x, size.y),
        grid,
        properties,
        layers,
    ))
}

fn read_layer(
    instance: &Element,
    level_size: Point,
    definitions: &mut Definitions,
    loader: &mut MapLoader,
) -> Result<Layer> {
    loader.budget.spend_on_item(4096)?;
    let (side, uid) = (instance.need("__gridSize")?, instance.need("layerDefUid")?);
    let size = Point::new(instance.need("__cWid")?, instance.need("__cHei")?);
    let grid = tile_size(side, side)?;
    let definition = definitions.layer(uid)?;
    let lag = definition.vector("parallaxFactorX", "parallaxFactorY", 0.0)?;
    // A scaled layer shrinks towards the level's top left corner, by its horizontal parallax
    // factor.
    let is_scaled = definition.flag("parallaxScaling", true)?;
    let scale = if is_scaled { (1.0 - lag.x).clamp(0.01, 2.0) } else { 1.0 };
    let pivot = definition.vector("tilePivotX", "tilePivotY", 0.0)?;

    let mut layer = Layer::new(instance.string("__identifier"), grid);
    layer.visible = instance.flag("visible", true)?;
    layer.opacity = instance.float("__opacity", 1.0)?;
    layer.offset = instance.vector("__pxTotalOffsetX", "__pxTotalOffsetY", 0.0)?.into();
    layer.parallax = Vec2::new(1.0, 1.0) - lag;
    layer.parallax_origin = if is_scaled { Vec2::ZERO } else { Vec2::from(level_size) / 2.0 };
    layer.mask = Some(Rect::new(0, 0, level_size.x, level_size.y));

    let kind = instance.string("__type");
    if kind == "Entities" {
        let entities = instance.objects("entityInstances")?;
        let objects =
            entities.map(|entity| fields::entity(&entity?, &layer, definitions.project, loader));
        layer.set_objects(objects.collect::<Result<_>>()?, false);
        return Ok(layer);
    }
    if kind == "IntGrid" {
        let Some(csv) = instance.raw("intGridCsv") else {
            bail!("projects from before LDtk 0.8 are not supported; open it in LDtk and save it");
        };
        loader.budget.spend_on_cells(size.x, size.y)?;
        let values = definitions.values(uid, grid, loader)?;
        let mut tilemap = loader.tilemap(&values, Rect::new(0, 0, size.x, size.y), layer.offset)?;
        let values = numbers(csv, size.x as usize * size.y as usize)?;
        tilemap.set_rows(tilemap.cells(), &values, |value| {
            (value > 0).then(|| Tile::new(value as usize))
        });
        layer.values = Some(tilemap);
    }

    let placements =
        instance.items(if kind == "Tiles" { "gridTiles" } else { "autoLayerTiles" })?;
    // A game may paint on a tile layer that the designer left empty.
    let has_picture =
        instance.get("__tilesetDefUid")?.is_some_and(|uid| definitions.has_picture(uid));
    if !placements.is_empty() || kind == "Tiles" && has_picture {
        let atlas = definitions.atlas(instance.need("__tilesetDefUid")?, grid, loader)?;
        let pivot = if kind == "Tiles" { pivot } else { Vec2::ZERO };
        tiles::place(&mut layer, Layout { size, pivot, scale }, placements, &atlas, loader)?;
    }
    Ok(layer)
}

/// A level's background picture, cropped and stretched or repeated to the level's size.
fn fit_background(
    level: &Element,
    size: Point,
    picture: &Image,
    loader: &mut MapLoader,
) -> Result<Image> {
    loader.budget.spend(u64::from(size.x.unsigned_abs()) * u64::from(size.y.unsigned_abs()))?;
    let mut image = Image::try_new(size.x, size.y)?;
    let mut canvas = image.canvas();
    if level.string("bgPos") == "Repeat" {
        let pivot = level.vector("bgPivotX", "bgPivotY", 0.5)?;
        let room = Vec2::from(size - (picture.width(), picture.height()));
        canvas.backdrop(picture, (room.x * pivot.x, room.y * pivot.y));
    } else if let Some(place) = level.child("__bgPos")? {
        let (corner, scale) = (pair(&place, "topLeftPx")?, pair(&place, "scale")?);
        let [x, y, width, height] = place.list::<f32>("cropRect")?[..] else {
            bail!("it is damaged: \"cropRect\" is not four numbers");
        };
        let sprite = picture.sprite().pivot((x, y)).stretch(scale.x, scale.y);
        let shown = (corner.x, corner.y, width * scale.x + 0.5, height * scale.y + 0.5);
        canvas.clip(shown).sprite(sprite, corner);
    }
    Ok(image)
}
