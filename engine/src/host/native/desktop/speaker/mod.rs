//! Plays a console's [`Audio`] on the default sound device.
//!
//! The game leaves its latest `Audio` in a mailbox, and the device's thread makes samples from it
//! as they are needed. Nothing is queued, so latency cannot grow. With no device there is silence,
//! and another try each second.

#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;
#[cfg(all(test, target_os = "linux"))]
mod pulse_tests;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::threads::join_briefly;
use crate::devices::audio::Levels;
use crate::{Audio, Sound, Synth};

const RETRY: Duration = Duration::from_secs(1);
/// The time for a last ramp to silence to get through the device's buffer.
const FADE_OUT: Duration = Duration::from_millis(50);

pub(crate) struct Speaker {
    mailbox: Arc<Mailbox>,
    /// Each sound that the device's thread may hold, so that it is never the one to free any.
    lent: Vec<Sound>,
    thread: Option<JoinHandle<()>>,
}

struct Mailbox {
    audio: Mutex<Audio>,
    /// The last samples that went to the device were not silence.
    sounding: AtomicBool,
    closed: AtomicBool,
}

impl Speaker {
    /// Starts to look for a device, and returns at once.
    pub fn open() -> Self {
        let mut speaker = Self::unplugged();
        let mailbox = speaker.mailbox.clone();
        let thread = thread::Builder::new().name("speaker".into()).spawn(move || {
            while !mailbox.closed.load(Relaxed) {
                device::play(&mailbox);
                mailbox.sounding.store(false, Relaxed);
                if !mailbox.closed.load(Relaxed) {
                    thread::park_timeout(RETRY);
                }
            }
        });
        speaker.thread = thread.ok();
        speaker
    }

    fn unplugged() -> Self {
        let (sounding, closed) = Default::default();
        let mailbox = Arc::new(Mailbox { audio: Mutex::new(Audio::new(1)), sounding, closed });
        Self { mailbox, lent: Vec::with_capacity(64), thread: None }
    }

    /// Plays on from this state. Call it after each frame's ticks, however many there were.
    pub fn follow(&mut self, audio: &Audio) {
        audio.keep_alive(&mut self.lent);
        self.mailbox.audio.lock().unwrap_or_else(PoisonError::into_inner).clone_from(audio);
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.mailbox.audio.lock().unwrap_or_else(PoisonError::into_inner).stop_all();
        if self.mailbox.sounding.load(Relaxed) {
            thread::sleep(FADE_OUT);
        }
        self.mailbox.closed.store(true, Relaxed);
        // Windows can crash a program that ends while its sound device is still being closed.
        self.thread.take().map(join_briefly);
    }
}

/// The device's side of the mailbox. It never waits, and it allocates and frees only for a sound
/// that is decoded as it plays.
struct SampleSource {
    mailbox: Arc<Mailbox>,
    synth: Synth,
    levels: [Levels; 256],
}

impl SampleSource {
    fn new(mailbox: &Arc<Mailbox>, rate: u32) -> Self {
        Self { mailbox: mailbox.clone(), synth: Synth::new(rate), levels: [[0.0; 2]; _] }
    }

    /// Writes the next frames, for a device with any number of channels. Its first two are the
    /// left and the right.
    fn fill<T: Copy>(&mut self, out: &mut [T], channels: usize, convert: impl Fn(f32) -> T) {
        if let Ok(audio) = self.mailbox.audio.try_lock() {
            self.synth.listen(&audio);
        }
        let mut sounding = false;
        for frames in out.chunks_mut(self.levels.len() * channels) {
            let levels = &mut self.levels[..frames.len() / channels];
            self.synth.fill(levels, |level| level);
            for (frame, &[left, right]) in frames.chunks_mut(channels).zip(&*levels) {
                if let [first, second, others @ ..] = frame {
                    (*first, *second) = (convert(left), convert(right));
                    others.fill(convert(0.0));
                } else {
                    frame.fill(convert(0.5 * (left + right)));
                }
                sounding |= [left, right] != [0.0; 2];
            }
        }
        self.mailbox.sounding.store(sounding, Relaxed);
    }
}
