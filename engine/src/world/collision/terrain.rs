//! What bodies run into.

use crate::{Obstacle, Rect};

/// What a [`Body`](crate::Body) can run into: a map, a list of rectangles or obstacles, or a pair of
/// terrains.
pub trait Terrain {
    /// Calls `test` on obstacles until it returns true, and returns whether it did. Every obstacle
    /// that overlaps the area, or has [moved](Obstacle::moved) over it on this tick, must be offered,
    /// in any order. Others may be offered too.
    fn any_obstacle(&self, area: Rect, test: &mut dyn FnMut(Obstacle) -> bool) -> bool;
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
