//! Keys, buttons, the mouse and pads, as plain state.
//!
//! The host gathers each tick's events into one [`Input`], a plain value that tests can write and
//! replays can store. [`InputState`] follows those values from tick to tick, and answers the game's
//! questions. Each player has [`Bindings`], which say what keys and pad buttons press their buttons,
//! and a [`Player`] answers the same questions for that player alone. In an online match, each machine
//! sends a `Controller`, which the others take as that player's pad.

mod bindings;
mod control;
mod controller;
mod key;
mod player;
mod state;
#[cfg(test)]
mod tests;
mod tick;
pub(crate) mod typing;

pub use bindings::Bindings;
pub(crate) use control::Controls;
pub use control::{Button, Control, MouseButton};
pub(crate) use controller::Controller;
pub use key::Key;
#[cfg(any(feature = "window", target_arch = "wasm32"))]
pub(crate) use key::with_keys;
pub use player::Player;
pub use state::InputState;
pub use tick::Input;

/// The most players, each of whom can have one pad.
pub(crate) const PLAYERS: usize = 4;

/// Where the pointer is before it is first seen, and when there is none.
pub(crate) const NOWHERE: crate::Point = crate::Point::new(-1, -1);
