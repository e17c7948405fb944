//! One layer of a map: its grid, its objects, and its picture.

use std::sync::Arc;

use super::buckets::Buckets;
use super::object::turned_box;
use super::{Object, Properties, TileKind};
use crate::world::grid::{Grid, points};
use crate::{Image, Obstacle, Point, Rect, Tile, TileFlags, Tilemap, Tileset, Vec2};

/// A layer of a [`Map`](crate::Map). A group's visibility, offset, parallax, opacity and properties
/// are passed on to the layers in it.
///
/// A *cell* is a `(column, row)` of its grid, as the editor numbers them. Positions and rectangles
/// are the map's pixels.
#[derive(Clone, Debug)]
pub struct Layer {
    /// Whether [`Canvas::map`](crate::Canvas::map) draws it. A hidden layer still collides.
    pub visible: bool,
    /// How far it scrolls for each pixel that the camera moves: 1 with the map, and 0 not at all.
    pub parallax: Vec2,
    /// The fraction of its pixels that is drawn, from 0 to 1, as a dither pattern.
    pub opacity: f32,
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    pub(crate) offset: Point,
    /// When this is in the middle of the view, parallax does not move the layer.
    pub(crate) parallax_origin: Vec2,
    pub(crate) tile_size: Point,
    /// From back to front.
    pub(crate) tilemaps: Vec<Tilemap>,
    /// An IntGrid, as tiles that are never drawn.
    pub(crate) values: Option<Tilemap>,
    /// The pixels that it may draw on, before parallax.
    pub(crate) mask: Option<Rect>,
    pub(crate) backdrop: Option<Backdrop>,
    /// The tileset of the loose tiles.
    pub(crate) tileset: Option<Tileset>,
    pub(super) loose_tiles: Arc<Placed<LooseTile>>,
    pub(super) objects: Arc<Vec<Object>>,
    /// What the objects collide as, for those that have flags.
    pub(super) parts: Arc<Placed<(Obstacle, TileFlags)>>,
    /// Whether lower objects are drawn over higher ones, whatever their order.
    top_down: bool,
    pub(super) flags: Option<TileFlags>,
    /// False if nothing in it can have flags, so that collision skips it.
    pub(super) collides: bool,
}

/// The picture of an image layer.
#[derive(Clone, Debug)]
pub(crate) struct Backdrop {
    pub image: Arc<Image>,
    pub repeats: [bool; 2],
}

/// A tile that can be at any position, and not only in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LooseTile {
    pub tile: Tile,
    /// Its top left corner, which it is turned about.
    pub at: Point,
    pub size: Vec2,
    pub degrees: f32,
    pub opacity: f32,
}

/// A list of items, with a spatial index over them.
#[derive(Debug)]
pub(super) struct Placed<T> {
    pub items: Vec<T>,
    pub buckets: Buckets,
}

impl<T> Placed<T> {
    pub fn new(items: Vec<T>, rect: fn(&T) -> Rect) -> Arc<Self> {
        let rects: Vec<Rect> = items.iter().map(rect).collect();
        Arc::new(Self { items, buckets: Buckets::new(&rects) })
    }

    /// Every item that overlaps an area, and some others. An item may come more than once.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = &T> {
        let numbers = self.buckets.near(area).flat_map(|(_, numbers)| numbers);
        numbers.map(|&number| &self.items[number as usize])
    }
}

impl LooseTile {
    fn rect(&self) -> Rect {
        // Rounding may put a pixel of a turned or stretched sprite just outside its box.
        let exact = self.degrees == 0.0 && Vec2::from(Point::from(self.size)) == self.size;
        if exact && self.size.x >= 1.0 && self.size.y >= 1.0 {
            return Rect::from((self.at.x, self.at.y, self.size.x, self.size.y));
        }
        turned_box(Vec2::ZERO, self.size, self.degrees).offset(self.at).grow(i32::from(!exact))
    }
}

impl Layer {
    /// An empty layer. Both sides of a tile are positive.
    pub(crate) fn new(name: String, tile_size: Point) -> Self {
        Self {
            visible: true,
            parallax: Vec2::new(1.0, 1.0),
            opacity: 1.0,
            name,
            class: String::new(),
            properties: Properties::default(),
            offset: Point::ZERO,
            parallax_origin: Vec2::ZERO,
            tile_size,
            tilemaps: Vec::new(),
            values: None,
            mask: None,
            backdrop: None,
            tileset: None,
            loose_tiles: Placed::new(Vec::new(), LooseTile::rect),
            objects: Arc::default(),
            parts: Placed::new(Vec::new(), |(part, _)| part.rect),
            top_down: false,
            flags: None,
            collides: false,
        }
    }

    /// Its name, prefixed with the names of its groups: `"group/name"`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its properties, including those that it inherits from its groups and does not override.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// How far it is moved from the map's origin.
    pub fn offset(&self) -> Point {
        self.offset
    }

    /// The width and height of a cell.
    pub fn tile_size(&self) -> Point {
        self.tile_size
    }

    /// The cells of its grid: the first column and row, and how many there are of each.
    pub fn cells(&self) -> Rect {
        self.grid().cells
    }

    /// The cell that a pixel lies in, which may be outside the grid.
    pub fn cell_at(&self, position: impl Into<Point>) -> Point {
        self.grid().cell_at(position.into())
    }

    /// The pixels that a cell covers.
    pub fn cell_rect(&self, cell: impl Into<Point>) -> Rect {
        self.grid().cell_rect(cell.into())
    }

    /// The grid's cells that a rectangle of pixels overlaps, row by row.
    pub fn cells_in<R: Into<Rect>>(&self, rect: R) -> impl Iterator<Item = Point> + use<R> {
        points(self.grid().cells_over(rect.into()))
    }

    /// Its tiles that lie on the grid, from back to front. A tile layer has one tilemap, or a few
    /// where LDtk stacks tiles.
    pub fn tilemaps(&self) -> &[Tilemap] {
        &self.tilemaps
    }

    /// The topmost tile in a cell. Its index is Tiled's global id minus 1, or LDtk's tile id.
    pub fn tile(&self, cell: impl Into<Point>) -> Option<Tile> {
        let cell = cell.into();
        self.tilemaps.iter().rev().find_map(|tilemap| tilemap.get(cell))
    }

    /// Replaces the tiles of a cell, or with `None` empties it. Outside the grid, it does nothing.
    pub fn set_tile(&mut self, cell: impl Into<Point>, tile: impl Into<Option<Tile>>) {
        let (cell, mut tile) = (cell.into(), tile.into());
        self.tilemaps.iter_mut().for_each(|tilemap| tilemap.set(cell, tile.take()));

        // LDtk's translucent tiles, and those high in a stack, are loose even if they fill a cell.
        let rect = self.cell_rect(cell);
        if self.loose_tiles.near(rect).any(|tile| tile.rect() == rect)
            && self.cells().contains(cell)
        {
            let others = self.loose_tiles.items.iter().filter(|tile| tile.rect() != rect);
            self.set_loose_tiles(others.copied().collect());
        }
    }

    /// The value in a cell of an LDtk IntGrid, or 0 if there is none.
    #[doc(alias = "IntGrid")]
    pub fn value(&self, cell: impl Into<Point>) -> u32 {
        let value = self.values.as_ref().and_then(|values| values.get(cell.into()));
        value.map_or(0, |value| value.index() as u32)
    }

    /// Changes a value of an LDtk IntGrid. The tiles that LDtk's auto-layer rules placed are not
    /// updated.
    pub fn set_value(&mut self, cell: impl Into<Point>, value: u32) {
        if let Some(values) = &mut self.values {
            values.set(cell.into(), (value > 0).then(|| Tile::new(value as usize)));
        }
    }

    /// What the editor says about a cell's IntGrid value, or else about its topmost tile that has
    /// a class, a property or a collision shape.
    pub fn kind(&self, cell: impl Into<Point>) -> Option<&TileKind> {
        let (cell, tilemaps) = (cell.into(), self.tilemaps.iter().chain(&self.values));
        tilemaps.rev().find_map(|tilemap| tilemap.tileset.kinds.get(&tilemap.get(cell)?.index()))
    }

    /// Its objects, in the editor's order.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The picture of an image layer.
    pub fn image(&self) -> Option<&Image> {
        self.backdrop.as_ref().map(|backdrop| &*backdrop.image)
    }

    /// Whether it has anything to draw.
    pub(crate) fn has_art(&self) -> bool {
        let has_tile = || points(self.cells()).any(|cell| self.tile(cell).is_some());
        self.backdrop.is_some() || !self.loose_tiles.items.is_empty() || has_tile()
    }

    /// Sets the tiles that lie off the grid, from back to front.
    pub(crate) fn set_loose_tiles(&mut self, loose_tiles: Vec<LooseTile>) {
        self.loose_tiles = Placed::new(loose_tiles, LooseTile::rect);
    }

    /// Sets its objects. Those that show a tile become its loose tiles.
    pub(crate) fn set_objects(&mut self, objects: Vec<Object>, top_down: bool) {
        let mut drawn: Vec<&Object> = objects.iter().filter(|object| object.visible).collect();
        if top_down {
            drawn.sort_by(|a, b| a.depth.total_cmp(&b.depth));
        }
        self.set_loose_tiles(drawn.iter().filter_map(|object| object.loose_tile).collect());
        (self.objects, self.top_down) = (Arc::new(objects), top_down);
        self.index_parts();
    }

    pub(super) fn take_objects(&mut self, class: &str) -> Vec<Object> {
        let is_wanted = |object: &Object| {
            class == if object.class.is_empty() { &object.name } else { &object.class }
        };
        if !self.objects().iter().any(is_wanted) {
            return Vec::new();
        }
        let (taken, kept) = self.objects().iter().cloned().partition(is_wanted);
        self.set_objects(kept, self.top_down);
        taken
    }

    #[inline]
    pub(super) fn grid(&self) -> Grid {
        let empty = Grid { origin: self.offset, tile_size: self.tile_size, cells: Rect::default() };
        self.values.as_ref().or(self.tilemaps.first()).map_or(empty, |tilemap| tilemap.grid)
    }
}
