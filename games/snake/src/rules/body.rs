//! The snake itself: where it lies, how it turns and how it grows.

use std::collections::VecDeque;

use nibbit::Point;

use super::{Cells, Direction};

/// How many turns can wait for their step. More would make the snake feel slow to obey.
const QUEUED_TURNS: usize = 3;

/// One cell of a snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Where it lies.
    pub cell: Point,
    /// Whether food that was eaten here waits for the tail.
    pub bulge: bool,
}

/// What a meal does to a snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// The tail rests for this many steps, starting now.
    Now(u32),
    /// The tail rests for one step when it reaches the place of the meal.
    AtTail,
}

impl Growth {
    /// How many segments it adds in the end.
    pub fn segments(self) -> u32 {
        match self {
            Self::Now(segments) => segments,
            Self::AtTail => 1,
        }
    }
}

/// A snake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    /// Head first, and never empty.
    segments: VecDeque<Segment>,
    /// The same cells as a set, for collisions.
    cells: Cells,
    /// `None` until a curled-up snake is first steered.
    heading: Option<Direction>,
    turns: VecDeque<Direction>,
    /// The steps for which the tail has yet to rest.
    rests: u32,
    full_length: u32,
    trail: Point,
}

impl Body {
    /// A lone head, which waits for a direction and then unrolls to its length.
    pub fn curled(head: Point, length: u32) -> Self {
        Self {
            segments: VecDeque::from([Segment { cell: head, bulge: false }]),
            cells: Cells::from_iter([head]),
            heading: None,
            turns: VecDeque::with_capacity(QUEUED_TURNS),
            rests: length - 1,
            full_length: length,
            trail: head,
        }
    }

    /// A straight snake that heads right.
    pub fn stretched(tail: Point, length: u32) -> Self {
        Self::along(tail, length, (1..length).map(|_| Direction::Right))
    }

    /// A snake that has unrolled from a cell by taking these steps.
    pub fn along(start: Point, length: u32, steps: impl IntoIterator<Item = Direction>) -> Self {
        let mut body = Self::curled(start, length);
        for way in steps {
            body.heading = Some(way);
            body.advance(None);
        }
        body
    }

    /// The segments, from head to tail.
    pub fn segments(&self) -> &VecDeque<Segment> {
        &self.segments
    }

    /// The cells that the snake covers.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// The first cell.
    pub fn head(&self) -> Point {
        self.segments[0].cell
    }

    /// The last cell.
    pub fn tail(&self) -> Point {
        self.last().cell
    }

    /// Where the tail was before the last step.
    pub fn trail(&self) -> Point {
        self.trail
    }

    /// The cell so many steps back from the head. Past the tail, that is the trail.
    pub fn path(&self, steps: usize) -> Point {
        self.segments.get(steps).map_or(self.trail, |segment| segment.cell)
    }

    /// How many segments there are now.
    pub fn length(&self) -> u32 {
        self.segments.len() as u32
    }

    /// How many segments there will be once all that was eaten has become snake.
    pub fn full_length(&self) -> u32 {
        self.full_length
    }

    /// The way that the last step went, or `None` before the first.
    pub fn heading(&self) -> Option<Direction> {
        self.heading
    }

    /// The way that the next step will go, or `None` while the snake waits to be steered.
    pub fn next_heading(&self) -> Option<Direction> {
        self.turns.front().copied().or(self.heading)
    }

    /// Whether the head would hit the snake if it stepped on a cell now.
    pub fn blocks(&self, cell: Point) -> bool {
        let tail_leaves = self.rests == 0 && !self.last().bulge;
        self.cells.contains(cell) && !(tail_leaves && cell == self.tail())
    }

    /// Makes room, so that no step allocates.
    pub(super) fn reserve(&mut self, segments: u32) {
        self.segments.reserve(segments as usize);
    }

    /// Queues a turn, and says whether it was one: straight on and straight back are not.
    pub(super) fn steer(&mut self, way: Direction) -> bool {
        let before = self.turns.back().copied().or(self.heading);
        let turns = before.is_none_or(|before| way != before && way != before.opposite());
        let accepted = turns && self.turns.len() < QUEUED_TURNS;
        if accepted {
            self.turns.push_back(way);
        }
        accepted
    }

    /// Takes the next queued turn, and gives the cell that the head then faces.
    pub(super) fn turn(&mut self) -> Point {
        self.heading = self.turns.pop_front().or(self.heading);
        self.ahead()
    }

    /// Moves one cell straight on, and swallows the meal that lies there, if any.
    pub(super) fn advance(&mut self, meal: Option<Growth>) {
        let head = Segment { cell: self.ahead(), bulge: meal == Some(Growth::AtTail) };
        self.full_length += meal.map_or(0, Growth::segments);
        if let Some(Growth::Now(segments)) = meal {
            self.rests += segments;
        }

        // The tail goes first, since the head may be about to take its cell.
        self.trail = self.tail();
        if self.rests > 0 {
            self.rests -= 1;
        } else if let Some(tail) = self.segments.back_mut().filter(|tail| tail.bulge) {
            tail.bulge = false;
        } else {
            self.cells.remove(self.trail);
            self.segments.pop_back();
        }
        self.cells.insert(head.cell);
        self.segments.push_front(head);
    }

    /// Gives up one segment, or one that was still to grow.
    pub(super) fn shed(&mut self) {
        self.full_length -= 1;
        if self.rests > 0 {
            self.rests -= 1;
        } else if let Some(tail) = self.segments.pop_back() {
            self.trail = tail.cell;
            self.cells.remove(tail.cell);
        }
    }

    /// The cell that the head faces.
    pub fn ahead(&self) -> Point {
        self.head() + self.heading.map_or(Point::ZERO, Direction::offset)
    }

    fn last(&self) -> Segment {
        self.segments[self.segments.len() - 1]
    }
}
