//! Pixel-fill throughput in full: the rows of `a_summary`, and then tints, light and backgrounds.

mod table;

use std::hint::black_box;

use nibbit::{Canvas, Colour, HEIGHT, Image, Palette, Rng, Tint, WIDTH};
use table::{Case, PIXELS, on_bytes, on_screen, store};

const DUSK: Tint = Tint::darker(&Palette::DEFAULT, 0.5);

fn main() {
    let mut background = Image::new(WIDTH, HEIGHT);
    background.canvas().noise(&mut Rng::new(4));
    let torch =
        |radius| move |screen: &mut Canvas| screen.darkness(&[((150, 110), radius)], 16, DUSK);
    let mut cases = table::main_cases();
    cases.extend([
        Case {
            name: "pixel, in order",
            pixels: PIXELS,
            work: on_screen(|screen| each_pixel(|x, y, colour| screen.pixel((x, y), colour))),
            limit: (
                "a bare store",
                on_bytes(PIXELS, |bytes| each_pixel(|x, y, colour| store(bytes, x, y, colour))),
            ),
        },
        beside_memcpy("opaque background", move |screen| screen.sprite(&background, (0, 0))),
        beside_memcpy("tint", |screen| screen.clear(black_box(DUSK))),
        beside_memcpy("tint, dithered", |screen| screen.dither(0.3).clear(black_box(DUSK))),
        beside_memcpy("tint, circle of radius 190", |screen| {
            screen.fill_circle((160, 120), 190, black_box(DUSK));
        }),
        beside_memcpy("torch of radius 40", torch(40)),
        beside_memcpy("torch of radius 80", torch(80)),
        beside_memcpy("torch of radius 160", torch(160)),
    ]);
    table::print(cases);
}

/// A call that reads as many pixels as the screen has, and writes them.
fn beside_memcpy(name: &'static str, draw: impl FnMut(&mut Canvas) + 'static) -> Case {
    let memcpy = on_bytes(2 * PIXELS, |bytes| bytes.copy_within(..PIXELS, PIXELS));
    Case { name, pixels: PIXELS, work: on_screen(draw), limit: ("memcpy", memcpy) }
}

/// Gives each pixel a random colour.
#[inline]
fn each_pixel(mut draw: impl FnMut(i32, i32, Colour)) {
    let mut rng = Rng::new(black_box(3));
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            draw(x, y, rng.colour());
        }
    }
}
