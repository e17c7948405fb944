//! Input, sound and saves, as a game sees them.
//!
//! Each is plain state that changes only with a tick, so it can be copied, rewound and replayed. The
//! real keyboard, speaker and disk are in the host.

pub(crate) mod audio;
pub(crate) mod input;
pub(crate) mod save;

pub use audio::{Audio, Effect, Sound, Synth};
pub use input::{Bindings, Button, Control, Input, InputState, Key, MouseButton, Player};
pub use save::Save;
