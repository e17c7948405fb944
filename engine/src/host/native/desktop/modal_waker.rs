//! Keeps the game going while Windows runs a loop of its own.
//!
//! It does that while the player drags or resizes the window, or has its menu open. winit's timer
//! does not fire there, but messages are still delivered. So a thread sends one when a frame is overdue.

use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use winit::event_loop::EventLoopProxy;

/// A frame is overdue when it is this late.
const GRACE: Duration = Duration::from_millis(2);

/// Its thread ends when it is dropped.
pub(super) struct ModalWaker(SyncSender<Instant>);

impl ModalWaker {
    pub fn start(proxy: EventLoopProxy<()>) -> Self {
        let (sender, deadlines) = mpsc::sync_channel::<Instant>(64);
        // Without the thread, the game only stands still during a drag.
        _ = thread::Builder::new().name("waker".into()).spawn(move || {
            let mut next = deadlines.recv().ok();
            while let Some(deadline) = next {
                let wait = (deadline + GRACE).saturating_duration_since(Instant::now());
                next = match deadlines.recv_timeout(wait) {
                    // One message is enough, since the loop answers each with a new deadline.
                    Err(RecvTimeoutError::Timeout) => {
                        proxy.send_event(()).ok().and_then(|()| deadlines.recv().ok())
                    }
                    received => received.ok(),
                };
            }
        });
        Self(sender)
    }

    pub fn expect_frame_at(&self, deadline: Instant) {
        _ = self.0.try_send(deadline);
    }
}
