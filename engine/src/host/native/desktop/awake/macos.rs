//! Holds the screen on macOS, through the system's own `caffeinate`.

use std::process::{self, Child, Command};

use winit::window::Window;

pub(super) struct Hold(Child);

impl Hold {
    pub fn begin(_: &Window) -> Option<Self> {
        // With `-w` it ends by itself if the game crashes.
        let arguments = ["-d", "-w", &process::id().to_string()];
        Command::new("/usr/bin/caffeinate").args(arguments).spawn().ok().map(Self)
    }

    /// The hold lasts without reminders.
    pub fn remind(&self) {}
}

impl Drop for Hold {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
