//! How one scene leads to the next.

use crate::rules::Mode;

/// What a scene can ask for.
#[derive(Clone, Copy)]
pub enum Change {
    /// The title screen, with the cursor on a mode.
    Title(Mode),
    /// A new run.
    Play(Mode),
    /// The next round of this run, or the same round again.
    CarryOn,
}
