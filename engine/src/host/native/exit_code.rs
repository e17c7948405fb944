//! How a game tells `cargo nibbit watch` why it has ended. That tool compiles this file too.

/// The file in `NIBBIT_RESUME` cannot be resumed, as when the game's id or rate has changed.
pub const CANNOT_RESUME: i32 = 65;
