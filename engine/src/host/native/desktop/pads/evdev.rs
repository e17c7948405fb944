//! Pads and joysticks on Linux, read from `/dev/input` with one thread for each.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use evdev::{Device, FFEffectData, FFEffectKind, FFReplay, FFTrigger};

use super::database::Identity;
use super::evdev_parts::{Description, reading};
use super::mapping::Mapping;
use super::motor::Motor;
use super::{Reporter, SCAN};
use crate::host::session::latch::Pad;
use crate::host::session::rumble::RUMBLE_TIME;

pub(super) fn watch(reporter: &Reporter) {
    let mut scanner = Scanner::default();
    let mut readers: Vec<(PathBuf, JoinHandle<_>)> = Vec::new();
    let mut count = 0;
    while reporter.is_open() {
        readers.retain(|(_, reader)| !reader.is_finished());
        let in_use = |path: &Path| readers.iter().any(|(open, _)| open == path);
        for path in scanner.news(Path::new("/dev/input"), in_use) {
            let Ok(mut device) = Device::open(&path) else { continue };
            if let Some(mapping) = mapping(&device) {
                count += 1;
                motor(&mut device).into_iter().for_each(|motor| reporter.add_motor(count, motor));
                let reporter = reporter.clone();
                let reader = thread::Builder::new().name("pad".into()).spawn(move || {
                    let _unplugged = read(device, mapping, |pad| {
                        reporter.report(count, Some(pad));
                        reporter.is_open()
                    });
                    reporter.report(count, None);
                });
                readers.extend(reader.map(|reader| (path, reader)));
            }
        }
        thread::sleep(SCAN);
    }
}

/// The device files that have been tried, each with its inode and the time that it last changed.
#[derive(Default)]
struct Scanner(HashSet<(PathBuf, u64, i64, i64)>);

impl Scanner {
    /// The files that are new or have changed. A new one is often not readable until a moment later.
    fn news(&mut self, folder: &Path, in_use: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let files = entries
            .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"))
            .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)))
            .filter(|(path, _)| !in_use(path))
            .map(|(path, file)| (path, file.ino(), file.ctime(), file.ctime_nsec()));
        let before = std::mem::replace(&mut self.0, files.collect());
        let mut news: Vec<_> = self.0.difference(&before).map(|(path, ..)| path.clone()).collect();
        news.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
        news
    }
}

fn mapping(device: &Device) -> Option<Mapping> {
    let id = device.input_id();
    let identity = Identity {
        bus: id.bus_type().0,
        vendor: id.vendor(),
        product: id.product(),
        version: id.version(),
        name: device.name().unwrap_or_default(),
    };
    // A device with only buttons refuses to describe its axes.
    let axes = device.get_absinfo().into_iter().flatten().collect();
    Description { identity, keys: device.supported_keys()?, axes }.mapping()
}

/// It is `None` if the device has no motor, or if its file cannot be written.
fn motor(device: &mut Device) -> Option<Motor> {
    let rumble = |strength| FFEffectData {
        direction: 0,
        trigger: FFTrigger::default(),
        replay: FFReplay { length: RUMBLE_TIME.as_millis() as u16, delay: 0 },
        kind: FFEffectKind::Rumble { strong_magnitude: strength, weak_magnitude: strength },
    };
    let mut effect = device.upload_ff_effect(rumble(0)).ok()?;
    Some(Motor::new(move |strength| {
        let _unplugged = match strength {
            0 => effect.stop(),
            _ => effect.update(rumble(strength)).and_then(|()| effect.play(1)),
        };
    }))
}

/// Reports each new state of a device, until it is unplugged or `report` returns false.
fn read(mut device: Device, mut mapping: Mapping, report: impl Fn(Pad) -> bool) -> io::Result<()> {
    let mut open = report(mapping.pad());
    while open {
        let readings = device.fetch_events()?.filter_map(reading);
        for pad in readings.filter_map(|(code, value)| mapping.set(code, value)) {
            open = report(pad);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_is_tried_once_each_time_that_it_appears() {
        let (folder, mut scanner) = (tempfile::tempdir().unwrap(), Scanner::default());
        let [two, ten, mouse] =
            ["event2", "event10", "mouse0"].map(|name| folder.path().join(name));
        [&two, &ten, &mouse].iter().for_each(|path| fs::write(path, "").unwrap());
        assert_eq!(scanner.news(folder.path(), |_| false), [&*two, &*ten]);
        assert!(scanner.news(folder.path(), |path| path == ten).is_empty());
        fs::remove_file(&two).unwrap();
        assert_eq!(scanner.news(folder.path(), |_| false), [ten], "its reader has ended");
        fs::write(&two, "").unwrap();
        assert_eq!(scanner.news(folder.path(), |_| false), [two]);
        assert!(scanner.news(&mouse, |_| false).is_empty());
    }
}
