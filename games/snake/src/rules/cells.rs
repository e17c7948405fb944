//! A set of board cells, one bit each, so that a search moves a whole row at a time.

use std::ops::{BitAnd, Sub};
use std::{array, iter};

use nibbit::{Point, Rect, Rng};

/// The height of the tallest board.
const ROWS: usize = 28;

/// A set of cells on a board of up to 64x28. No cell beyond that is ever in the set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells([u64; ROWS]);

impl Cells {
    /// Every cell of a board.
    pub fn filled(size: Point) -> Self {
        Self::within(Rect::new(0, 0, size.x, size.y))
    }

    /// Every cell of a rectangle on a board.
    pub fn within(rect: Rect) -> Self {
        let row = u64::MAX.unbounded_shr((64 - rect.width) as u32) << rect.x;
        Self(array::from_fn(
            |y| if (rect.y..rect.bottom()).contains(&(y as i32)) { row } else { 0 },
        ))
    }

    /// Whether a cell is in the set.
    pub fn contains(&self, cell: Point) -> bool {
        locate(cell).is_some_and(|(row, bit)| self.0[row] & bit != 0)
    }

    /// Adds a cell.
    pub fn insert(&mut self, cell: Point) {
        if let Some((row, bit)) = locate(cell) {
            self.0[row] |= bit;
        }
    }

    /// Takes a cell out.
    pub fn remove(&mut self, cell: Point) {
        if let Some((row, bit)) = locate(cell) {
            self.0[row] &= !bit;
        }
    }

    /// How many cells there are.
    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The cells, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        self.0.iter().zip(0..).flat_map(|(&row, y)| {
            let columns = 0..64 - row.leading_zeros() as i32;
            columns.filter(move |x| row >> x & 1 != 0).map(move |x| Point::new(x, y))
        })
    }

    /// Any of the cells, each as likely as another. It takes one random number, however few are left.
    pub fn pick(&self, rng: &mut Rng) -> Option<Point> {
        let last = self.count().checked_sub(1)?;
        self.iter().nth(rng.range(0..=last) as usize)
    }

    /// The cells that a walk from `start` can reach in no steps, in one, in two and so on, without
    /// leaving the set. The last wave holds all that it can reach.
    pub fn waves(self, start: Point) -> impl Iterator<Item = Self> {
        iter::successors(Some(Self::from_iter([start])), move |reached| {
            let rows = &reached.0;
            let further = Self(array::from_fn(|y| {
                let (above, below) = (rows[y.saturating_sub(1)], rows[(y + 1).min(ROWS - 1)]);
                rows[y] | (rows[y] << 1 | rows[y] >> 1 | above | below) & self.0[y]
            }));
            (further != *reached).then_some(further)
        })
    }

    /// Those of the cells that a walk from `start` can reach.
    #[must_use]
    pub fn connected_to(self, start: Point) -> Self {
        self.waves(start).last().unwrap_or_default()
    }
}

/// The row that holds a cell, and its bit there.
fn locate(Point { x, y }: Point) -> Option<(usize, u64)> {
    ((0..64).contains(&x) && (0..ROWS as i32).contains(&y)).then(|| (y as usize, 1 << x))
}

impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|y| self.0[y] & !other.0[y]))
    }
}
