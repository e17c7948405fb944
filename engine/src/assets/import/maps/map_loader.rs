//! Loads what a map refers to, such as tilesets and pictures, within the map's [`Budget`].

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::budget::Budget;
use super::tiled::{Classes, SharedTilesets};
use crate::assets::import::Readers;
use crate::assets::import::art::matching::Filter;
use crate::assets::import::art::picture_file;
use crate::assets::import::element::{self, Element};
use crate::assets::import::text::{excerpt, hex_colour};
use crate::assets::{Assets, Name};
use crate::world::Outline;
use crate::world::tileset::TilePicture;
use crate::{Colour, Image, Object, Obstacle, Point, Rect, Result, TileKind, Tilemap, Tileset};

/// For each animated tile, the tiles that it shows and their milliseconds.
pub(in crate::assets) type Animations = BTreeMap<usize, Vec<(usize, u32)>>;

pub(in crate::assets) struct MapLoader<'a> {
    assets: &'a Assets,
    pub budget: Budget,
    pictures: BTreeMap<(Name, Filter), Arc<Image>>,
    sizes: BTreeMap<Name, Point>,
    /// The tilesets that have been made, each with its animations, for the maps of a world to share.
    tilesets: Vec<(Tileset, Animations)>,
    /// The classes of the Tiled project that the map belongs to.
    pub classes: Option<Rc<Classes>>,
    /// The folder of the last map that they were looked for from.
    folder: Option<String>,
    pub shared: SharedTilesets,
}

impl<'a> MapLoader<'a> {
    pub fn new(assets: &'a Assets, file_size: usize) -> Self {
        Self {
            assets,
            budget: Budget::new(file_size),
            pictures: BTreeMap::new(),
            sizes: BTreeMap::new(),
            tilesets: Vec::new(),
            classes: None,
            folder: None,
            shared: SharedTilesets::default(),
        }
    }

    pub fn readers(&self) -> Readers {
        self.assets.readers
    }

    /// Reads the classes for a Tiled map, unless it is beside the last one.
    pub fn find_classes(&mut self, map: &Name) -> Result<()> {
        let folder = map.as_str().rsplit_once('/').map_or("", |(folder, _)| folder);
        let read = self.assets.readers.classes.filter(|_| self.folder.as_deref() != Some(folder));
        let Some(read) = read else { return Ok(()) };
        let classes = read(map, self)?;
        // Tiles have the defaults of their project's classes.
        if classes.as_ref().map(|it| &it.file) != self.classes.as_ref().map(|it| &it.file) {
            (self.classes, self.shared) = (classes.map(Rc::new), SharedTilesets::default());
        }
        self.folder = Some(folder.to_owned());
        Ok(())
    }

    /// The files that end in `ending` and are beside `file`, or else in the nearest folder above it
    /// that has any.
    pub fn nearest(&self, file: &Name, ending: &'static str) -> Vec<Name> {
        self.assets.folder.nearest(file, ending)
    }

    /// Reads an XML or JSON file that the map refers to.
    pub fn document<T>(
        &mut self,
        name: &Name,
        take: impl FnOnce(&Element, &mut Self) -> Result<T>,
    ) -> Result<T> {
        self.assets.open(name, |_, bytes| {
            self.budget.spend_on_file(bytes.len())?;
            element::read(&bytes, |root| take(root, self))
        })
    }

    /// The width and height of a picture, without decoding it.
    pub fn picture_size(&mut self, name: &Name) -> Result<Point> {
        if let Some(&size) = self.sizes.get(name) {
            return Ok(size);
        }
        let (width, height) = self.assets.open(name, |_, bytes| {
            self.budget.spend_on_picture(bytes.len())?;
            Ok(picture_file::open(&bytes, self.assets.readers)?.size())
        })?;
        Ok(*self.sizes.entry(name.clone()).or_insert(Point::new(width as i32, height as i32)))
    }

    /// A picture, loaded once however often it is named.
    pub fn picture(&mut self, name: &Name, filter: Filter) -> Result<Arc<Image>> {
        let key = (name.clone(), filter);
        if let Some(image) = self.pictures.get(&key) {
            return Ok(image.clone());
        }
        let image = Arc::new(self.assets.open(name, |name, bytes| {
            let mut picture = picture_file::open(&bytes, self.assets.readers)?;
            let (width, height) = picture.size();
            self.budget.spend_on_picture(bytes.len() + width * height)?;
            self.assets.first_frame(name, &mut *picture, filter)
        })?);
        self.pictures.insert(key, image.clone());
        Ok(image)
    }

    /// The pictures that have been loaded.
    pub fn pictures(&self) -> impl Iterator<Item = &(Name, Filter)> {
        self.pictures.keys()
    }

    /// A map's background colour with the nearest in the palette, unless it is transparent.
    pub fn background(&self, text: Option<Cow<str>>) -> Result<Option<([u8; 3], Colour)>> {
        let Some(text) = text.filter(|text| !text.is_empty()) else { return Ok(None) };
        let Some([rgb @ .., alpha]) = hex_colour(&text) else {
            bail!("{} is not a colour", excerpt(&text));
        };
        let of_art = self.assets.art.as_ref().map(|art| art.lock().state.palette);
        let palette = self.assets.palette.or(of_art).unwrap_or_default();
        Ok((alpha > 0).then(|| (rgb, palette.nearest(rgb))))
    }

    /// The tileset that has already been made from all the same things, if any.
    pub fn known_tileset(
        &self,
        grid: Point,
        pictures: &[Option<TilePicture>],
        animations: &Animations,
        kinds: &BTreeMap<usize, TileKind>,
    ) -> Option<Tileset> {
        let known = self.tilesets.iter().find(|(known, its_animations)| {
            (known.sheet().cell_size(), known.len()) == (grid, pictures.len())
                && pictures
                    .iter()
                    .enumerate()
                    .all(|(n, picture)| known.picture(n) == picture.as_ref())
                && its_animations == animations
                && *known.kinds == *kinds
        });
        known.map(|(known, _)| known.clone())
    }

    pub fn tileset(
        &mut self,
        grid: Point,
        pictures: Vec<Option<TilePicture>>,
        animations: &Animations,
        kinds: Arc<BTreeMap<usize, TileKind>>,
    ) -> Result<Tileset> {
        // Count both the sheet and the 8x8 blocks that are made from it.
        let cell = (grid.x as u64).next_multiple_of(8) * (grid.y as u64).next_multiple_of(8);
        self.budget.spend_on_art(2 * cell * Tileset::sheet_len(&pictures, grid) as u64)?;
        self.budget.spend_on_tiles(animations.values().map(Vec::len).sum())?;
        for outline in kinds.values().flat_map(|kind| &kind.shapes).filter_map(Object::outline) {
            // A shape is kept in all eight orientations.
            self.budget.spend_on_details(outline.most_parts(true).saturating_mul(4))?;
        }
        let mut tileset = Tileset::from_pictures(grid, pictures, animations)?;
        tileset.set_kinds(kinds);
        self.tilesets.push((tileset.clone(), animations.clone()));
        Ok(tileset)
    }

    /// An empty grid at an origin. Its cells must already be charged to the budget.
    pub fn tilemap(&mut self, tileset: &Tileset, cells: Rect, origin: Point) -> Result<Tilemap> {
        // Each tilemap may get flags of its own, as far as the last tile that has a kind.
        let flagged =
            tileset.kinds.last_key_value().map_or(0, |(&last, _)| last.min(tileset.len()));
        self.budget.spend_on_art(16 * flagged as u64)?;
        let mut tilemap = Tilemap::with_cells(tileset.clone(), cells)?;
        tilemap.set_origin(origin);
        Ok(tilemap)
    }

    /// The obstacles that cover an outline.
    pub fn parts(&mut self, outline: &Outline) -> Result<Vec<Obstacle>> {
        self.budget.spend_on_details(outline.most_parts(false))?;
        Ok(outline.parts())
    }
}

/// The size of a cell or a tile.
pub(in crate::assets) fn tile_size(width: i32, height: i32) -> Result<Point> {
    const SIDES: std::ops::RangeInclusive<i32> = 1..=Image::MAX_SIDE;
    if !SIDES.contains(&width) || !SIDES.contains(&height) {
        bail!(
            "tiles cannot be {width}x{height}: each side must be from 1 to {} pixels",
            SIDES.end()
        );
    }
    Ok(Point::new(width, height))
}
