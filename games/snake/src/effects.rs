//! The clock of a scene's animations, and the bursts that are under way.
//!
//! A burst is only a place and a start time. The view works out where each spark is from its age.

use nibbit::{Camera, Point};

/// How many ticks a burst lasts.
const BURST_TICKS: u32 = 40;

/// What a burst is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// Crumbs, and the points scored, if they count.
    Meal(Option<u32>),
    Crash,
    Exit,
    ExtraLife,
}

/// A scene's animations. They stand still unless it is ticked.
#[derive(Clone, Default)]
pub struct Effects {
    now: u32,
    /// It stays where it is, and only shakes.
    pub camera: Camera,
    /// The latest few, newest first, each with its cell and its first tick.
    bursts: [Option<(Cause, Point, u32)>; 8],
}

impl Effects {
    pub fn tick(&mut self) {
        self.now = self.now.wrapping_add(1);
        self.camera.follow(self.camera.centre());
    }

    /// The ticks since the scene began.
    pub fn now(&self) -> u32 {
        self.now
    }

    pub fn start(&mut self, cause: Cause, cell: Point) {
        if cause == Cause::Crash {
            self.camera.shake(4, 14);
        }
        self.bursts.rotate_right(1);
        self.bursts[0] = Some((cause, cell, self.now));
    }

    /// The bursts under way, newest first, each with its cell and its age in ticks.
    pub fn bursts(&self) -> impl Iterator<Item = (Cause, Point, u32)> {
        let aged = |&(cause, cell, start)| (cause, cell, self.now.wrapping_sub(start));
        self.bursts.iter().flatten().map(aged).filter(|&(.., age)| age < BURST_TICKS)
    }

    /// The ticks since the last meal, if it was recent.
    pub fn since_meal(&self) -> Option<u32> {
        self.since(|cause| matches!(cause, Cause::Meal(_)))
    }

    /// Whether the snake is white just now. It blinks twice after a crash.
    pub fn flashes(&self) -> bool {
        matches!(self.since(|cause| cause == Cause::Crash), Some(0..6 | 12..18))
    }

    fn since(&self, is_wanted: impl Fn(Cause) -> bool) -> Option<u32> {
        self.bursts().find(|&(cause, ..)| is_wanted(cause)).map(|(.., age)| age)
    }
}
