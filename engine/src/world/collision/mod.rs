//! Moves boxes and casts rays through terrain.
//!
//! Everything that collides is an `obstacle`, and `outline` cuts polygons into those. A `terrain`
//! only has to list the obstacles in an area. A `body` makes a move in three stages: `platforms`
//! that have moved carry and push it, `overlap` gets it out of anything that it is inside, and
//! `walk` takes it along its own way. All three look at the terrain through `nearby`.

mod body;
mod edges;
mod nearby;
mod obstacle;
mod outline;
mod overlap;
mod platforms;
mod ray;
mod terrain;
#[cfg(test)]
mod tests;
mod walk;

pub use body::{Body, Contacts};
pub use obstacle::{Obstacle, Slope};
pub(crate) use outline::Outline;
pub use ray::{Hit, Ray};
pub use terrain::Terrain;
