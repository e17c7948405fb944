//! BDF, BMFont, TTF and OTF.
#![no_main]

use nibbit::prelude::*;
use nibbit_fuzz::{assets_with, loaded};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let assets = assets_with(&["input"], input);
    let font = match input.len() % 4 {
        0 => assets.sized_font("input", 24),
        _ => assets.font("input"),
    };
    let Some(font) = loaded("input", font) else { return };
    let style = TextStyle::new(Colour::RED).font(&font);
    Image::new(40, 30).canvas().text("jAVg é あ🙂\n?0", (0, 0), style);
});
