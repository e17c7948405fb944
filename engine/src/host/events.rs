//! Passes winit's input events to a session.

use winit::dpi::PhysicalPosition;
use winit::event::{self, KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Fullscreen, Window};

use super::session::Session;
use super::viewport::{self, Viewport};
use crate::input::with_keys;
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
            WindowEvent::Focused(focused) => session.focus(focused),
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
                session.latch().set(MouseButton::Left, down);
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
        }
        // Ctrl with Alt is how Windows can report AltGr, which types characters.
        let shortcut = self.modifiers.super_key()
            || (self.modifiers.control_key() && !self.modifiers.alt_key());
        if let Some(text) = event.text.as_ref().filter(|_| down && !shortcut) {
            session.latch().type_text(text);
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
