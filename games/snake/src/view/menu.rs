//! The title screen: the logo and the menu, over the autopilot's game.

use nibbit::prelude::*;

use super::classic::Cell;
use super::theme::{FLOATING, shadowed};
use super::worm::Mood;
use super::{Art, Grid, bursts, glide, hud, settle, swing};
use crate::controls::Controls;
use crate::rules::{Flavour, Mode, Phase};
use crate::scores::Scores;
use crate::title::Title;

const MENU: Rect = Rect::new(82, 98, 156, 88);
const ROW_HEIGHT: i32 = 22;

/// In the order of [`Mode::ALL`].
const BLURBS: [&str; 3] = ["Fast and unforgiving", "Eat up, then escape", "Smooth, slow to digest"];

/// Draws the title screen.
pub fn title(screen: &mut Canvas, art: &Art, title: &Title, scores: &Scores, controls: Controls) {
    let now = title.effects.now();
    screen.sprite(art.title_backdrop(), (0, 0));
    glide::draw(screen, art, Grid::SCREEN, &title.demo, Phase::Playing, &title.effects);
    bursts::draw(screen, Grid::SCREEN, &title.effects);

    // The letters drop in one by one, and then a wave runs along them.
    for (letter, index) in art.logo.iter().zip(0..) {
        let drop = (90.0 * (1.0 - settle(now.saturating_sub(3 * index), 18))) as i32;
        let wave = swing(now.wrapping_add(14 * (5 - index)), 100, 3.0);
        screen.sprite(letter, (38 + 47 * index as i32, 12 + wave - drop));
    }

    hud::frame(screen, MENU);
    for (mode, index) in Mode::ALL.into_iter().zip(0..) {
        let row =
            Rect::new(MENU.x + 4, MENU.y + 4 + index * ROW_HEIGHT, MENU.width - 8, ROW_HEIGHT);
        entry(screen, art, row, mode, scores.best(mode), (mode == title.choice).then_some(now));
    }
    hud::line(screen, BLURBS[title.choice as usize], MENU.bottom() - 14, Colour::BLUE);

    let (start, (select, mute)) = (controls.start(), controls.mute());
    let help = format_args!("↑↓ choose   {start} play   {select} {mute}");
    screen.text(help, (WIDTH / 2, 228), FLOATING);
}

/// One row of the menu. If it is the chosen one, it moves with the ticks.
fn entry(screen: &mut Canvas, art: &Art, row: Rect, mode: Mode, best: u32, chosen: Option<u32>) {
    let (name, record) = match chosen {
        Some(_) => (Colour::YELLOW, Colour::WHITE),
        None => (Colour::WHITE, Colour::BLUE),
    };
    if chosen.is_some() {
        screen.fill_rect(row, Colour::PLUM);
    }
    let icon = match mode {
        Mode::Classic => art.cells.frame(Cell::Head as usize).scale(2.0),
        Mode::Worm => art.worm_heads.frame(Mood::Calm as usize),
        Mode::Glide => art.snacks.frame(Flavour::Red as usize),
    };
    let nudge = chosen.map_or(0, |now| swing(now, 40, 1.4));
    screen.sprite(icon, row.position() + (4 + nudge, 3));
    screen.text(hud::name(mode), row.position() + (25, 4), shadowed(name).scale(2));
    if best > 0 {
        let best = format_args!("★{best}");
        screen.text(best, (row.right() - 2, row.y + 8), shadowed(record).right_aligned());
    }
}
