//! A level as an editor saves it: layers of tiles, objects and pictures, which draw and collide.
//!
//! A layer keeps its tiles and its IntGrid values in `Tilemap`s. Objects and tiles that lie off the
//! grid are found through the spatial index in `buckets`. Either way, the cost of drawing and
//! collision depends only on the area involved. `rules` gives things their flags and slopes by
//! name, and `terrain` finds the parts that have them. A `world` lays several maps side by side.

mod buckets;
mod draw;
mod kind;
mod layer;
mod object;
mod properties;
mod rules;
mod terrain;
mod world;

pub use kind::TileKind;
pub use layer::Layer;
pub use object::{Object, Shape};
pub use properties::{Properties, Property};
pub use world::World;

pub(crate) use super::grid::{points, union};
pub(crate) use layer::{Backdrop, LooseTile};

use super::grid::Grid;
use crate::{Colour, Error, Point, Rect, Result};
use rules::FlagRule;

/// A level from Tiled or LDtk, loaded by [`Assets::map`](crate::Assets::map).
///
/// [`Canvas::map`](crate::Canvas::map) draws it, and a [`Body`](crate::Body) slides through it.
/// Clones share their cells, apart from those near a cell that has been changed.
///
/// ```no_run
/// # use nibbit::{Assets, Body, Image, TileFlags};
/// # let (assets, mut image) = (Assets::from_dir("assets"), Image::new(320, 240));
/// # let mut screen = image.canvas();
/// let mut map = assets.map("cave.tmx")?;
/// map.add_flags("ground", TileFlags::SOLID);
/// let coins = map.take_objects("coin");
/// let mut hero = Body::new(map.object("start")?.rect());
///
/// hero.slide((1.5, 4.0), &map);
/// screen.camera(hero.rect.centre() - (160, 120)).map(&map);
/// # Ok::<(), nibbit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    name: String,
    bounds: Rect,
    grid: Grid,
    pub(crate) position: Point,
    pub(crate) depth: i32,
    /// The editor's colour, and the nearest in the palette.
    pub(crate) background: Option<([u8; 3], Colour)>,
    properties: Properties,
    layers: Vec<Layer>,
}

impl Map {
    pub(crate) fn new(
        name: String,
        bounds: Rect,
        tile_size: Point,
        properties: Properties,
        layers: Vec<Layer>,
    ) -> Self {
        // The grid is the finest of the IntGrids, or else of the tile layers.
        let rank =
            |layer: &&Layer| (layer.values.is_none(), layer.tilemaps.is_empty(), layer.tile_size);
        let tile_size = layers.iter().min_by_key(rank).map_or(tile_size, Layer::tile_size);
        let endless = Grid {
            origin: Point::ZERO,
            tile_size,
            cells: Rect::new(-1 << 30, -1 << 30, i32::MAX, i32::MAX),
        };
        let grid = Grid { cells: endless.cells_over(bounds), ..endless };
        let (position, depth, background) = (Point::ZERO, 0, None);
        let mut map = Self { name, bounds, grid, position, depth, background, properties, layers };
        // Tilesets have had these rules already, once for all the maps that share them.
        FlagRule::USUAL.iter().for_each(|rule| map.flag_layers_and_objects(rule));
        map
    }

    /// An LDtk level's identifier, or the name of a Tiled map's file without its folder and extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The pixels that the map covers. For an infinite map, that is the box around its tiles.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The cell that a pixel lies in, which may be outside the map. These are the cells that
    /// [paths](crate::Walls) go through. In LDtk, they have the size of the finest IntGrid's.
    pub fn cell_at(&self, position: impl Into<Point>) -> Point {
        self.grid.cell_at(position.into())
    }

    /// The pixels that a cell covers.
    pub fn cell_rect(&self, cell: impl Into<Point>) -> Rect {
        self.grid.cell_rect(cell.into())
    }

    /// Where the map's pixel (0, 0) lies in its [`World`]. It has no effect on drawing or collision.
    pub fn world_position(&self) -> Point {
        self.position
    }

    /// The pixels of its world that it covers.
    pub fn world_bounds(&self) -> Rect {
        self.bounds.offset(self.position)
    }

    /// The storey of its world that an LDtk level is on. Unless the designer changes it, that is 0.
    pub fn world_depth(&self) -> i32 {
        self.depth
    }

    /// The colour of the palette that is nearest to the editor's background colour, if the map has
    /// one. Drawing the map does not paint it.
    pub fn background(&self) -> Option<Colour> {
        self.background.map(|(_, colour)| colour)
    }

    /// The red, green and blue of the editor's background colour, if the map has one.
    pub fn background_rgb(&self) -> Option<[u8; 3]> {
        self.background.map(|(rgb, _)| rgb)
    }

    /// The map's own properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Every layer, from back to front. Groups are replaced by the layers in them.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Every layer, mutably.
    pub fn layers_mut(&mut self) -> &mut [Layer] {
        &mut self.layers
    }

    /// The layer with a name. For a layer in a group, both `"group/name"` and `"name"` work.
    pub fn layer(&self, name: &str) -> Result<&Layer> {
        Ok(&self.layers[self.find(name)?])
    }

    /// Like [`layer`](Self::layer), but mutable.
    pub fn layer_mut(&mut self, name: &str) -> Result<&mut Layer> {
        let place = self.find(name)?;
        Ok(&mut self.layers[place])
    }

    /// The objects of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(Layer::objects)
    }

    /// The first object with this name, or else with this class, or else with this id.
    pub fn object(&self, name: &str) -> Result<&Object> {
        let by = |field: fn(&Object) -> &str| self.objects().find(|object| field(object) == name);
        let found = by(|o| &o.name).or_else(|| by(|o| &o.class)).or_else(|| by(|o| &o.id));
        found.ok_or_else(|| Error::new(format_args!("map {:?} has no object {name:?}", self.name)))
    }

    /// Removes and returns the objects of a class, so that the game can turn them into its own
    /// actors. An object with no class is matched by its name.
    pub fn take_objects(&mut self, class: &str) -> Vec<Object> {
        self.layers.iter_mut().flat_map(|layer| layer.take_objects(class)).collect()
    }

    fn find(&self, name: &str) -> Result<usize> {
        let names = self.layers.iter().map(Layer::name);
        let exact = names.clone().position(|path| path == name);
        exact
            .or_else(|| names.clone().position(|path| path.rsplit('/').next() == Some(name)))
            .ok_or_else(|| {
                let names: Vec<&str> = names.collect();
                Error::new(format_args!(
                    "map {:?} has no layer {name:?}; it has {names:?}",
                    self.name
                ))
            })
    }
}
