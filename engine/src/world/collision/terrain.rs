//! What bodies run into.

use crate::{Rect, TileFlags, Tilemap};

/// A box that stops a [`Body`](crate::Body).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    /// The pixels that it covers.
    pub rect: Rect,
    /// Whether it stops a body only from above.
    pub one_way: bool,
}

impl Obstacle {
    /// The obstacle that a tile with these flags makes, if any.
    #[inline]
    pub(crate) fn flagged(rect: Rect, flags: TileFlags) -> Option<Self> {
        let one_way = !flags.has(TileFlags::SOLID);
        flags.has(TileFlags::SOLID | TileFlags::ONE_WAY).then_some(Self { rect, one_way })
    }
}

impl From<Rect> for Obstacle {
    fn from(rect: Rect) -> Self {
        Self { rect, one_way: false }
    }
}

/// What a [`Body`](crate::Body) can run into: a map, a list of rectangles or obstacles, or a pair of
/// terrains.
pub trait Terrain {
    /// Calls `test` on obstacles until it returns true, and returns whether it did. Every obstacle
    /// that overlaps the area must be offered, in any order. Others may be offered too.
    fn any_obstacle(&self, area: Rect, test: &mut dyn FnMut(Obstacle) -> bool) -> bool;
}

/// Tiles stop a body if they are flagged [solid](TileFlags::SOLID) or [one-way](TileFlags::ONE_WAY).
/// Beyond the map's edges, nothing does.
impl Terrain for Tilemap {
    fn any_obstacle(&self, area: Rect, test: &mut dyn FnMut(Obstacle) -> bool) -> bool {
        let obstacle = |cell| Obstacle::flagged(self.cell_rect(cell), self.flags(cell));
        self.cells_in(area).filter_map(obstacle).any(test)
    }
}

impl<T: Into<Obstacle> + Copy> Terrain for [T] {
    fn any_obstacle(&self, _: Rect, test: &mut dyn FnMut(Obstacle) -> bool) -> bool {
        self.iter().any(|&obstacle| test(obstacle.into()))
    }
}

impl<T: Into<Obstacle> + Copy, const N: usize> Terrain for [T; N] {
    fn any_obstacle(&self, area: Rect, test: &mut dyn FnMut(Obstacle) -> bool) -> bool {
        self[..].any_obstacle(area, test)
    }
}

impl<T: Into<Obstacle> + Copy> Terrain for Vec<T> {
    fn any_obstacle(&self, area: Rect, test: &mut dyn FnMut(Obstacle) -> bool) -> bool {
        self[..].any_obstacle(area, test)
    }
}

impl<T: Terrain + ?Sized> Terrain for &T {
    fn any_obstacle(&self, area: Rect, test: &mut dyn FnMut(Obstacle) -> bool) -> bool {
        (**self).any_obstacle(area, test)
    }
}

impl<A: Terrain, B: Terrain> Terrain for (A, B) {
    fn any_obstacle(&self, area: Rect, test: &mut dyn FnMut(Obstacle) -> bool) -> bool {
        self.0.any_obstacle(area, test) || self.1.any_obstacle(area, test)
    }
}
