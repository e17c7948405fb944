//! A way to reach a save in the middle of a tick.
//!
//! Where a panic aborts, as on the web, the game stays borrowed by the tick that panicked. The host
//! then finds the tick's changes here.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Contents, Save};

#[derive(Clone, Debug, Default)]
pub(crate) struct Mirror(Arc<Mutex<Option<Arc<Contents>>>>);

impl Mirror {
    /// The save, if it has changed since the last call.
    pub fn take(&self) -> Option<Save> {
        self.replace(None).map(Save::holding)
    }

    pub(super) fn replace(&self, contents: Option<Arc<Contents>>) -> Option<Arc<Contents>> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), contents)
    }
}
