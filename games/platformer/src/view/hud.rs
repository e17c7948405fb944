//! What stays put while a level scrolls: coins, stars, the time, the level's name and hints.

use nibbit::Ease;
use nibbit::prelude::*;

use super::{HEADING, MIDDLE, TEXT};
use crate::{Kind, Phase, Platformer, World};

/// The top of the row of figures.
const ROW: i32 = 7;
/// The row of things.png that has an empty star and a full one.
const STAR_ICONS: u32 = 13;
const STAR_GAP: i32 = 14;
/// The ticks for which a level's name shows, and the row that it slides down to.
const NAME_TICKS: u32 = 150;
const NAME_ROW: i32 = 34;
/// A sign's words, and the row that they end on.
const HINT: TextStyle = TEXT.centred().wrap(WIDTH - 32);
const HINT_END: i32 = 228;

pub fn draw(game: &Platformer, number: usize, world: &World, screen: &mut Canvas) {
    let Platformer { content, score, .. } = game;
    screen.sprite(content.things.cell(0, Kind::Coin as u32), (0, ROW - 12));
    screen.text(score.coins, (21, ROW), TEXT);
    screen.text(score.time(), (WIDTH - 7, ROW), TEXT.right_aligned());

    let (stars, caught) = (content.levels.len(), number + usize::from(world.phase == Phase::Won));
    for star in 0..stars {
        let x = MIDDLE + STAR_GAP * star as i32 - STAR_GAP * (stars as i32 - 1) / 2;
        let icon = content.things.cell(u32::from(star < caught), STAR_ICONS);
        screen.sprite(icon.centred(), (x, ROW + 3));
    }
    if game.menu.is_some() {
        return;
    }

    if world.phase == Phase::Won {
        let taken = world.things().filter(|(thing, age)| thing.kind == Kind::Coin && age.is_some());
        let row = slide(world.phase_clock);
        screen.text("Star caught!", (MIDDLE, row), HEADING);
        let (taken, all) = (taken.count(), world.level().coins());
        screen.text(format_args!("{taken} of {all} coins"), (MIDDLE, row + 24), TEXT.centred());
    } else if world.clock < NAME_TICKS {
        let row = slide(world.clock.min(NAME_TICKS - world.clock));
        screen.text(&world.level().title, (MIDDLE, row), HEADING);
    }

    for (sign, _) in world.things().filter(|(thing, _)| thing.kind == Kind::Sign) {
        if sign.range.overlaps(world.hero.body.rect) {
            let hint = super::fill_in(&sign.text, screen);
            let at = (MIDDLE, HINT_END - HINT.bounds(&hint, Point::ZERO).height);
            screen.panel(HINT.bounds(&hint, at).grow(6));
            screen.text(&hint, at, HINT);
        }
    }
}

/// The row of a heading that has been sliding in from above for some ticks.
fn slide(ticks: u32) -> i32 {
    const SLIDE_TICKS: u32 = 24;
    NAME_ROW - (96.0 * Ease::In.at(SLIDE_TICKS.saturating_sub(ticks), SLIDE_TICKS)) as i32
}
