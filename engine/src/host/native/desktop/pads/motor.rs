//! Runs a pad's rumble motor on a thread of its own, because a driver may be slow to answer.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use crate::host::session::rumble::RUMBLE_TIME;

/// Dropping it stops the motor.
pub(super) struct Motor(Sender<u16>);

impl Motor {
    /// `drive` sets the motor's strength, from 0 to `u16::MAX`.
    pub fn new(drive: impl FnMut(u16) + Send + 'static) -> Self {
        let (sender, strengths) = mpsc::channel();
        // Without the thread there is no rumble, and the game goes on.
        let _ = thread::Builder::new().name("rumble".into()).spawn(move || run(&strengths, drive));
        Self(sender)
    }

    pub fn set(&self, strength: f32) {
        let _ = self.0.send((strength * f32::from(u16::MAX)) as u16);
    }
}

fn run(strengths: &Receiver<u16>, mut drive: impl FnMut(u16)) {
    while let Ok(first) = strengths.recv() {
        let mut next: Result<u16, RecvTimeoutError> = Ok(first);
        while let Ok(strength @ 1..) = next.map(|next| strengths.try_iter().last().unwrap_or(next))
        {
            drive(strength);
            next = strengths.recv_timeout(RUMBLE_TIME);
        }
        drive(0);
    }
}
