//! The machine that runs a game.
//!
//! A `console` holds a `game` and its `context`, which is all that the game can observe. It is built
//! from a `config`, and advances one tick at a time. The `timer` works out how many ticks are due.

mod art;
mod config;
mod console;
mod context;
pub(crate) mod frame;
mod game;
pub(crate) mod labels;
mod online;
pub(crate) mod timer;

pub use config::Config;
pub use console::Console;
pub use context::Context;
pub(crate) use context::Settings;
pub use game::Game;
pub use online::Online;
