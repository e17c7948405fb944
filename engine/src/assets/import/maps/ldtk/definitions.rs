//! What the levels of an LDtk project share: tilesets, and the settings of each layer.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::assets::import::art::matching::Filter;
use crate::assets::import::element::Element;
use crate::assets::import::maps::map_loader::{MapLoader, tile_size};
use crate::assets::{Name, Within};
use crate::world::tileset::TilePicture;
use crate::{Point, Property, Rect, Result, TileKind, Tileset};

/// The largest IntGrid value that can have a name.
const MAX_VALUE: u32 = 65_535;

pub(super) struct Definitions<'a> {
    pub project: &'a Name,
    layers: BTreeMap<i64, Element<'a>>,
    tilesets: BTreeMap<i64, Element<'a>>,
    /// The atlas built so far for each tileset or IntGrid, at each grid size.
    atlases: BTreeMap<(i64, Point), Atlas>,
    values: BTreeMap<(i64, Point), Tileset>,
}

/// A tileset, and how its picture is divided into tiles.
#[derive(Clone)]
pub(super) struct Atlas {
    pub tileset: Tileset,
    pub side: i32,
    padding: i32,
    pitch: i32,
    columns: i32,
}

impl Atlas {
    /// The number of the tile at a pixel of the picture.
    #[inline]
    pub fn number_at(&self, [x, y]: [i32; 2]) -> Result<usize> {
        let place = |at: i32| at.saturating_sub(self.padding).div_euclid(self.pitch);
        let (column, row) = (place(x), place(y));
        let number = usize::try_from(i64::from(row) * i64::from(self.columns) + i64::from(column));
        match number {
            Ok(number)
                if (0..self.columns).contains(&column)
                    && self.tileset.picture(number).is_some() =>
            {
                Ok(number)
            }
            _ => bail!("its tileset has no tile at ({x}, {y})"),
        }
    }
}

impl<'a> Definitions<'a> {
    pub fn read(root: &Element<'a>, project: &'a Name, loader: &mut MapLoader) -> Result<Self> {
        let defs = root.child("defs")?.ok_or("\"defs\" is missing").within("it is damaged")?;
        let mut by_uid = |key: &str| {
            let entries = defs.objects(key)?.map(|element| {
                let element = element?;
                loader.budget.spend_on_item(0)?;
                Ok((element.need("uid")?, element))
            });
            entries.collect::<Result<_>>()
        };
        let (layers, tilesets) = (by_uid("layers")?, by_uid("tilesets")?);
        Ok(Self { project, layers, tilesets, atlases: BTreeMap::new(), values: BTreeMap::new() })
    }

    pub fn layer(&self, uid: i64) -> Result<&Element<'a>> {
        self.layers.get(&uid).ok_or("its definition is missing").within("it is damaged")
    }

    /// The values of an IntGrid layer, as tiles with names and no pictures.
    pub fn values(&mut self, uid: i64, grid: Point, loader: &mut MapLoader) -> Result<Tileset> {
        if let Some(known) = self.values.get(&(uid, grid)) {
            return Ok(known.clone());
        }
        let layer = self.layer(uid)?;
        let mut groups = BTreeMap::new();
        for group in layer.objects("intGridValuesGroups")? {
            let group = group?;
            loader.budget.spend_on_item(0)?;
            groups.extend(group.get::<i64>("uid")?.zip(group.text("identifier")));
        }
        let mut kinds = BTreeMap::new();
        for (value, number) in layer.objects("intGridValues")?.zip(1..) {
            let value = value?;
            let group = value.get("groupUid")?.and_then(|uid| groups.get(&uid));
            let mut kind = TileKind { class: value.string("identifier"), ..TileKind::default() };
            loader.budget.spend_on_item(kind.class.len() + group.map_or(0, |name| name.len()))?;
            kind.properties.0.extend(group.map(|name| (name.to_string(), Property::Bool(true))));
            match value.or("value", number)? {
                value @ ..=MAX_VALUE => kinds.insert(value as usize, kind),
                value => bail!("its IntGrid has the value {value}, and the limit is {MAX_VALUE}"),
            };
        }
        let count = kinds.last_key_value().map_or(0, |(last, _)| last + 1);
        loader.budget.spend_on_tiles(count)?;
        let tileset = loader.tileset(grid, vec![None; count], &BTreeMap::new(), Arc::new(kinds))?;
        self.values.insert((uid, grid), tileset.clone());
        Ok(tileset)
    }

    pub fn has_picture(&self, tileset: i64) -> bool {
        self.tilesets.get(&tileset).is_some_and(|set| set.raw("relPath").is_some())
    }

    pub fn atlas(&mut self, uid: i64, grid: Point, loader: &mut MapLoader) -> Result<Atlas> {
        if let Some(known) = self.atlases.get(&(uid, grid)) {
            return Ok(known.clone());
        }
        let set =
            self.tilesets.get(&uid).ok_or("its tileset is missing").within("it is damaged")?;
        let atlas = self.region(set, grid, loader);
        let atlas = atlas.within(format_args!("tileset {:?}", set.string("identifier")))?;
        self.atlases.insert((uid, grid), atlas.clone());
        Ok(atlas)
    }

    fn region(&self, set: &Element, grid: Point, loader: &mut MapLoader) -> Result<Atlas> {
        let Some(path) = set.text("relPath") else {
            bail!("it has no picture file; LDtk's built-in icons are not supported as tiles");
        };
        let picture = loader.picture(&self.project.sibling(&path)?, Filter::default())?;
        let side = set.need("tileGridSize")?;
        let size = tile_size(side, side)?;
        let (padding, spacing): (u16, u16) = (set.or("padding", 0)?, set.or("spacing", 0)?);
        let (padding, pitch) = (i32::from(padding), side + i32::from(spacing));
        // A partial tile at the edge counts. Tiles are numbered by the width that is stored in the
        // project.
        let count = |whole: i32| (whole - 2 * padding + pitch - 1).max(0) / pitch;
        let columns = count(set.get::<u16>("pxWid")?.map_or(picture.width(), i32::from));
        let tiles = columns * count(picture.height());
        loader.budget.spend_on_details(tiles as usize)?;
        let tile_picture = |n: i32| {
            let part =
                Rect::new(padding + n % columns * pitch, padding + n / columns * pitch, side, side);
            let tile_picture =
                TilePicture { picture: picture.clone(), part, size, offset: Point::ZERO };
            (part.x < picture.width()).then_some(tile_picture)
        };
        let pictures = (0..tiles).map(tile_picture).collect();
        let kinds = Arc::new(kinds(set, loader)?);
        let tileset = loader.tileset(grid, pictures, &BTreeMap::new(), kinds)?;
        Ok(Atlas { tileset, side, padding, pitch, columns })
    }
}

fn kinds(set: &Element, loader: &mut MapLoader) -> Result<BTreeMap<usize, TileKind>> {
    let mut kinds = BTreeMap::<usize, TileKind>::new();
    for tag in set.objects("enumTags")? {
        let tag = tag?;
        let name = tag.string("enumValueId");
        for number in tag.list::<u32>("tileIds")? {
            loader.budget.spend_on_item(2 * name.len())?;
            let kind = kinds.entry(number as usize).or_default();
            kind.properties.0.insert(name.clone(), Property::Bool(true));
            if kind.class.is_empty() {
                kind.class.clone_from(&name);
            }
        }
    }
    for custom in set.objects("customData")? {
        let custom = custom?;
        let data = custom.string("data");
        loader.budget.spend_on_item(data.len())?;
        let kind = kinds.entry(custom.need::<u32>("tileId")? as usize).or_default();
        kind.properties.0.insert("data".to_owned(), Property::Text(data));
    }
    Ok(kinds)
}
