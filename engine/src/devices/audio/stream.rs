//! Recordings that are decoded as they play.
//!
//! A [`Stream`] holds only its file. Each channel that plays it has a [`Window`] onto the decoded
//! frames, which moves forward with the playhead and keeps the last second or so. A short jump back,
//! as after a pause, therefore costs nothing, and a longer one makes the decoder seek.

#![cfg_attr(not(feature = "import"), allow(dead_code, reason = "only files are streamed"))]

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::oscillator::Ramp;
use super::recording::{Frame, Head, Recording, Timing, mean};
use super::{Levels, Sound};

/// The frames that are kept behind the playhead. A jump ahead by more than this makes a seek.
const KEPT: usize = 1 << 16;
/// The most frames that one block may pass over. Anything faster is far too shrill to hear.
const FASTEST: u64 = 1 << 15;
/// The most frames that are decoded and dropped to get from a seek point to the wanted frame.
const MOST_SKIPPED: u64 = 1 << 21;

/// A sound file whose headers have been read.
pub(crate) trait Encoded: Send + Sync + RefUnwindSafe {
    /// A decoder, which must be told to seek before it decodes.
    fn decoder(self: Arc<Self>) -> Option<Box<dyn Decoder>>;
}

pub(crate) trait Decoder: Send {
    /// Goes to a frame or to somewhere before it, and returns how many frames before it that is.
    fn seek(&mut self, frame: u64) -> Option<u64>;

    /// Appends the next frames. It returns `None` at the end of the file, or where it is damaged.
    ///
    /// It may append more than `wanted`, unless it [loops itself](Self::loops_itself).
    fn decode(&mut self, frames: &mut Vec<Frame>, wanted: u64) -> Option<()>;

    /// Whether it goes on from the end of the loop to its start, with no seek.
    fn loops_itself(&self) -> bool {
        false
    }
}

pub(crate) struct Stream {
    timing: Timing,
    file: Arc<dyn Encoded>,
    mono: OnceLock<Vec<i16>>,
}

impl Stream {
    pub fn new(timing: Timing, file: Arc<dyn Encoded>) -> Self {
        Self { timing, file, mono: OnceLock::new() }
    }

    /// Hands over all its frames, a piece at a time, and counts those before any damage.
    pub fn decode_all(&self, take: &mut dyn FnMut(&[Frame])) -> u64 {
        let mut window = Window::new(self, false);
        for from in (0..self.timing.frames).step_by(KEPT) {
            let count = (self.timing.frames - from).min(KEPT as u64);
            take(window.cover(&self.timing, from, count));
        }
        window.damage.unwrap_or(self.timing.frames)
    }
}

impl Recording for Stream {
    fn timing(&self) -> &Timing {
        &self.timing
    }

    fn add(&self, head: &mut Head, shared: &mut SharedWindow, ramp: Ramp, mix: &mut [Levels]) {
        let passed = ramp.step.saturating_mul(mix.len() as u64) >> 32;
        if passed > FASTEST {
            return;
        }
        let open = || Window::new(self, head.loops);
        let shared = shared.0.get_or_insert_with(|| Arc::new(Mutex::new(open())));
        let mut window = shared.lock().unwrap_or_else(PoisonError::into_inner);
        if !Arc::ptr_eq(&window.file, &self.file) || window.loops != head.loops {
            *window = open();
        }
        let first = (ramp.phase >> 32).saturating_sub(1);
        let frames = window.cover(&self.timing, first, passed + 6);
        head.add(ramp, mix, |position| {
            let inside = frames.get((position.wrapping_sub(first + 1) as usize)..);
            let at_start = || [frames[0], frames[0], frames[1], frames[2]];
            inside.and_then(<[_]>::first_chunk).copied().unwrap_or_else(at_start)
        });
    }

    fn mono(&self) -> Option<&[i16]> {
        let decode = || {
            let mut samples = Vec::with_capacity(self.timing.frames as usize);
            self.decode_all(&mut |frames| samples.extend(frames.iter().map(|frame| mean(frame))));
            samples
        };
        (self.timing.frames <= Sound::MAX_SAMPLES as u64).then(|| &**self.mono.get_or_init(decode))
    }
}

/// A channel's window, once it has played a stream. Clones of a synth share it, because a decoder
/// cannot be cloned. That is harmless, since a window gives any position that it is asked for.
#[derive(Clone, Default)]
pub(super) struct SharedWindow(Option<Arc<Mutex<Window>>>);

impl fmt::Debug for SharedWindow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SharedWindow")
    }
}

/// The decoded frames around a playhead.
struct Window {
    file: Arc<dyn Encoded>,
    decoder: Option<Box<dyn Decoder>>,
    loops: bool,
    frames: Vec<Frame>,
    /// The position of the first of `frames`.
    start: u64,
    /// The frame of the file that follows the last of `frames`.
    next: u64,
    /// The frames that the decoder has yet to pass before it reaches `next`.
    skipped: u64,
    /// The frame at which the decoder met damage. There is silence from there until it next seeks.
    damage: Option<u64>,
}

impl Window {
    fn new(stream: &Stream, loops: bool) -> Self {
        Self {
            file: stream.file.clone(),
            decoder: stream.file.clone().decoder(),
            loops,
            frames: Vec::new(),
            start: u64::MAX,
            next: 0,
            skipped: 0,
            damage: None,
        }
    }

    /// The frames at `count` positions.
    fn cover(&mut self, timing: &Timing, from: u64, count: u64) -> &[Frame] {
        match from.checked_sub(self.start) {
            Some(behind) if behind <= (self.frames.len() + KEPT) as u64 => {
                if behind >= 2 * KEPT as u64 {
                    self.start += self.frames.drain(..behind as usize - KEPT).len() as u64;
                }
            }
            _ => {
                self.frames.clear();
                self.start = from;
                self.seek(timing.frame_at(from, self.loops));
            }
        }
        let wanted = (from - self.start) as usize..(from - self.start + count) as usize;
        while self.frames.len() < wanted.end {
            self.extend(timing);
        }
        &self.frames[wanted]
    }

    fn seek(&mut self, frame: u64) {
        let skipped = self.decoder.as_mut().and_then(|decoder| decoder.seek(frame));
        self.damage = skipped.is_none_or(|skipped| skipped > MOST_SKIPPED).then_some(frame);
        (self.next, self.skipped) = (frame, skipped.unwrap_or(0));
    }

    /// Decodes a little more.
    fn extend(&mut self, timing: &Timing) {
        let end = timing.end(self.loops);
        if self.next == end && !self.loops {
            return self.frames.push(self.frames.last().copied().unwrap_or_default());
        }
        if self.next == end {
            self.next = timing.looped.start;
            if self.damage.is_some() || !self.decoder.as_ref().is_some_and(|it| it.loops_itself()) {
                self.seek(self.next);
            }
        }
        let (before, wanted) = (self.frames.len(), end - self.next);
        let decoder = self.decoder.as_mut().filter(|_| self.damage.is_none());
        if decoder.and_then(|it| it.decode(&mut self.frames, self.skipped + wanted)).is_some() {
            let dropped = (self.frames.len() - before).min(self.skipped as usize);
            self.skipped -= self.frames.drain(before..before + dropped).len() as u64;
        } else {
            self.damage.get_or_insert(self.next);
            // The last level dies away, so that there is no click.
            let mut frame = self.frames.last().copied().unwrap_or_default();
            self.frames.resize_with(before + 256, || {
                frame = frame.map(|sample| (i32::from(sample) * 127 / 128) as i16);
                frame
            });
        }
        let added = ((self.frames.len() - before) as u64).min(wanted);
        self.frames.truncate(before + added as usize);
        self.next += added;
    }
}
