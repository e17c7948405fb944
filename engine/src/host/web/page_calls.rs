//! What the game asks of the page. `page/main.js` has the other side.

use crate::{Config, Error, Rect, Result};

/// The page uses a pointer only during the call, and only for the length that comes with it.
mod page {
    #[link(wasm_import_module = "nibbit")]
    unsafe extern "C" {
        pub safe fn seconds() -> f64;
        pub safe fn seed() -> u64;
        pub fn open(
            title: *const u8,
            len: usize,
            pointer: bool,
            full: bool,
            developer: bool,
            buttons: u16,
            sticks: u32,
        );
        pub safe fn place(x: i32, y: i32, width: i32, height: i32);
        pub safe fn rumble(player: usize, strength: f32, milliseconds: u32);
        pub fn present(rgba: *const u8, len: usize, scale: usize);
        pub fn play(samples: *const f32, len: usize);
        pub fn download_png(rgba: *const u8, len: usize);
        pub fn download(file: *const u8, len: usize, extension: *const u8, size: usize);
        pub fn log(text: *const u8, len: usize);
        pub fn fail(text: *const u8, len: usize);

        /// Posts the page's namespace for saves, which may be empty.
        pub safe fn post_namespace();
        pub safe fn show_save_button();
        /// These three post the cause of a failure and give -1. `read` gives 1 if it has posted a text.
        pub fn read(key: *const u8, len: usize) -> i32;
        pub fn write(key: *const u8, len: usize, text: *const u8, size: usize) -> i32;
        pub fn remove(key: *const u8, len: usize) -> i32;

        pub safe fn posted_len() -> usize;
        /// Writes `posted_len()` bytes.
        pub fn copy_posted(to: *mut u8);
    }
}

pub(super) use page::{rumble, seconds, seed, show_save_button};

/// Calls a function of the page with the address and length of each slice, and then any numbers.
macro_rules! call {
    ($function:ident($($slice:expr),* $(; $($number:expr),*)?)) => {
        // SAFETY: the page only reads the slices, and they outlive the call.
        unsafe { page::$function($($slice.as_ptr(), $slice.len(),)* $($($number),*)?) }
    };
}

/// The bytes that the page has last posted, as an argument or a result.
pub(super) fn posted_bytes() -> Vec<u8> {
    let mut bytes = vec![0; page::posted_len()];
    // SAFETY: there is room for all that the page writes.
    unsafe { page::copy_posted(bytes.as_mut_ptr()) };
    bytes
}

pub(super) fn posted() -> String {
    String::from_utf8(posted_bytes()).expect("the page posts UTF-8")
}

/// Tells the page that there is a game to run.
pub(super) fn open(config: &Config) {
    let Config { title, hide_pointer, fullscreen, developer_keys, .. } = config;
    let (buttons, sticks) =
        if config.touch_buttons { (config.buttons, config.sticks) } else { (0, 0) };
    call!(open(title; !hide_pointer, *fullscreen, *developer_keys, buttons, sticks));
}

/// Puts the picture at a place on the stage, in device pixels.
pub(super) fn place(picture: Rect) {
    page::place(picture.x, picture.y, picture.width, picture.height);
}

pub(super) fn present(rgba: &[u8], scale: usize) {
    call!(present(rgba; scale));
}

/// Gives the page the samples that it has asked for.
pub(super) fn play(samples: &[f32]) {
    call!(play(samples));
}

pub(super) fn download_png(rgba: &[u8]) {
    call!(download_png(rgba));
}

pub(super) fn download(file: &[u8], extension: &str) {
    call!(download(file, extension));
}

/// Writes to the browser's console.
pub(super) fn log(text: &str) {
    call!(log(text));
}

/// Stops the game, and shows why.
pub(super) fn fail(text: &str) {
    call!(fail(text));
}

pub(super) fn namespace() -> String {
    page::post_namespace();
    posted()
}

pub(super) fn read(key: &str) -> Result<Option<Vec<u8>>> {
    outcome(call!(read(key))).map(|found| found.then(posted_bytes))
}

pub(super) fn write(key: &str, text: &str) -> Result<()> {
    outcome(call!(write(key, text))).map(drop)
}

pub(super) fn remove(key: &str) -> Result<()> {
    outcome(call!(remove(key))).map(drop)
}

fn outcome(status: i32) -> Result<bool> {
    if status < 0 { Err(Error::new(posted())) } else { Ok(status > 0) }
}
