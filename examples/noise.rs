//! Gives each of the 76,800 pixels a random colour on every tick, and shows the frame rate.
//!
//! It draws pixel by pixel. While A (the Z key) is held, it fills the screen in one call instead,
//! which is many times quicker: F1 in a debug build shows the times.

use nibbit::prelude::*;

fn main() -> nibbit::Result<()> {
    nibbit::run(Config::new("Noise").show_fps(true), |ctx, screen| {
        if ctx.input.held(Button::A) {
            return screen.noise(&mut ctx.rng);
        }
        for y in 0..HEIGHT {
            for x in 0..WIDTH {
                screen.pixel((x, y), ctx.rng.colour());
            }
        }
    })
}
