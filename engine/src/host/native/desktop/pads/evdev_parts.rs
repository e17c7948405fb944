//! Chooses the mapping for a Linux input device, from what it says about itself.

use evdev::{
    AbsInfo, AbsoluteAxisCode as Axis, AttributeSetRef, EventSummary, InputEvent, KeyCode as Key,
};

use super::database::Identity;
use super::mapping::{Mapping, NAMED_PARTS, NUMBERED_PARTS, Parts, Range};

/// The entry for an unknown joystick, whose first button is its main one.
const JOYSTICK: &str = ",,a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,\
    lefttrigger:b6,righttrigger:b7,back:b8,start:b9,leftx:a0,lefty:a1,\
    dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8";

/// The drivers for these makers name the face buttons by place. Others use an Xbox pad's letters,
/// whose codes for X and Y are the other way round.
const SONY_AND_NINTENDO: [u16; 2] = [0x054c, 0x057e];

pub(super) struct Description<'a> {
    pub identity: Identity<'a>,
    pub keys: &'a AttributeSetRef<Key>,
    /// In rising order.
    pub axes: Vec<(Axis, AbsInfo)>,
}

/// The code of the part that an event is about, and its new value.
pub(super) fn reading(event: InputEvent) -> Option<(u32, i32)> {
    match event.destructure() {
        EventSummary::Key(_, key, value) => Some((key.0.into(), value)),
        EventSummary::AbsoluteAxis(_, axis, value) => Some((axis_code(axis), value)),
        _ => None,
    }
}

fn axis_code(axis: Axis) -> u32 {
    1 << 16 | u32::from(axis.0)
}

impl Description<'_> {
    /// It is `None` if the device is not a pad.
    pub fn mapping(&self) -> Option<Mapping> {
        let has = |key| self.keys.contains(key);
        // A pad's keyboard, touchpad and motion sensors are devices of their own, with its identity.
        let has_pad_button =
            self.keys.iter().any(|key| (Key::BTN_0.0..Key::BTN_TOOL_PEN.0).contains(&key.0));
        if self.identity.is_not_a_pad() || !has_pad_button || has(Key::BTN_TOUCH) {
            return None;
        }
        let entry = match self.identity.entry() {
            // Some mice and tablets also claim a joystick's buttons.
            _ if has(Key::BTN_LEFT) => return None,
            Some(entry) => entry,
            None if has(Key::BTN_TRIGGER) => JOYSTICK,
            // With no driver of its own, a pad's buttons just take the codes in turn, so it has a C.
            None if has(Key::BTN_C) && !has(Key::BTN_THUMBR) => NUMBERED_PARTS,
            None if has(Key::BTN_SOUTH) => {
                return Some(Mapping::new(NAMED_PARTS, &self.named_parts()));
            }
            None => return None,
        };
        Some(Mapping::new(entry, &self.numbered_parts()))
    }

    fn info(&self, axis: Axis) -> Option<AbsInfo> {
        self.axes.iter().find_map(|&(it, info)| (it == axis).then_some(info))
    }

    fn range(&self, axis: Axis) -> Range {
        self.info(axis).map_or_else(Range::default, |info| {
            Range::new(axis_code(axis), info.minimum(), info.maximum())
        })
    }

    /// The parts in SDL's order, which its entries depend on.
    fn numbered_parts(&self) -> Parts {
        let mut keys: Vec<Key> = self.keys.iter().collect();
        keys.sort_by_key(|key| key.0 < Key::BTN_TRIGGER.0);
        // Some devices have analogue controls under a hat's codes, and those count as axes.
        let is_digital = |info: AbsInfo| {
            (info.minimum(), info.maximum()) == (-1, 1)
                || [info.fuzz(), info.flat(), info.resolution()] == [0; 3]
        };
        let pairs =
            (Axis::ABS_HAT0X.0..=Axis::ABS_HAT3X.0).step_by(2).map(|x| [Axis(x), Axis(x + 1)]);
        let hats: Vec<[Axis; 2]> = pairs
            .filter(|pair| {
                let infos = pair.map(|axis| self.info(axis));
                infos.iter().any(Option::is_some) && infos.into_iter().flatten().all(is_digital)
            })
            .collect();
        let axes = self
            .axes
            .iter()
            .map(|&(axis, _)| axis)
            .filter(|axis| !hats.as_flattened().contains(axis));
        Parts {
            buttons: keys.iter().map(|key| key.0.into()).collect(),
            axes: axes.map(|axis| self.range(axis)).collect(),
            hats: hats.iter().map(|pair| pair.map(|axis| self.range(axis))).collect(),
        }
    }

    /// The parts by the kernel's names for them, in the order of [`NAMED_PARTS`].
    fn named_parts(&self) -> Parts {
        let by_place = SONY_AND_NINTENDO.contains(&self.identity.vendor);
        let [west, north] = if by_place {
            [Key::BTN_WEST, Key::BTN_NORTH]
        } else {
            [Key::BTN_NORTH, Key::BTN_WEST]
        };
        #[rustfmt::skip]
        let keys = [
            Key::BTN_SOUTH, Key::BTN_EAST, west, north, Key::BTN_TL, Key::BTN_TR, Key::BTN_SELECT, Key::BTN_START,
            Key::BTN_DPAD_UP, Key::BTN_DPAD_DOWN, Key::BTN_DPAD_LEFT, Key::BTN_DPAD_RIGHT, Key::BTN_TL2, Key::BTN_TR2,
        ];
        // Pads that are made for Android have their right stick where others have their triggers.
        let others = match self.info(Axis::ABS_RX) {
            Some(_) => [Axis::ABS_RX, Axis::ABS_RY, Axis::ABS_Z, Axis::ABS_RZ],
            None => [Axis::ABS_Z, Axis::ABS_RZ, Axis::ABS_BRAKE, Axis::ABS_GAS],
        };
        Parts {
            buttons: keys.map(|key| key.0.into()).into(),
            axes: [Axis::ABS_X, Axis::ABS_Y]
                .into_iter()
                .chain(others)
                .map(|axis| self.range(axis))
                .collect(),
            hats: vec![[Axis::ABS_HAT0X, Axis::ABS_HAT0Y].map(|axis| self.range(axis))],
        }
    }
}

#[cfg(test)]
mod tests {
    use evdev::{AttributeSet, EventType};

    use super::*;
    use crate::Button::{self, *};
    use crate::Vec2;

    const STICK_AND_HAT: [Axis; 4] = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_HAT0X, Axis::ABS_HAT0Y];

    /// A USB device whose axes go from 0 to 255, and which has not yet reported.
    fn device(
        [vendor, product, version]: [u16; 3],
        keys: impl IntoIterator<Item = u16>,
        axes: &[Axis],
    ) -> Option<Mapping> {
        let info = |axis: Axis| {
            if axis.0 < Axis::ABS_HAT0X.0 {
                AbsInfo::new(0, 0, 255, 0, 15, 0)
            } else {
                AbsInfo::new(0, -1, 1, 0, 0, 0)
            }
        };
        let keys: AttributeSet<Key> = keys.into_iter().map(Key).collect();
        let identity = Identity { bus: 3, vendor, product, version, name: "Pad" };
        Description {
            identity,
            keys: &keys,
            axes: axes.iter().map(|&axis| (axis, info(axis))).collect(),
        }
        .mapping()
    }

    fn send(pad: &mut Mapping, kind: EventType, code: u16, value: i32) -> Vec<Button> {
        let (code, value) = reading(InputEvent::new(kind.0, code, value)).unwrap();
        pad.set(code, value);
        Button::ALL.into_iter().filter(|button| pad.pad().buttons & button.bit() != 0).collect()
    }

    /// What each of some keys presses.
    fn tap(pad: &mut Mapping, keys: impl IntoIterator<Item = u16>) -> Vec<Button> {
        keys.into_iter()
            .flat_map(|key| [1, 0].map(|value| send(pad, EventType::KEY, key, value)))
            .flatten()
            .collect()
    }

    #[test]
    fn a_snes_style_pad_has_four_directions_and_rests_until_it_reports() {
        let pad = &mut device([0x0079, 0x0011, 0x0110], 0x120..0x12a, &STICK_AND_HAT[..2]).unwrap();
        assert_eq!(pad.pad(), Default::default());
        let moves = [(0, 0), (0, 255), (0, 127), (1, 0), (1, 255), (1, 128)];
        let held = moves.map(|(axis, value)| send(pad, EventType::ABSOLUTE, axis, value));
        assert_eq!(held, [&[Left][..], &[Right], &[], &[Up], &[Down], &[]]);
        assert_eq!(tap(pad, [0x128, 0x129]), [Select, Start]);
    }

    #[test]
    fn numbered_pads_have_their_face_buttons_and_start_whether_known_or_not() {
        // These are a Hori Fighting Commander, a PowerA pad, and one that the database lacks.
        for id in [[0x0f0d, 0x005e, 0x0111], [0x20d6, 0xa711, 0x0111], [0x7777, 1, 1]] {
            let pad = &mut device(id, 0x130..0x13e, &STICK_AND_HAT).unwrap();
            assert_eq!(
                tap(pad, [0x130, 0x131, 0x132, 0x133, 0x138, 0x139]),
                [X, A, B, Y, Select, Start],
                "{id:x?}"
            );
            assert_eq!(send(pad, EventType::ABSOLUTE, Axis::ABS_HAT0Y.0, -1), [Up]);
        }
        let ibuffalo =
            &mut device([0x0583, 0x2060, 0x0110], 0x120..0x128, &STICK_AND_HAT[..2]).unwrap();
        assert_eq!(tap(ibuffalo, 0x120..0x128), [B, A, Y, X, L, R, Select, Start]);
    }

    #[test]
    fn an_unknown_pad_with_a_driver_goes_by_the_kernels_names() {
        let keys = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b];
        let axes = [0, 1, 2, 3, 4, 5, 16, 17].map(Axis);
        let pad = &mut device([0x7777, 1, 1], keys, &axes).unwrap();
        assert_eq!(tap(pad, keys), [A, B, X, Y, L, R, Select, Start]);
        assert_eq!(send(pad, EventType::ABSOLUTE, Axis::ABS_RZ.0, 200), [RightTrigger]);
        send(pad, EventType::ABSOLUTE, Axis::ABS_RY.0, 0);
        assert_eq!(pad.pad().sticks, [Vec2::ZERO, Vec2::new(0.0, -1.0)]);
        assert_eq!(
            tap(&mut device([0x054c, 0x7777, 1], keys, &axes).unwrap(), [0x133, 0x134]),
            [Y, X]
        );
    }

    #[test]
    fn keyboards_mice_tablets_and_lamps_are_not_pads() {
        let is_pad = |keys: &[Key]| {
            device([0x7777, 1, 1], keys.iter().map(|key| key.0), &STICK_AND_HAT).is_some()
        };
        assert!(is_pad(&[Key::BTN_SOUTH]) && is_pad(&[Key::BTN_TRIGGER]));
        assert!(!is_pad(&[Key::KEY_A]) && !is_pad(&[Key::BTN_START, Key::BTN_SELECT]));
        assert!(
            !is_pad(&[Key::BTN_LEFT, Key::BTN_TRIGGER])
                && !is_pad(&[Key::BTN_TOUCH, Key::BTN_SOUTH])
        );
        assert!(device([0x26ce, 0x01a2, 0x0110], 0x120..0x130, &STICK_AND_HAT).is_none());
        assert!(
            device([0x054c, 0x09cc, 0x8111], [], &STICK_AND_HAT).is_none(),
            "a known pad's motion sensors"
        );
    }
}
