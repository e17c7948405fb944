//! Times pixel fills beside their limits, and prints them as a table.
//!
//! A fill is bound by memory, so its limit is the simplest code that writes the same memory. The two
//! take turns, and the fastest sample of each counts.

use std::hint::black_box;
use std::time::{Duration, Instant};

use nibbit::{Canvas, Colour, HEIGHT, Image, Palette, Rng, WIDTH};

pub const PIXELS: usize = (WIDTH * HEIGHT) as usize;

/// How long a row of the table takes, and the least time of one sample.
const ROW: Duration = Duration::from_millis(200);
const SAMPLE: Duration = Duration::from_micros(30);

pub type Work = Box<dyn FnMut()>;

pub struct Case {
    pub name: &'static str,
    pub pixels: usize,
    pub work: Work,
    /// What the limit is, and its code.
    pub limit: (&'static str, Work),
}

/// Draws on the screen.
pub fn on_screen(mut draw: impl FnMut(&mut Canvas) + 'static) -> Work {
    let mut screen = Image::new(WIDTH, HEIGHT);
    Box::new(move || draw(black_box(&mut screen.canvas())))
}

/// Writes to `len` plain bytes that start on a cache line.
pub fn on_bytes(len: usize, mut write: impl FnMut(&mut [u8]) + 'static) -> Work {
    let mut memory = vec![0_u8; len + 64];
    let start = memory.as_ptr().align_offset(64);
    Box::new(move || write(black_box(&mut memory[start..start + len])))
}

fn memset(len: usize) -> (&'static str, Work) {
    ("memset", on_bytes(len, |bytes| bytes.fill(black_box(8))))
}

/// The least work that any engine's `pixel` could do.
#[inline]
pub fn store(bytes: &mut [u8], x: i32, y: i32, colour: Colour) {
    if (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) {
        bytes[(y * WIDTH + x) as usize] = colour.index();
    }
}

/// The cases that sum the others up.
pub fn main_cases() -> Vec<Case> {
    let mut rng = Rng::new(2);
    let points: Vec<(i32, i32, Colour)> =
        (0..PIXELS).map(|_| (rng.range(0..WIDTH), rng.range(0..HEIGHT), rng.colour())).collect();
    let same_points = points.clone();
    let mut frame = Image::new(WIDTH, HEIGHT);
    frame.canvas().noise(&mut rng);
    let mut x = 0;
    vec![
        Case {
            name: "clear",
            pixels: PIXELS,
            work: on_screen(|screen| screen.clear(black_box(Colour::RED))),
            limit: memset(PIXELS),
        },
        Case {
            name: "fill_rect, 200x150",
            pixels: 200 * 150,
            // At each position along a cache line in turn.
            work: on_screen(move |screen| {
                x = (x + 1) % 64;
                screen.fill_rect(black_box((x, 40, 200, 150)), Colour::RED);
            }),
            limit: memset(200 * 150),
        },
        Case {
            name: "noise",
            pixels: PIXELS,
            work: on_screen(move |screen| screen.noise(&mut rng)),
            limit: memset(PIXELS),
        },
        Case {
            name: "pixel, scattered",
            pixels: PIXELS,
            work: on_screen(move |screen| {
                points.iter().for_each(|&(x, y, colour)| screen.pixel((x, y), colour));
            }),
            limit: (
                "a bare store",
                on_bytes(PIXELS, move |bytes| {
                    same_points.iter().for_each(|&(x, y, colour)| store(bytes, x, y, colour));
                }),
            ),
        },
        Case {
            name: "frame to RGBA",
            pixels: PIXELS,
            work: on_bytes(4 * PIXELS, move |rgba| frame.write_rgba(&Palette::DEFAULT, rgba)),
            limit: memset(4 * PIXELS),
        },
    ]
}

/// Prints the cases whose names have a word from the command line, or all if it has none.
pub fn print(mut cases: Vec<Case>) {
    let words: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    cases.retain(|case| words.is_empty() || words.iter().any(|word| case.name.contains(word)));
    if cases.is_empty() {
        return;
    }
    println!("Pixel fill on a {WIDTH}x{HEIGHT} screen, in billions of pixels a second\n");
    println!("{:28} {:>7} {:>7}  {:14} Time / limit", "Workload", "nibbit", "Limit", "which is");
    for Case { name, pixels, mut work, limit: (limit_name, mut limit) } in cases {
        let [time, least] = race([&mut work, &mut limit]);
        let [speed, most] = [time, least].map(|seconds| pixels as f64 / seconds / 1e9);
        println!("{name:28} {speed:7.1} {most:7.1}  {limit_name:14} {:11.2}x", time / least);
    }
    println!();
}

/// The least seconds that each piece of work takes.
fn race(mut works: [&mut Work; 2]) -> [f64; 2] {
    let (start, mut counts, mut best) = (Instant::now(), [1_u32; 2], [f64::INFINITY; 2]);
    while start.elapsed() < ROW || best.contains(&f64::INFINITY) {
        for (n, work) in works.iter_mut().enumerate() {
            // The first call fills the caches.
            work();
            let sample = Instant::now();
            (0..counts[n]).for_each(|_| work());
            match sample.elapsed() {
                time if time < SAMPLE => counts[n] *= 2,
                time => best[n] = best[n].min(time.as_secs_f64() / f64::from(counts[n])),
            }
        }
    }
    best
}
