//! Ends the threads that talk to devices.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(2);

/// Wakes a thread that has been told to end, and waits for it. It gives up after a moment, because
/// a device that hangs must not stop the game from quitting.
pub(super) fn join_briefly<T>(thread: JoinHandle<T>) -> Option<thread::Result<T>> {
    let start = Instant::now();
    thread.thread().unpark();
    while !thread.is_finished() && start.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(1));
    }
    thread.is_finished().then(|| thread.join())
}
