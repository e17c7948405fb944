//! Sound on Windows and macOS, through cpal.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, ErrorKind, FromSample, I24, SampleFormat, SizedSample, StreamConfig};

use super::{Mailbox, RETRY, SampleSource};

/// Plays until the speaker is closed or the device is gone.
pub(super) fn play(mailbox: &Arc<Mailbox>) {
    let Some(device) = cpal::default_host().default_output_device() else { return };
    let Ok(config) = device.default_output_config() else { return };
    let play = match config.sample_format() {
        SampleFormat::I16 => play_as::<i16>,
        SampleFormat::I24 => play_as::<I24>,
        SampleFormat::I32 => play_as::<i32>,
        SampleFormat::U8 => play_as::<u8>,
        SampleFormat::U16 => play_as::<u16>,
        _ => play_as::<f32>,
    };
    play(&device, config.into(), mailbox);
}

fn play_as<T>(device: &Device, config: StreamConfig, mailbox: &Arc<Mailbox>)
where
    T: SizedSample + FromSample<f32>,
{
    let channels = usize::from(config.channels).max(1);
    let mut source = SampleSource::new(mailbox, config.sample_rate);
    let fill = move |out: &mut [T], _: &_| source.fill(out, channels, T::from_sample);

    let gone = Arc::new(AtomicBool::new(false));
    let (report, owner) = (gone.clone(), thread::current());
    let on_error = move |error: cpal::Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
            report.store(true, Relaxed);
            owner.unpark();
        }
    };

    let Ok(stream) = device.build_output_stream(config, fill, on_error, None) else { return };
    if stream.play().is_ok() {
        while !gone.load(Relaxed) && !mailbox.closed.load(Relaxed) {
            thread::park_timeout(RETRY);
        }
    }
}
