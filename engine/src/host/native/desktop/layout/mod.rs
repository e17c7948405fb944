//! Asks the system what each key types, so that labels are right before any key is pressed.
//!
//! winit tells this only of a key that is pressed. Each platform's `characters` returns a function
//! from a key's scancode to its character with no modifier held.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "windows", path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[expect(unsafe_code, reason = "the system's keyboard functions are foreign")]
mod system;

use winit::event::KeyEvent;
use winit::keyboard::KeyCode;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::window::Window;

use crate::Key;
use crate::devices::input::with_keys;
use crate::machine::labels::Devices;

/// If the system does not answer, the labels stay as they are.
pub(super) fn read(window: &Window, devices: &mut Devices) {
    macro_rules! pairs {
        ($($key:ident = $code:ident),*) => { [$((Key::$key, KeyCode::$code)),*] };
    }
    let Some(character) = system::characters(window) else { return };
    for (key, code) in
        with_keys!(pairs).into_iter().filter(|&(key, _)| Devices::depends_on_layout(key))
    {
        devices.set_key(key, code.to_scancode().and_then(&character).unwrap_or_default());
    }
}

/// Follows a change of layout during play, which shows as a key that types something new.
pub(super) fn learn(key: Key, event: &KeyEvent, window: &Window, devices: &mut Devices) {
    let typed = event.key_without_modifiers().to_text().and_then(|text| text.parse().ok());
    if let Some(character) = typed.filter(|&character| devices.set_key(key, character)) {
        read(window, devices);
        devices.set_key(key, character);
    }
}
