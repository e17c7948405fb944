//! Finds the first obstacle on a line.
//!
//! A ray passes through every pixel that the line between the centres of its two end pixels enters.
//! Each is beside the one before, so it cannot slip between two blocks that touch at a corner. Where
//! the line runs exactly through a corner it takes the upper pixel, and so it is the same both ways.

use std::ops::RangeInclusive;

use super::edges::Edges;
use crate::{Obstacle, Point, Terrain, Vec2};

/// The terrain is asked about this many pixels of a ray at a time, or more on a very long one.
const STRETCH: u64 = 48;

/// A straight line from one pixel to another, both included: a shot, a feeler or a line of sight.
///
/// ```
/// # use nibbit::{Point, Ray, Rect};
/// let walls = [Rect::new(100, 0, 16, 240)];
/// let hit = Ray::new((20, 50), (300, 50)).cast(&walls).unwrap();
/// assert_eq!((hit.position, hit.distance), (Point::new(100, 50), 80.0));
/// assert!(Ray::new((20, 50), (90, 200)).is_clear(&walls));
/// ```
#[doc(alias = "raycast")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    from: Point,
    to: Point,
}

/// Where a [`Ray`] first meets an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The first pixel of the ray that is in the obstacle.
    pub position: Point,
    /// The last free pixel. For a ray that starts inside a solid, this is its start too.
    pub before: Point,
    /// How far `position` is from the start of the ray.
    pub distance: f32,
    /// The way that the surface faces, with a length of 1. It is zero if the ray starts inside.
    pub normal: Vec2,
    /// What it hit.
    pub obstacle: Obstacle,
}

impl Ray {
    /// The line between two pixels.
    pub fn new(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// Where it first meets an obstacle. A one-way platform stops it only from above.
    pub fn cast(self, terrain: &(impl Terrain + ?Sized)) -> Option<Hit> {
        self.first_hit(&terrain, true).map(|(step, obstacle)| self.hit(step, obstacle))
    }

    /// Whether nothing solid lies on it, so that its ends can see each other. The answer is the same
    /// from either end, and one-way platforms hide nothing.
    #[doc(alias = "line_of_sight")]
    pub fn is_clear(self, terrain: &(impl Terrain + ?Sized)) -> bool {
        self.first_hit(&terrain, false).is_none()
    }

    /// The number of the first pixel that is stopped, and what stops it.
    fn first_hit(self, terrain: &dyn Terrain, with_one_way: bool) -> Option<(u64, Obstacle)> {
        let (across, down) = self.lengths();
        let mut start = 0;
        loop {
            let end = (start + STRETCH.max(start / 64)).min(across + down);
            let (area, mut first) = (self.around(start..=end), None::<(u64, Obstacle)>);
            terrain.any_obstacle(area.into(), &mut |obstacle| {
                if (with_one_way || !obstacle.one_way) && obstacle.hits(area) {
                    let found = self.search(&obstacle, start..=end).map(|step| (step, obstacle));
                    let rank = |&(step, it): &(u64, Obstacle)| (step, it.rank());
                    first = first.into_iter().chain(found).min_by_key(rank);
                }
                false
            });
            if first.is_some() || end == across + down {
                return first;
            }
            start = end + 1;
        }
    }

    /// The first of some pixels that an obstacle stops, found by halving them.
    fn search(self, obstacle: &Obstacle, steps: RangeInclusive<u64>) -> Option<u64> {
        let (start, end, area) = (*steps.start(), *steps.end(), self.around(steps));
        let (top, bottom) = obstacle.rows(area)?;
        // Only the surface of a one-way platform matters.
        let bottom = if obstacle.one_way { obstacle.lowest_top(area) + 1 } else { bottom };
        if top >= area.bottom || bottom <= area.top {
            return None;
        }
        if obstacle.one_way
            && obstacle.is_box()
            && self.around(start.saturating_sub(1)..=end).top >= top
        {
            return None;
        }
        if start < end {
            let middle = start.midpoint(end);
            let first = self.search(obstacle, start..=middle);
            return first.or_else(|| self.search(obstacle, middle + 1..=end));
        }
        let is_from_above = || {
            let before = self.around(start - 1..=start - 1);
            obstacle.rows(before).map_or(obstacle.faces_up_at(area), |(top, _)| before.top < top)
        };
        (!obstacle.one_way || start > 0 && is_from_above()).then_some(start)
    }

    fn hit(self, step: u64, obstacle: Obstacle) -> Hit {
        let (position, before) = (self.pixel(step), self.pixel(step.saturating_sub(1)));
        let (x, y) = (
            f64::from(position.x) - f64::from(self.from.x),
            f64::from(position.y) - f64::from(self.from.y),
        );
        let normal = obstacle.normal(position, before);
        Hit { position, before, distance: (x * x + y * y).sqrt() as f32, normal, obstacle }
    }

    /// Its steps across, and up or down.
    fn lengths(self) -> (u64, u64) {
        (self.from.x.abs_diff(self.to.x).into(), self.from.y.abs_diff(self.to.y).into())
    }

    /// The pixel after some steps.
    fn pixel(self, steps: u64) -> Point {
        let (across, down) = self.lengths();
        let (all, rises) = ((across + down).max(1), self.to.y < self.from.y);
        let sum = 2 * u128::from(steps) * u128::from(across) + u128::from(all - u64::from(rises));
        let x = (sum / u128::from(2 * all)) as i64;
        let go = |from: i32, to: i32, by: i64| {
            (i64::from(from) + if to < from { -by } else { by }) as i32
        };
        Point::new(go(self.from.x, self.to.x, x), go(self.from.y, self.to.y, steps as i64 - x))
    }

    /// The box around some of its pixels.
    fn around(self, steps: RangeInclusive<u64>) -> Edges {
        Edges::from(self.pixel(*steps.start())).union(self.pixel(*steps.end()).into())
    }
}

impl Obstacle {
    /// Decides between obstacles that share the pixel, whatever their order in the terrain.
    fn rank(self) -> impl Ord {
        let rect = self.rect;
        (self.one_way, rect.position(), rect.width, rect.height, self.top, self.bottom, self.motion)
    }

    /// The lowest row of its surface in the columns of an area, and in those beside them.
    fn lowest_top(&self, area: Edges) -> i64 {
        let own = Edges::from(self.rect);
        let ends = [(area.left - 1).max(own.left), area.right.min(own.right - 1)];
        let tops = ends.map(|x| self.rows(Edges { left: x, right: x + 1, ..area }));
        tops.into_iter().flatten().map(|(top, _)| top).fold(own.top, i64::max)
    }

    /// Whether a pixel at one of its sides is the low end of a sloping surface.
    fn faces_up_at(&self, pixel: Edges) -> bool {
        let own = Edges::from(self.rect);
        let low_end = if self.top[0] > self.top[1] { own.left } else { own.right - 1 };
        let is_surface = self.rows(pixel).is_some_and(|(top, _)| top == pixel.top);
        self.top[0] != self.top[1] && pixel.left == low_end && is_surface
    }

    /// The way that the surface faces where it is entered from a pixel beside it.
    fn normal(&self, inside: Point, outside: Point) -> Vec2 {
        let slant = |[left, right]: [i32; 2], up_or_down: f32| {
            let run = self.rect.width as f32 * super::obstacle::UNIT as f32;
            Vec2::new((right as f32 - left as f32) / run, up_or_down).normalised()
        };
        match self.rows(outside.into()) {
            _ if inside == outside => Vec2::ZERO,
            Some((top, _)) if i64::from(outside.y) < top => slant(self.top, -1.0),
            Some(_) => slant(self.bottom, 1.0),
            None if self.faces_up_at(inside.into()) => slant(self.top, -1.0),
            None => (outside - inside).into(),
        }
    }
}
