//! A map's tilesets, merged into one table in which a tile's number is its global id minus 1.
//!
//! The maps of a world that list the same tileset files share one table, which is read once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{properties, raw_object};
use crate::assets::import::art::matching::Filter;
use crate::assets::import::art::picture::Rgb;
use crate::assets::import::element::{Element, parse};
use crate::assets::import::maps::budget::Receipt;
use crate::assets::import::maps::map_loader::{Animations, MapLoader, tile_size};
use crate::assets::{Name, Within};
use crate::world::tileset::TilePicture;
use crate::{Point, Rect, Result, Tile, TileKind, Tileset, Vec2};

/// The most tables that are kept for other maps.
const MAX_SHARED: usize = 16;

/// A picture that a map or a tileset names.
pub(super) struct PictureFile {
    pub name: Name,
    pub key: Option<Rgb>,
}

/// One tile's picture, before any tint.
#[derive(Clone)]
pub(super) struct TileRegion {
    source: Rc<PictureFile>,
    pub part: Rect,
    pub style: Style,
}

/// How all the tiles of one tileset are placed.
#[derive(Clone, Copy)]
pub(super) struct Style {
    offset: Vec2,
    /// The point of a tile object that is at its position, as a fraction of its size.
    pub anchor: Vec2,
    fits_grid: bool,
    keeps_aspect: bool,
}

#[derive(Clone)]
pub(super) struct Tilesets {
    grid: Point,
    regions: Rc<Vec<Option<TileRegion>>>,
    animations: Rc<Animations>,
    pub kinds: Arc<BTreeMap<usize, TileKind>>,
    /// The number of each external tileset's first tile.
    files: BTreeMap<Name, usize>,
    /// What has been made from the table, by any map that shares it.
    tinted: Rc<RefCell<BTreeMap<Option<Rgb>, Tileset>>>,
    /// What reading them cost, which is refunded if another map has made the same tileset.
    cost: Receipt,
}

/// The tables that may be shared, each with its grid, and the first number and file of each tileset.
#[derive(Default)]
pub(in crate::assets) struct SharedTilesets(BTreeMap<(Point, Vec<(usize, Name)>), Tilesets>);

/// The tile that a global id with its flip bits stands for.
pub(super) fn tile(gid: u32) -> Option<Tile> {
    // The fourth bit rotates hexagonal tiles, and can be left over when a map is made orthogonal.
    let tile = Tile::new((gid & 0x0fff_ffff).checked_sub(1)? as usize);
    let tile = if gid & 1 << 31 != 0 { tile.flip_x() } else { tile };
    let tile = if gid & 1 << 30 != 0 { tile.flip_y() } else { tile };
    Some(if gid & 1 << 29 != 0 { tile.transpose() } else { tile })
}

/// The number of a tile with some id in a tileset.
fn number(first: usize, id: u32) -> usize {
    first + id.min(1 << 28) as usize
}

/// Calls `take` with each member of a JSON object whose keys are tile ids.
fn by_id(set: &Element, key: &str, take: &mut dyn FnMut(u32, &str) -> Result<()>) -> Result<()> {
    let Some(table) = set.child(key)? else { return Ok(()) };
    table.members().try_for_each(|(id, json)| take(parse(id).within(key)?, json))
}

impl PictureFile {
    /// The picture of a tileset, a tile or an image layer, if it has one.
    pub fn of(owner: &Element, file: &Name) -> Result<Option<Self>> {
        let (path, key) = if owner.is_xml() {
            let Some(image) = owner.child("image")? else { return Ok(None) };
            if image.child("data")?.is_some() {
                bail!("a picture inside the file is not supported; save it as a file of its own");
            }
            (image.string("source"), image.text("trans"))
        } else {
            (owner.string("image"), owner.text("transparentcolor"))
        };
        let key =
            key.map(|key| properties::colour(&key)).transpose()?.map(|[r, g, b, _]| [r, g, b]);
        (!path.is_empty()).then(|| Ok(Self { name: file.sibling(&path)?, key })).transpose()
    }

    pub fn load(&self, tint: Option<Rgb>, loader: &mut MapLoader) -> Result<Arc<crate::Image>> {
        loader.picture(&self.name, Filter { key: self.key, tint })
    }
}

impl TileRegion {
    pub fn size(&self) -> Vec2 {
        Point::new(self.part.width, self.part.height).into()
    }

    /// Where the picture goes in a box of some size: its offset, and its own size.
    pub fn fit(&self, room: Vec2) -> (Vec2, Vec2) {
        let own = self.size();
        let mut scale = Vec2::new(room.x / own.x, room.y / own.y);
        let mut size = room;
        if self.style.keeps_aspect {
            scale = Vec2::new(scale.x.min(scale.y), scale.x.min(scale.y));
            size = own * scale.x;
        }
        let offset = Vec2::new(self.style.offset.x * scale.x, self.style.offset.y * scale.y);
        ((room - size) / 2.0 + offset, size)
    }
}

impl Tilesets {
    pub fn read(map: &Element, file: &Name, grid: Point, loader: &mut MapLoader) -> Result<Self> {
        let mut this = Self {
            grid,
            regions: Rc::default(),
            animations: Rc::default(),
            kinds: Arc::default(),
            files: BTreeMap::new(),
            tinted: Rc::default(),
            cost: Receipt::default(),
        };
        let mut tilesets = Vec::new();
        for tileset in map.children(&["tileset"], "tilesets")? {
            let tileset = tileset?;
            loader.budget.spend_on_item(0)?;
            let first = tile(tileset.need("firstgid")?).ok_or("it is 0").within("firstgid")?;
            tilesets.push((first.index(), tileset));
        }
        tilesets.sort_unstable_by_key(|&(first, _)| first);
        let source = |(first, tileset): &(usize, Element)| {
            Some((*first, file.sibling(&tileset.text("source")?).ok()?))
        };
        let key = Some(grid).zip(tilesets.iter().map(source).collect());
        if let Some(known) = key.as_ref().and_then(|key| loader.shared.0.get(key)) {
            return Ok(known.clone());
        }
        let before = loader.budget.receipt();
        for (first, tileset) in tilesets {
            // If a tileset's picture has grown into the next tileset's ids, the next tileset wins.
            Rc::make_mut(&mut this.regions).truncate(first);
            Rc::make_mut(&mut this.animations).split_off(&first);
            Arc::make_mut(&mut this.kinds).split_off(&first);
            match tileset.text("source") {
                // Tiled's own tiles, for automapping rules.
                Some(path) if path.starts_with(":/") || path.starts_with("qrc:") => {}
                Some(path) => this.add_file(file.sibling(&path)?, first, loader)?,
                None => this
                    .add(&tileset, file, first, loader)
                    .within(format_args!("tileset {:?}", tileset.string("name")))?,
            }
        }
        match key.filter(|_| loader.shared.0.len() < MAX_SHARED) {
            Some(key) => _ = loader.shared.0.insert(key, this.clone()),
            None => this.cost = loader.budget.since(before),
        }
        Ok(this)
    }

    /// The number of the first tile of a template's tileset, which the map need not list.
    pub fn first_of(&mut self, name: Name, loader: &mut MapLoader) -> Result<usize> {
        if let Some(&first) = self.files.get(&name) {
            return Ok(first);
        }
        let first = self.regions.len();
        self.tinted = Rc::default();
        self.add_file(name, first, loader).map(|()| first)
    }

    /// A tile's picture, unless the tile has been removed from its tileset.
    pub fn region(&self, tile: Tile) -> Option<&TileRegion> {
        self.regions.get(tile.index())?.as_ref()
    }

    /// Gives the tiles the default members of their classes. It comes after the objects are read,
    /// because an object takes its tile's own properties but the defaults of its own class.
    fn add_class_defaults(&mut self, loader: &mut MapLoader) -> Result<()> {
        if loader.classes.is_none() {
            return Ok(());
        }
        Arc::make_mut(&mut self.kinds).values_mut().try_for_each(|kind| {
            properties::add_defaults(&mut kind.properties, &kind.class, "tile", loader)
        })
    }

    /// The tiles' pictures under a tint. No tileset may be added after this.
    pub fn tinted(&mut self, tint: Option<Rgb>, loader: &mut MapLoader) -> Result<Tileset> {
        if let Some(tileset) = self.tinted.borrow().get(&tint) {
            return Ok(tileset.clone());
        }
        self.add_class_defaults(loader)?;
        let before = loader.budget.receipt();
        loader.budget.spend_on_tiles(self.regions.len())?;
        let table = loader.budget.since(before);
        let mut tile_picture = |region: &TileRegion| {
            let room = if region.style.fits_grid { self.grid.into() } else { region.size() };
            let (offset, size) = region.fit(room);
            let [offset, size] =
                [offset - (0.0, room.y - size.y), size].map(|v| (v + (0.5, 0.5)).into());
            Ok(TilePicture {
                picture: region.source.load(tint, loader)?,
                part: region.part,
                size,
                offset,
            })
        };
        let pictures =
            self.regions.iter().map(|region| region.as_ref().map(&mut tile_picture).transpose());
        let pictures = pictures.collect::<Result<Vec<_>>>()?;
        let tileset =
            match loader.known_tileset(self.grid, &pictures, &self.animations, &self.kinds) {
                Some(known) => {
                    loader.budget.refund(table);
                    loader.budget.refund(std::mem::take(&mut self.cost));
                    known
                }
                None => {
                    loader.tileset(self.grid, pictures, &self.animations, self.kinds.clone())?
                }
            };
        self.tinted.borrow_mut().insert(tint, tileset.clone());
        Ok(tileset)
    }

    fn add_file(&mut self, name: Name, first: usize, loader: &mut MapLoader) -> Result<()> {
        loader.document(&name, |root, loader| {
            if !matches!(&*root.kind(), "tileset" | "") || root.text("source").is_some() {
                bail!("it is named as a tileset, but is not one, or only refers to another");
            }
            self.add(root, &name, first, loader)
        })?;
        self.files.insert(name, first);
        Ok(())
    }

    fn add(
        &mut self,
        set: &Element,
        file: &Name,
        first: usize,
        loader: &mut MapLoader,
    ) -> Result<()> {
        let style = Style::read(set)?;
        if let Some(source) = PictureFile::of(set, file)?.map(Rc::new) {
            let size = tile_size(set.need("tilewidth")?, set.need("tileheight")?)?;
            let (margin, spacing): (u16, u16) = (set.or("margin", 0)?, set.or("spacing", 0)?);
            let (margin, spacing) = (i32::from(margin), i32::from(spacing));
            let whole = loader.picture_size(&source.name)?;
            let count =
                |whole: i32, side: i32| (whole - margin + spacing).max(0) / (side + spacing);
            // Tiled numbers the tiles by the picture's current size, whatever `columns` says.
            let (columns, rows) = (count(whole.x, size.x), count(whole.y, size.y));
            for row in 0..rows {
                for column in 0..columns {
                    let (x, y) = (column * (size.x + spacing), row * (size.y + spacing));
                    let part = Rect::new(margin + x, margin + y, size.x, size.y);
                    let number = first + (row * columns + column) as usize;
                    self.put(number, TileRegion { source: source.clone(), part, style }, loader)?;
                }
            }
        }

        let mut add = |tile: &Element, id: u32| {
            self.add_tile(tile, file, (first, id), style, loader).within(format_args!("tile {id}"))
        };
        // Before version 1.2, JSON had one table of tiles by id, and one of their properties.
        if set.raw("tiles").is_some_and(|json| json.starts_with('{')) {
            by_id(set, "tiles", &mut |id, json| add(&Element::json(json)?, id))?;
        } else {
            for tile in set.children(&["tile"], "tiles")? {
                let tile = tile?;
                add(&tile, tile.need("id")?)?;
            }
        }
        by_id(set, "tileproperties", &mut |id, json| {
            loader.budget.spend_on_details(2)?;
            let kind = Arc::make_mut(&mut self.kinds).entry(number(first, id)).or_default();
            kind.properties = properties::plain(json, file, loader)?;
            Ok(())
        })
    }

    fn add_tile(
        &mut self,
        tile: &Element,
        file: &Name,
        (first, id): (usize, u32),
        style: Style,
        loader: &mut MapLoader,
    ) -> Result<()> {
        let number_of = |id: u32| number(first, id);
        loader.budget.spend_on_details(2)?;
        if let Some(source) = PictureFile::of(tile, file)?.map(Rc::new) {
            let whole = loader.picture_size(&source.name)?;
            let size = tile_size(tile.or("width", whole.x)?, tile.or("height", whole.y)?)?;
            let part = Rect::new(tile.or("x", 0)?, tile.or("y", 0)?, size.x, size.y);
            self.put(number_of(id), TileRegion { source, part, style }, loader)?;
        }

        let holder = if tile.is_xml() { tile.child("animation")? } else { None };
        let mut frames = Vec::new();
        for frame in holder.as_ref().unwrap_or(tile).children(&["frame"], "animation")? {
            let frame = frame?;
            loader.budget.spend_on_details(1)?;
            frames.push((number_of(frame.need("tileid")?), frame.need("duration")?));
        }
        if !frames.is_empty() {
            Rc::make_mut(&mut self.animations).insert(number_of(id), frames);
        }

        let shapes =
            tile.child("objectgroup")?.map(|group| raw_object::shapes(&group, file, loader));
        let kind = TileKind {
            class: properties::class(tile),
            properties: properties::read(tile, file, loader)?,
            shapes: shapes.transpose()?.unwrap_or_default(),
        };
        if kind != TileKind::default() {
            Arc::make_mut(&mut self.kinds).insert(number_of(id), kind);
        }
        Ok(())
    }

    fn put(&mut self, number: usize, region: TileRegion, loader: &mut MapLoader) -> Result<()> {
        loader.budget.spend_on_tiles(number.saturating_sub(self.regions.len()) + 1)?;
        let regions = Rc::make_mut(&mut self.regions);
        regions.resize_with(regions.len().max(number + 1), || None);
        regions[number] = Some(region);
        Ok(())
    }
}

impl Style {
    fn read(tileset: &Element) -> Result<Self> {
        let offset = tileset.child("tileoffset")?.map(|offset| offset.vector("x", "y", 0.0));
        let anchor = match &*tileset.string("objectalignment") {
            "" | "unspecified" | "bottomleft" => (0.0, 1.0),
            "topleft" => (0.0, 0.0),
            "top" => (0.5, 0.0),
            "topright" => (1.0, 0.0),
            "left" => (0.0, 0.5),
            "center" => (0.5, 0.5),
            "right" => (1.0, 0.5),
            "bottom" => (0.5, 1.0),
            "bottomright" => (1.0, 1.0),
            other => bail!("the object alignment {other:?} is not supported"),
        };
        Ok(Self {
            offset: offset.transpose()?.unwrap_or_default(),
            anchor: anchor.into(),
            fits_grid: tileset.string("tilerendersize") == "grid",
            keeps_aspect: tileset.string("fillmode") == "preserve-aspect-fit",
        })
    }
}
