//! A level as an editor saves it: layers of tiles, objects and pictures, which draw and collide.
//!
//! A layer keeps its tiles and its IntGrid values in `Tilemap`s. Objects and tiles that lie off the
//! grid are found through the spatial index in `buckets`. Either way, the cost of drawing and
//! collision depends only on the area involved. `rules` gives things their flags and slopes by
//! name, and `terrain` finds the parts that have them.

mod buckets;
mod draw;
mod kind;
mod layer;
mod object;
mod properties;
mod rules;
mod terrain;

pub use kind::TileKind;
pub use layer::Layer;
pub use object::{Object, Shape};
pub use properties::{Properties, Property};

pub(crate) use super::grid::union;
pub(crate) use layer::{Backdrop, LooseTile};

use crate::{Error, Point, Rect, Result, TileFlags};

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
    pub(crate) position: Point,
    properties: Properties,
    layers: Vec<Layer>,
}

impl Map {
    pub(crate) fn new(
        name: String,
        bounds: Rect,
        properties: Properties,
        layers: Vec<Layer>,
    ) -> Self {
        let mut map = Self { name, bounds, position: Point::ZERO, properties, layers };
        map.add_flags("solid", TileFlags::SOLID);
        map.add_flags("one_way", TileFlags::ONE_WAY);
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

    /// Where an LDtk level lies in its world. It has no effect on drawing or collision.
    pub fn world_position(&self) -> Point {
        self.position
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
