//! Which cells can be seen from one of them.
//!
//! Each quarter of the view is scanned row by row away from the eye. A *beam* is the part of a row
//! that is lit, between two slopes, and walls split it into narrower beams for the next row. A wall
//! shades what lies behind the line across its middle. An open cell is seen if its centre is lit,
//! which makes sight mutual, and a wall is seen if any of that line is.

use std::fmt;

use super::walls::searched;
use crate::world::grid::{index_in, points};
use crate::{Point, Rect, Walls};

/// The cells that can be seen from one cell, for fog of war, torchlight or a guard's eyes.
///
/// The walls that are in view count as seen. Of two open cells, each sees the other or neither does.
///
/// ```
/// # use nibbit::{FieldOfView, Point, Rect};
/// let hall = (Rect::new(0, 0, 20, 10), |cell: Point| cell.x == 5);
/// let mut view = FieldOfView::new();
/// view.update(&hall, (2, 4), 8);
/// assert!(view.sees((5, 6)) && !view.sees((6, 4)));
/// ```
#[doc(alias = "fov", alias = "shadowcasting")]
#[derive(Clone, Default)]
pub struct FieldOfView {
    area: Rect,
    /// For each cell of the area, row by row.
    seen: Vec<bool>,
    beams: Vec<Beam>,
}

#[derive(Clone, Copy)]
struct Beam {
    /// The row's distance from the eye.
    depth: i64,
    /// The slopes of its two edges, each as a distance sideways and a positive distance ahead.
    first: (i64, i64),
    last: (i64, i64),
}

impl FieldOfView {
    /// A view in which nothing is seen yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks around from a cell, as far as a radius in cells. From outside the grid, nothing is seen.
    pub fn update(&mut self, walls: &(impl Walls + ?Sized), eye: impl Into<Point>, radius: u32) {
        self.look(&walls, eye.into(), radius.min(1 << 29) as i32);
    }

    /// Whether a cell was in view at the last update.
    #[inline]
    pub fn sees(&self, cell: impl Into<Point>) -> bool {
        index_in(self.area, cell.into()).is_some_and(|place| self.seen[place])
    }

    /// Every cell that was in view, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        points(self.area).zip(&self.seen).filter_map(|(cell, &is_seen)| is_seen.then_some(cell))
    }

    /// Not generic, so that it is optimised along with the engine in a game's debug build.
    fn look(&mut self, walls: &dyn Walls, eye: Point, radius: i32) {
        self.area =
            searched(walls.cells().intersection(Rect::new(eye.x, eye.y, 1, 1).grow(radius)), eye);
        self.seen.clear();
        self.seen.resize(self.area.width as usize * self.area.height as usize, false);
        let Some(place) = index_in(self.area, eye) else { return };
        self.seen[place] = true;
        for ahead in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            self.beams.push(Beam { depth: 1, first: (-1, 1), last: (1, 1) });
            while let Some(beam) = self.beams.pop() {
                self.scan(walls, beam, (eye, ahead.into()), radius.into());
            }
        }
    }

    /// Marks the cells that a beam lights, and adds the beams that get past its row.
    fn scan(&mut self, walls: &dyn Walls, beam: Beam, (eye, ahead): (Point, Point), radius: i64) {
        let Beam { depth, mut first, last } = beam;
        // The cells that lie more than a point's width inside the beam.
        let start = (2 * depth * first.0 + first.1).div_euclid(2 * first.1);
        let end = (2 * depth * last.0 + last.1 - 1).div_euclid(2 * last.1);
        let mut is_lit = false;
        for side in start..=end {
            let by = ahead * depth as i32 + Point::new(ahead.y, ahead.x) * side as i32;
            let cell = Point::new(eye.x.wrapping_add(by.x), eye.y.wrapping_add(by.y));
            let place = index_in(self.area, cell).filter(|_| depth <= radius);
            let is_wall = place.is_none() || walls.is_wall(cell);
            let is_centre_lit =
                side * first.1 >= depth * first.0 && side * last.1 <= depth * last.0;
            // Half a cell more than the radius gives a rounder edge.
            let is_in_range = side * side + depth * depth <= radius * (radius + 1);
            if let Some(place) = place.filter(|_| is_in_range && (is_wall || is_centre_lit)) {
                self.seen[place] = true;
            }
            let edge = (2 * side - 1, 2 * depth);
            if is_wall && is_lit {
                self.beams.push(Beam { depth: depth + 1, first, last: edge });
            } else if !is_wall && !is_lit && side > start {
                first = edge;
            }
            is_lit = !is_wall;
        }
        if is_lit {
            self.beams.push(Beam { depth: depth + 1, first, last });
        }
    }
}

impl fmt::Debug for FieldOfView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FieldOfView of {} cells", self.cells().count())
    }
}
