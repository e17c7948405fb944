//! Passes winit's input events to a session.

use winit::dpi::PhysicalPosition;
use winit::event::{self, KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Fullscreen, Window};

use super::layout;
use crate::devices::input::with_keys;
use crate::host::session::Session;
use crate::host::session::latch::Latch;
use crate::host::session::viewport::{self, Viewport};
use crate::{Key, MouseButton, Point};

/// How far a touchpad scrolls, in logical pixels, for one notch of a wheel.
const NOTCH: f64 = 40.0;

/// What must be remembered from one event to the next.
#[derive(Default)]
pub(crate) struct Events {
    modifiers: ModifiersState,
    pointer: Point,
    /// Whether the Enter of an Alt+Enter is still down. A change of focus, which fullscreen can
    /// cause, reports it as pressed anew.
    switching: bool,
}

impl Events {
    pub fn handle(
        &mut self,
        event: &WindowEvent,
        window: &Window,
        view: &Viewport,
        session: &mut Session,
    ) {
        match *event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(focused) => {
                session.focus(focused);
                if focused {
                    layout::read(window, &mut session.devices);
                }
            }
            // Made-up events tell of keys that were meant for another window, as in Alt+Tab.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                self.key(event, window, session);
            }
            WindowEvent::CursorMoved { position, .. } => self.point(position, view, session),
            WindowEvent::CursorLeft { .. } => {
                session.latch().point(viewport::outside(self.pointer))
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    event::MouseButton::Left => MouseButton::Left,
                    event::MouseButton::Right => MouseButton::Right,
                    event::MouseButton::Middle => MouseButton::Middle,
                    _ => return,
                };
                session.latch().set(button, state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => session.latch().scroll(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(by) => (by.y / window.scale_factor() / NOTCH) as f32,
            }),
            WindowEvent::Touch(touch) => {
                self.point(touch.location, view, session);
                let down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
                if touch.phase != TouchPhase::Cancelled {
                    session.latch().set(MouseButton::Left, down);
                }
                if !down {
                    session.latch().lose_pointer();
                }
            }
            _ => {}
        }
    }

    fn point(&mut self, at: PhysicalPosition<f64>, view: &Viewport, session: &mut Session) {
        self.pointer = view.locate(at.x, at.y);
        session.latch().point(self.pointer);
    }

    fn key(&mut self, event: &KeyEvent, window: &Window, session: &mut Session) {
        let (key, down) = (translate(event.physical_key), event.state.is_pressed());
        let enter = matches!(key, Some(Key::Enter | Key::NumpadEnter));
        self.switching &= down;
        if enter && down && (self.switching || self.modifiers.alt_key()) {
            if !event.repeat && !std::mem::replace(&mut self.switching, true) {
                let windowed = window.fullscreen().is_none();
                window.set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
            }
            return;
        }
        if let Some(key) = key {
            session.key(key, down, event.repeat);
            layout::learn(key, event, window, &mut session.devices);
        }
        if down {
            self.type_key(event, key, session.latch());
        }
    }

    fn type_key(&self, event: &KeyEvent, key: Option<Key>, latch: &mut Latch) {
        let (ctrl, alt) = (self.modifiers.control_key(), self.modifiers.alt_key());
        let meant = event.logical_key.to_text().unwrap_or_default();
        let plain = meant.parse::<char>().ok().filter(char::is_ascii_alphanumeric);
        if meant == "\u{8}" {
            latch.type_text(meant);
        // Ctrl with Alt is how Windows can report AltGr, which types characters.
        } else if self.modifiers.super_key() || (ctrl && !alt) {
            // In a layout with no Latin letters, shortcuts go by the key's place.
            let by_place = || key.filter(|_| !meant.is_ascii())?.to_string().parse().ok();
            plain.or_else(by_place).into_iter().for_each(|letter| latch.shortcut(letter));
        } else if let Some(text) = event.text.as_ref().filter(|_| !alt || plain.is_none()) {
            latch.type_text(text);
        }
    }
}

fn translate(key: PhysicalKey) -> Option<Key> {
    macro_rules! match_keys {
        ($($key:ident = $code:ident),*) => {
            match key {
                $(PhysicalKey::Code(KeyCode::$code) => Some(Key::$key),)*
                _ => None,
            }
        };
    }
    with_keys!(match_keys)
}
