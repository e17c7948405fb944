//! BDF, BMFont, TTF and OTF.
#![no_main]

use nibbit::prelude::*;
use nibbit_fuzz::{assets_with, loaded};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(font) = loaded("input", assets_with(&["input"], input).font("input")) else { return };
    let style = TextStyle::new(Colour::RED).font(&font);
    Image::new(40, 30).canvas().text("jAVg é あ🙂\n?0", (0, 0), style);
});
