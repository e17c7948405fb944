//! Times some drawing calls and the jobs of the `scaling` bench.
//!
//! It prints each one's name and nanoseconds with a tab between.

#[path = "../../../../benches/scaling/cases/mod.rs"]
mod cases;

use std::hint::black_box;

use nibbit::prelude::*;
use platformer::Platformer;
use portable::{Jukebox, print, seconds};

/// A browser's clock is coarse, so a batch of calls lasts at least this long.
const BATCH_SECONDS: f64 = 0.005;

fn main() -> nibbit::Result<()> {
    let mut rng = Rng::new(1);
    let mut art = |width, height| Image::from_fn(width, height, |_| Colour::new(rng.range(0..24)));
    let (small, large, layer, tiles) = (art(16, 16), art(64, 64), art(WIDTH, HEIGHT), art(128, 8));
    let mut map = Tilemap::new(&Sheet::new(&tiles, (8, 8))?, 64, 64)?;
    for cell in map.cells_in(map.bounds()) {
        map.set(cell, Tile::new(rng.range(0..16)));
    }
    let mut console = Console::new(platformer::config(), 7, Platformer::new)?;
    console.play(platformer::demo().take(600));
    let mut rgba = vec![0; (WIDTH * HEIGHT * 4) as usize];

    time("clear", |screen, _| screen.canvas().clear(Colour::NAVY));
    time("random fill", |screen, _| screen.canvas().noise(&mut rng));
    time("32x32 rectangle", |screen, at| {
        screen.canvas().fill_rect((at.x, at.y, 32, 32), Colour::RED)
    });
    time("circle of radius 30", |screen, at| screen.canvas().fill_circle(at, 30, Colour::RED));
    time("16x16 sprite", |screen, at| screen.canvas().sprite(&small, at));
    time("64x64 sprite, turned", |screen, at| {
        screen.canvas().sprite(large.sprite().rotate(33.0), at)
    });
    time("full layer", |screen, _| screen.canvas().sprite(&layer, (0, 0)));
    time("screen of 8x8 tiles", |screen, at| screen.canvas().camera(at).tilemap(&map));
    time("20 letters", |screen, at| screen.canvas().text("The quick brown fox.", at, Colour::RED));
    time("frame to RGBA", |_, _| layer.write_rgba(&Palette::DEFAULT, black_box(&mut rgba)));
    time("platformer frame", |screen, _| console.draw(screen));

    let chip = Sound::mml(&"l16 @env(5,90,70,50) @vibrato(20) c e g b;".repeat(8))?;
    let [ogg, mp3, module] =
        ["song.ogg", "song.mp3", "tune.xm"].map(|name| portable::songs().sound(name));
    for (name, song) in [("8 tracks of MML", chip), ("Ogg", ogg?), ("MP3", mp3?), ("XM", module?)] {
        let mut jukebox = Jukebox::new(&song)?;
        time(&format!("a tick of {name}"), |_, _| _ = black_box(jukebox.tick()));
    }
    for &(name, usual, make) in cases::LOADS.iter().chain(cases::FRAMES) {
        for size in [usual, 10 * usual] {
            let mut run = make(size);
            time(&format!("{name}, with N = {size}"), |_, _| run());
        }
    }
    Ok(())
}

/// Prints the best of many batches, in each of which the place moves about the screen.
fn time(name: &str, mut draw: impl FnMut(&mut Image, Point)) {
    let mut screen = Image::new(WIDTH, HEIGHT);
    let mut batch = |calls: i32| {
        let start = seconds();
        for call in 0..calls {
            draw(black_box(&mut screen), Point::new(30 + (call & 127), 30 + (call >> 2 & 127)));
        }
        seconds() - start
    };
    let mut calls = 1;
    while batch(calls).min(batch(calls)) < BATCH_SECONDS {
        calls *= 2;
    }
    let best = (0..12).map(|_| batch(calls)).fold(f64::INFINITY, f64::min);
    print(&format!("{name}\t{:.1}", best * 1e9 / f64::from(calls)));
}
