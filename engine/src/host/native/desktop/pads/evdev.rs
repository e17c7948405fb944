//! Pads and joysticks on Linux, read from `/dev/input` with one thread for each.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::{fs, io};

use evdev::{
    AbsInfo, AbsoluteAxisCode as Axis, AttributeSet, AttributeSetRef, Device, EventSummary,
    InputEvent, KeyCode,
};

use super::{Reporter, SCAN};
use crate::host::session::latch::Pad;
use crate::{Button, Vec2};

const BUTTONS: [(KeyCode, Button); 14] = [
    (KeyCode::BTN_DPAD_UP, Button::Up),
    (KeyCode::BTN_DPAD_DOWN, Button::Down),
    (KeyCode::BTN_DPAD_LEFT, Button::Left),
    (KeyCode::BTN_DPAD_RIGHT, Button::Right),
    (KeyCode::BTN_SOUTH, Button::A),
    (KeyCode::BTN_EAST, Button::B),
    (KeyCode::BTN_START, Button::Start),
    (KeyCode::BTN_SELECT, Button::Select),
    // A plain joystick only numbers its buttons. These are 1 to 4, 9 and 10.
    (KeyCode::BTN_TRIGGER, Button::A),
    (KeyCode::BTN_THUMB, Button::B),
    (KeyCode::BTN_THUMB2, Button::A),
    (KeyCode::BTN_TOP, Button::B),
    (KeyCode::BTN_BASE3, Button::Select),
    (KeyCode::BTN_BASE4, Button::Start),
];

const AXES: [Axis; 4] = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_HAT0X, Axis::ABS_HAT0Y];

pub(super) fn watch(reporter: &Reporter) {
    let mut scanner = Scanner::default();
    let mut readers: Vec<(PathBuf, JoinHandle<_>)> = Vec::new();
    let mut count = 0;
    while reporter.is_open() {
        readers.retain(|(_, reader)| !reader.is_finished());
        let in_use = |path: &Path| readers.iter().any(|(open, _)| open == path);
        for path in scanner.news(Path::new("/dev/input"), in_use) {
            let Ok(device) = Device::open(&path) else { continue };
            if device.supported_keys().is_some_and(is_pad) {
                count += 1;
                let reporter = reporter.clone();
                let reader = thread::Builder::new().name("pad".into()).spawn(move || {
                    let _unplugged = read(device, |pad| {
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

/// Some mice and tablets also claim a joystick's buttons.
fn is_pad(keys: &AttributeSetRef<KeyCode>) -> bool {
    BUTTONS.iter().any(|&(key, _)| keys.contains(key))
        && !keys.contains(KeyCode::BTN_LEFT)
        && !keys.contains(KeyCode::BTN_TOUCH)
}

/// Reports each new state of a device, until it is unplugged or `report` returns false.
fn read(mut device: Device, report: impl Fn(Pad) -> bool) -> io::Result<()> {
    let keys = device.get_key_state()?;
    // A device with only buttons refuses to describe its axes.
    let mut state = State::new(keys, device.get_absinfo().into_iter().flatten());
    let mut open = report(state.pad());
    while open {
        for pad in device.fetch_events()?.filter_map(|event| state.apply(event)) {
            open = report(pad);
        }
    }
    Ok(())
}

struct State {
    keys: AttributeSet<KeyCode>,
    /// The value, least and most of each of [`AXES`].
    axes: [[i32; 3]; 4],
}

impl State {
    fn new(keys: AttributeSet<KeyCode>, axes: impl IntoIterator<Item = (Axis, AbsInfo)>) -> Self {
        let mut state = Self { keys, axes: [[0; 3]; 4] };
        for (axis, info) in axes {
            if let Some(known) = state.axis(axis) {
                *known = [info.value(), info.minimum(), info.maximum()];
            }
        }
        state
    }

    /// The pad after an event, if that changes it.
    fn apply(&mut self, event: InputEvent) -> Option<Pad> {
        let before = self.pad();
        match event.destructure() {
            EventSummary::Key(_, key, 0) => self.keys.remove(key),
            EventSummary::Key(_, key, _) => self.keys.insert(key),
            EventSummary::AbsoluteAxis(_, axis, value) => self.axis(axis)?[0] = value,
            _ => {}
        }
        Some(self.pad()).filter(|&pad| pad != before)
    }

    fn axis(&mut self, axis: Axis) -> Option<&mut [i32; 3]> {
        Some(&mut self.axes[AXES.iter().position(|&known| known == axis)?])
    }

    fn pad(&self) -> Pad {
        let [x, y, hat_x, hat_y] = self.axes.map(|axis| match axis.map(|number| number as f32) {
            [value, least, most] if least < most => {
                (2.0 * (value - least) / (most - least) - 1.0).clamp(-1.0, 1.0)
            }
            _ => 0.0,
        });
        let buttons = Button::ALL.map(|button| {
            let way = button.direction().unwrap_or_default();
            hat_x * way.x as f32 + hat_y * way.y as f32 > 0.5
                || BUTTONS.iter().any(|&(key, it)| it == button && self.keys.contains(key))
        });
        Pad { buttons, stick: Vec2::new(x, y) }
    }
}

#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::*;
    use crate::host::session::latch::Latch;

    fn key(code: KeyCode, value: i32) -> InputEvent {
        InputEvent::new(EventType::KEY.0, code.0, value)
    }

    fn axis(code: Axis, value: i32) -> InputEvent {
        InputEvent::new(EventType::ABSOLUTE.0, code.0, value)
    }

    fn device(rest: i32, least: i32, most: i32) -> State {
        let (stick, hat) =
            (AbsInfo::new(rest, least, most, 0, 0, 0), AbsInfo::new(0, -1, 1, 0, 0, 0));
        State::new(AttributeSet::new(), AXES.into_iter().zip([stick, stick, hat, hat]))
    }

    /// The virtual buttons that a game sees after some more events.
    fn held(state: &mut State, events: &[InputEvent]) -> Vec<Button> {
        let mut latch = Latch::new();
        latch.pad(0, Some(state.pad()));
        events
            .iter()
            .filter_map(|&event| state.apply(event))
            .for_each(|pad| latch.pad(0, Some(pad)));
        Button::ALL.into_iter().filter(|button| latch.is_down(button.on_pad(0))).collect()
    }

    #[test]
    fn a_modern_pad_feeds_the_buttons() {
        let pad = &mut device(0, -32768, 32767);
        assert_eq!(held(pad, &[axis(Axis::ABS_X, 5000), axis(Axis::ABS_RY, 32767)]), []);
        assert_eq!(held(pad, &[axis(Axis::ABS_Y, -32768)]), [Button::Up]);
        assert_eq!(held(pad, &[axis(Axis::ABS_Y, 0), axis(Axis::ABS_HAT0X, -1)]), [Button::Left]);
        let events =
            [axis(Axis::ABS_HAT0X, 0), key(KeyCode::BTN_SOUTH, 1), key(KeyCode::BTN_START, 1)];
        assert_eq!(held(pad, &events), [Button::A, Button::Start]);
        assert_eq!(pad.apply(key(KeyCode::BTN_SOUTH, 2)), None, "a repeat changes nothing");
    }

    #[test]
    fn a_plain_joystick_feeds_the_buttons() {
        let stick = &mut device(127, 0, 255);
        assert_eq!(held(stick, &[]), []);
        let events = [axis(Axis::ABS_X, 255), axis(Axis::ABS_Y, 999), key(KeyCode::BTN_THUMB, 1)];
        assert_eq!(held(stick, &events), [Button::Down, Button::Right, Button::B]);
        assert_eq!(stick.pad().stick, Vec2::new(1.0, 1.0));
        let events = [key(KeyCode::BTN_TOP, 1), key(KeyCode::BTN_THUMB, 0)];
        assert!(held(stick, &events).contains(&Button::B), "its other key still holds B");
    }

    #[test]
    fn an_axis_with_no_range_is_at_rest() {
        assert_eq!(held(&mut device(9, 9, 9), &[axis(Axis::ABS_X, i32::MIN)]), []);
    }

    #[test]
    fn keyboards_mice_and_tablets_are_not_pads() {
        let is_pad = |keys: &[KeyCode]| is_pad(&AttributeSet::from_iter(keys));
        assert!(is_pad(&[KeyCode::BTN_SOUTH]) && is_pad(&[KeyCode::BTN_TRIGGER]));
        assert!(!is_pad(&[KeyCode::KEY_A]) && !is_pad(&[KeyCode::BTN_LEFT, KeyCode::BTN_TRIGGER]));
        assert!(!is_pad(&[KeyCode::BTN_TOUCH, KeyCode::BTN_SOUTH]));
    }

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
