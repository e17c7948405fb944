//! What every mode shares: a snake that steps to a clock, on a floor with one piece of food.

use nibbit::{Point, Rect, Rng};

use super::{Body, Cells, Direction, Growth, TICK_RATE};

/// The clock counts thousandths of a tick, so that any whole number of milliseconds is exact.
const TICK: u32 = 1000;

/// How fast a snake goes once its head is through the exit.
const LEAVING: Pace = Pace::ticks(2);

/// How many cells past the board's edge a leaving snake is surely off the screen.
const OUT_OF_SIGHT: i32 = 3;

/// The time from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace(u32);

impl Pace {
    /// A step every so many ticks.
    pub const fn ticks(ticks: u32) -> Self {
        Self(ticks * TICK)
    }

    /// A step every so many milliseconds, which need not be a whole number of ticks.
    pub const fn millis(millis: u32) -> Self {
        Self(millis * TICK_RATE)
    }
}

/// Something to eat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Food {
    /// Where it lies.
    pub cell: Point,
    /// What it does to the snake.
    pub growth: Growth,
}

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// On a free cell.
    Moved,
    /// On the food, which is gone.
    Ate,
    /// Against a wall or the snake, which has not moved.
    Crashed,
    /// With the tail out of sight beyond the exit.
    Left,
}

/// A board with a snake on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena {
    size: Point,
    floor: Cells,
    body: Body,
    food: Option<Food>,
    exit: Option<Point>,
    pace: Pace,
    /// The time since the last step.
    clock: u32,
    hunger: u32,
}

impl Arena {
    /// A board whose other cells are walls. Floor that is walled off from the snake is wall too.
    pub fn new(size: Point, floor: Cells, mut body: Body, pace: Pace) -> Self {
        let floor = floor.connected_to(body.head());
        body.reserve(floor.count());
        // A snake that waits sets off as soon as it is steered.
        let clock = if body.heading().is_none() { pace.0 - TICK } else { 0 };
        Self { size, floor, body, food: None, exit: None, pace, clock, hunger: 0 }
    }

    /// A board with no walls but its edges, and a snake of 5 that heads right.
    pub fn open(size: Point, pace: Pace) -> Self {
        let body = Body::stretched(Point::new(1, size.y / 2), 5);
        Self::new(size, Cells::filled(size), body, pace)
    }

    /// The board's width and height, in cells.
    pub fn size(&self) -> Point {
        self.size
    }

    /// The cells that the snake can get to.
    pub fn floor(&self) -> &Cells {
        &self.floor
    }

    /// The snake.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The food, if any is served.
    pub fn food(&self) -> Option<Food> {
        self.food
    }

    /// The exit, once it is open.
    pub fn exit(&self) -> Option<Point> {
        self.exit
    }

    /// The steps since the last meal.
    pub fn hunger(&self) -> u32 {
        self.hunger
    }

    /// How much of the time to the next step has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.clock as f32 / self.pace.0 as f32
    }

    /// Whether the next tick takes a step.
    pub fn is_due(&self) -> bool {
        self.clock + TICK >= self.pace.0
    }

    /// Whether the snake covers the whole floor.
    pub fn is_full(&self) -> bool {
        self.food.is_none() && *self.body.cells() == self.floor
    }

    /// Whether the head has reached the exit. From there on the snake needs no steering.
    pub fn is_leaving(&self) -> bool {
        let head = self.body.head();
        self.exit.is_some_and(|exit| head == exit || !self.bounds().contains(head))
    }

    /// Whether the head can step on a cell now.
    pub fn is_safe(&self, cell: Point) -> bool {
        self.floor.contains(cell) && !self.body.blocks(cell)
    }

    /// Puts food on a random free cell, unless the snake has eaten enough to fill the board.
    pub fn serve(&mut self, growth: Growth, rng: &mut Rng) {
        if self.body.full_length() < self.floor.count() {
            let free = self.floor - *self.body.cells();
            self.food = free.pick(rng).map(|cell| Food { cell, growth });
        }
    }

    /// Opens a cell of the outer wall.
    pub fn open_exit(&mut self, cell: Point) {
        self.floor.insert(cell);
        self.exit = Some(cell);
    }

    /// Queues a turn, and says whether the snake will take it.
    pub fn steer(&mut self, way: Direction) -> bool {
        !self.is_leaving() && self.body.steer(way)
    }

    /// Lets one tick pass, which may bring a step.
    pub fn tick(&mut self) -> Option<Step> {
        self.body.next_heading()?;
        self.clock += TICK;
        // What is left over counts towards the next step.
        self.clock = self.clock.checked_sub(self.pace.0)?;
        Some(if self.is_leaving() { self.leave() } else { self.step() })
    }

    fn step(&mut self) -> Step {
        let ahead = self.body.turn();
        if !self.is_safe(ahead) {
            return Step::Crashed;
        }
        let meal = self.food.take_if(|food| food.cell == ahead);
        self.body.advance(meal.map(|food| food.growth));
        self.hunger = if meal.is_some() { 0 } else { self.hunger.saturating_add(1) };
        if self.is_leaving() {
            (self.pace, self.clock) = (LEAVING, 0);
        }
        if meal.is_some() { Step::Ate } else { Step::Moved }
    }

    fn leave(&mut self) -> Step {
        self.body.advance(None);
        let in_sight = self.bounds().grow(OUT_OF_SIGHT).contains(self.body.tail());
        if in_sight { Step::Moved } else { Step::Left }
    }

    fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.x, self.size.y)
    }
}
