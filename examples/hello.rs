//! The smallest game: a main callback that draws a line of text.

use nibbit::prelude::*;

fn main() -> nibbit::Result<()> {
    nibbit::run("Hello", |ctx, screen| {
        screen.clear(Colour::NAVY);
        screen.text("HELLO, WORLD", (124, 116), Colour::wrapping(ctx.tick()));
    })
}
