//! The looks of Starhop's own particles.

use nibbit::{Burst, Colour};

pub const STEP: Burst = Burst::DUST.specks(1).spread(2.0, 1.0).radius(2.0);
pub const PUFF: Burst = Burst::DUST.specks(9).spread(20.0, 18.0).radius(4.5).ticks(26);
pub const RUBBLE: Burst = Burst::DUST.sink(44.0).ticks(30).colours(Colour::SILVER, Colour::SLATE);
