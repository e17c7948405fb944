//! On Windows, a released game has no console, and so shows its errors in a message box.

#![allow(unsafe_code, reason = "these are calls to Windows")]

use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;
use std::panic::{self, AssertUnwindSafe};
use std::{env, ptr};

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};

use crate::Result;

/// Runs a game, and shows its error or panic to a player who could not otherwise see it.
pub(in crate::host::native) fn run(title: &str, game: impl FnOnce() -> Result<()>) -> Result<()> {
    let is_headless = env::var_os("NIBBIT_HEADLESS").is_some_and(|ticks| !ticks.is_empty());
    if is_headless || !leave_own_console() {
        return game();
    }
    match panic::catch_unwind(AssertUnwindSafe(game)) {
        Ok(outcome) => outcome.inspect_err(|error| show(title, &error.to_string())),
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            show(title, &format!("The game has crashed.\n\n{cause}"));
            panic::resume_unwind(panic)
        }
    }
}

/// Closes the console that Windows has opened for a release build alone, as on a double click.
/// Returns whether what the program prints now goes nowhere.
fn leave_own_console() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many as the call is told.
    let sharing = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) };
    if sharing == 1 && !cfg!(debug_assertions) && io::stderr().is_terminal() {
        // SAFETY: it takes no arguments, and Rust ignores later writes to the closed handles.
        return unsafe { FreeConsole() } != 0;
    }
    io::stderr().as_raw_handle().is_null()
}

fn show(title: &str, message: &str) {
    let wide = |text: &str| text.replace('\0', "").encode_utf16().chain([0]).collect::<Vec<_>>();
    let (title, message, style) = (wide(title), wide(message), MB_ICONERROR | MB_SETFOREGROUND);
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe { MessageBoxW(ptr::null_mut(), message.as_ptr(), title.as_ptr(), style) };
}
