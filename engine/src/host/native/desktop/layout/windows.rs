//! The keyboard's layout on Windows.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
};
use winit::window::Window;

pub(super) fn characters(_: &Window) -> Option<impl Fn(u32) -> Option<char>> {
    Some(|scancode| {
        // SAFETY: the function takes and returns only numbers.
        let typed =
            unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        // The top bit marks a dead key.
        char::from_u32(typed & 0xffff)
    })
}
