//! Snake in four modes, made with nibbit's public API and no asset files.
//!
//! | Read | For |
//! | --- | --- |
//! | `game` | The [`Game`](nibbit::Game): scenes, and the fades between them |
//! | `title`, `play`, `lobby`, `versus` | The scenes: buttons in, sounds and effects out |
//! | [`rules`] | The game itself, with no keys, drawing or sound |
//! | [`pilot`] | The autopilot and the bots |
//! | `view` | All drawing, which changes nothing |
//! | `controls`, `panels`, `effects` | Keys and clicks, the pause, and the clock of the animations |
//! | `sounds`, `scores` | Music as MML, and saved best scores |
//!
//! It runs as well without a window:
//!
//! ```
//! use nibbit::Console;
//! use snake::{Snake, rules::Mode};
//!
//! let mut console = Console::new(snake::config(), 7, Snake::new)?;
//! for _ in 0..600 {
//!     console.step(console.game().autopilot(Mode::Glide));
//! }
//! assert!(console.game().best(Mode::Glide) > 0);
//! # Ok::<(), nibbit::Error>(())
//! ```

mod change;
mod controls;
mod effects;
mod game;
mod lobby;
mod panels;
pub mod pilot;
mod play;
pub mod rules;
mod scores;
mod sounds;
mod title;
mod versus;
mod view;

pub use game::{Snake, config, online};
pub use lobby::Seat;
pub use title::Entry;
pub use versus::{Stage, Versus};
