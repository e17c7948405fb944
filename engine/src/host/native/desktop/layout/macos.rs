//! The keyboard's layout on macOS.

use std::ffi::{c_ulong, c_void};

use winit::window::Window;

/// `kUCKeyActionDisplay` and `kUCKeyTranslateNoDeadKeysMask`.
const FOR_DISPLAY: u16 = 3;
const NO_DEAD_KEYS: u32 = 1;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentASCIICapableKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key: u16,
        action: u16,
        modifiers: u32,
        keyboard: u32,
        options: u32,
        dead_keys: *mut u32,
        room: c_ulong,
        length: *mut c_ulong,
        text: *mut u16,
    ) -> i32;
}

pub(super) fn characters(_: &Window) -> Option<impl Fn(u32) -> Option<char>> {
    Some(character)
}

fn character(scancode: u32) -> Option<char> {
    let (mut text, mut length, mut dead_keys) = ([0; 4], 0, 0);
    // SAFETY: this is the main thread, as the TIS functions require. The source owns the layout, and
    // is released after its last use. `text` has the room that the call is told of.
    unsafe {
        let source = TISCopyCurrentASCIICapableKeyboardLayoutInputSource();
        if source.is_null() {
            return None;
        }
        let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
        if !data.is_null() {
            UCKeyTranslate(
                CFDataGetBytePtr(data),
                scancode as u16,
                FOR_DISPLAY,
                0,
                LMGetKbdType().into(),
                NO_DEAD_KEYS,
                &mut dead_keys,
                text.len() as c_ulong,
                &mut length,
                text.as_mut_ptr(),
            );
        }
        CFRelease(source);
    }
    char::from_u32(text[0].into()).filter(|_| length == 1)
}
