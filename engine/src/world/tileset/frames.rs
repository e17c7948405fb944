//! Which picture each tile shows at a time.
//!
//! Drawing looks every cell up in one table, so an animated tile costs no more than a still one.
//! The table is only a cache. It is brought to the canvas's time before each use, once for all the
//! layers that share it.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Animation;
use crate::graphics::Clock;

pub(crate) struct Frames {
    animations: BTreeMap<usize, Timed>,
    table: Mutex<Table>,
}

#[derive(Clone)]
struct Timed {
    animation: Animation,
    /// Tiled times its animations in milliseconds instead of ticks.
    in_milliseconds: bool,
}

#[derive(Clone)]
struct Table {
    /// The tick and the rate that it is right for.
    time: Option<(u32, u32)>,
    shown: Vec<u32>,
}

impl Frames {
    /// No animations, for a sheet of this many cells.
    pub fn new(len: usize) -> Self {
        let table = Table { time: None, shown: (0..len as u32).collect() };
        Self { animations: BTreeMap::new(), table: Mutex::new(table) }
    }

    pub fn animate(&mut self, index: usize, animation: Animation, in_milliseconds: bool) {
        self.animations.insert(index, Timed { animation, in_milliseconds });
        self.table().time = None;
    }

    /// The picture that one index shows.
    pub fn shown(&self, index: usize, clock: Clock) -> usize {
        self.animations.get(&index).map_or(index, |timed| timed.frame(clock))
    }

    /// Calls `take` with the cell of the sheet that each index shows.
    #[inline]
    pub fn with_table<T>(&self, clock: Clock, take: impl FnOnce(&[u32]) -> T) -> T {
        let Table { time, shown } = &mut *self.table();
        if time.replace((clock.tick, clock.fps)) != Some((clock.tick, clock.fps)) {
            for (&index, timed) in self.animations.range(..shown.len()) {
                shown[index] = (timed.frame(clock) % shown.len()) as u32;
            }
        }
        take(shown)
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Timed {
    fn frame(&self, clock: Clock) -> usize {
        self.animation.frame(if self.in_milliseconds { clock.milliseconds() } else { clock.tick })
    }
}

impl Clone for Frames {
    fn clone(&self) -> Self {
        Self { animations: self.animations.clone(), table: Mutex::new(self.table().clone()) }
    }
}
