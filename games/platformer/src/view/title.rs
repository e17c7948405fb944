//! The title and the ending, which share a hilltop.

use nibbit::prelude::*;
use nibbit::{Burst, Ease};

use super::level::{draw_star, hero_sprite};
use super::{HEADING, MIDDLE, TEXT, bob, fill_in, iris, weather};
use crate::{ENDING_TICKS, Platformer, Pose};

/// The width of each letter in logo.png, and the top of the logo.
const LETTER: i32 = 28;
const LOGO_ROW: i32 = 26;
/// Where the stars belong in the sky, and the ticks that each takes to get there.
const STAR_HOMES: [Vec2; 3] =
    [Vec2::new(112.0, 58.0), Vec2::new(174.0, 36.0), Vec2::new(236.0, 58.0)];
const FLIGHT_TICKS: u32 = 50;
/// The ticks between fireworks, and where they may burst.
const FIREWORK_GAP: u32 = 25;
const SKY: Rect = Rect::new(20, 16, 280, 80);
const RESULTS: Rect = Rect::new(92, 114, 164, 68);
/// The top of the line of advice on the snow bank.
const FOOTER: Point = Point::new(MIDDLE, 227);

pub fn draw_title(game: &Platformer, screen: &mut Canvas) {
    draw_hilltop(game, Pose::Idle, screen);
    if game.options.is_open() {
        return;
    }
    let logo = &game.content.logo;
    for letter in 0..logo.width() / LETTER {
        let sprite = logo.sprite().part((letter * LETTER, 0, LETTER, logo.height()));
        let wave = bob(game.clock + (100 - 12 * letter) as u32, 2.5);
        screen.sprite(sprite, (MIDDLE - logo.width() / 2 + letter * LETTER, LOGO_ROW + wave));
    }
    let (at, style) =
        ((MIDDLE, LOGO_ROW + logo.height() + 6), TEXT.centred().colour(Colour::SILVER));
    match game.best {
        Some(best) => {
            screen.text(format_args!("Best: {} coins in {}", best.coins, best.time()), at, style)
        }
        None => screen.text("Three stars have fallen…", at, style),
    }
    let (moves, start) =
        (fill_in("{Left} {Right} run    {Jump} jump", screen), screen.label(Button::Start));
    screen.text(format_args!("{moves}    [{start}] start, pause"), FOOTER, style);
}

pub fn draw_ending(game: &Platformer, is_best: bool, screen: &mut Canvas) {
    let Platformer { content, score, clock, .. } = game;
    draw_hilltop(game, Pose::Cheer, screen);
    let (clock, has_settled) = (*clock, *clock >= ENDING_TICKS);
    if has_settled {
        for rocket in (0..3).map(|earlier| clock / FIREWORK_GAP - earlier) {
            let mut rng = Rng::new(rocket.into());
            let at = Point::new(rng.range(SKY.x..SKY.right()), rng.range(SKY.y..SKY.bottom()));
            Burst::FIREWORK.draw(screen, at, clock - rocket * FIREWORK_GAP);
        }
    }

    let paws = Vec2::from(content.title.start - (0, 32));
    for (star, home) in (0..).zip(STAR_HOMES) {
        if let Some(flown) = clock.checked_sub(star * FLIGHT_TICKS) {
            let way = Ease::InOut.at(flown, 2 * FLIGHT_TICKS - 20);
            let at = Point::from(paws.lerp(home, way)) + (0, bob(clock + star * 40, 2.0));
            draw_star(&content.things, at, clock + star * 30, screen);
        }
    }

    if has_settled {
        let top = Point::new(RESULTS.centre().x, RESULTS.y);
        let result = format_args!("{} of {} coins in {}", score.coins, content.coins, score.time());
        let remark = if is_best { "Your best run yet!" } else { "Thank you for playing" };
        screen.panel(RESULTS);
        screen.text("Home at last!", top + (0, 10), HEADING);
        screen.text(result, top + (0, 36), TEXT.centred());
        screen.text(remark, top + (0, 50), TEXT.centred().colour(Colour::GREEN));
    }
    iris(screen, paws.into(), clock);
}

fn draw_hilltop(game: &Platformer, pose: Pose, screen: &mut Canvas) {
    let level = &game.content.title;
    screen.map(&level.map);
    let hop = if pose == Pose::Cheer { bob(game.clock * 3, 7.0).min(0) } else { 0 };
    screen.sprite(hero_sprite(&game.content.hero, pose, game.clock), level.start + (0, 1 + hop));
    weather::draw(level.weather, game.clock, screen);
}
