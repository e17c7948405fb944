//! Pixel-fill throughput. Each group includes a baseline that its fills should come close to.
//!
//! An item is a pixel. Compare the `fastest` column within a group.

use std::hint::black_box;

use divan::Bencher;
use nibbit::{Canvas, Colour, HEIGHT, Image, Palette, Rng, Tint, WIDTH};

const PIXELS: usize = (WIDTH * HEIGHT) as usize;

fn main() {
    divan::Divan::default().sample_size(20).sample_count(300).config_with_args().main();
}

/// Times drawing `pixels` pixels on the screen.
fn on_screen(bencher: Bencher, pixels: usize, mut draw: impl FnMut(&mut Canvas)) {
    let mut screen = Image::new(WIDTH, HEIGHT);
    bencher.counter(pixels).bench_local(|| draw(black_box(&mut screen.canvas())));
}

/// Times writing `pixels` pixels to `len` plain bytes that start on a cache line.
fn on_bytes(bencher: Bencher, pixels: usize, len: usize, mut write: impl FnMut(&mut [u8])) {
    let mut memory = vec![0_u8; len + 64];
    let start = memory.as_ptr().align_offset(64);
    bencher.counter(pixels).bench_local(|| write(black_box(&mut memory[start..start + len])));
}

fn memset(bencher: Bencher, pixels: usize, len: usize) {
    on_bytes(bencher, pixels, len, |bytes| bytes.fill(black_box(8)));
}

/// The least work that any engine's `pixel` could do.
#[inline]
fn store(bytes: &mut [u8], x: i32, y: i32, colour: Colour) {
    if (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) {
        bytes[(y * WIDTH + x) as usize] = colour.index();
    }
}

mod whole_screen {
    use super::*;

    #[divan::bench]
    fn limit_memset(bencher: Bencher) {
        memset(bencher, PIXELS, PIXELS);
    }

    #[divan::bench]
    fn clear(bencher: Bencher) {
        on_screen(bencher, PIXELS, |screen| screen.clear(black_box(Colour::RED)));
    }

    #[divan::bench]
    fn noise(bencher: Bencher) {
        let mut rng = Rng::new(1);
        on_screen(bencher, PIXELS, |screen| screen.noise(&mut rng));
    }
}

mod recolour_the_screen {
    use super::*;

    const DUSK: Tint = Tint::darker(&Palette::DEFAULT, 0.5);

    #[divan::bench]
    fn limit_memcpy(bencher: Bencher) {
        on_bytes(bencher, PIXELS, 2 * PIXELS, |bytes| bytes.copy_within(..PIXELS, PIXELS));
    }

    #[divan::bench]
    fn tint(bencher: Bencher) {
        on_screen(bencher, PIXELS, |screen| screen.clear(black_box(DUSK)));
    }

    #[divan::bench]
    fn dithered_tint(bencher: Bencher) {
        on_screen(bencher, PIXELS, |screen| screen.dither(0.3).clear(black_box(DUSK)));
    }

    #[divan::bench]
    fn circle_of_radius_190(bencher: Bencher) {
        on_screen(bencher, PIXELS, |screen| screen.fill_circle((160, 120), 190, black_box(DUSK)));
    }

    #[divan::bench(args = [40, 80, 160])]
    fn torch_of_radius(bencher: Bencher, radius: i32) {
        on_screen(bencher, PIXELS, |screen| screen.darkness(&[((150, 110), radius)], 16, DUSK));
    }
}

mod rect_200x150 {
    use super::*;

    #[divan::bench]
    fn limit_memset(bencher: Bencher) {
        memset(bencher, 200 * 150, 200 * 150);
    }

    /// At each position along a cache line in turn.
    #[divan::bench(sample_size = 64)]
    fn fill_rect(bencher: Bencher) {
        let mut x = 0;
        on_screen(bencher, 200 * 150, |screen| {
            x = (x + 1) % 64;
            screen.fill_rect(black_box((x, 40, 200, 150)), Colour::RED);
        });
    }
}

mod pixels_scattered {
    use super::*;

    fn points() -> Vec<(i32, i32, Colour)> {
        let mut rng = Rng::new(2);
        (0..PIXELS).map(|_| (rng.range(0..WIDTH), rng.range(0..HEIGHT), rng.colour())).collect()
    }

    #[divan::bench(sample_size = 2)]
    fn limit_bare_store(bencher: Bencher) {
        let points = points();
        on_bytes(bencher, PIXELS, PIXELS, |bytes| {
            points.iter().for_each(|&(x, y, colour)| store(bytes, x, y, colour));
        });
    }

    #[divan::bench(sample_size = 2)]
    fn pixel(bencher: Bencher) {
        let points = points();
        on_screen(bencher, PIXELS, |screen| {
            points.iter().for_each(|&(x, y, colour)| screen.pixel((x, y), colour));
        });
    }
}

mod pixels_in_order_random_colours {
    use super::*;

    #[inline]
    fn each_pixel(mut draw: impl FnMut(i32, i32, Colour)) {
        let mut rng = Rng::new(black_box(3));
        for y in 0..HEIGHT {
            for x in 0..WIDTH {
                draw(x, y, rng.colour());
            }
        }
    }

    #[divan::bench(sample_size = 2)]
    fn limit_bare_store(bencher: Bencher) {
        on_bytes(bencher, PIXELS, PIXELS, |bytes| {
            each_pixel(|x, y, colour| store(bytes, x, y, colour))
        });
    }

    #[divan::bench(sample_size = 2)]
    fn pixel(bencher: Bencher) {
        on_screen(bencher, PIXELS, |screen| {
            each_pixel(|x, y, colour| screen.pixel((x, y), colour))
        });
    }
}

mod frame_to_rgba {
    use super::*;

    fn frame() -> Image {
        let mut frame = Image::new(WIDTH, HEIGHT);
        frame.canvas().noise(&mut Rng::new(4));
        frame
    }

    #[divan::bench]
    fn limit_memset(bencher: Bencher) {
        memset(bencher, PIXELS, 4 * PIXELS);
    }

    /// How SDL and most engines do it.
    #[divan::bench]
    fn table_lookup(bencher: Bencher) {
        let slots: Vec<u8> = frame().pixels().flatten().map(Colour::index).collect();
        let table: [[u8; 4]; 256] = black_box([[1, 2, 3, 255]; 256]);
        on_bytes(bencher, PIXELS, 4 * PIXELS, |rgba| {
            for (pixel, &slot) in rgba.as_chunks_mut().0.iter_mut().zip(&slots) {
                *pixel = table[usize::from(slot)];
            }
        });
    }

    #[divan::bench]
    fn write_rgba(bencher: Bencher) {
        let frame = frame();
        on_bytes(bencher, PIXELS, 4 * PIXELS, |rgba| frame.write_rgba(&Palette::DEFAULT, rgba));
    }
}
