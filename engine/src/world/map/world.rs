//! Levels that are laid out side by side.

use std::ops::{Index, IndexMut};

use crate::{Error, Map, Point, Result};

/// The levels of a Tiled world or an LDtk world, loaded by [`Assets::world`](crate::Assets::world).
///
/// A level goes by its number, and `world[number]` is its [`Map`]. Each map counts pixels from its
/// own corner, so add its [`world_position`](Map::world_position) to get a position in the world.
///
/// ```no_run
/// # use nibbit::{Assets, Body};
/// # let mut hero = Body::new((0, 0, 8, 8));
/// let world = Assets::from_dir("assets").world("castle.world")?;
/// let mut here = world.find("gate")?;
///
/// let corner = world[here].world_position();
/// if let Some(next) = world.level_at(corner + hero.rect.centre()) {
///     hero.rect = hero.rect.offset(corner - world[next].world_position());
///     here = next;
/// }
/// # Ok::<(), nibbit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) name: String,
    pub(crate) levels: Vec<Map>,
}

impl World {
    /// Its identifier in an LDtk project with several worlds, or else the name of its file without
    /// the folder and extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every level, in the editor's order.
    pub fn levels(&self) -> &[Map] {
        &self.levels
    }

    /// Every level, mutably.
    pub fn levels_mut(&mut self) -> &mut [Map] {
        &mut self.levels
    }

    /// The number of the first level with this [name](Map::name).
    pub fn find(&self, name: &str) -> Result<usize> {
        self.levels.iter().position(|level| level.name() == name).ok_or_else(|| {
            let names: Vec<&str> = self.levels.iter().map(Map::name).collect();
            Error::new(format_args!(
                "world {:?} has no level {name:?}; it has {names:?}",
                self.name
            ))
        })
    }

    /// The number of the first level that covers a position of the world, at depth 0.
    pub fn level_at(&self, position: impl Into<Point>) -> Option<usize> {
        self.level_at_depth(position, 0)
    }

    /// The number of the first level that covers a position, at one of LDtk's
    /// [depths](Map::world_depth).
    pub fn level_at_depth(&self, position: impl Into<Point>, depth: i32) -> Option<usize> {
        let position = position.into();
        self.levels
            .iter()
            .position(|level| level.depth == depth && level.world_bounds().contains(position))
    }

    /// The numbers of the levels that touch this one, if only at a corner, and of those that overlap
    /// it one depth above or below. A number that is no level's has none.
    #[doc(alias = "neighbors")]
    pub fn neighbours(&self, level: usize) -> impl Iterator<Item = usize> {
        (0..self.levels.len()).filter(move |&number| {
            let Some(own) = self.levels.get(level).filter(|_| number != level) else {
                return false;
            };
            let (bounds, other) = (own.world_bounds(), &self.levels[number]);
            match own.depth.abs_diff(other.depth) {
                0 => bounds.grow(1).overlaps(other.world_bounds()),
                1 => bounds.overlaps(other.world_bounds()),
                _ => false,
            }
        })
    }
}

impl Index<usize> for World {
    type Output = Map;

    fn index(&self, level: usize) -> &Map {
        &self.levels[level]
    }
}

impl IndexMut<usize> for World {
    fn index_mut(&mut self, level: usize) -> &mut Map {
        &mut self.levels[level]
    }
}
