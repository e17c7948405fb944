//! Keys, buttons, the mouse and pads, as pure state.
//!
//! The host pours events into a latch. Each tick empties it into one [`Input`], a plain value
//! that tests can write and replays can store. [`InputState`] follows those values from tick to
//! tick, and answers the game's questions.

mod control;
mod key;
mod state;
mod tick;
pub(crate) mod typing;

pub(crate) use control::Controls;
pub use control::{Button, Control, MouseButton};
pub use key::Key;
#[cfg(any(feature = "window", target_arch = "wasm32"))]
pub(crate) use key::with_keys;
pub use state::InputState;
pub use tick::Input;

/// How many pads can be plugged in at once.
pub(crate) const PADS: usize = 4;

/// Where the pointer is before it is first seen, and when there is none.
pub(crate) const NOWHERE: crate::Point = crate::Point::new(-1, -1);
