//! Finds game pads, and says what changes on them.
//!
//! Other threads look for devices and read them, so a frame only empties a queue. A pad takes the
//! first free slot and keeps it until it is unplugged.
//!
//! `devices` reads the raw parts that the system reports. `database` says what each part of a known
//! device is, and `mapping` makes a [`Pad`] of them.

mod database;
#[cfg(test)]
mod database_tests;
#[cfg_attr(target_os = "linux", path = "evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "gilrs.rs")]
mod devices;
#[cfg(target_os = "linux")]
mod evdev_parts;
mod mapping;
mod motor;

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

use crate::devices::input::PLAYERS;
use crate::host::session::latch::Pad;
use motor::Motor;

/// The time between looks for new devices, and for whether [`Pads`] has been dropped.
const SCAN: Duration = Duration::from_secs(1);
const BACKLOG: usize = 256;

/// A device's number, and its new state or `None` if it is unplugged.
type Change = (usize, Option<Pad>);

/// The motor of each device that has one.
type Motors = Mutex<HashMap<usize, Motor>>;

pub(crate) struct Pads {
    changes: Receiver<Change>,
    /// The device in each slot.
    slots: [Option<usize>; PLAYERS],
    motors: Arc<Motors>,
}

/// The devices' end of the queue.
#[derive(Clone)]
struct Reporter {
    changes: SyncSender<Change>,
    motors: Weak<Motors>,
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
        let ((sender, changes), motors) = (mpsc::sync_channel(BACKLOG), Arc::default());
        let reporter = Reporter { changes: sender, motors: Arc::downgrade(&motors) };
        (Self { changes, slots: [None; PLAYERS], motors }, reporter)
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

    /// Shakes the pad in a slot, if it has a motor.
    pub fn rumble(&self, slot: usize, strength: f32) {
        if let (Some(device), Ok(motors)) = (self.slots[slot], self.motors.lock()) {
            motors.get(&device).into_iter().for_each(|motor| motor.set(strength));
        }
    }
}

impl Reporter {
    fn add_motor(&self, device: usize, motor: Motor) {
        self.with_motors(|motors| motors.insert(device, motor));
    }

    fn with_motors<T>(&self, change: impl FnOnce(&mut HashMap<usize, Motor>) -> T) -> Option<T> {
        Some(change(&mut *self.motors.upgrade()?.lock().ok()?))
    }

    fn report(&self, device: usize, pad: Option<Pad>) {
        if pad.is_none() {
            self.with_motors(|motors| motors.remove(&device));
        }
        let _ = self.changes.send((device, pad));
    }

    fn is_open(&self) -> bool {
        self.motors.strong_count() > 0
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
    fn a_rumble_reaches_its_own_pad_and_ends_by_itself() {
        let ((mut pads, reporter), (driver, driven)) = (Pads::unplugged(), mpsc::channel());
        reporter.add_motor(8, Motor::new(move |strength| driver.send(strength).unwrap()));
        (7..9).for_each(|device| reporter.report(device, Some(Pad::default())));
        poll(&mut pads);
        [(0, 0.5), (1, 1.0), (2, 0.5)]
            .into_iter()
            .for_each(|(slot, strength)| pads.rumble(slot, strength));
        assert_eq!([driven.recv(), driven.recv()], [Ok(u16::MAX), Ok(0)]);
        reporter.report(8, None);
        assert!(driven.recv().is_err(), "an unplugged pad's thread ends");
    }

    #[test]
    fn a_tap_between_frames_is_kept() {
        let (mut pads, reporter) = Pads::unplugged();
        let (down, up) = (Some(Pad { buttons: 1, ..Pad::default() }), Some(Pad::default()));
        reporter.report(7, down);
        reporter.report(7, up);
        assert_eq!(poll(&mut pads), [(0, down), (0, up)]);
        assert_eq!(poll(&mut pads), []);
        drop(pads);
        assert!(!reporter.is_open());
    }
}
