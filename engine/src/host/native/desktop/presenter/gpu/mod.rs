//! Delivers frames through the graphics card, each at the start of one of the display's refreshes.
//!
//! So the picture never tears. Only a thread of its own waits for the display: the game leaves each
//! frame in a `queue` and goes on, and that thread draws it with the `card`.

mod card;
mod queue;
mod target;

use std::cell::OnceCell;
use std::fmt::Display;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use winit::window::Window;

use crate::host::native::desktop::threads::join_briefly;
use crate::host::session::output::{Filter, Frame};
use crate::host::session::viewport::Viewport;
use crate::{Error, Image, Palette, Result};
use card::Card;
use queue::FrameQueue;

pub(crate) struct Gpu {
    shared: Arc<Shared>,
    /// It ends early only if the card fails.
    thread: Option<JoinHandle<Result<()>>>,
}

struct Shared {
    epoch: Instant,
    /// `None` once the thread should end.
    queue: Mutex<Option<FrameQueue<OwnedFrame>>>,
    changed: Condvar,
}

/// A frame that can cross to another thread.
struct OwnedFrame {
    image: Image,
    palette: Palette,
    viewport: Viewport,
    filter: Filter,
}

impl Gpu {
    /// `None` unless there is a real card: one that is emulated is slower than software.
    pub fn on_hardware(window: &Arc<Window>) -> Option<Self> {
        // Loading drivers takes long, so look for a card's device first.
        let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].map(std::path::Path::new);
        if cfg!(target_os = "linux") && !devices.iter().any(|device| device.exists()) {
            return None;
        }
        let is_real = |card: &Result<Card>| !card.as_ref().is_ok_and(Card::is_emulated);
        Self::start(Card::open(window).ok().filter(is_real)?).ok()
    }

    pub fn on_any_card(window: &Arc<Window>) -> Result<Self> {
        Self::start(Card::open(window)?)
    }

    /// A card that has already failed is reported by `present`, like one that fails later.
    fn start(card: Result<Card>) -> Result<Self> {
        let queue = Mutex::new(Some(FrameQueue::new()));
        let shared = Arc::new(Shared { epoch: Instant::now(), queue, changed: Condvar::new() });
        let theirs = shared.clone();
        let work = move || theirs.deliver(&mut card?);
        let thread =
            thread::Builder::new().name("presenter".into()).spawn(work).map_err(failure)?;
        Ok(Self { shared, thread: Some(thread) })
    }

    /// Leaves a frame to be shown. It fails if the card has, and has then let go of the window.
    pub fn present(&mut self, frame: &Frame) -> Result<()> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            return thread.join().unwrap_or_else(|_| Err(failure("its driver has panicked")));
        }
        let &Frame { image, palette, viewport, filter } = frame;
        if let Some(queue) = &mut *self.shared.lock() {
            let image = queue.reuse().map_or_else(
                || image.clone(),
                |mut old| {
                    old.image.clone_from(image);
                    old.image
                },
            );
            let frame = OwnedFrame { image, palette: *palette, viewport, filter };
            queue.push(frame, self.shared.epoch.elapsed());
        }
        self.shared.changed.notify_one();
        Ok(())
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        *self.shared.lock() = None;
        self.shared.changed.notify_one();
        self.thread.take().map(join_briefly);
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Option<FrameQueue<OwnedFrame>>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Shows frames until the presenter is dropped or the card fails.
    fn deliver(&self, card: &mut Card) -> Result<()> {
        let take = || self.lock().as_mut()?.take(self.epoch.elapsed());
        while let Some((viewport, filter)) = self.wait_for_frame() {
            let shown = OnceCell::new();
            card.show(viewport, filter, || {
                shown.get_or_init(take).as_ref().map(|frame| (&frame.image, &frame.palette))
            })?;
            // A frame that the display did not want is dropped.
            if let (Some(frame), Some(queue)) =
                (shown.into_inner().unwrap_or_else(take), &mut *self.lock())
            {
                queue.give_back(frame);
            }
        }
        Ok(())
    }

    /// Returns the viewport and filter of the newest frame, or `None` if the thread should end.
    fn wait_for_frame(&self) -> Option<(Viewport, Filter)> {
        let is_idle = |queue: &mut Option<FrameQueue<_>>| {
            queue.as_ref().is_some_and(|queue| queue.newest().is_none())
        };
        let queue = self.changed.wait_while(self.lock(), is_idle).ok()?;
        queue.as_ref()?.newest().map(|frame| (frame.viewport, frame.filter))
    }
}

fn failure(cause: impl Display) -> Error {
    Error::new(format_args!("cannot draw with the graphics card: {cause}"))
}
