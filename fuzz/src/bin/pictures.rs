//! PNG, Aseprite, GIF and JSON sheets.
#![no_main]

use nibbit::prelude::*;
use nibbit_fuzz::{assets_with, loaded};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let assets = assets_with(&["input"], input);
    let assets = match input.len() % 3 {
        0 => assets.with_art_palette(),
        1 => assets.nearest(),
        _ => assets.with_colour_key([0; 3]).dithered(),
    };
    let Some(sheet) = loaded("input", assets.sheet("input")) else { return };
    let tagged = sheet.tags().iter().take(2).map(|tag| sheet.animation(&tag.name, 30).unwrap());
    let mut screen = Image::new(40, 30);
    for animation in tagged.chain([sheet.whole_animation(30)]) {
        assert!(animation.frame(9) < sheet.len());
        screen.canvas().sprite(sheet.frame(animation.frame(9)), (0, 0));
    }
});
