//! A match's game, twice: as far as everyone's input is known, and as far as it has been guessed.
//!
//! The confirmed game is an ordinary timeline that only goes forward, so it records an ordinary
//! replay. The shown game runs ahead of it on guesses. When one proves wrong, the shown game is
//! replaced by a snapshot of the confirmed one, and runs those ticks again.

use std::collections::VecDeque;

use crate::devices::audio::Heard;
use crate::devices::input::{Controller, PLAYERS};
use crate::host::AnyGame;
use crate::tools::replay::picture_hash;
use crate::{Audio, Console, HEIGHT, Image, Input, Replay, Timeline, WIDTH};

/// How many confirmed ticks are remembered for a player who lacks them. No two players are ever that
/// far apart.
const RECENT: usize = 64;

/// A tick's input for each seat. It is `None` once the player has left.
pub(super) type Controllers = [Option<Controller>; PLAYERS];

/// Is told of each tick that is confirmed.
pub(super) type Witness<'a> = &'a mut dyn FnMut(&Timeline<AnyGame>);

pub(super) struct Simulation {
    pub confirmed: Timeline<AnyGame>,
    pub shown: Console<AnyGame>,
    pub heard: Heard,
    /// The input of the ticks by which the shown game is ahead.
    guessed: VecDeque<Controllers>,
    recent: VecDeque<Controllers>,
    /// The tick from which the machines count the interval between their comparisons.
    checks_from: u32,
    screen: Image,
}

impl Simulation {
    /// `own` is the sound chip of the player's own game.
    pub fn new(confirmed: Timeline<AnyGame>, own: &Audio) -> Self {
        Self {
            shown: copy(&confirmed),
            heard: Heard::new(own, &confirmed.console().context().audio),
            confirmed,
            guessed: VecDeque::new(),
            recent: VecDeque::new(),
            checks_from: 0,
            screen: Image::new(WIDTH, HEIGHT),
        }
    }

    /// How many ticks are confirmed.
    pub fn ticks(&self) -> u32 {
        self.confirmed.console().tick()
    }

    pub fn recent(&self) -> Vec<Controllers> {
        self.recent.clone().into()
    }

    /// The confirmed ticks and then the guessed ones, which lead to the shown game.
    pub fn replay_as_shown(&self) -> Replay {
        self.confirmed.replay().followed_by(self.guessed.iter().copied().map(input))
    }

    /// The ticks between comparisons of the machines' games.
    pub fn check_interval(&self) -> u32 {
        self.confirmed.config().fps.div_ceil(4)
    }

    /// The hash of the shown game, if this is a tick to compare it on.
    pub fn hash_to_check(&mut self) -> Option<u16> {
        self.is_checked(self.shown.tick()).then(|| picture_hash(&self.shown, &mut self.screen))
    }

    pub fn confirmed_hash(&mut self) -> u16 {
        picture_hash(self.confirmed.console(), &mut self.screen)
    }

    /// Runs the shown game for a tick, unless it has quit.
    pub fn guess(&mut self, controllers: Controllers) {
        self.guessed.push_back(controllers);
        if !self.shown.has_quit() {
            self.shown.step(input(controllers));
            self.heard.guess(&self.shown.context().audio);
        }
    }

    /// Takes the shown game back to when a number of ticks had run.
    pub fn undo_to(&mut self, ticks: u32) {
        self.guessed.truncate(ticks.saturating_sub(self.ticks()) as usize);
        self.shown = copy(&self.confirmed);
        for &controllers in &self.guessed {
            if !self.shown.has_quit() {
                self.shown.step(input(controllers));
            }
        }
        self.heard.undo_to(ticks);
    }

    /// Drops all guesses, and counts the comparisons from here.
    pub fn start_over(&mut self) {
        self.undo_to(self.ticks());
        self.checks_from = self.ticks();
    }

    /// The guesses up to a number of ticks have proved right. It stops where the game quits.
    pub fn confirm_to(&mut self, ticks: u32, witness: Witness) {
        while self.ticks() < ticks
            && !self.confirmed.console().has_quit()
            && let Some(controllers) = self.guessed.pop_front()
        {
            self.confirmed.step(input(controllers));
            if self.is_checked(self.ticks()) {
                self.confirmed.note_picture();
            }
            self.heard.confirm(&self.confirmed.console().context().audio);
            if self.recent.len() == RECENT {
                self.recent.pop_front();
            }
            self.recent.push_back(controllers);
            witness(&self.confirmed);
        }
    }

    /// Catches up with a player who has confirmed `ticks` ticks, of which `recent` are the last.
    /// Returns false if those do not reach back far enough.
    pub fn catch_up(&mut self, ticks: u32, recent: &[Controllers], witness: Witness) -> bool {
        let missing = ticks.saturating_sub(self.ticks()) as usize;
        if missing > recent.len().min(RECENT) {
            return false;
        }
        if missing > 0 {
            self.undo_to(self.ticks());
            recent[recent.len() - missing..].iter().for_each(|&tick| self.guess(tick));
            self.confirm_to(ticks, witness);
        }
        true
    }

    fn is_checked(&self, ticks: u32) -> bool {
        (ticks - self.checks_from).is_multiple_of(self.check_interval())
    }
}

fn copy(timeline: &Timeline<AnyGame>) -> Console<AnyGame> {
    timeline.console().snapshot().expect("an online game's Game::snapshot must always give a copy")
}

fn input(controllers: Controllers) -> Input {
    let add = |input: Input, (seat, controller): (usize, Option<Controller>)| match controller {
        Some(controller) => controller.add_to(input, seat),
        None => input.and_leave(seat),
    };
    controllers.into_iter().enumerate().fold(Input::default(), add)
}
