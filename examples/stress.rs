//! Finds how many 16x16 sprites this machine can move and draw in a frame. Run it with `--release`.
//!
//! It reads the clock, which a real game must not do, because its replays would not reproduce the
//! run.

#![allow(clippy::disallowed_methods, reason = "timings differ between machines anyway")]

use nibbit::prelude::*;
use web_time::Instant;

/// The seconds to spend on sprites in a frame of 1/60 s. The rest is for showing the frame.
const BUDGET: f32 = 0.014;

struct Ball {
    position: Point,
    velocity: Point,
}

/// A ball in each of eight colours, side by side.
fn balls() -> nibbit::Result<Sheet> {
    let mut art = Image::new(8 * 16, 16);
    for n in 0..8 {
        let mut canvas = art.canvas();
        let mut cell = canvas.camera((-16 * n, 0));
        cell.fill_ellipse((0, 0, 16, 16), Colour::wrapping(8 + n as u32));
        cell.stroke_ellipse((0, 0, 16, 16), Colour::NAVY);
        cell.fill_circle((5, 5), 1, Colour::WHITE);
    }
    Sheet::new(&art, (16, 16))
}

fn main() -> nibbit::Result<()> {
    let (art, mut swarm, mut count) = (balls()?, Vec::new(), 100.0_f32);
    nibbit::run(Config::new("Stress").fps(60).show_fps(true), move |ctx, screen| {
        swarm.resize_with(count as usize, || Ball {
            position: Point::new(ctx.rng.range(0..WIDTH - 16), ctx.rng.range(0..HEIGHT - 16)),
            velocity: (Vec2::from_angle(ctx.rng.range(0.0..360.0)) * 2.0 + (0.5, 0.5)).into(),
        });
        screen.clear(Colour::NAVY);

        let start = Instant::now();
        for (n, Ball { position, velocity }) in swarm.iter_mut().enumerate() {
            *position += *velocity;
            velocity.x *= if (0..WIDTH - 16).contains(&position.x) { 1 } else { -1 };
            velocity.y *= if (0..HEIGHT - 16).contains(&position.y) { 1 } else { -1 };
            screen.sprite(art.frame(n % 8), *position);
        }
        let headroom = BUDGET / start.elapsed().as_secs_f32();
        count = (count * headroom.powf(0.1).clamp(0.9, 1.05)).max(100.0);

        screen.fill_rect((0, 104, WIDTH, 32), Colour::BLACK);
        let style = TextStyle::new(Colour::WHITE).centred().scale(2);
        screen.text(format_args!("{} SPRITES A FRAME", swarm.len()), (160, 113), style);
    })
}
