//! Worm's bookkeeping: lives, rounds, snacks and what they are worth.

use nibbit::Rng;

use super::{Arena, Body, Growth, Map, Pace};

const START_LENGTH: u32 = 5;
const SPARE_LIVES: u32 = 2;

/// The segments that each of a round's snacks adds.
const GROWTH: [u32; 10] = [8, 7, 7, 6, 6, 6, 5, 5, 5, 5];

/// What a snack is worth before the bonus of its flavour.
const BASE_POINTS: u32 = 10;

/// The bonus for a round with no crash, for each of its snacks.
const FLAWLESS_POINTS: u32 = 10;

/// The first extra life takes this many points, the second twice as many more, and so on.
const LIFE_POINTS: u32 = 250;

/// The colour of a snack, from the plainest to the richest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    /// A pear.
    Green,
    /// An apple.
    Red,
    /// An orange.
    Orange,
    /// Berries.
    Blue,
    /// A star fruit.
    Yellow,
}

impl Flavour {
    /// All five.
    pub const ALL: [Self; 5] = [Self::Green, Self::Red, Self::Orange, Self::Blue, Self::Yellow];

    /// What a snack of this colour scores.
    pub fn points(self) -> u32 {
        BASE_POINTS + [0, 2, 5, 10, 15][self as usize]
    }
}

/// How far a game of Worm has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Campaign {
    /// Counted from 0.
    round: usize,
    lives: u32,
    lives_earned: u32,
    eaten: u32,
    flavour: Flavour,
    flawless: bool,
}

impl Campaign {
    pub(super) fn new() -> Self {
        let (lives, flavour) = (SPARE_LIVES, Flavour::Green);
        Self { round: 0, lives, lives_earned: 0, eaten: 0, flavour, flawless: true }
    }

    /// The round's place in [`Map::ALL`].
    pub fn round(&self) -> usize {
        self.round
    }

    /// The round's map.
    pub fn map(&self) -> &'static Map {
        &Map::ALL[self.round]
    }

    /// The spare lives.
    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// The snacks to eat before the exit opens.
    pub fn snacks_left(&self) -> u32 {
        self.map().snacks - self.eaten
    }

    /// The colour of the snack on the board.
    pub fn flavour(&self) -> Flavour {
        self.flavour
    }

    /// What leaving the round earns.
    pub fn bonus(&self) -> u32 {
        if self.flawless { self.map().snacks * FLAWLESS_POINTS } else { 0 }
    }

    /// Sets the round up from its beginning.
    pub(super) fn start_round(&mut self, rng: &mut Rng) -> Arena {
        let (map, body) = (self.map(), Body::curled(Map::START, START_LENGTH));
        let mut arena = Arena::new(Map::SIZE, map.floor(), body, Pace::ticks(map.step_ticks));
        self.eaten = 0;
        self.serve(&mut arena, rng);
        arena
    }

    /// Counts a snack, serves the next or opens the exit, and gives the snack's points.
    pub(super) fn eat(&mut self, arena: &mut Arena, rng: &mut Rng) -> u32 {
        let points = self.flavour.points();
        self.eaten += 1;
        match self.snacks_left() {
            0 => arena.open_exit(self.map().exit()),
            _ => self.serve(arena, rng),
        }
        points
    }

    /// Pays for a crash, and says whether there was a life to pay with.
    pub(super) fn spend_life(&mut self) -> bool {
        let had_one = self.lives > 0;
        self.lives = self.lives.saturating_sub(1);
        self.flawless = false;
        had_one
    }

    /// Adds a life if the score has earned another, and says whether it has.
    pub(super) fn earn_life(&mut self, score: u32) -> bool {
        let needed: u32 = (1..=self.lives_earned + 1).map(|life| life * LIFE_POINTS).sum();
        let earned = score >= needed;
        self.lives_earned += u32::from(earned);
        self.lives += u32::from(earned);
        earned
    }

    pub(super) fn is_last_round(&self) -> bool {
        self.round + 1 == Map::ALL.len()
    }

    pub(super) fn next_round(&mut self) {
        self.round += 1;
        self.flawless = true;
    }

    fn serve(&mut self, arena: &mut Arena, rng: &mut Rng) {
        self.flavour = Flavour::ALL[rng.range(0..Flavour::ALL.len())];
        arena.serve(Growth::Now(GROWTH[self.eaten as usize]), rng);
    }
}
