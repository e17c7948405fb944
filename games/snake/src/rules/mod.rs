//! The rules of every mode. They know nothing of keys, drawing or sound.
//!
//! A [`Body`] crawls about an [`Arena`]. A [`Run`] keeps the score, and reports what happens as
//! [`Event`]s. In Worm, a [`Campaign`] also counts lives, rounds and snacks. Versus has a
//! [`Bout`] for each round.

mod arena;
mod body;
mod bout;
mod campaign;
mod cells;
mod direction;
mod map;
mod run;

pub use arena::{Arena, Food, Pace, Step};
pub use body::{Body, Growth, Segment};
pub use bout::{Bout, News, Rival, SEATS};
pub use campaign::{Campaign, Flavour};
pub use cells::Cells;
pub use direction::Direction;
pub use map::Map;
pub use run::{Event, Mode, Phase, Run};

/// How many ticks make a second.
pub const TICK_RATE: u32 = 60;

#[cfg(test)]
mod bout_tests;
#[cfg(test)]
mod tests;
