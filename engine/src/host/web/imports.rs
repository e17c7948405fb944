//! What the game asks of the page. `page/main.js` has the other side.

use crate::{Config, Error, Rect, Result};

/// The page reads a pointer only during the call, and only for the length that comes with it.
mod page {
    #[link(wasm_import_module = "nibbit")]
    unsafe extern "C" {
        pub safe fn seconds() -> f64;
        pub safe fn seed() -> u64;
        pub safe fn open(
            title: *const u8,
            len: usize,
            pointer: bool,
            full: bool,
            developer: bool,
            buttons: bool,
        );
        pub safe fn place(x: i32, y: i32, width: i32, height: i32);
        pub safe fn present(rgba: *const u8, len: usize);
        pub safe fn play(samples: *const f32, len: usize);
        pub safe fn download_png(rgba: *const u8, len: usize);
        pub safe fn download_gif(file: *const u8, len: usize);
        pub safe fn log(text: *const u8, len: usize);
        pub safe fn fail(text: *const u8, len: usize);

        /// Posts the stored text and gives 1, or gives 0 for none, or posts an error and gives -1.
        pub safe fn read(key: *const u8, len: usize) -> i32;
        /// Posts an error if it gives false.
        pub safe fn write(key: *const u8, len: usize, text: *const u8, size: usize) -> bool;

        pub safe fn posted_len() -> usize;
        /// Writes `posted_len()` bytes.
        pub fn copy_posted(to: *mut u8);
    }
}

pub(super) use page::{seconds, seed};

/// The text that the page has last posted, as an argument or a result.
pub(super) fn posted() -> String {
    let mut bytes = vec![0; page::posted_len()];
    // SAFETY: there is room for all that the page writes.
    unsafe { page::copy_posted(bytes.as_mut_ptr()) };
    String::from_utf8(bytes).expect("the page posts UTF-8")
}

/// Tells the page that there is a game to run.
pub(super) fn open(config: &Config) {
    let Config { title, hide_pointer, fullscreen, developer_keys, touch_buttons, .. } = config;
    page::open(
        title.as_ptr(),
        title.len(),
        !hide_pointer,
        *fullscreen,
        *developer_keys,
        *touch_buttons,
    );
}

/// Puts the picture at a place on the stage, in device pixels.
pub(super) fn place(picture: Rect) {
    page::place(picture.x, picture.y, picture.width, picture.height);
}

pub(super) fn present(rgba: &[u8]) {
    page::present(rgba.as_ptr(), rgba.len());
}

/// Queues samples behind the last.
pub(super) fn play(samples: &[f32]) {
    page::play(samples.as_ptr(), samples.len());
}

pub(super) fn download_png(rgba: &[u8]) {
    page::download_png(rgba.as_ptr(), rgba.len());
}

pub(super) fn download_gif(file: &[u8]) {
    page::download_gif(file.as_ptr(), file.len());
}

/// Writes to the browser's console.
pub(super) fn log(text: &str) {
    page::log(text.as_ptr(), text.len());
}

/// Stops the game, and shows why.
pub(super) fn fail(text: &str) {
    page::fail(text.as_ptr(), text.len());
}

pub(super) fn read(key: &str) -> Result<Option<String>> {
    match page::read(key.as_ptr(), key.len()) {
        0 => Ok(None),
        1 => Ok(Some(posted())),
        _ => Err(Error::new(posted())),
    }
}

pub(super) fn write(key: &str, text: &str) -> Result<()> {
    let written = page::write(key.as_ptr(), key.len(), text.as_ptr(), text.len());
    if written { Ok(()) } else { Err(Error::new(posted())) }
}
