//! What an editor says about a tile.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::rules::FlagRule;
use super::{Object, Properties};
use crate::world::Outline;
use crate::{Point, Tileset};

/// What the editor says about a tile, or about a value of an LDtk IntGrid.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileKind {
    /// Its class in Tiled; or the IntGrid value's name, or the tile's first tag, in LDtk.
    pub class: String,
    /// Its properties. An LDtk tile has `true` for each tag, and its custom data as `data`.
    pub properties: Properties,
    /// The shapes from Tiled's collision editor, placed from the tile's top left corner.
    pub shapes: Vec<Object>,
}

impl TileKind {
    /// Its collision shapes, cut off at the edges of the tile's picture.
    pub(crate) fn outlines(&self, picture: Point) -> Vec<Outline> {
        self.shapes.iter().filter_map(Object::outline).map(|shape| shape.cut_to(picture)).collect()
    }
}

impl Tileset {
    /// Takes what the editor says about each index, and gives the tiles their shapes.
    pub(crate) fn set_kinds(&mut self, kinds: Arc<BTreeMap<usize, TileKind>>) {
        for (&index, kind) in kinds.iter().filter(|(_, kind)| !kind.shapes.is_empty()) {
            if let Some(picture) = self.picture(index) {
                let size = Point::new(picture.part.width, picture.part.height);
                self.set_shape(index, &kind.outlines(size), size);
            }
        }
        self.kinds = kinds;
        FlagRule::USUAL.iter().for_each(|rule| rule.flag_tiles(self));
    }
}
