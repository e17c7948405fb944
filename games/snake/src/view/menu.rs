//! The title screen: the logo and the menu, over the autopilot's game.

use nibbit::Ease;
use nibbit::prelude::*;

use super::classic::Cell;
use super::theme::shadowed;
use super::worm::Mood;
use super::{Art, Grid, bursts, glide, hud, panels, swing};
use crate::controls::Controls;
use crate::rules::{Flavour, Mode, Phase};
use crate::scores::Scores;
use crate::title::{Entry, MENU, Title};

/// In the order of the menu.
const BLURBS: [&str; 5] = [
    "Fast and unforgiving",
    "Eat up, then escape",
    "Smooth, slow to digest",
    "2 to 4 friends or bots",
    "Versus, from far away",
];

/// Draws the title screen.
pub fn title(screen: &mut Canvas, art: &Art, title: &Title, scores: &Scores, controls: Controls) {
    let now = title.effects.now();
    screen.sprite(art.title_backdrop(), (0, 0));
    glide::draw(screen, art, Grid::SCREEN, &title.demo, Phase::Playing, &title.effects);
    bursts::draw(screen, Grid::SCREEN, &title.effects);

    // The letters drop in one by one, and then a wave runs along them.
    for (letter, index) in art.logo.iter().zip(0..) {
        let drop = (90.0 * (1.0 - Ease::Bounce.at(now.saturating_sub(3 * index), 40))) as i32;
        let wave = swing(now.wrapping_add(14 * (5 - index)), 100, 3.0);
        screen.sprite(letter, (38 + 47 * index as i32, 12 + wave - drop));
    }

    hud::frame(screen, MENU);
    for row in title.menu.rows() {
        entry(screen, art, row, scores, (row.1 == title.choice()).then_some(now));
    }
    hud::line(screen, BLURBS[title.choice().index()], MENU.bottom() - 13, Colour::BLUE);
    panels::footer(screen, Title::prompts(controls), controls);
}

/// One row of the menu. If it is the chosen one, it moves with the ticks.
fn entry(
    screen: &mut Canvas,
    art: &Art,
    row: (&str, Entry, Rect),
    scores: &Scores,
    chosen: Option<u32>,
) {
    let (words, entry, row) = row;
    let best = if let Entry::Alone(mode) = entry { scores.best(mode) } else { 0 };
    let (name, record) = match chosen {
        Some(_) => (Colour::YELLOW, Colour::WHITE),
        None => (Colour::WHITE, Colour::BLUE),
    };
    if chosen.is_some() {
        screen.fill_rect(row, Colour::PLUM);
    }
    let icon = match entry {
        Entry::Alone(Mode::Classic) => art.cells.frame(Cell::Head as usize).scale(2.0),
        Entry::Alone(Mode::Worm) => art.worm_heads.frame(Mood::Calm as usize),
        Entry::Alone(Mode::Glide) => art.snacks.frame(Flavour::Red as usize),
        Entry::Versus => art.snacks.frame(Flavour::Yellow as usize),
        Entry::Online => art.snacks.frame(Flavour::Green as usize),
    };
    let nudge = chosen.map_or(0, |now| swing(now, 40, 1.4));
    screen.sprite(icon, row.position() + (4 + nudge, 1));
    screen.text(words, row.position() + (25, 3), shadowed(name).scale(2));
    if best > 0 {
        let best = format_args!("★{best}");
        screen.text(best, (row.right() - 2, row.y + 6), shadowed(record).right_aligned());
    }
}
