//! All that touches the outside world.
//!
//! `session` is a running game with its timer, input and developer tools. It is told of time and
//! events, and reaches out only through its `Platform`, so every platform shares it. `native` gives
//! it a desktop's window, disk and environment, and `web` a browser's page. `webrtc` connects
//! either of them to other players.

#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
mod icon;
mod launch;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg_attr(
    not(any(feature = "window", target_arch = "wasm32")),
    allow(dead_code, unused_imports, reason = "a run with no window calls only `Session::tick`")
)]
mod session;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(feature = "online")]
mod webrtc;

use launch::AnyGame;
pub use launch::{run, run_game};
#[cfg(not(target_arch = "wasm32"))]
use native::launch;
#[cfg(target_arch = "wasm32")]
use web::launch;
