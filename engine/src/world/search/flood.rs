//! Spreads out from some cells, cheapest first, and records the cost of reaching each cell.
//!
//! With a target this is the A* search, and without one it is Dijkstra's. A move changes a cell's
//! priority by less than 256, so the queue is a ring of 256 stacks and not a heap.

use super::walls::{Walls, searched};
use crate::world::grid::index_in;
use crate::{Point, Rect};

/// The costs of a straight move and of a diagonal one, whose ratio is √2 to four places.
pub(super) const STRAIGHT: u32 = 70;
const DIAGONAL: u32 = 99;

/// Right, down, left and up. Of equally good moves, the earlier is taken.
const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// What is known of a cell. Any smaller number is the cost of reaching it.
const UNSEEN: u32 = u32::MAX;
const WALL: u32 = u32::MAX - 1;
const UNREACHED: u32 = u32::MAX - 2;

/// The moves from one cell to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Left, right, up and down.
    #[default]
    Four,
    /// Those and the diagonals, which are √2 long. A diagonal never cuts the corner of a wall.
    Eight,
}

#[derive(Clone, Default)]
pub(super) struct Flood {
    pub moves: Moves,
    area: Rect,
    /// For each cell of the area, row by row.
    costs: Vec<u32>,
    /// The first place in `costs` that may be other than `UNSEEN`, and the place after the last.
    seen: (usize, usize),
    queue: Queue,
}

impl Flood {
    pub fn new(moves: Moves) -> Self {
        Self { moves, ..Self::default() }
    }

    /// Forgets the last search, and gets ready for one around a cell.
    pub fn begin(&mut self, walls: &dyn Walls, around: Point) {
        if let Some(seen) = self.costs.get_mut(self.seen.0..self.seen.1) {
            seen.fill(UNSEEN);
        }
        self.area = searched(walls.cells(), around);
        self.costs.resize(self.area.width as usize * self.area.height as usize, UNSEEN);
        self.seen = (usize::MAX, 0);
        self.queue.clear();
    }

    /// Lets the search enter a cell even if it is a wall. Returns false if it is outside the grid.
    pub fn open(&mut self, cell: Point) -> bool {
        let Some(place) = self.place(cell) else { return false };
        self.costs[place] = UNREACHED;
        self.note(place);
        true
    }

    /// Makes a cell one that the search spreads from, unless it is a wall.
    pub fn add_source(&mut self, walls: &dyn Walls, cell: Point) {
        let Some(place) = self.place(cell) else { return };
        self.note(place);
        if self.look(walls, place, cell) == UNREACHED {
            self.costs[place] = 0;
            self.queue.push(0, Entry { cell: cell - self.area.position(), cost: 0, next: 0 });
        }
    }

    /// Spreads until it reaches the target, or has reached every cell that costs no more than
    /// `limit`. With a target, there must be only one source.
    pub fn spread(&mut self, walls: &dyn Walls, target: Option<Point>, limit: u32) {
        let (area, has_diagonals) = (self.area, self.moves == Moves::Eight);
        let target = target.map(|target| target - area.position());
        let saving = if has_diagonals { 2 * STRAIGHT - DIAGONAL } else { 0 };
        let least_left = |cell: Point| {
            let Some(target) = target else { return 0 };
            let (x, y) = (cell.x.abs_diff(target.x), cell.y.abs_diff(target.y));
            (x + y) * STRAIGHT - x.min(y) * saving
        };
        let width = area.width as isize;
        while let Some(Entry { cell, cost, .. }) = self.queue.pop() {
            let here = (cell.y as isize * width + cell.x as isize) as usize;
            if self.costs[here] != cost {
                continue;
            }
            if Some(cell) == target {
                return;
            }
            if cost == 0 {
                self.queue.current = least_left(cell) as u8;
            }
            self.note(here);
            let mut enter = |(x, y): (i32, i32), cost: u32| {
                let place = here.wrapping_add_signed(y as isize * width + x as isize);
                let cell = Point::new(cell.x + x, cell.y + y);
                let known = self.look(walls, place, Point::new(cell.x + area.x, cell.y + area.y));
                if known != WALL && cost < known && cost <= limit {
                    self.costs[place] = cost;
                    self.queue.push(
                        cost.wrapping_add(least_left(cell)) as u8,
                        Entry { cell, cost, next: 0 },
                    );
                }
                known != WALL
            };
            let is_inside =
                [cell.x + 1 < area.width, cell.y + 1 < area.height, cell.x > 0, cell.y > 0];
            let mut is_open = [false; 4];
            for side in 0..4 {
                is_open[side] = is_inside[side] && enter(SIDES[side], cost + STRAIGHT);
            }
            for side in 0..4 {
                if has_diagonals && is_open[side] && is_open[(side + 1) % 4] {
                    enter(between(side), cost + DIAGONAL);
                }
            }
        }
    }

    /// The cost of reaching a cell.
    #[inline]
    pub fn cost(&self, cell: Point) -> Option<u32> {
        Some(self.costs[self.place(cell)?]).filter(|&cost| cost < UNREACHED)
    }

    /// The next cell on a cheapest way back to a source.
    pub fn back(&self, cell: Point) -> Option<Point> {
        let cost = self.cost(cell)?;
        let leads = |by: (i32, i32), price: u32| {
            Some(cell + by).filter(|&next| self.cost(next).is_some_and(|rest| rest + price == cost))
        };
        let straight = || SIDES.into_iter().find_map(|side| leads(side, STRAIGHT));
        if self.moves == Moves::Four {
            return straight();
        }
        let is_open = |side: usize| {
            self.place(cell + SIDES[side % 4]).is_some_and(|place| self.costs[place] != WALL)
        };
        let diagonal =
            |side| leads(between(side), DIAGONAL).filter(|_| is_open(side) && is_open(side + 1));
        (0..4).find_map(diagonal).or_else(straight)
    }

    /// What is known of a cell, once the walls have been asked about it.
    #[inline(always)]
    fn look(&mut self, walls: &dyn Walls, place: usize, cell: Point) -> u32 {
        let known = &mut self.costs[place];
        if *known == UNSEEN {
            *known = if walls.is_wall(cell) { WALL } else { UNREACHED };
        }
        *known
    }

    /// Records that a cell and its neighbours may be written.
    #[inline]
    fn note(&mut self, place: usize) {
        let margin = self.area.width as usize + 2;
        let (first, end) = (place.saturating_sub(margin), (place + margin).min(self.costs.len()));
        self.seen = (self.seen.0.min(first), self.seen.1.max(end));
    }

    #[inline]
    fn place(&self, cell: Point) -> Option<usize> {
        index_in(self.area, cell)
    }
}

/// The diagonal between a side and the next.
#[inline]
fn between(side: usize) -> (i32, i32) {
    let (a, b) = (SIDES[side], SIDES[(side + 1) % 4]);
    (a.0 + b.0, a.1 + b.1)
}

/// A cell that waits its turn, counted from the area's first.
#[derive(Clone, Copy)]
struct Entry {
    cell: Point,
    cost: u32,
    /// The entry below it in its stack.
    next: u32,
}

/// A stack for each priority, modulo 256. The stacks and the spare entries are linked lists.
#[derive(Clone)]
struct Queue {
    entries: Vec<Entry>,
    tops: [u32; 256],
    spare: u32,
    /// A bit for each stack that has entries.
    filled: [u64; 4],
    /// The priority that was last taken.
    current: u8,
}

/// The end of a linked list.
const END: u32 = u32::MAX;

impl Default for Queue {
    fn default() -> Self {
        Self { entries: Vec::new(), tops: [END; 256], spare: END, filled: [0; 4], current: 0 }
    }
}

impl Queue {
    fn clear(&mut self) {
        self.entries.clear();
        *self = Self { entries: std::mem::take(&mut self.entries), ..Self::default() };
    }

    #[inline]
    fn push(&mut self, priority: u8, entry: Entry) {
        let top = &mut self.tops[usize::from(priority)];
        let entry = Entry { next: *top, ..entry };
        if let Some(spare) = self.entries.get_mut(self.spare as usize) {
            (*top, self.spare, *spare) = (self.spare, spare.next, entry);
        } else {
            *top = self.entries.len() as u32;
            self.entries.push(entry);
        }
        self.filled[usize::from(priority / 64)] |= 1 << (priority % 64);
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry> {
        if self.tops[usize::from(self.current)] == END {
            self.current = self.next_filled()?;
        }
        let top = &mut self.tops[usize::from(self.current)];
        let (number, entry) = (*top, self.entries[*top as usize]);
        (*top, self.entries[number as usize].next, self.spare) = (entry.next, self.spare, number);
        self.filled[usize::from(self.current / 64)] &=
            !(u64::from(*top == END) << (self.current % 64));
        Some(entry)
    }

    fn next_filled(&self) -> Option<u8> {
        let mut at = self.current;
        for _ in 0..=4 {
            match self.filled[usize::from(at / 64)] >> (at % 64) {
                0 => at = (at | 63).wrapping_add(1),
                bits => return Some(at + bits.trailing_zeros() as u8),
            }
        }
        None
    }
}
