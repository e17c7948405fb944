//! Pads on Windows and macOS, through gilrs.

use gilrs::{Axis, EventType, Gamepad, GilrsBuilder};

use super::{Reporter, SCAN};
use crate::host::session::latch::Pad;
use crate::{Button, Vec2};

pub(super) fn watch(reporter: &Reporter) {
    // The default filters would add a second dead zone.
    let builder = GilrsBuilder::new().with_force_feedback(false).with_default_filters(false);
    let Ok(mut gilrs) = builder.build() else { return };
    for (id, gamepad) in gilrs.gamepads() {
        reporter.report(id.into(), Some(pad(&gamepad)));
    }
    while reporter.is_open() {
        if let Some(event) = gilrs.next_event_blocking(Some(SCAN)) {
            let gamepad = gilrs.connected_gamepad(event.id);
            let gamepad = gamepad.filter(|_| event.event != EventType::Disconnected);
            reporter.report(event.id.into(), gamepad.as_ref().map(pad));
        }
    }
}

fn pad(gamepad: &Gamepad) -> Pad {
    // gilrs has y up, and some pads report their d-pad as two axes.
    let (hat_x, hat_y) = (gamepad.value(Axis::DPadX), gamepad.value(Axis::DPadY));
    let buttons = Button::ALL.map(|button| {
        let (theirs, tilt) = match button {
            Button::Up => (gilrs::Button::DPadUp, hat_y),
            Button::Down => (gilrs::Button::DPadDown, -hat_y),
            Button::Left => (gilrs::Button::DPadLeft, -hat_x),
            Button::Right => (gilrs::Button::DPadRight, hat_x),
            Button::A => (gilrs::Button::South, 0.0),
            Button::B => (gilrs::Button::East, 0.0),
            Button::Start => (gilrs::Button::Start, 0.0),
            Button::Select => (gilrs::Button::Select, 0.0),
        };
        gamepad.is_pressed(theirs) || tilt > 0.5
    });
    let stick = Vec2::new(gamepad.value(Axis::LeftStickX), -gamepad.value(Axis::LeftStickY));
    Pad { buttons, stick }
}
