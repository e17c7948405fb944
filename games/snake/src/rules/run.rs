//! One game in one mode, from the first step to the win or the last crash.

use nibbit::{Point, Rng};

use super::{Arena, Campaign, Direction, Growth, Pace, Step};

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A fast snake on a large, empty board.
    Classic,
    /// A campaign of walled maps, with lives.
    Worm,
    /// A smooth snake whose meals take a while to reach its tail.
    Glide,
}

impl Mode {
    /// All three, in the menu's order.
    pub const ALL: [Self; 3] = [Self::Classic, Self::Worm, Self::Glide];
}

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The snake moves, or waits for its first direction.
    Playing,
    /// The worm has crashed, and [`Run::carry_on`] starts the round again.
    Crashed,
    /// The worm has left, and [`Run::carry_on`] starts the next round.
    Cleared,
    /// The last crash has happened.
    Lost,
    /// The board is full, or the last round is cleared.
    Won,
}

impl Phase {
    /// Whether a crash has led to it.
    pub fn is_crash(self) -> bool {
        matches!(self, Self::Crashed | Self::Lost)
    }
}

/// Something worth a sound or a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The head is on food that was worth these points.
    Ate(u32),
    /// The last snack has opened the exit.
    ExitOpened,
    /// The score has earned a life.
    ExtraLife,
    /// The run has left [`Phase::Playing`] for this phase.
    Stopped(Phase),
}

/// A game of one mode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    mode: Mode,
    arena: Arena,
    campaign: Option<Campaign>,
    score: u32,
    phase: Phase,
}

impl Run {
    /// A run at its start.
    pub fn new(mode: Mode, rng: &mut Rng) -> Self {
        let mut campaign = None;
        let arena = match mode {
            Mode::Classic => Arena::open(Point::new(40, 28), Pace::millis(70)),
            Mode::Worm => campaign.insert(Campaign::new()).start_round(rng),
            Mode::Glide => Arena::open(Point::new(18, 13), Pace::millis(140)),
        };
        let mut run = Self { mode, arena, campaign, score: 0, phase: Phase::Playing };
        if run.campaign.is_none() {
            run.serve(rng);
        }
        run
    }

    /// The mode.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The board, the snake and the food.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The lives and rounds, in Worm.
    pub fn campaign(&self) -> Option<&Campaign> {
        self.campaign.as_ref()
    }

    /// The points so far.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// Where the run stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Queues a turn, and says whether the snake will take it.
    pub fn steer(&mut self, way: Direction) -> bool {
        self.phase == Phase::Playing && self.arena.steer(way)
    }

    /// Lets one tick pass, and says what happened in it.
    pub fn tick(&mut self, rng: &mut Rng) -> impl Iterator<Item = Event> + use<> {
        let step = if self.phase == Phase::Playing { self.arena.tick() } else { None };
        let events = step.map_or([None; 4], |step| self.judge(step, rng));
        events.into_iter().flatten()
    }

    /// Starts the round that follows a crash or a cleared round. In other phases it does nothing.
    pub fn carry_on(&mut self, rng: &mut Rng) {
        let Some(campaign) = &mut self.campaign else { return };
        match self.phase {
            Phase::Crashed => {}
            Phase::Cleared => campaign.next_round(),
            Phase::Playing | Phase::Lost | Phase::Won => return,
        }
        self.arena = campaign.start_round(rng);
        self.phase = Phase::Playing;
    }

    fn judge(&mut self, step: Step, rng: &mut Rng) -> [Option<Event>; 4] {
        let mut points = None;
        match step {
            Step::Moved => {}
            Step::Ate => points = Some(self.eat(rng)),
            Step::Crashed => self.crash(),
            Step::Left => self.clear_round(),
        }
        if self.arena.is_full() {
            self.phase = Phase::Won;
        }
        let life = self.campaign.as_mut().is_some_and(|campaign| campaign.earn_life(self.score));
        [
            points.map(Event::Ate),
            points.and(self.arena.exit()).map(|_| Event::ExitOpened),
            life.then_some(Event::ExtraLife),
            (self.phase != Phase::Playing).then_some(Event::Stopped(self.phase)),
        ]
    }

    fn eat(&mut self, rng: &mut Rng) -> u32 {
        let points = if let Some(campaign) = &mut self.campaign {
            campaign.eat(&mut self.arena, rng)
        } else {
            self.serve(rng);
            1
        };
        self.score += points;
        points
    }

    fn serve(&mut self, rng: &mut Rng) {
        let growth = if self.mode == Mode::Glide { Growth::AtTail } else { Growth::Now(1) };
        self.arena.serve(growth, rng);
    }

    fn crash(&mut self) {
        let goes_on = self.campaign.as_mut().is_some_and(Campaign::spend_life);
        self.phase = if goes_on { Phase::Crashed } else { Phase::Lost };
    }

    fn clear_round(&mut self) {
        let Some(campaign) = &self.campaign else { return };
        self.score += campaign.bonus();
        self.phase = if campaign.is_last_round() { Phase::Won } else { Phase::Cleared };
    }
}
