//! Drawing, which only reads the game. This file has what the screens share.

mod hud;
mod level;
mod menu;
mod title;
mod weather;

use std::fmt::{self, Display};

use nibbit::prelude::*;

use crate::keys::ACTIONS;
use crate::{Platformer, Scene};

/// The style of nearly all words, which stands out from any scenery.
const TEXT: TextStyle =
    TextStyle::new(Colour::WHITE).font(Font::PROPORTIONAL).outline(Colour::BLACK);
const HEADING: TextStyle = TEXT.colour(Colour::YELLOW).centred().scale(2);
/// The middle column of the screen.
const MIDDLE: i32 = WIDTH / 2;
/// The ticks that the iris takes to open or close.
const IRIS_TICKS: u32 = 22;

pub fn draw(game: &Platformer, screen: &mut Canvas) {
    match &game.scene {
        Scene::Title => title::draw_title(game, screen),
        Scene::Level { number, world } => {
            level::draw(world, &game.content, screen);
            hud::draw(game, *number, world, screen);
        }
        Scene::Ending { is_best } => title::draw_ending(game, *is_best, screen),
    }
    if let Some(open) = &game.menu {
        menu::draw(game, open, screen);
    }
}

/// A text with each action in braces, such as `{Jump}`, replaced by what the player presses for it.
fn fill_in<'a>(text: &'a str, screen: &Canvas<'a>) -> impl Display + use<'a> {
    let labels = ACTIONS.map(|(name, button, _)| (name, screen.label(button)));
    fmt::from_fn(move |f| {
        text.split(['{', '}']).enumerate().try_for_each(|(n, part)| {
            match labels.iter().find(|&&(name, _)| n % 2 == 1 && name == part) {
                Some((_, label)) => write!(f, "[{label}]"),
                None => f.write_str(part),
            }
        })
    })
}

/// A dark box with cut corners and a lit rim.
fn panel(screen: &mut Canvas, rect: Rect) {
    for (inset, colour) in [(0, Colour::BLACK), (1, Colour::SLATE), (2, Colour::NAVY)] {
        let Rect { x, y, width, height } = rect.grow(-inset);
        screen.fill_rect((x + 1, y, width - 2, height), colour);
        screen.fill_rect((x, y + 1, width, height - 2), colour);
    }
}

/// Blacks out all but a circle, which is shut at 0 ticks and fills the screen at [`IRIS_TICKS`].
fn iris(screen: &mut Canvas, centre: Point, ticks: u32) {
    if ticks >= IRIS_TICKS {
        return;
    }
    let radius = WIDTH * (ticks * ticks) as i32 / (IRIS_TICKS * IRIS_TICKS) as i32;
    let (x, y) = (centre.x.clamp(0, WIDTH), centre.y.clamp(0, HEIGHT));
    for row in 0..HEIGHT {
        let half = (radius * radius - (row - y).pow(2)).max(0).isqrt();
        screen.fill_rect((0, row, x - half, 1), Colour::BLACK);
        screen.fill_rect((x + half, row, WIDTH, 1), Colour::BLACK);
    }
}

/// A gentle rise and fall of up to `height` pixels each way.
fn bob(clock: u32, height: f32) -> i32 {
    const DEGREES_A_TICK: u32 = 3;
    libm::roundf(nibbit::sin((clock % 360 * DEGREES_A_TICK) as f32) * height) as i32
}
