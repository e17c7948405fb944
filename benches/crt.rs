//! The CRT filter, painting every row of a display as the software presenter does.
//!
//! The filter is private to the engine, so its source is compiled here too.

#[path = "../engine/src/host/session/output/crt.rs"]
mod crt;

use std::hint::black_box;

use crt::Crt;
use divan::Bencher;
use nibbit::{Colour, Palette, Rng};

type Format = fn([u8; 3]) -> u32;

const DISPLAYS: [&str; 4] = ["1280x720", "1920x1080", "2560x1440", "3840x2160"];

fn main() {
    divan::Divan::default().sample_count(300).config_with_args().main();
}

/// Paints a picture of noise, which is the slowest kind, with each of these palettes in turn.
fn paint(bencher: Bencher, display: &str, palettes: &[Palette]) {
    let sides: Vec<usize> = display.split('x').flat_map(str::parse).collect();
    let (width, scale) = (sides[0], sides[1] / 240);
    let mut rng = Rng::new(1);
    let slots: Vec<u8> = (0..320 * 240).map(|_| rng.colour().index()).collect();
    let (mut crt, mut palettes) = (Crt::default(), palettes.iter().cycle());
    let (mut line, mut window) = (vec![0; 320 * scale], vec![0; width * sides[1]]);
    bencher.bench_local(|| {
        crt.prepare(palettes.next().unwrap(), scale, |[r, g, b]| u32::from_be_bytes([0, r, g, b]));
        for (y, out) in window.chunks_mut(width).take(240 * scale).enumerate() {
            crt.scan(&slots[y / scale * 320..][..320], y % scale, &mut line);
            out[..line.len()].copy_from_slice(&line);
        }
        black_box(&mut window);
    });
}

#[divan::bench(args = DISPLAYS)]
fn frame(bencher: Bencher, display: &str) {
    paint(bencher, display, &[Palette::DEFAULT]);
}

/// As in a fade.
#[divan::bench(args = DISPLAYS)]
fn frame_with_a_new_palette(bencher: Bencher, display: &str) {
    paint(bencher, display, &[Palette::DEFAULT, Palette::CGA]);
}
