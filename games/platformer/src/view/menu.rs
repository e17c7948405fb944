//! The menus.

use nibbit::prelude::*;

use super::{HEADING, MIDDLE, TEXT, bob, panel};
use crate::Platformer;
use crate::keys::ACTIONS;
use crate::menu::{Choice, Item, Menu};

const LINE: i32 = 14;
/// The row that a panel is centred on, over a level and under the logo.
const PAUSE_ROW: i32 = 116;
const TITLE_ROW: i32 = 150;
/// The room for a heading.
const HEADER: i32 = 28;
const NARROW: i32 = 104;
const WIDE: i32 = 190;
/// From the corner of a panel to its words.
const MARGIN: Point = Point::new(24, 10);

pub fn draw(game: &Platformer, menu: &Menu, screen: &mut Canvas) {
    let (heading, width, row) = match (menu.shows_keys(), game.world().is_some()) {
        (true, true) => (Some("Keys"), WIDE, PAUSE_ROW),
        (true, false) => (None, WIDE, TITLE_ROW),
        (false, true) => (Some("Paused"), NARROW, PAUSE_ROW),
        (false, false) => (None, NARROW, TITLE_ROW),
    };
    let height = heading.map_or(0, |_| HEADER) + LINE * (menu.items.len() as i32 + 1);
    let rect = Rect::new(MIDDLE - width / 2, row - height / 2, width, height);
    panel(screen, rect);
    let mut at = rect.position() + MARGIN;
    if let Some(heading) = heading {
        screen.text(heading, (MIDDLE, at.y), HEADING);
        at.y += HEADER;
    }

    for (line, &item) in menu.items.iter().enumerate() {
        let is_selected = line == menu.selected;
        let style = TEXT.colour(if is_selected { Colour::YELLOW } else { Colour::WHITE });
        screen.text(label(item, menu), at, style);
        if is_selected {
            screen.text('►', at + (bob(game.clock * 2, 1.0) - 11, 0), style.colour(Colour::RED));
        }
        if let Item::Action(action) = item {
            let (end, style) = ((rect.right() - MARGIN.x / 2, at.y), style.right_aligned());
            if is_selected && menu.listening {
                screen.text("Press a key…", end, style.colour(Colour::GREEN));
            } else {
                screen.text(game.keys.names(action), end, style.colour(Colour::SILVER));
            }
        }
        at.y += LINE;
    }
}

fn label(item: Item, menu: &Menu) -> &'static str {
    match item {
        Item::Choose(Choice::Play) => "Play",
        Item::Choose(Choice::Resume) => "Carry on",
        Item::Choose(Choice::GiveUp) => "Give up",
        Item::Sound if menu.muted => "Sound: off",
        Item::Sound => "Sound: on",
        Item::Keys => "Keys",
        Item::Action(action) => ACTIONS[action].0,
        Item::Reset => "Reset",
        Item::Back => "Back",
    }
}
