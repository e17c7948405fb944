//! One round of Versus: several snakes on one board, until at most one is left.
//!
//! The snakes step on a shared beat, and all of a beat's crashes are judged before anyone moves, so
//! no seat has an advantage.

use nibbit::{Point, Rect, Rng};

use super::{Body, Cells, Direction, Growth, TICK_RATE};

/// How many players can play.
pub const SEATS: usize = 4;

/// The ticks between a snake's steps. A dashing one also steps halfway between.
const STEP_TICKS: u32 = 8;

/// The length at the start, and the length below which a snake cannot dash.
const START_LENGTH: u32 = 6;
const SHORTEST: u32 = 4;

/// How many apples there are at least, and what each one adds.
const APPLES: u32 = 3;
const MEAL: Growth = Growth::Now(3);

/// When the walls first close in by a cell, how often after that, and how long the warning lasts.
const FIRST_CLOSING: u32 = 20 * TICK_RATE;
const CLOSING_TICKS: u32 = 4 * TICK_RATE;
const WARNING_TICKS: u32 = 2 * TICK_RATE;

/// Where the tails start, and which way the snakes face. The first two are opposite each other.
const CORNERS: [(Point, Direction); SEATS] = [
    (Point::new(1, 2), Direction::Right),
    (Point::new(24, 15), Direction::Left),
    (Point::new(23, 1), Direction::Down),
    (Point::new(2, 16), Direction::Up),
];

/// Something that happened in a bout, to the snake of a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// It ate an apple.
    Ate(usize),
    /// It gave up a segment for a burst of speed.
    Dashed(usize),
    /// It is out.
    Crashed(usize),
    /// The walls have moved in.
    WallsClosed,
}

/// One snake of a bout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rival {
    /// Whose snake it is.
    pub seat: usize,
    /// Where it lies.
    pub body: Body,
    /// The tick on which it crashed.
    pub crashed: Option<u32>,
    /// Whether it is taking two steps in the time of one.
    pub is_dashing: bool,
    wants_dash: bool,
    /// The tick of its last step.
    stepped: Option<u32>,
}

/// The board and all that is on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bout {
    rivals: Vec<Rival>,
    apples: Cells,
    floor: Rect,
    ticks: u32,
}

impl Bout {
    /// The board's width and height, in cells.
    pub const SIZE: Point = Point::new(26, 18);

    /// Gives each seat a snake. They take turns at the corners from one round to the next.
    pub fn new(seats: &[usize], round: usize, rng: &mut Rng) -> Self {
        let bodies = seats.iter().enumerate().map(|(index, &seat)| {
            let (tail, way) = CORNERS[(index + round) % seats.len()];
            (seat, Body::along(tail, START_LENGTH, (1..START_LENGTH).map(|_| way)))
        });
        let mut bout = Self::with_bodies(bodies);
        bout.serve(rng);
        bout
    }

    /// A board with these seats' snakes, and no apples yet.
    pub fn with_bodies(bodies: impl IntoIterator<Item = (usize, Body)>) -> Self {
        let floor = Rect::new(0, 0, Self::SIZE.x, Self::SIZE.y);
        let rivals = bodies.into_iter().map(|(seat, mut body)| {
            body.reserve((floor.width * floor.height) as u32);
            Rival { seat, body, crashed: None, is_dashing: false, wants_dash: false, stepped: None }
        });
        Self { rivals: rivals.collect(), apples: Cells::default(), floor, ticks: 0 }
    }

    /// Every snake, crashed or not.
    pub fn rivals(&self) -> &[Rival] {
        &self.rivals
    }

    /// The snakes that are still in.
    pub fn survivors(&self) -> impl Iterator<Item = &Rival> {
        self.rivals.iter().filter(|rival| rival.crashed.is_none())
    }

    /// Whether one snake is left, or none.
    pub fn is_over(&self) -> bool {
        self.survivors().count() < 2
    }

    /// Where the apples lie.
    pub fn apples(&self) -> &Cells {
        &self.apples
    }

    /// The cells inside the walls.
    pub fn floor(&self) -> Rect {
        self.floor
    }

    /// The cells inside the walls that no snake covers.
    pub fn free_cells(&self) -> Cells {
        self.survivors().fold(Cells::within(self.floor), |free, rival| free - *rival.body.cells())
    }

    /// The ticks since the start.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Whether the walls are about to take the outermost cells of the floor.
    pub fn is_closing(&self) -> bool {
        !self.is_over()
            && (self.ticks + WARNING_TICKS)
                .checked_sub(FIRST_CLOSING)
                .is_some_and(|since| since % CLOSING_TICKS < WARNING_TICKS)
    }

    /// Whether every snake steps on the next tick. Dashes start and end on such a beat.
    pub fn is_on_the_beat(&self) -> bool {
        self.ticks.is_multiple_of(STEP_TICKS)
    }

    /// Whether a snake steps on the next tick.
    pub fn is_about_to_step(&self, rival: &Rival) -> bool {
        rival.crashed.is_none() && !self.is_over() && self.ticks.is_multiple_of(rival.step_ticks())
    }

    /// How far a snake is through its last step, from 0 to 1.
    pub fn progress(&self, rival: &Rival) -> f32 {
        let since = rival.stepped.map_or(STEP_TICKS, |tick| self.ticks - tick);
        (since as f32 / rival.step_ticks() as f32).min(1.0)
    }

    /// Queues a turn, and says whether it was one.
    pub fn steer(&mut self, seat: usize, way: Direction) -> bool {
        self.survivor(seat).is_some_and(|rival| rival.body.steer(way))
    }

    /// Asks for a dash from the next full step.
    pub fn dash(&mut self, seat: usize) {
        self.survivor(seat).into_iter().for_each(|rival| rival.wants_dash = true);
    }

    /// Passes one tick.
    pub fn tick(&mut self, rng: &mut Rng, mut tell: impl FnMut(News)) {
        if !self.is_over() && self.ticks.is_multiple_of(STEP_TICKS / 2) {
            self.step(&mut tell);
            self.close_walls(&mut tell);
            self.serve(rng);
        }
        self.ticks = self.ticks.saturating_add(1);
    }

    fn survivor(&mut self, seat: usize) -> Option<&mut Rival> {
        self.rivals.iter_mut().find(|rival| rival.seat == seat && rival.crashed.is_none())
    }

    fn step(&mut self, tell: &mut impl FnMut(News)) {
        let targets: [Option<Point>; SEATS] = std::array::from_fn(|index| {
            let steps = self.is_about_to_step(self.rivals.get(index)?);
            steps.then(|| self.rivals[index].body.turn())
        });
        let crashes: [bool; SEATS] = std::array::from_fn(|index| self.crashes(index, &targets));

        for index in 0..self.rivals.len() {
            if crashes[index] {
                self.crash(index, tell);
            } else if let Some(cell) = targets[index] {
                let (rival, eats) = (&mut self.rivals[index], self.apples.contains(cell));
                rival.body.advance(eats.then_some(MEAL));
                rival.stepped = Some(self.ticks);
                if eats {
                    self.apples.remove(cell);
                    tell(News::Ate(rival.seat));
                }
                if self.ticks.is_multiple_of(STEP_TICKS) {
                    rival.is_dashing = std::mem::take(&mut rival.wants_dash)
                        && rival.body.full_length() > SHORTEST;
                    if rival.is_dashing {
                        rival.body.shed();
                        tell(News::Dashed(rival.seat));
                    }
                }
            }
        }
        // Crashed snakes become food only now, so that the order of the seats does not matter.
        for (rival, _) in self.rivals.iter().zip(crashes).filter(|&(_, crashes)| crashes) {
            rival
                .body
                .segments()
                .iter()
                .skip(1)
                .step_by(4)
                .for_each(|segment| self.apples.insert(segment.cell));
        }
    }

    /// Whether a snake crashes, given the cell that each one steps on now.
    fn crashes(&self, index: usize, targets: &[Option<Point>; SEATS]) -> bool {
        let Some(rival) = self.rivals.get(index).filter(|rival| rival.crashed.is_none()) else {
            return false;
        };
        let mut snakes =
            self.rivals.iter().zip(targets).filter(|(other, _)| other.crashed.is_none());
        let Some(cell) = targets[index] else {
            // A dash straight into a snake's face takes both out.
            let (head, ahead) = (rival.body.head(), rival.body.ahead());
            return snakes
                .any(|(other, &target)| target == Some(head) && other.body.head() == ahead);
        };
        !self.floor.contains(cell)
            || snakes.any(|(other, &target)| match target {
                Some(target) if target == cell && other.seat != rival.seat => true,
                Some(target) if !self.apples.contains(target) => other.body.blocks(cell),
                _ => other.body.cells().contains(cell),
            })
    }

    fn crash(&mut self, index: usize, tell: &mut impl FnMut(News)) {
        self.rivals[index].crashed = Some(self.ticks);
        tell(News::Crashed(self.rivals[index].seat));
    }

    /// The walls take heads, and pass over bodies.
    fn close_walls(&mut self, tell: &mut impl FnMut(News)) {
        if self.is_over()
            || self.ticks < FIRST_CLOSING
            || !(self.ticks - FIRST_CLOSING).is_multiple_of(CLOSING_TICKS)
        {
            return;
        }
        self.floor = self.floor.grow(-1);
        tell(News::WallsClosed);
        for index in 0..self.rivals.len() {
            let rival = &self.rivals[index];
            if rival.crashed.is_none() && !self.floor.contains(rival.body.head()) {
                self.crash(index, tell);
            }
        }
    }

    /// Clears apples from under walls and snakes, and adds new ones.
    fn serve(&mut self, rng: &mut Rng) {
        let free = self.free_cells();
        self.apples = self.apples & free;
        while self.apples.count() < APPLES
            && let Some(cell) = (free - self.apples).pick(rng)
        {
            self.apples.insert(cell);
        }
    }
}

impl Rival {
    fn step_ticks(&self) -> u32 {
        if self.is_dashing { STEP_TICKS / 2 } else { STEP_TICKS }
    }
}
