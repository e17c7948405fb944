//! Printing and a clock, which the standard library lacks in a browser, and some songs to play.

mod jukebox;

pub use jukebox::{Jukebox, songs};
pub use platform::{print, seconds};

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::sync::LazyLock;
    use std::time::Instant;

    /// Writes a line to standard output.
    pub fn print(line: &str) {
        println!("{line}");
    }

    /// The time since a fixed moment.
    pub fn seconds() -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64()
    }
}

#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "it borrows two functions of the engine's page")]
mod platform {
    #[link(wasm_import_module = "nibbit")]
    unsafe extern "C" {
        fn log(text: *const u8, len: usize);

        /// The time since a fixed moment.
        pub safe fn seconds() -> f64;
    }

    /// Writes a line to the browser's console.
    pub fn print(line: &str) {
        // SAFETY: the page only reads the text, which outlives the call.
        unsafe { log(line.as_ptr(), line.len()) };
    }
}
