//! The program that the host's tests run. `probe timing` measures the loop's punctuality instead.

mod commentary;
mod game;

use std::time::{Duration, Instant};

use game::Probe;
use nibbit::prelude::*;

fn main() -> nibbit::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("game") => nibbit::run_game(game::config(), Probe::new),
        Some("fullscreen") => nibbit::run_game(game::config().fullscreen(true), Probe::new),
        Some("snake") => nibbit::run_game(snake::config().scale(2), snake::Snake::new),
        Some("versus") => nibbit::run_game(snake::config().scale(2), commentary::Commentary::new),
        #[cfg(feature = "import")]
        Some("starhop") => {
            nibbit::run_game(platformer::config().scale(2), platformer::Platformer::new)
        }
        Some("callback") => nibbit::run(game::config(), |ctx, screen| {
            screen.pixel((ctx.tick() as i32, 0), Colour::RED);
        }),
        Some("timing") => timing(),
        _ => Err(nibbit::Error::new("this program is for tests; try `cargo run --example snake`")),
    }
}

/// Changes every pixel for 20 seconds, and prints how late the ticks began.
fn timing() -> nibbit::Result<()> {
    let (start, mut times) = (Instant::now(), Vec::with_capacity(1200));
    nibbit::run(game::config(), move |ctx, screen| {
        times.push(start.elapsed());
        screen.noise(&mut ctx.rng);
        if times.len() == 1200 {
            // The second tick follows the first frame.
            println!("first tick after {:.1?}, second after {:.1?}", times[0], times[1]);
            let since_due =
                |(tick, time): (u32, &Duration)| *time - Duration::from_secs(tick.into()) / 60;
            let mut late: Vec<_> = (0..).zip(&times).map(since_due).collect();
            late.sort();
            let [median, p99, worst] = [600, 1187, 1199].map(|rank| late[rank] - late[0]);
            println!("late: median {median:.2?}, p99 {p99:.2?}, worst {worst:.2?}");
            ctx.quit();
        }
    })
}
