//! The questions that a top-down game asks of a grid: which way to go, and what can be seen.
//!
//! All of them look at the grid through `walls`, and only at the cells that they need. `flood` is
//! the one search behind both a `path` and a distance `field`, and `sight` casts shadows. They use
//! whole numbers and fixed orders, so ties fall the same way on every machine. Each keeps its
//! memory from one question to the next.

mod field;
mod flood;
mod path;
mod sight;
#[cfg(test)]
mod tests;
mod walls;

pub use field::DistanceField;
pub use flood::Moves;
pub use path::Pathfinder;
pub use sight::FieldOfView;
pub use walls::Walls;
