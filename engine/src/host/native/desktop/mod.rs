//! A game on a desktop: its window, speaker, pads and stored saves.
//!
//! `window` runs the loop, passes `events` to the session, and shows its picture through a
//! `presenter`. The `speaker`, the `pads` and the `storage` each work on threads of their own, so
//! that a frame never waits for a device.

mod awake;
mod capture_files;
mod events;
mod layout;
#[cfg(windows)]
mod modal_waker;
#[cfg(feature = "online")]
mod network;
mod opening;
mod pads;
mod platform;
mod presenter;
mod slug;
mod speaker;
mod storage;
mod threads;
mod window;
#[cfg(windows)]
pub(super) mod without_console;

pub(super) use window::run;
