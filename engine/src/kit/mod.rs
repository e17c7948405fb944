//! Parts that many games need: a camera, easing, particles, transitions and menus.
//!
//! Each is a plain value that a game keeps among its own fields, updates in `update` and draws in
//! `draw`. Nothing in the engine calls them, so one that is not updated stands still, and one that
//! is not used is not linked.

mod camera;
mod ease;
mod menu;
mod options;
mod particles;
#[cfg(test)]
mod tests;
mod transition;

pub use camera::Camera;
pub use ease::Ease;
pub use menu::Menu;
pub use options::Options;
pub use particles::{Burst, Particles};
pub use transition::Transition;
