//! The distance from every cell to the nearest goal.

use std::fmt;

use super::flood::{Flood, STRAIGHT};
use crate::{Moves, Point, Walls};

/// How far each cell is from the nearest goal, and which way that lies. One update serves any
/// number of chasers.
///
/// ```
/// # use nibbit::{DistanceField, Moves, Point, Rect};
/// let hall = (Rect::new(0, 0, 20, 10), |cell: Point| cell.x == 5 && cell.y > 0);
/// let mut scent = DistanceField::new(Moves::Four);
/// scent.update(&hall, [(6, 1)]);
/// assert_eq!(scent.distance((4, 1)), Some(4.0));
/// assert_eq!(scent.next((4, 1)), Some(Point::new(4, 0)));
/// ```
#[doc(alias = "dijkstra", alias = "flow_field")]
#[derive(Clone)]
pub struct DistanceField {
    flood: Flood,
    limit: u32,
}

impl DistanceField {
    /// A field for these moves, which has no goals yet.
    pub fn new(moves: Moves) -> Self {
        Self { flood: Flood::new(moves), limit: u32::MAX }
    }

    /// The same field, whose updates stop at this distance in cells. On a large map that is much
    /// quicker, and chasers that are further away find no way.
    #[must_use]
    pub fn within(self, distance: u32) -> Self {
        Self { limit: distance.saturating_mul(STRAIGHT), ..self }
    }

    /// Measures the distances anew. Goals that are walls or lie outside the grid are left out.
    pub fn update<P: Into<Point>>(
        &mut self,
        walls: &(impl Walls + ?Sized),
        goals: impl IntoIterator<Item = P>,
    ) {
        let mut goals = goals.into_iter().map(Into::into).peekable();
        self.flood.begin(&walls, goals.peek().copied().unwrap_or_default());
        goals.for_each(|goal| self.flood.add_source(&walls, goal));
        self.flood.spread(&walls, None, self.limit);
    }

    /// The length of the shortest path from a cell to a goal, in cells, if there is one.
    pub fn distance(&self, cell: impl Into<Point>) -> Option<f32> {
        self.flood.cost(cell.into()).map(|cost| (f64::from(cost) / f64::from(STRAIGHT)) as f32)
    }

    /// The next cell on that path. It is `None` on a goal, and where there is no path.
    pub fn next(&self, cell: impl Into<Point>) -> Option<Point> {
        self.flood.back(cell.into())
    }
}

impl fmt::Debug for DistanceField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DistanceField({:?})", self.flood.moves)
    }
}
