//! What a map needs besides its own file: other files, pictures, and a bounded amount of memory.
//!
//! Memory is asked for before it is taken. A small file that describes something huge, by
//! compression or by repeated references, is thus refused before it costs much.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::element::{self, Element};
use super::matching::Filter;
use super::tiled::Classes;
use super::{Readers, picture};
use crate::assets::{Assets, Name};
use crate::world::map::{Plane, TilePicture, Tileset};
use crate::{Image, Point, Properties, Property, Result, TileKind};

/// The most bytes that one map file may take, with all that it refers to.
const BUDGET: u64 = 192 << 20;

/// What is counted for a layer, an object or a file. It covers the time to read one, too.
const ITEM: u64 = 1024;

/// What is counted for a property, a tile's picture, a loose tile or a point.
const DETAIL: u64 = 128;

/// What memory is spent on.
#[derive(Clone, Copy)]
enum Expense {
    Cells,
    Art,
    Objects,
}

pub(super) struct MapLoader<'a> {
    assets: &'a Assets,
    /// The bytes for each kind of expense.
    spent: [u64; 3],
    file_size: u64,
    pictures: BTreeMap<(Name, Filter), Arc<Image>>,
    sizes: BTreeMap<Name, Point>,
    /// The classes of the Tiled project that the map belongs to.
    pub classes: Option<Rc<Classes>>,
}

impl<'a> MapLoader<'a> {
    pub fn new(assets: &'a Assets, file_size: usize) -> Self {
        Self {
            assets,
            spent: [0; 3],
            file_size: file_size as u64,
            pictures: BTreeMap::new(),
            sizes: BTreeMap::new(),
            classes: None,
        }
    }

    pub fn readers(&self) -> Readers {
        self.assets.readers
    }

    pub fn spend(&mut self, bytes: u64) -> Result<()> {
        self.spend_on(Expense::Objects, bytes)
    }

    fn spend_on(&mut self, expense: Expense, bytes: u64) -> Result<()> {
        self.spent[expense as usize] = self.spent[expense as usize].saturating_add(bytes);
        if self.spent.into_iter().fold(self.file_size, u64::saturating_add) <= BUDGET {
            return Ok(());
        }
        let [cells, art, objects] = self.spent;
        let advice = if cells >= art.max(objects) {
            "cells; use fewer or smaller layers, or split it into several maps"
        } else if art >= objects {
            "tilesets and pictures; use fewer or smaller ones"
        } else {
            "objects and properties; draw some objects as tiles, or split it into several maps"
        };
        bail!("the map is too large: it needs over {} MiB, mostly for its {advice}", BUDGET >> 20)
    }

    pub fn spend_on_tiles(&mut self, count: usize) -> Result<()> {
        self.spend_on(Expense::Art, DETAIL * count as u64)
    }

    pub fn spend_on_item(&mut self, text: usize) -> Result<()> {
        self.spend(ITEM + text as u64)
    }

    pub fn spend_on_details(&mut self, count: usize) -> Result<()> {
        self.spend(DETAIL * count as u64)
    }

    pub fn spend_on_cells(&mut self, columns: i32, rows: i32) -> Result<()> {
        if columns < 0 || rows < 0 {
            bail!("it is damaged: it has {columns}x{rows} cells");
        }
        self.spend_on(Expense::Cells, (columns as u64 * rows as u64).saturating_mul(4))
    }

    /// Adds copies of the properties that `own` lacks.
    pub fn inherit(&mut self, own: &mut Properties, from: &Properties) -> Result<()> {
        fn size(name: &str, value: &Property) -> u64 {
            let inside = match value {
                Property::Text(text) | Property::File(text) | Property::Object(text) => {
                    text.len() as u64
                }
                Property::List(items) => items.iter().map(|item| size("", item)).sum(),
                Property::Group(members) => {
                    members.iter().map(|(name, value)| size(name, value)).sum()
                }
                _ => 0,
            };
            DETAIL + name.len() as u64 + inside
        }
        for (name, value) in from.iter() {
            self.spend(size(name, value))?;
            own.0.entry(name.to_owned()).or_insert_with(|| value.clone());
        }
        Ok(())
    }

    /// The files with an ending that are beside a file, or else in the nearest folder above it.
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
            self.spend(16 * ITEM + bytes.len() as u64)?;
            element::read(&bytes, |root| take(root, self))
        })
    }

    /// The width and height of a picture, without decoding it.
    pub fn picture_size(&mut self, name: &Name) -> Result<Point> {
        if let Some(&size) = self.sizes.get(name) {
            return Ok(size);
        }
        let (width, height) = self.assets.open(name, |_, bytes| {
            self.spend_on(Expense::Art, 16 * ITEM + bytes.len() as u64)?;
            Ok(picture::open(&bytes, self.assets.readers)?.size())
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
            let mut picture = picture::open(&bytes, self.assets.readers)?;
            let (width, height) = picture.size();
            self.spend_on(Expense::Art, 16 * ITEM + (bytes.len() + width * height) as u64)?;
            self.assets.first_frame(name, &mut *picture, filter)
        })?);
        self.pictures.insert(key, image.clone());
        Ok(image)
    }

    /// The pictures that have been loaded.
    pub fn pictures(&self) -> impl Iterator<Item = &(Name, Filter)> {
        self.pictures.keys()
    }

    pub fn tileset(
        &mut self,
        grid: Point,
        pictures: Vec<Option<TilePicture>>,
        animations: &BTreeMap<usize, Vec<(usize, u32)>>,
        kinds: Arc<BTreeMap<usize, TileKind>>,
    ) -> Result<Arc<Tileset>> {
        // The sheet, and the blocks of 8x8 pixels that are cut from it.
        let cell = (grid.x as u64).next_multiple_of(8) * (grid.y as u64).next_multiple_of(8);
        self.spend_on(Expense::Art, 2 * cell * Tileset::sheet_len(&pictures, grid) as u64)?;
        self.spend_on_tiles(animations.values().map(Vec::len).sum())?;
        Tileset::new(grid, pictures, animations, kinds).map(Arc::new)
    }

    /// An empty grid, whose cells have been paid for.
    pub fn plane(&mut self, tileset: &Arc<Tileset>, columns: i32, rows: i32) -> Result<Plane> {
        self.spend_on(Expense::Art, 32 * tileset.entries() as u64)?;
        Plane::new(tileset, columns, rows)
    }
}

/// The size of a cell or a tile.
pub(super) fn tile_size(width: i32, height: i32) -> Result<Point> {
    const SIDES: std::ops::RangeInclusive<i32> = 1..=Image::MAX_SIDE;
    if !SIDES.contains(&width) || !SIDES.contains(&height) {
        bail!(
            "tiles cannot be {width}x{height}: each side must be from 1 to {} pixels",
            SIDES.end()
        );
    }
    Ok(Point::new(width, height))
}
