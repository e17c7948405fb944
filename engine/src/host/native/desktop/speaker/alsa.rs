//! Sound on Linux through ALSA, which also reaches PulseAudio and PipeWire.
//!
//! The library is loaded at run time, so a game builds without its headers and runs without it.

#![allow(unsafe_code, reason = "ALSA is a C library")]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{ptr, thread};

use libloading::Library;

use super::{Mailbox, SampleSource};
use crate::devices::audio::to_i16;

const RATE: u32 = 48_000;
const CHANNELS: usize = 2;
const BUFFER_MICROSECONDS: c_uint = 32_000;
/// The most frames in one write, for a device whose period is absurd.
const MAX_PERIOD: c_ulong = 8_192;
/// A device that wants no samples for this long is taken to be gone.
const PATIENCE_MILLISECONDS: c_int = 3_000;

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;
const STATE_PREPARED: c_int = 2;

type Handle = *mut c_void;

/// It takes a file, a line, a function, an error code, a format and a `va_list`. On every Linux
/// target that list is passed as a pointer.
type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// A machine with no sound card is no error for a game, so ALSA's messages are dropped.
extern "C" fn ignore_error(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

/// The functions of `libasound`, named without `snd_`.
struct Alsa {
    pcm_open: unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int,
    pcm_set_params:
        unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    pcm_get_params: unsafe extern "C" fn(Handle, *mut c_ulong, *mut c_ulong) -> c_int,
    pcm_state: unsafe extern "C" fn(Handle) -> c_int,
    pcm_wait: unsafe extern "C" fn(Handle, c_int) -> c_int,
    pcm_writei: unsafe extern "C" fn(Handle, *const c_void, c_ulong) -> c_long,
    pcm_recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    pcm_close: unsafe extern "C" fn(Handle) -> c_int,
    config_update_free_global: unsafe extern "C" fn() -> c_int,
    lib_error_set_local: unsafe extern "C" fn(ErrorHandler) -> Option<ErrorHandler>,
    _library: Library,
}

static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(|| Alsa::load().ok());

impl Alsa {
    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: the types are those of ALSA's headers, and the library is never unloaded.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            Ok(Self {
                pcm_open: *library.get("snd_pcm_open")?,
                pcm_set_params: *library.get("snd_pcm_set_params")?,
                pcm_get_params: *library.get("snd_pcm_get_params")?,
                pcm_state: *library.get("snd_pcm_state")?,
                pcm_wait: *library.get("snd_pcm_wait")?,
                pcm_writei: *library.get("snd_pcm_writei")?,
                pcm_recover: *library.get("snd_pcm_recover")?,
                pcm_close: *library.get("snd_pcm_close")?,
                config_update_free_global: *library.get("snd_config_update_free_global")?,
                lib_error_set_local: *library.get("snd_lib_error_set_local")?,
                _library: library,
            })
        }
    }
}

/// Plays until the speaker is closed or the device is gone.
pub(super) fn play(mailbox: &Arc<Mailbox>) {
    let Some(alsa) = &*ALSA else { return };
    // SAFETY: the handler is a plain function, and is set for this thread alone.
    unsafe { (alsa.lib_error_set_local)(ignore_error) };
    if let Some(pcm) = Pcm::open(alsa) {
        let (mut source, mut throttle) =
            (SampleSource::new(mailbox, RATE), Throttle(Instant::now()));
        let period = pcm.period();
        let mut samples = vec![0; period * CHANNELS];
        // Waiting comes first, so that the samples are as fresh as can be.
        while !mailbox.closed.load(Relaxed) && pcm.wait() {
            source.fill(&mut samples, CHANNELS, to_i16);
            if !pcm.write(&samples) {
                break;
            }
            throttle.count(period);
        }
    }
    // ALSA looks for a sound server only as it reads its configuration, so make it read again.
    // SAFETY: the configuration is reference-counted, and is loaded again on demand.
    unsafe { (alsa.config_update_free_global)() };
}

/// An open device.
struct Pcm {
    alsa: &'static Alsa,
    handle: Handle,
}

impl Pcm {
    fn open(alsa: &'static Alsa) -> Option<Self> {
        let mut handle = ptr::null_mut();
        // SAFETY: both pointers outlive the call.
        if unsafe { (alsa.pcm_open)(&mut handle, c"default".as_ptr(), STREAM_PLAYBACK, 0) } < 0 {
            return None;
        }
        let pcm = Self { alsa, handle };
        let (access, channels, resample) = (ACCESS_RW_INTERLEAVED, CHANNELS as c_uint, 1);
        let buffer = BUFFER_MICROSECONDS;
        // SAFETY: the handle is open.
        let status = unsafe {
            (alsa.pcm_set_params)(handle, FORMAT_S16, access, channels, RATE, resample, buffer)
        };
        (status >= 0).then_some(pcm)
    }

    /// The frames that the device takes at a time. It may ignore the size that was asked for.
    fn period(&self) -> usize {
        let (mut buffer, mut period) = (0, 0);
        // SAFETY: the handle is open, and both pointers outlive the call.
        unsafe { (self.alsa.pcm_get_params)(self.handle, &mut buffer, &mut period) };
        period.clamp(64, MAX_PERIOD) as usize
    }

    /// Waits for room in the buffer. False if the device is gone.
    fn wait(&self) -> bool {
        // A stream starts once its buffer is full. Until then it makes no room, however long one waits.
        // SAFETY: the handle is open.
        if unsafe { (self.alsa.pcm_state)(self.handle) } == STATE_PREPARED {
            return true;
        }
        // SAFETY: the handle is open.
        let status = unsafe { (self.alsa.pcm_wait)(self.handle, PATIENCE_MILLISECONDS) };
        status > 0 || status < 0 && self.recover(status)
    }

    /// False if the device is gone.
    fn write(&self, mut samples: &[i16]) -> bool {
        while !samples.is_empty() {
            let (start, frames) = (samples.as_ptr().cast(), (samples.len() / CHANNELS) as c_ulong);
            // SAFETY: the handle is open, and the slice holds that many frames.
            match unsafe { (self.alsa.pcm_writei)(self.handle, start, frames) } {
                written @ 1.. => samples = &samples[written as usize * CHANNELS..],
                error => return self.recover(error as c_int),
            }
        }
        true
    }

    /// Restarts after an underrun or a suspend. False for any other error.
    fn recover(&self, error: c_int) -> bool {
        // SAFETY: the handle is open.
        unsafe { (self.alsa.pcm_recover)(self.handle, error, 1) == 0 }
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.alsa.pcm_close)(self.handle) };
    }
}

/// Holds a device with no clock, such as ALSA's `null` or `file`, to about real time.
///
/// It has the time at which a device that is 1% fast would finish what has been written.
struct Throttle(Instant);

impl Throttle {
    fn count(&mut self, frames: usize) {
        let now = Instant::now();
        self.0 = self.0.max(now) + Duration::from_millis(990) * frames as u32 / RATE;
        thread::sleep((self.0 - now).saturating_sub(Duration::from_millis(200)));
    }
}
