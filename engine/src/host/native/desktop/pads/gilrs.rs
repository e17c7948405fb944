//! Pads on Windows and macOS. gilrs-core finds the devices and reports their raw parts.

use std::collections::HashMap;

use gilrs_core::{EvCode, EventType, Gamepad, Gilrs, native_ev_codes as named};

use super::database::Identity;
use super::mapping::{Mapping, NAMED_PARTS, NUMBERED_PARTS, Parts, Range};
use super::motor::Motor;
use super::{Reporter, SCAN};
use crate::host::session::rumble::RUMBLE_TIME;

pub(super) fn watch(reporter: &Reporter) {
    let Ok(mut gilrs) = Gilrs::new() else { return };
    let plug_in = |gilrs: &Gilrs, id: usize| {
        let gamepad = gilrs.gamepad(id).filter(|gamepad| gamepad.is_connected())?;
        let mapping = mapping(gamepad)?;
        if let Some(mut motor) = gamepad.ff_device().filter(|_| gamepad.is_ff_supported()) {
            reporter.add_motor(
                id,
                Motor::new(move |strength| motor.set_ff_state(strength, strength, RUMBLE_TIME)),
            );
        }
        reporter.report(id, Some(mapping.pad()));
        Some((id, mapping))
    };
    let mut mappings: HashMap<usize, Mapping> =
        (0..gilrs.last_gamepad_hint()).filter_map(|id| plug_in(&gilrs, id)).collect();
    while reporter.is_open() {
        let Some(event) = gilrs.next_event_blocking(Some(SCAN)) else { continue };
        let (code, value) = match event.event {
            EventType::ButtonPressed(code) => (code, 1),
            EventType::ButtonReleased(code) => (code, 0),
            EventType::AxisValueChanged(value, code) => (code, value),
            EventType::Connected => {
                mappings.extend(plug_in(&gilrs, event.id));
                continue;
            }
            EventType::Disconnected => {
                mappings.remove(&event.id);
                reporter.report(event.id, None);
                continue;
            }
            _ => continue,
        };
        if let Some(pad) = mappings.get_mut(&event.id).and_then(|it| it.set(code.into_u32(), value))
        {
            reporter.report(event.id, Some(pad));
        }
    }
}

fn mapping(gamepad: &Gamepad) -> Option<Mapping> {
    let range = |&code: &EvCode| {
        gamepad
            .axis_info(code)
            .map_or_else(Range::default, |info| Range::new(code.into_u32(), info.min, info.max))
    };
    let codes = |codes: &[EvCode]| codes.iter().map(|code| code.into_u32()).collect();
    let guid = gamepad.uuid();
    // Windows itself names the parts of an Xbox pad, and gilrs then gives it no GUID.
    if cfg!(windows) && guid == [0; 16] {
        #[rustfmt::skip]
        let buttons = codes(&[
            named::BTN_SOUTH, named::BTN_EAST, named::BTN_WEST, named::BTN_NORTH,
            named::BTN_LT, named::BTN_RT, named::BTN_SELECT, named::BTN_START,
            named::BTN_DPAD_UP, named::BTN_DPAD_DOWN, named::BTN_DPAD_LEFT, named::BTN_DPAD_RIGHT,
        ]);
        let axes = [
            named::AXIS_LSTICKX,
            named::AXIS_LSTICKY,
            named::AXIS_RSTICKX,
            named::AXIS_RSTICKY,
            named::AXIS_LT2,
            named::AXIS_RT2,
        ];
        return Some(Mapping::new(
            NAMED_PARTS,
            &Parts { buttons, axes: axes.iter().map(range).collect(), hats: Vec::new() },
        ));
    }

    let [bus, vendor, product, version] =
        [0, 4, 8, 12].map(|at| u16::from_le_bytes([guid[at], guid[at + 1]]));
    let identity = Identity { bus, vendor, product, version, name: gamepad.name() };
    // gilrs lists each hat as two more axes, which go from -1 to 1.
    let is_hat = |&code: &EvCode| {
        gamepad.axis_info(code).is_some_and(|info| (info.min, info.max) == (-1, 1))
    };
    let (hats, axes): (Vec<EvCode>, Vec<EvCode>) = gamepad.axes().iter().copied().partition(is_hat);
    let parts = Parts {
        buttons: codes(gamepad.buttons()),
        axes: axes.iter().map(range).collect(),
        hats: hats
            .as_chunks()
            .0
            .iter()
            .map(|hat: &[EvCode; 2]| hat.each_ref().map(range))
            .collect(),
    };
    (!identity.is_not_a_pad())
        .then(|| Mapping::new(identity.entry().unwrap_or(NUMBERED_PARTS), &parts))
}
