//! Tells the platform how hard to shake each player's pad.

use std::time::Duration;

use super::Platform;
use crate::InputState;
use crate::devices::input::PLAYERS;

/// A platform ends a rumble by itself after this long, so a game that hangs or crashes leaves no pad
/// shaking. A longer rumble is asked for again.
pub(crate) const RUMBLE_TIME: Duration = Duration::from_millis(400);

/// Each pad's strength, and when the platform was last told of it.
#[derive(Default)]
pub(super) struct Rumbles([(f32, Duration); PLAYERS]);

impl Rumbles {
    /// `input` is `None` while the game stands still.
    pub fn follow(
        &mut self,
        input: Option<&InputState>,
        now: Duration,
        platform: &mut impl Platform,
    ) {
        for (player, (strength, since)) in self.0.iter_mut().enumerate() {
            let wanted = input.map_or(0.0, |input| input.player(player).rumbling());
            if wanted != *strength || (wanted > 0.0 && now - *since >= RUMBLE_TIME / 2) {
                (*strength, *since) = (wanted, now);
                platform.rumble(player, wanted);
            }
        }
    }
}
