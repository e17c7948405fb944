//! The shortest path between two cells.

use std::{fmt, iter};

use super::flood::Flood;
use crate::{Moves, Point, Walls};

/// Finds shortest paths on a grid. Keep one, so that each search reuses the memory of the last.
///
/// ```
/// # use nibbit::{Image, Moves, Pathfinder, Point, Sheet, TileFlags, Tilemap};
/// # let sheet = Sheet::new(&Image::new(8, 8), (8, 8))?;
/// let mut room = Tilemap::from_text(&sheet, "#", "
///     .#.
///     ...
/// ")?;
/// room.set_flags(0, TileFlags::SOLID);
/// let mut paths = Pathfinder::new(Moves::Eight);
/// let path = paths.find(&room, (0, 0), (2, 0)).unwrap();
/// assert_eq!(path, [(0, 1), (1, 1), (2, 1), (2, 0)].map(Point::from));
/// # Ok::<(), nibbit::Error>(())
/// ```
#[doc(alias = "astar")]
#[derive(Default)]
pub struct Pathfinder {
    flood: Flood,
    path: Vec<Point>,
}

impl Pathfinder {
    /// A pathfinder for these moves.
    pub fn new(moves: Moves) -> Self {
        Self { flood: Flood::new(moves), path: Vec::new() }
    }

    /// The cells to step on, in order, without `from` and with `to`. It is `None` if there is no way
    /// or `to` is a wall. `from` may be a wall, so the walker itself can count as one.
    ///
    /// The same walls and ends always give the same path.
    pub fn find(
        &mut self,
        walls: &(impl Walls + ?Sized),
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Option<&[Point]> {
        self.search(&walls, from.into(), to.into())
    }

    /// Not generic, so that it is optimised along with the engine in a game's debug build.
    fn search(&mut self, walls: &dyn Walls, from: Point, to: Point) -> Option<&[Point]> {
        let flood = &mut self.flood;
        flood.begin(walls, from);
        flood.open(from).then_some(())?;
        // Spreading from the end leaves costs that lead forwards from the start.
        flood.add_source(walls, to);
        flood.spread(walls, Some(from), u32::MAX);
        flood.cost(from)?;
        self.path.clear();
        self.path.extend(iter::successors(flood.back(from), |&cell| flood.back(cell)));
        Some(&self.path)
    }
}

/// A clone starts with no memory, so a pathfinder adds nothing to a game's snapshots.
impl Clone for Pathfinder {
    fn clone(&self) -> Self {
        Self::new(self.flood.moves)
    }
}

impl fmt::Debug for Pathfinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pathfinder({:?})", self.flood.moves)
    }
}
