//! Runs a game's save writer on a thread of its own, so that no frame waits for the disk.

mod folder;
#[cfg(test)]
mod tests;

use std::panic;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use self::folder::SaveFolder;
use crate::devices::save::Mirror;
use crate::host::session::saves::{Report, Request, Storage, Writer};
use crate::{Config, Save};

/// The longest that a disk which hangs can keep the game from quitting.
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct DiskStorage {
    /// The panic hook has a weak pointer to it, so that the thread ends when this is dropped.
    jobs: Arc<Sender<Job>>,
    reports: Receiver<Report>,
    mirror: Mirror,
}

enum Job {
    Request(Request),
    /// Writes without a pause, and then drops the sender.
    Flush(Sender<()>),
}

impl DiskStorage {
    /// A game's storage, and the save that it starts from. Nothing is created until a value is set.
    pub fn open(config: &Config) -> (Self, Save) {
        Self::in_folder(
            SaveFolder::of_game(&config.id),
            config.former_id.as_deref().map(SaveFolder::of_game),
        )
    }

    fn in_folder(folder: SaveFolder, former: Option<SaveFolder>) -> (Self, Save) {
        let (mut writer, save) = Writer::open(folder, former);
        let ((jobs, queue), (reporter, reports)) = (mpsc::channel(), mpsc::channel());
        // A question about the save has to come before the first tick.
        pass_on_reports(&mut writer, &reporter);
        thread::Builder::new()
            .name("storage".into())
            .spawn(move || run(writer, &queue, &reporter))
            .expect("a thread can be started");
        let storage = Self { jobs: Arc::new(jobs), reports, mirror: Mirror::default() };
        storage.flush_on_panic();
        (storage, save)
    }

    /// A panic may abort, and then nothing is dropped.
    fn flush_on_panic(&self) {
        let (jobs, mirror) = (Arc::downgrade(&self.jobs), self.mirror.clone());
        let (game, storage, report) = (thread::current().id(), Some("storage"), panic::take_hook());
        panic::set_hook(Box::new(move |info| {
            report(info);
            let thread = thread::current();
            let Some(jobs) = jobs.upgrade().filter(|_| thread.name() != storage) else { return };
            if let Some(save) = (thread.id() == game).then(|| mirror.take()).flatten() {
                _ = jobs.send(Job::Request(Request::Store(save)));
            }
            flush(&jobs);
        }));
    }
}

impl Storage for DiskStorage {
    fn send(&mut self, request: Request) {
        _ = self.jobs.send(Job::Request(request));
    }

    fn receive(&mut self, _: Duration) -> Option<Report> {
        self.reports.try_recv().ok()
    }

    fn flush(&mut self) {
        flush(&self.jobs);
    }

    fn mirror(&self) -> Mirror {
        self.mirror.clone()
    }
}

fn flush(jobs: &Sender<Job>) {
    let (done, wait) = mpsc::channel();
    if jobs.send(Job::Flush(done)).is_ok() {
        _ = wait.recv_timeout(PATIENCE);
    }
}

fn run(mut writer: Writer<SaveFolder>, queue: &Receiver<Job>, reporter: &Sender<Report>) {
    let epoch = Instant::now();
    loop {
        let wait =
            writer.deadline().map_or(Duration::MAX, |due| due.saturating_sub(epoch.elapsed()));
        match queue.recv_timeout(wait) {
            Ok(Job::Request(request)) => writer.request(request),
            Ok(Job::Flush(_done)) => {
                writer.flush();
                pass_on_reports(&mut writer, reporter);
            }
            // The queue is empty, so the writer has the latest save.
            Err(RecvTimeoutError::Timeout) => writer.work(epoch.elapsed()),
            Err(RecvTimeoutError::Disconnected) => return,
        }
        pass_on_reports(&mut writer, reporter);
    }
}

fn pass_on_reports(writer: &mut Writer<SaveFolder>, reporter: &Sender<Report>) {
    while let Some(report) = writer.next_report() {
        _ = reporter.send(report);
    }
}
