//! Tools for testing a game with no window: scripted input, pictures as text, reference images,
//! and a check that the game is deterministic.
//!
//! ```
//! use nibbit::prelude::*;
//! use nibbit::testing::{self, Script};
//! # struct Dot(Point);
//! # impl Dot { fn new(_: &mut Context) -> nibbit::Result<Self> { Ok(Self(Point::ZERO)) } }
//! # impl Game for Dot {
//! #     fn update(&mut self, ctx: &mut Context) { self.0 += ctx.input.dpad(); }
//! #     fn draw(&self, screen: &mut Canvas) { screen.pixel(self.0, Colour::WHITE); }
//! # }
//!
//! let mut console = Console::new("Dot", 7, Dot::new)?;
//! console.play(Script::new().hold(Button::Right, 2).tap(Button::Down));
//! testing::assert_picture_at(&console.screenshot(), (0, 0), "
//!     0000
//!     0070
//! ");
//! testing::check_determinism("Dot", 7, Dot::new, Script::new().mash(1, 600))?;
//! # Ok::<(), nibbit::Error>(())
//! ```

mod determinism;
mod picture;
#[cfg(not(target_arch = "wasm32"))]
mod reference;
mod script;

pub use determinism::check_determinism;
pub use picture::{assert_picture, assert_picture_at};
#[cfg(not(target_arch = "wasm32"))]
pub use reference::{assert_image, assert_screen};
pub use script::Script;
