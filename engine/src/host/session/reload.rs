//! Live reload. Most games catch up at once; a heavy one does so while the old game plays on.

use std::time::Duration;

use super::{AnyGame, Platform, Session};
use crate::tools::replay::{Playback, Rebuild};

/// How long the window waits for a reload at first, and then in each frame.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LATER_WAIT: Duration = Duration::from_millis(20);

pub(super) struct Reloading {
    rebuild: Rebuild<AnyGame>,
    since: Duration,
}

impl Session {
    /// Rebuilds the game from its changed files. If that fails, the error stays on the screen and
    /// the old game goes on.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a page has no files to watch"))]
    pub fn reload(&mut self, platform: &mut impl Platform) {
        (self.reloading, self.overlay.problem) = (None, None);
        self.reload_for(FIRST_WAIT, None, platform.now(), platform);
    }

    pub(super) fn go_on_reloading(&mut self, platform: &mut impl Platform) {
        if let Some(Reloading { rebuild, since }) = self.reloading.take() {
            self.reload_for(LATER_WAIT, Some(rebuild), since, platform);
        }
    }

    fn reload_for(
        &mut self,
        wait: Duration,
        earlier: Option<Rebuild<AnyGame>>,
        since: Duration,
        platform: &mut impl Platform,
    ) {
        let deadline = platform.now() + wait;
        match self.timeline.reload_while(earlier, || platform.now() < deadline) {
            Ok(Some(rebuild)) => {
                let percent = u64::from(rebuild.tick()) * 100 / u64::from(self.console().tick());
                self.notify(format_args!("Reloading: {percent}%"));
                self.reloading = Some(Reloading { rebuild, since });
            }
            Ok(None) => {
                self.playback.iter_mut().for_each(Playback::stop_checking);
                self.tools.outdate();
                self.jumped(platform);
                self.notify(format_args!(
                    "Reloaded in {} ms",
                    (platform.now() - since).as_millis()
                ));
            }
            Err(error) => {
                self.complain(&error, platform);
                // No change to a file would mend a callback's error.
                self.overlay.problem = (!self.timeline.config().is_callback).then_some(error);
            }
        }
    }
}
