//! The trait that a game implements.

use crate::{Canvas, Context};

/// A game whose logic and drawing are separate, so that it can be tested, rewound and reloaded.
///
/// Keep all state in the game, and get everything else from the [`Context`]. Do not read a clock,
/// use another random generator or iterate over a `HashMap`. Then the same seed and input give the
/// same game.
///
/// ```
/// use nibbit::prelude::*;
///
/// #[derive(Clone)]
/// struct Dot(Point);
///
/// impl Game for Dot {
///     fn update(&mut self, ctx: &mut Context) {
///         self.0 += ctx.input.dpad();
///     }
///
///     fn draw(&self, screen: &mut Canvas) {
///         screen.pixel(self.0, Colour::WHITE);
///     }
///
///     fn snapshot(&self) -> Option<Self> {
///         Some(self.clone())
///     }
/// }
/// ```
pub trait Game {
    /// Advances the game. It runs once for each tick, and again when a tick is replayed or rolled back.
    fn update(&mut self, ctx: &mut Context);

    /// Shows the game, on a screen cleared to slot 0. It runs any number of times per tick,
    /// including none.
    fn draw(&self, screen: &mut Canvas);

    /// An independent copy of the game, which makes rewinding quick however long it has run.
    ///
    /// Without one, each step back replays the game from its start. Online play needs one.
    fn snapshot(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}
