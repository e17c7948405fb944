//! Gathers a host's events until the next tick takes them, so that none is lost or seen twice.

use std::collections::VecDeque;

use crate::devices::input::{
    Button, Control, Controls, Input, MouseButton, NOWHERE, PLAYERS, typing,
};
use crate::{Point, Vec2};

/// A stick nearer than this to its centre is at rest.
const DEAD_ZONE: f32 = 0.2;

/// A stick presses the d-pad past the first of these, and lets go within the second.
const STICK_PRESS: f32 = 0.5;
const STICK_RELEASE: f32 = 0.35;

/// The most presses, the most clicks and the most characters that wait for a tick.
const BACKLOG: usize = 256;

/// A pad's state, as its device reports it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pad {
    /// The bits of the buttons that are down.
    pub buttons: u16,
    /// The left and right stick, from -1 to 1 on each axis, with y down and no dead zone.
    pub sticks: [Vec2; 2],
}

/// A mouse button went down or up, with the pointer here.
#[derive(Clone, Copy, Debug)]
struct Click {
    control: Control,
    down: bool,
    at: Option<[i16; 2]>,
}

/// The events since the last tick.
#[derive(Debug)]
pub(crate) struct Latch {
    /// What lasts from tick to tick: all that is down, the pointer, the focus and the sticks.
    held: Input,
    presses: VecDeque<Control>,
    /// A tick takes one of these, so that each is seen where it happened.
    clicks: VecDeque<Click>,
    text: VecDeque<char>,
    /// What is down, but was pressed for a screen that has gone.
    ignored: Controls,
    wheel: f32,
    lost_focus: bool,
    touch_sticks: Option<[[i8; 2]; 2]>,
}

impl Latch {
    pub fn new() -> Self {
        Self {
            held: Input::default(),
            presses: VecDeque::with_capacity(BACKLOG),
            clicks: VecDeque::with_capacity(BACKLOG),
            text: VecDeque::with_capacity(BACKLOG),
            ignored: Controls::default(),
            wheel: 0.0,
            lost_focus: false,
            touch_sticks: None,
        }
    }

    /// A control went down or up. Repeats of either are ignored.
    pub fn set(&mut self, control: impl Into<Control>, down: bool) {
        let control = control.into();
        if down == self.is_down(control) {
            return;
        }
        if control.mouse().is_some() {
            if self.clicks.len() < BACKLOG {
                self.clicks.push_back(Click { control, down, at: self.held.mouse });
            }
        } else if down && self.presses.len() < BACKLOG {
            self.presses.push_back(control);
        }
        self.held.down.set(control, down);
        self.ignored.set(control, false);
    }

    /// Hides all that is down until it is pressed again, so that one press works only one screen.
    #[cfg(any(test, feature = "online"))]
    pub fn ignore_held(&mut self) {
        self.ignored = self.held.down;
    }

    pub fn is_down(&self, control: impl Into<Control>) -> bool {
        self.held.down.has(control.into())
    }

    /// Of control characters, only a backspace counts.
    pub fn type_text(&mut self, text: &str) {
        self.queue(text.chars().filter_map(typing::character));
    }

    /// A letter was pressed with Ctrl or Command.
    pub fn shortcut(&mut self, letter: char) {
        self.queue(typing::shortcut(letter).into_iter());
    }

    fn queue(&mut self, characters: impl Iterator<Item = char>) {
        let room = BACKLOG - self.text.len();
        self.text.extend(characters.take(room));
    }

    /// The pointer is gone, as when a finger lifts. A button that is still down comes up off the
    /// screen, so that a drag which was cut short does not look like a drop.
    pub fn lose_pointer(&mut self) {
        self.point(NOWHERE);
        for button in [MouseButton::Left, MouseButton::Right, MouseButton::Middle] {
            self.set(button, false);
        }
    }

    pub fn point(&mut self, at: Point) {
        self.held = self.held.and_mouse(at);
    }

    /// Turns the wheel. Fractions of a notch, as from a touchpad, add up.
    pub fn scroll(&mut self, notches: f32) {
        if notches.is_finite() {
            self.wheel += notches;
        }
    }

    /// Losing the focus lets go of the keyboard and mouse, whose releases would go elsewhere.
    pub fn focus(&mut self, focused: bool) {
        self.held.unfocused = !focused;
        if !focused {
            self.lost_focus = true;
            if self.held.down.iter().any(|control| control.mouse().is_some()) {
                self.lose_pointer();
            }
            let pads = self.held.down.iter().filter(|control| control.pad().is_some());
            self.held.down = Controls::from_iter(pads);
        }
    }

    /// Makes the next tick one without the focus.
    pub fn interrupt(&mut self) {
        self.lost_focus = true;
    }

    /// A pad changed, or was unplugged.
    pub fn pad(&mut self, slot: usize, pad: Option<Pad>) {
        if slot < PLAYERS {
            self.set_buttons(pad.unwrap_or_default(), |button| button.for_player(slot));
            self.held.pads[slot] = pad.and_then(quantised);
        }
    }

    /// The buttons or sticks on a touch screen changed. The sticks are the first player's.
    #[cfg_attr(
        not(any(test, target_arch = "wasm32")),
        allow(dead_code, reason = "only a page has them")
    )]
    pub fn touch(&mut self, pad: Pad) {
        self.set_buttons(pad, Control::from);
        self.touch_sticks = quantised(pad).filter(|&sticks| sticks != [[0; 2]; 2]);
    }

    fn set_buttons(&mut self, pad: Pad, control: impl Fn(Button) -> Control) {
        for button in Button::ALL {
            let tilt = pad.sticks[0].dot(button.direction().unwrap_or_default().into());
            let threshold = if self.is_down(control(button)) { STICK_RELEASE } else { STICK_PRESS };
            self.set(control(button), pad.buttons & button.bit() != 0 || tilt > threshold);
        }
    }

    /// Empties the latch into a tick. What does not fit waits for the next one.
    pub fn take(&mut self) -> Input {
        let mut input = self.held;
        input.down = input.down.without(&self.ignored);
        input.pads[0] = self.touch_sticks.or(input.pads[0]);
        input.unfocused |= std::mem::take(&mut self.lost_focus);
        input.wheel = self.wheel as i8;
        self.wheel = self.wheel.fract();
        for waiting in self.clicks.iter().skip(1).rev() {
            input.down.set(waiting.control, !waiting.down);
        }
        if let Some(Click { control, down, at }) = self.clicks.pop_front() {
            input.mouse = at;
            if down {
                input.press(control);
            }
        }
        while self.presses.pop_front_if(|control| input.press(*control)).is_some() {}
        while self.text.pop_front_if(|character| input.type_char(*character)).is_some() {}
        for &waiting in &self.presses {
            input.down.set(waiting, input.presses().contains(&waiting));
        }
        input
    }
}

/// A pad's sticks as a tick holds them, with their dead zone taken out.
fn quantised(pad: Pad) -> Option<[[i8; 2]; 2]> {
    let [stick, aim] = pad.sticks.map(|stick| {
        stick.normalised() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
    });
    Input::default().and_stick(0, stick).and_aim(0, aim).pads[0]
}
