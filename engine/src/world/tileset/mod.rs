//! What each tile looks like and means.
//!
//! A `Tile` is an index and an orientation. Flags, shapes and animations belong to the index, so
//! they apply to every cell that holds it. `frames` says which picture an index shows at a time.
//! A tileset from an editor also has `pictures`, which need not be the size of a cell.

mod frames;
#[cfg_attr(not(feature = "import"), allow(dead_code, reason = "only editors make these"))]
mod pictures;
mod tile;

use std::sync::Arc;
use std::{array, fmt};

use frames::Frames;
use pictures::Pictures;
#[cfg(feature = "import")]
pub(crate) use pictures::TilePicture;
pub use tile::{Tile, TileFlags};

use super::collision::Outline;
use crate::{Obstacle, Point, Rect, Sheet};

/// A [`Sheet`] with the flags, slopes and animations of its tiles.
///
/// Every [`Tilemap`](crate::Tilemap) has one, and is where they are set. To give many rooms the
/// same tiles, set up one and pass its tileset to the others. Clones are cheap.
///
/// ```
/// # use nibbit::{Image, Sheet, TileFlags, Tilemap};
/// # let sheet = Sheet::new(&Image::new(16, 8), (8, 8))?;
/// let mut hall = Tilemap::from_text(&sheet, "#", "#..#")?;
/// hall.set_flags(0, TileFlags::SOLID);
/// let mut cellar = Tilemap::from_text(&sheet, "#", "####")?;
/// cellar.set_tileset(hall.tileset());
/// assert_eq!(cellar.flags((1, 0)), TileFlags::SOLID);
/// # Ok::<(), nibbit::Error>(())
/// ```
#[derive(Clone)]
pub struct Tileset {
    /// The tiles that exactly fill a cell, each at its own index.
    sheet: Sheet,
    pictures: Option<Arc<Pictures>>,
    pub(crate) frames: Arc<Frames>,
    /// By index, as far as the last tile that has been given flags or a shape.
    rules: Arc<Vec<Rule>>,
    /// The flags of the tiles that have none of their own, which a map's layer gives.
    pub(super) fallback: Option<TileFlags>,
    /// What the editor says about each index.
    #[cfg(feature = "import")]
    pub(crate) kinds: Arc<std::collections::BTreeMap<usize, crate::TileKind>>,
}

/// How one tile collides.
#[derive(Clone, Default)]
struct Rule {
    flags: Option<TileFlags>,
    /// For each orientation, the parts that collide, placed from the cell's top left corner.
    shape: Option<Arc<[Vec<Obstacle>; 8]>>,
}

impl Tileset {
    pub(super) fn new(sheet: &Sheet) -> Self {
        Self {
            sheet: sheet.clone(),
            pictures: None,
            frames: Arc::new(Frames::new(sheet.len())),
            rules: Arc::default(),
            fallback: None,
            #[cfg(feature = "import")]
            kinds: Arc::default(),
        }
    }

    /// The pictures of its tiles. In a map from an editor, a tile that does not exactly fill a cell
    /// is blank here.
    #[inline]
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// How many indices can have flags and shapes.
    pub(crate) fn len(&self) -> usize {
        self.pictures.as_ref().map_or(self.sheet.len(), |pictures| pictures.len())
    }

    /// Whether no tile has flags or a shape.
    #[inline]
    pub(super) fn is_inert(&self) -> bool {
        self.fallback.is_none() && self.rules.is_empty()
    }

    /// A tile's flags, and the parts of it that have them unless its whole cell does. A shape is
    /// solid unless something gives it other flags.
    #[inline]
    pub(super) fn collision(&self, tile: Tile) -> (TileFlags, Option<&[Obstacle]>) {
        match self.rules.get(tile.index()) {
            None => (self.fallback.unwrap_or_default(), None),
            Some(Rule { flags, shape: None }) => {
                (flags.or(self.fallback).unwrap_or_default(), None)
            }
            Some(Rule { flags, shape: Some(shape) }) => (
                flags.or(self.fallback).unwrap_or(TileFlags::SOLID),
                Some(&shape[tile.orientation()]),
            ),
        }
    }

    /// Calls `test` on each part of a tile in a cell, if the tile has any of these flags.
    #[inline(always)]
    pub(super) fn any_part(
        &self,
        tile: Tile,
        cell: impl FnOnce() -> Rect,
        wanted: TileFlags,
        test: &mut dyn FnMut(Obstacle) -> bool,
    ) -> bool {
        let (flags, shape) = self.collision(tile);
        if !flags.has(wanted) {
            return false;
        }
        let cell = cell();
        match shape {
            None => test(Obstacle::solid(cell).flagged(flags)),
            Some(parts) => {
                parts.iter().any(|part| test(part.offset(cell.position()).flagged(flags)))
            }
        }
    }

    #[cfg(feature = "import")]
    pub(super) fn own_flags(&self, index: usize) -> Option<TileFlags> {
        self.rules.get(index)?.flags
    }

    pub(super) fn set_flags(&mut self, index: usize, flags: TileFlags) {
        if let Some(rule) = self.rule(index) {
            rule.flags = Some(flags);
        }
    }

    /// Gives a tile the outlines that are drawn in a box of some size, which stands for the tile.
    pub(super) fn set_shape(&mut self, index: usize, outlines: &[Outline], drawn_in: Point) {
        let shape = array::from_fn(|orientation| {
            let tile = Tile::new(index).oriented(orientation);
            let extent = self.extent(tile).unwrap_or(self.cell());
            let size = Point::new(extent.width, extent.height);
            let parts = outlines.iter().map(|outline| outline.on_tile(tile, drawn_in, size));
            let parts = parts.flat_map(|outline| outline.parts());
            parts.map(|part| part.kept_in(size).offset(extent.position())).collect()
        });
        if let Some(rule) = self.rule(index) {
            rule.shape = Some(Arc::new(shape));
        }
    }

    /// A cell at the origin.
    pub(super) fn cell(&self) -> Rect {
        let Point { x, y } = self.sheet.cell_size();
        Rect::new(0, 0, x, y)
    }

    fn rule(&mut self, index: usize) -> Option<&mut Rule> {
        (index < self.len()).then(|| {
            let rules = Arc::make_mut(&mut self.rules);
            rules.resize(rules.len().max(index + 1), Rule::default());
            &mut rules[index]
        })
    }
}

impl fmt::Debug for Tileset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tileset of {} tiles", self.len())
    }
}
