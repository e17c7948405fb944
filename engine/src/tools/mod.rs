//! What can be done with a console besides playing it.
//!
//! `replay` records a run and takes it back in time, `capture` turns its pictures into files, and
//! `testing` drives it from a script and checks the result.

pub(crate) mod capture;
pub(crate) mod replay;
pub mod testing;

pub use capture::Gif;
pub use replay::{Replay, Timeline};
