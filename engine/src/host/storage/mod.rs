//! Keeps a game's [`Save`] on disk, from a thread of its own so that no frame waits.
//!
//! A change is written at once, and further ones at most four times a second. A write that fails
//! is reported once and tried again. Quitting and panicking both wait for what is pending.

mod folder;
#[cfg(test)]
mod tests;

use std::panic;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use self::folder::Folder;
use crate::Save;
use crate::save::ledger::{Changes, Ledger, PAUSE, PAUSE_AFTER_FAILURE, Shelf};

/// The longest that a disk which hangs can keep the game from quitting.
const PATIENCE: Duration = Duration::from_secs(10);
const THREAD: &str = "storage";

pub(crate) struct Storage {
    changes: Changes,
    /// The panic hook has a weak pointer to it, so that the writer ends when this is dropped.
    jobs: Arc<Sender<Job>>,
}

enum Job {
    Store(Save),
    /// Writes without a pause, and then drops the sender.
    Flush(Sender<()>),
}

impl Storage {
    /// The storage of the game with this id, and what it holds. Nothing is written until `sync`.
    pub fn open(id: &str) -> (Self, Save) {
        Self::in_folder(Folder::of_game(id))
    }

    fn in_folder(folder: Folder) -> (Self, Save) {
        let (ledger, save) = Ledger::load(&folder);
        let (jobs, queue) = mpsc::channel();
        let writer = Writer { folder, ledger, pending: None, failing: false };
        thread::Builder::new()
            .name(THREAD.into())
            .spawn(move || writer.run(&queue))
            .expect("a thread can be started");

        // A panic may abort, and then nothing is dropped.
        let jobs = Arc::new(jobs);
        let (weak, report) = (Arc::downgrade(&jobs), panic::take_hook());
        panic::set_hook(Box::new(move |info| {
            report(info);
            if let Some(jobs) = weak.upgrade().filter(|_| thread::current().name() != Some(THREAD))
            {
                flush(&jobs);
            }
        }));
        (Self { changes: Changes::new(&save), jobs }, save)
    }

    /// Starts to write whatever has changed since the last `sync` or `skip`.
    pub fn sync(&mut self, save: &Save) {
        if self.changes.follow(save) {
            let _ = self.jobs.send(Job::Store(self.changes.wanted().clone()));
        }
    }

    /// Passes over the changes since the last `sync`, as after a rewind or a fast-forward.
    pub fn skip(&mut self, save: &Save) {
        self.changes.skip(save);
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        flush(&self.jobs);
    }
}

fn flush(jobs: &Sender<Job>) {
    let (done, wait) = mpsc::channel();
    if jobs.send(Job::Flush(done)).is_ok() {
        let _ = wait.recv_timeout(PATIENCE);
    }
}

struct Writer {
    folder: Folder,
    ledger: Ledger,
    pending: Option<Save>,
    failing: bool,
}

impl Writer {
    fn run(mut self, queue: &Receiver<Job>) {
        let mut due = Instant::now();
        loop {
            let wait = match self.pending {
                Some(_) => due.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            match queue.recv_timeout(wait) {
                Ok(Job::Store(save)) => self.pending = Some(save),
                Ok(Job::Flush(_done)) => self.write(),
                Err(RecvTimeoutError::Disconnected) => return,
                // The queue is empty, so this is the latest save.
                Err(RecvTimeoutError::Timeout) => {
                    self.write();
                    due = Instant::now() + if self.failing { PAUSE_AFTER_FAILURE } else { PAUSE };
                }
            }
        }
    }

    fn write(&mut self) {
        let Some(save) = &self.pending else { return };
        let result = self.folder.lock().and_then(|_lock| self.ledger.store(&self.folder, save));
        match &result {
            Ok(()) => self.pending = None,
            Err(_) if self.failing => {}
            Err(error) => self.folder.warn(None, &format!("cannot save: {error}")),
        }
        self.failing = result.is_err();
    }
}
