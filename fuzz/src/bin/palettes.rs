//! Palette files, and the palettes of pictures.
#![no_main]

use nibbit::Colour;
use nibbit_fuzz::{assets_with, loaded};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let assets = assets_with(&["input.hex", "input.txt"], input);
    loaded("input.txt", assets.palette("input.txt"));
    let reduced = assets.pin(Colour::RED, [1, 2, 3]).reduced_palette(&["input.hex"]);
    if let Some(palette) = loaded("input.hex", reduced) {
        assert_eq!(palette.rgb(Colour::RED), [1, 2, 3]);
    }
});
