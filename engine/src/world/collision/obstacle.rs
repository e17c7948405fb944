//! The one shape that everything collides as: a box whose top and bottom may be cut at a slant.
//!
//! Each column of an obstacle is one run of pixels. A pixel belongs to it if its centre lies between
//! the two cuts, and every column has at least one. Other shapes are made of several obstacles.

use super::edges::Edges;
use crate::{Offset, Point, Rect, TileFlags};

/// The cuts are measured in this many parts of a pixel.
pub(super) const UNIT: i64 = 256;

/// A shape that is wider or taller than this collides as its box.
pub(super) const MAX_SLANTED: i32 = 1 << 20;

/// A box or a slope that stops a [`Body`](crate::Body) or a ray.
///
/// ```
/// # use nibbit::{Obstacle, Slope};
/// let ramp = Obstacle::solid((0, 100, 64, 32)).sloped(Slope::UP);
/// let lift = Obstacle::one_way((80, 98, 32, 4)).moved((0, -2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Obstacle {
    /// The box around it.
    pub rect: Rect,
    /// Whether it stops a body only from above.
    pub one_way: bool,
    /// How far it has moved on this tick, to get to where it is now.
    pub motion: Point,
    /// How much is cut off the top of the box, and off the bottom, at its left and right sides.
    pub(super) top: [i32; 2],
    pub(super) bottom: [i32; 2],
    /// Whether bodies walk up and down its top.
    pub(super) is_ramp: bool,
}

/// The part of a box that is filled: a floor or a ceiling, and its height at each side as a
/// fraction of the box's.
///
/// Two tiles of `Slope::floor(0.0, 0.5)` and `Slope::floor(0.5, 1.0)` make a gentle ramp, and
/// `Slope::floor(0.5, 0.5)` is half a block. Heights are rounded to whole pixels.
#[doc(alias = "ramp")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slope {
    pub(super) heights: [f32; 2],
    pub(super) is_ceiling: bool,
}

impl Slope {
    /// A floor that rises to the right, from corner to corner.
    pub const UP: Self = Self::floor(0.0, 1.0);

    /// A floor that falls to the right, from corner to corner.
    pub const DOWN: Self = Self::floor(1.0, 0.0);

    /// Filled from the bottom up to a height at each side, from 0 to 1.
    pub const fn floor(left: f32, right: f32) -> Self {
        Self { heights: [left.max(0.0).min(1.0), right.max(0.0).min(1.0)], is_ceiling: false }
    }

    /// Filled from the top down to a depth at each side, from 0 to 1.
    pub const fn ceiling(left: f32, right: f32) -> Self {
        Self { is_ceiling: true, ..Self::floor(left, right) }
    }
}

impl Obstacle {
    /// A box that stops bodies from every side.
    #[inline]
    pub fn solid(rect: impl Into<Rect>) -> Self {
        Self {
            rect: rect.into(),
            one_way: false,
            motion: Point::ZERO,
            top: [0; 2],
            bottom: [0; 2],
            is_ramp: false,
        }
    }

    /// A box that stops bodies only from above.
    #[inline]
    pub fn one_way(rect: impl Into<Rect>) -> Self {
        Self { one_way: true, ..Self::solid(rect) }
    }

    /// The part of its box that a slope fills.
    pub fn sloped(self, slope: Slope) -> Self {
        let Rect { width, height, .. } = self.rect;
        if self.rect.is_empty() || width.max(height) > MAX_SLANTED {
            return self;
        }
        let filled = slope.heights.map(|share| (share * height as f32 + 0.5) as i32);
        let most = filled[0].max(filled[1]);
        let cut = filled.map(|filled| (most - filled) * UNIT as i32);
        let rect = Rect { height: most, ..self.rect };
        let sloped = match slope.is_ceiling {
            true => Self { rect, top: [0; 2], bottom: cut, ..self },
            false => {
                Self { rect: rect.offset((0, height - most)), top: cut, bottom: [0; 2], ..self }
            }
        };
        Self { is_ramp: sloped.is_gentle(sloped.top), ..sloped }
    }

    /// The same obstacle, which has come this far on this tick to be where it is now. It carries the
    /// bodies that stood on it, and pushes those that it ran into.
    #[inline]
    pub fn moved(self, by: impl Offset) -> Self {
        Self { motion: by.into(), ..self }
    }

    /// Whether it shares a pixel with a rectangle.
    pub fn overlaps(&self, rect: impl Into<Rect>) -> bool {
        let rect = rect.into();
        !rect.is_empty() && self.hits(rect.into())
    }

    #[inline]
    pub(crate) fn offset(self, by: Point) -> Self {
        Self { rect: self.rect.offset(by), ..self }
    }

    /// One-way unless the flags say that it is solid.
    #[inline]
    pub(crate) fn flagged(self, flags: TileFlags) -> Self {
        Self { one_way: !flags.has(TileFlags::SOLID), ..self }
    }

    /// Keeps the thickness of a line that runs along the edge of a tile inside that tile.
    pub(crate) fn kept_in(mut self, size: Point) -> Self {
        let over =
            Point::new((self.rect.right() - size.x).max(0), (self.rect.bottom() - size.y).max(0));
        if self.is_box() {
            return self.offset(-over);
        }
        self.rect.height -= over.y;
        self.bottom = self.bottom.map(|cut| cut - over.y * UNIT as i32);
        self
    }

    #[inline]
    pub(super) fn is_box(&self) -> bool {
        self.top[0] | self.top[1] | self.bottom[0] | self.bottom[1] == 0
    }

    /// Whether it is a box that is no part of a ramp.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.is_box() && !self.is_ramp
    }

    /// Whether a cut is slanted, but by no more than about 50°. That leaves a margin for a slope of
    /// 45° that was drawn freehand.
    #[inline]
    pub(super) fn is_gentle(&self, [left, right]: [i32; 2]) -> bool {
        left != right
            && 5 * i64::from(left.abs_diff(right)) <= 6 * UNIT * i64::from(self.rect.width)
    }

    /// The box around it before and after its motion.
    #[inline]
    pub(super) fn path(&self) -> Edges {
        Edges::from(self.rect).swept(-i64::from(self.motion.x), -i64::from(self.motion.y))
    }

    #[inline]
    pub(super) fn hits(&self, area: Edges) -> bool {
        Edges::from(self.rect).overlaps(area)
            && self.rows(area).is_some_and(|(top, bottom)| top < area.bottom && bottom > area.top)
    }

    /// Its first row, and the row after its last, in the columns of an area.
    #[inline]
    pub(super) fn rows(&self, area: Edges) -> Option<(i64, i64)> {
        let own = Edges::from(self.rect);
        let (first, last) = (area.left.max(own.left), area.right.min(own.right) - 1);
        if first > last || own.top >= own.bottom {
            return None;
        }
        Some(match self.is_box() {
            true => (own.top, own.bottom),
            false => self.slanted_rows(own, first - own.left, last - own.left),
        })
    }

    fn slanted_rows(&self, own: Edges, first: i64, last: i64) -> (i64, i64) {
        let width = (own.right - own.left).min(MAX_SLANTED.into());
        // The whole pixels that a cut takes from a column, judged at the column's middle.
        let depth = |[left, right]: [i32; 2], column: i64| {
            let (left, rise) = (i64::from(left), i64::from(right) - i64::from(left));
            let sum = (2 * left + UNIT) * width + rise * (2 * column.min(width) + 1) - 1;
            (sum.max(0) / (2 * UNIT) / width).min(own.bottom - own.top - 1)
        };
        let shallowest = |cut: [i32; 2]| depth(cut, if cut[0] < cut[1] { first } else { last });
        match (self.top, self.bottom) {
            (top, [0, 0]) => (own.top + shallowest(top), own.bottom),
            ([0, 0], bottom) => (own.top, own.bottom - shallowest(bottom)),
            (top, bottom) => {
                let [a, b] = [first, last].map(|column| {
                    let top = own.top + depth(top, column);
                    (top, (own.bottom - depth(bottom, column)).max(top + 1))
                });
                (a.0.min(b.0), a.1.max(b.1))
            }
        }
    }
}

impl From<Rect> for Obstacle {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::solid(rect)
    }
}
