//! How one scene leads to the next.

use crate::lobby::Seats;
use crate::rules::Mode;
use crate::title::Entry;

/// What a scene can ask for.
#[derive(Clone, Copy)]
pub enum Change {
    /// The title screen, with the cursor on an entry.
    Title(Entry),
    /// A new run.
    Play(Mode),
    /// The next round of this run or match, or the same round again.
    CarryOn,
    /// The join screen of Versus.
    Lobby(Seats),
    /// A new match.
    Versus(Seats),
}
