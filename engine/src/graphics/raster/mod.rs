//! The kernels that write pixels.
//!
//! A pixel is one byte: a palette slot, or [`TRANSPARENT`]. Every buffer ends in [`SLACK`] spare
//! bytes, so a kernel may read and write back a whole vector wherever a row ends, and needs no
//! scalar tail.
//!
//! A call first crops the [`Surface`] to the box it can touch, in `i64` so that nothing overflows.
//! Then it picks a SIMD level and a vector width once, and runs a loop with no clipping left in it.
//! See `dispatch`.
//!
//! Kernels know nothing of zoom, so each call that runs one first checks for it. See `zoom`.
//!
//! The cropping of the smallest calls is inlined into the game, but only in release builds. In a
//! debug build the game is not optimised, and this crate usually is. On the web it is not inlined,
//! because there the size of the download counts for more.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bits;
mod blit;
mod blocks;
mod convex;
mod copy;
mod disc;
mod dispatch;
mod expand;
mod flood;
mod glow;
mod lanes;
mod line;
mod mapped;
mod noise;
mod pattern;
mod plane;
mod polygon;
mod rect;
mod rows;
mod runs;
mod span;
mod stage;
mod surface;
mod survey;
mod texture;
mod tint;
mod triangle;
mod turn;
mod warp;
mod zoom;

pub use blit::{Recolouring, SAME_COLOURS, Source};
pub use blocks::{BLOCK, Block, EMPTY};
#[cfg(target_arch = "x86_64")]
pub(crate) use dispatch::levels;
pub(crate) use dispatch::with_simd;
pub use expand::expand;
pub use glow::Glow;
pub use mapped::Corner;
pub use pattern::Pattern;
pub use plane::Eye;
pub use surface::{Area, Surface};
pub use survey::Survey;
pub use texture::{Texels, Texture, pixel_at};
pub use tint::Table;
pub use warp::Warp;

use crate::{Colour, Ink};

/// The byte of a transparent pixel. Only its top bit is set, which is the bit that SIMD blends
/// test.
pub const TRANSPARENT: u8 = 0x80;

/// The padding after a buffer's last pixel, in bytes. It is the size of the widest vector.
pub const SLACK: usize = 64;

/// Whether to leave out the kernels that only add speed. On the web, the size of the download counts
/// for more.
pub const IS_COMPACT: bool = cfg!(target_family = "wasm");

/// The byte that stands for a colour.
#[inline]
pub fn to_byte(colour: impl Ink) -> u8 {
    colour.colour().map_or(TRANSPARENT, Colour::index)
}
