//! The best score of each mode, which outlasts the game.

use nibbit::Save;

use crate::rules::Mode;

/// Where each mode's score is saved, in the order of [`Mode::ALL`].
const KEYS: [&str; 3] = ["best_classic", "best_worm", "best_glide"];

/// The best scores. This copy of what is saved is the one that `draw` can see.
#[derive(Clone)]
pub struct Scores([u32; 3]);

impl Scores {
    pub fn load(save: &Save) -> Self {
        Self(KEYS.map(|key| save.get(key).unwrap_or(0)))
    }

    pub fn best(&self, mode: Mode) -> u32 {
        self.0[mode as usize]
    }

    /// Saves a score at once if it is the best yet, so that closing the window cannot lose it.
    pub fn record(&mut self, mode: Mode, score: u32, save: &mut Save) {
        if score > self.best(mode) {
            self.0[mode as usize] = score;
            save.set(KEYS[mode as usize], score);
        }
    }
}
