//! Finds game pads, and says what changes on them.
//!
//! Other threads look for devices and read them, so a frame only empties a queue. A pad takes the
//! first free slot and keeps it until it is unplugged.

#[cfg_attr(target_os = "linux", path = "evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gilrs.rs")]
mod devices;

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use crate::devices::input::PADS;
use crate::host::session::latch::Pad;

/// The time between looks for new devices, and for whether [`Pads`] has been dropped.
const SCAN: Duration = Duration::from_secs(1);
const BACKLOG: usize = 256;

/// A device's number, and its new state or `None` if it is unplugged.
type Change = (usize, Option<Pad>);

pub(crate) struct Pads {
    changes: Receiver<Change>,
    /// The device in each slot.
    slots: [Option<usize>; PADS],
    _open: Arc<()>,
}

/// The devices' end of the queue.
#[derive(Clone)]
struct Reporter {
    changes: SyncSender<Change>,
    open: Weak<()>,
}

impl Pads {
    /// Starts to look for pads, and returns at once.
    pub fn open() -> Self {
        let (pads, reporter) = Self::unplugged();
        // Without the thread there are no pads, and the game goes on.
        let _ = thread::Builder::new().name("pads".into()).spawn(move || devices::watch(&reporter));
        pads
    }

    fn unplugged() -> (Self, Reporter) {
        let ((sender, changes), open) = (mpsc::sync_channel(BACKLOG), Arc::new(()));
        let reporter = Reporter { changes: sender, open: Arc::downgrade(&open) };
        (Self { changes, slots: [None; PADS], _open: open }, reporter)
    }

    /// Gives each change since the last call, in order: a slot, and its pad or `None`.
    pub fn poll(&mut self, mut changed: impl FnMut(usize, Option<Pad>)) {
        for (device, pad) in self.changes.try_iter().take(BACKLOG) {
            let find = |holder| self.slots.iter().position(|&slot| slot == holder);
            if let Some(slot) = find(Some(device)).or_else(|| pad.and(find(None))) {
                self.slots[slot] = pad.map(|_| device);
                changed(slot, pad);
            }
        }
    }
}

impl Reporter {
    fn report(&self, device: usize, pad: Option<Pad>) {
        let _ = self.changes.send((device, pad));
    }

    fn is_open(&self) -> bool {
        self.open.strong_count() > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn poll(pads: &mut Pads) -> Vec<Change> {
        let mut changes = Vec::new();
        pads.poll(|slot, pad| changes.push((slot, pad)));
        changes
    }

    #[test]
    fn pads_keep_their_slots_and_a_fifth_waits_for_one() {
        let (mut pads, reporter) = Pads::unplugged();
        let idle = Some(Pad::default());
        (10..15).for_each(|device| reporter.report(device, idle));
        assert_eq!(poll(&mut pads), [(0, idle), (1, idle), (2, idle), (3, idle)]);

        for (device, pad) in [(11, None), (99, None), (13, idle), (14, idle), (11, idle)] {
            reporter.report(device, pad);
        }
        assert_eq!(poll(&mut pads), [(1, None), (3, idle), (1, idle)]);
    }

    #[test]
    fn a_tap_between_frames_is_kept() {
        let (mut pads, reporter) = Pads::unplugged();
        let (down, up) = (Some(Pad { buttons: [true; 8], ..Pad::default() }), Some(Pad::default()));
        reporter.report(7, down);
        reporter.report(7, up);
        assert_eq!(poll(&mut pads), [(0, down), (0, up)]);
        assert_eq!(poll(&mut pads), []);
        drop(pads);
        assert!(!reporter.is_open());
    }
}
