//! The keys of a keyboard, by position.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Calls a macro with every key, as `Ours = ItsW3cCode`.
///
/// Replays store a key as its place in this list, so new keys go at the end.
macro_rules! with_keys {
    ($then:ident) => {
        $then! {
            A = KeyA, B = KeyB, C = KeyC, D = KeyD, E = KeyE, F = KeyF, G = KeyG, H = KeyH,
            I = KeyI, J = KeyJ, K = KeyK, L = KeyL, M = KeyM, N = KeyN, O = KeyO, P = KeyP,
            Q = KeyQ, R = KeyR, S = KeyS, T = KeyT, U = KeyU, V = KeyV, W = KeyW, X = KeyX,
            Y = KeyY, Z = KeyZ,
            Digit0 = Digit0, Digit1 = Digit1, Digit2 = Digit2, Digit3 = Digit3, Digit4 = Digit4,
            Digit5 = Digit5, Digit6 = Digit6, Digit7 = Digit7, Digit8 = Digit8, Digit9 = Digit9,
            Up = ArrowUp, Down = ArrowDown, Left = ArrowLeft, Right = ArrowRight,
            Space = Space, Enter = Enter, Escape = Escape, Tab = Tab, Backspace = Backspace,
            Insert = Insert, Delete = Delete, Home = Home, End = End, PageUp = PageUp,
            PageDown = PageDown,
            LeftShift = ShiftLeft, RightShift = ShiftRight, LeftCtrl = ControlLeft,
            RightCtrl = ControlRight, LeftAlt = AltLeft, RightAlt = AltRight,
            LeftSuper = SuperLeft, RightSuper = SuperRight, CapsLock = CapsLock,
            Backquote = Backquote, Minus = Minus, Equal = Equal, LeftBracket = BracketLeft,
            RightBracket = BracketRight, Backslash = Backslash, Semicolon = Semicolon,
            Quote = Quote, Comma = Comma, Period = Period, Slash = Slash,
            IntlBackslash = IntlBackslash,
            F1 = F1, F2 = F2, F3 = F3, F4 = F4, F5 = F5, F6 = F6, F7 = F7, F8 = F8, F9 = F9,
            F10 = F10, F11 = F11, F12 = F12,
            Numpad0 = Numpad0, Numpad1 = Numpad1, Numpad2 = Numpad2, Numpad3 = Numpad3,
            Numpad4 = Numpad4, Numpad5 = Numpad5, Numpad6 = Numpad6, Numpad7 = Numpad7,
            Numpad8 = Numpad8, Numpad9 = Numpad9, NumpadAdd = NumpadAdd,
            NumpadSubtract = NumpadSubtract, NumpadMultiply = NumpadMultiply,
            NumpadDivide = NumpadDivide, NumpadDecimal = NumpadDecimal, NumpadEnter = NumpadEnter,
            Pause = Pause
        }
    };
}
#[cfg(any(feature = "window", target_arch = "wasm32"))]
pub(crate) use with_keys;

macro_rules! define_keys {
    ($($key:ident = $code:ident),*) => {
        /// A physical key, named after what it shows on a US keyboard.
        ///
        /// `Key::Z` is the bottom-left letter on every layout. For the letters that a player
        /// means, read [`InputState::text`](crate::InputState::text).
        ///
        /// To show a key to the player, use [`Canvas::label`](crate::Canvas::label).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The key whose W3C code is `", stringify!($code), "`.")] $key),*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$key),*];
        }
    };
}
with_keys!(define_keys);

impl Key {
    /// Whether the key reaches a game reliably on every platform. The function keys, Ctrl, Alt, Super
    /// and Caps Lock do not, because the browser, the desktop or the engine's tools act on them.
    /// A menu that rebinds keys should refuse those.
    pub fn is_bindable(self) -> bool {
        !(Self::F1..=Self::F12).contains(&self)
            && !(Self::LeftCtrl..=Self::CapsLock).contains(&self)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
