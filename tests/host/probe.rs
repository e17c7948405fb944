//! The program that the host's tests run: `probe game` or `probe callback`.

mod game;

use nibbit::prelude::*;

fn main() -> nibbit::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("game") => nibbit::run_game(game::config(), game::Probe::new),
        Some("callback") => nibbit::run(game::config(), |ctx, screen| {
            screen.pixel((ctx.tick() as i32, 0), Colour::RED);
        }),
        _ => Err(nibbit::Error::new("this program is for tests; try `cargo run --example snake`")),
    }
}
