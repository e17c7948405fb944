//! Drawing, which only reads the game. This file has what the screens share.

mod hud;
mod level;
mod title;
mod weather;

use std::fmt::{self, Display};

use nibbit::prelude::*;

use crate::menu::ACTIONS;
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
    match &game.menu {
        Some(_) if game.options.is_open() => game.options.draw(screen),
        Some(menu) => menu.draw(screen),
        None => {}
    }
}

/// A text with each action in braces, such as `{Jump}`, replaced by what the player presses for it.
fn fill_in<'a>(text: &'a str, screen: &Canvas<'a>) -> impl Display + use<'a> {
    let labels = ACTIONS.map(|(name, button)| (name, screen.label(button)));
    fmt::from_fn(move |f| {
        text.split(['{', '}']).enumerate().try_for_each(|(n, part)| {
            match labels.iter().find(|&&(name, _)| n % 2 == 1 && name == part) {
                Some((_, label)) => write!(f, "[{label}]"),
                None => f.write_str(part),
            }
        })
    })
}

/// An iris that is shut at 0 ticks, and wide open from [`IRIS_TICKS`] on.
fn iris(screen: &mut Canvas, centre: Point, ticks: u32) {
    screen.iris(centre, 1.0 - ticks as f32 / IRIS_TICKS as f32);
}

/// A gentle rise and fall of up to `height` pixels each way.
fn bob(clock: u32, height: f32) -> i32 {
    const DEGREES_A_TICK: u32 = 3;
    libm::roundf(nibbit::sin((clock % 360 * DEGREES_A_TICK) as f32) * height) as i32
}
