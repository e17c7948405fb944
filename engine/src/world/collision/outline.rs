//! Turns polygons and lines into obstacles.
//!
//! The corners are rounded to whole pixels. A polygon is then sliced at the column of each corner,
//! which leaves strips with upright sides, and each filled part of a strip is one obstacle.

use super::obstacle::{MAX_SLANTED, UNIT};
use super::walk::STEP;
use crate::world::grid::union;
use crate::{Obstacle, Point, Rect, Slope, Tile, Vec2};

/// A polygon, or a path whose lines are a pixel thick.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub points: Vec<Vec2>,
    pub is_closed: bool,
}

impl Slope {
    /// The part of a box that it fills.
    pub(crate) fn outline(self, rect: Rect) -> Outline {
        let [left, right] = self.heights;
        let corners = [(0.0, 0.0), (0.0, left), (1.0, right), (1.0, 0.0)].map(|(x, y)| {
            let y = if self.is_ceiling { y } else { 1.0 - y };
            Vec2::new(x * rect.width as f32, y * rect.height as f32) + rect.position()
        });
        Outline { points: corners.into(), is_closed: true }
    }
}

impl Outline {
    /// The outline after the box that it is drawn in is stretched and flipped like a tile, which
    /// ends up with this size.
    pub fn on_tile(&self, tile: Tile, drawn_in: Point, size: Point) -> Self {
        let place = |at: f32, from: i32, to: i32, is_flipped: bool| {
            let at = libm::floorf(at * to as f32 / from as f32 + 0.5);
            if is_flipped { to as f32 - at } else { at }
        };
        let points = self.points.iter().map(|point| {
            let (across, down) = ((point.x, drawn_in.x), (point.y, drawn_in.y));
            let (x, y) = if tile.is_transposed() { (down, across) } else { (across, down) };
            Vec2::new(
                place(x.0, x.1, size.x, tile.is_flipped_x()),
                place(y.0, y.1, size.y, tile.is_flipped_y()),
            )
        });
        Self { points: points.collect(), ..*self }
    }

    /// The part that lies in a box at the origin. The points of a path are moved into the box.
    #[cfg(feature = "import")]
    pub fn cut_to(mut self, size: Point) -> Self {
        let size = Vec2::from(size);
        let sides =
            [((-1.0, 0.0), 0.0), ((0.0, -1.0), 0.0), ((1.0, 0.0), size.x), ((0.0, 1.0), size.y)];
        for (outward, limit) in sides.into_iter().filter(|_| self.is_closed) {
            let beyond = |point: Vec2| point.dot(outward.into()) - limit;
            let old = std::mem::take(&mut self.points);
            for (&a, &b) in old.iter().zip(old.iter().cycle().skip(1)) {
                self.points.extend((beyond(a) <= 0.0).then_some(a));
                if beyond(a) * beyond(b) < 0.0 {
                    self.points.push(a.lerp(b, beyond(a) / (beyond(a) - beyond(b))));
                }
            }
        }
        for point in &mut self.points {
            *point = Vec2::new(point.x.clamp(0.0, size.x), point.y.clamp(0.0, size.y));
        }
        self
    }

    /// The most parts that it can have, or has once it is turned on its side. This is quick to
    /// work out, however intricate the outline is.
    #[cfg(feature = "import")]
    pub fn most_parts(&self, may_turn: bool) -> usize {
        let crossings = |along: fn(Point) -> i32| {
            let cuts = sorted(self.corners().map(along));
            let strips = |(a, b)| {
                let [a, b] = [a, b].map(|end| cuts.partition_point(|&cut| cut < along(end)));
                a.abs_diff(b)
            };
            self.sides().map(strips).fold(0, usize::saturating_add) / 2
        };
        match self.is_closed {
            true if may_turn => crossings(|point| point.x).max(crossings(|point| point.y)),
            true => crossings(|point| point.x),
            false => self.points.len(),
        }
    }

    /// The obstacles that cover it.
    pub fn parts(&self) -> Vec<Obstacle> {
        let mut parts = self.strips();
        // A ramp that was drawn freehand often has a small lip or kink, which must not be a wall.
        let has_ramp = parts.iter().any(|part| part.is_gentle(part.top));
        for part in &mut parts {
            part.is_ramp =
                part.is_gentle(part.top) || has_ramp && i64::from(part.rect.width) <= STEP;
        }
        parts
    }

    fn strips(&self) -> Vec<Obstacle> {
        if !self.is_closed {
            return self.corners().zip(self.corners().skip(1)).map(line).collect();
        }
        let Some(whole) = self.corners().map(|at| Rect::new(at.x, at.y, 0, 0)).reduce(union) else {
            return Vec::new();
        };
        let (left, top, right, bottom) = (whole.x, whole.y, whole.right(), whole.bottom());
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        let is_box = !whole.is_empty() && self.corners().eq(corners.into_iter().map(Point::from));
        if is_box || whole.width.max(whole.height) > MAX_SLANTED {
            return vec![whole.into()];
        }
        let cuts = sorted(self.corners().map(|corner| corner.x));
        // For each strip, the heights at which each side of the polygon enters and leaves it.
        let mut strips = vec![Vec::new(); cuts.len() - 1];
        for (a, b) in self.sides().map(|(a, b)| (a.min(b), a.max(b))) {
            let height = |x: i32| {
                let rise = i64::from(b.y - a.y) * UNIT * i64::from(x - a.x) / i64::from(b.x - a.x);
                i64::from(a.y) * UNIT + rise
            };
            for n in cuts.partition_point(|&x| x < a.x)..cuts.partition_point(|&x| x < b.x) {
                strips[n].push([height(cuts[n]), height(cuts[n + 1])]);
            }
        }
        let mut parts = Vec::new();
        for (sides, cuts) in strips.iter_mut().zip(cuts.windows(2)) {
            sides.sort_unstable_by_key(|&[left, right]| (left + right, left));
            let filled = sides.as_chunks().0.iter().filter(|[top, bottom]| top != bottom);
            parts.extend(filled.map(|&[top, bottom]| strip(cuts[0], cuts[1], top, bottom)));
        }
        parts
    }

    fn corners(&self) -> impl Iterator<Item = Point> + Clone {
        self.points.iter().map(|&point| Point::from(point + (0.5, 0.5)))
    }

    fn sides(&self) -> impl Iterator<Item = (Point, Point)> {
        self.corners().zip(self.corners().cycle().skip(1))
    }
}

fn sorted(numbers: impl Iterator<Item = i32>) -> Vec<i32> {
    let mut numbers: Vec<i32> = numbers.collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// A line as an obstacle that hangs below it, just thick enough for its columns to touch.
fn line((a, b): (Point, Point)) -> Obstacle {
    let (a, b) = (a.min(b), a.max(b));
    let (width, height) = ((b - a).x, (b - a).y.saturating_abs());
    if width == 0 || height == 0 || width.max(height) > MAX_SLANTED {
        return Obstacle::solid((a.x, a.y.min(b.y), width.max(1), height.max(1)));
    }
    let thickness = i64::from((height + width - 1) / width) * UNIT;
    let top = [a.y, b.y].map(|y| i64::from(y) * UNIT);
    strip(a.x, b.x, top, top.map(|y| y + thickness))
}

/// The obstacle between two columns and two lines, whose heights are given at both columns.
fn strip(left: i32, right: i32, top: [i64; 2], bottom: [i64; 2]) -> Obstacle {
    let first = top[0].min(top[1]).div_euclid(UNIT);
    let end = (bottom[0].max(bottom[1]) + UNIT - 1).div_euclid(UNIT);
    Obstacle {
        top: top.map(|y| (y - first * UNIT) as i32),
        bottom: bottom.map(|y| (end * UNIT - y) as i32),
        ..Obstacle::solid((left, first as i32, right - left, (end - first) as i32))
    }
}
