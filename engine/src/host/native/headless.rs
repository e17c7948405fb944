//! `NIBBIT_HEADLESS`: a run at full speed, with no window, sound card or real save.

use std::time::{Duration, Instant};

use super::{Outputs, Session, log};
use crate::Result;

/// How often a long run says how far it is.
const PROGRESS: Duration = Duration::from_secs(2);

/// Runs a number of ticks, or until the game quits. It goes on past a divergence, so that an old
/// replay still gives a capture, and fails at the end.
pub(super) fn run(session: &mut Session, outputs: &mut Outputs, ticks: u32) -> Result<()> {
    let (mut reported, mut outcome) = (Instant::now(), Ok(()));
    for done in 0..ticks {
        if session.console().has_quit() {
            break;
        }
        // A tick can take less time than reading the clock.
        if done.is_multiple_of(16) && reported.elapsed() >= PROGRESS {
            reported = Instant::now();
            let percent = u64::from(done) * 100 / u64::from(ticks);
            log(format_args!("tick {done} of {ticks} ({percent}%)"));
        }
        outcome = outcome.and(session.tick());
        if let Err(error) = outputs.tick(session.timeline()) {
            outcome = Err(error);
            break;
        }
    }
    outcome.and(outputs.finish(session))
}
