//! All that touches the outside world.

#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
mod pads;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
mod speaker;
#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
mod storage;
