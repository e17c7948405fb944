//! Holds the screen on Windows.

use windows_sys::Win32::System::Power::{ES_DISPLAY_REQUIRED, SetThreadExecutionState};
use winit::window::Window;

pub(super) struct Hold;

impl Hold {
    pub fn begin(_: &Window) -> Option<Self> {
        Some(Self)
    }

    /// Starts the display's idle timer again.
    #[expect(unsafe_code, reason = "this is a call to Windows")]
    pub fn remind(&self) {
        // SAFETY: it takes only a flag.
        unsafe { SetThreadExecutionState(ES_DISPLAY_REQUIRED) };
    }
}
