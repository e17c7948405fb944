//! The menus.

use nibbit::prelude::*;

use super::{HEADING, MIDDLE, TEXT, bob, panel};
use crate::Platformer;
use crate::keys::ACTIONS;
use crate::menu::{Choice, Item, Menu};

const LINE: i32 = 14;
/// The top of the first line, and the room above it for a heading.
const TOP: i32 = 100;
const HEADER: i32 = 38;
const PAUSE_WIDTH: i32 = 120;
const KEYS_WIDTH: i32 = 190;
/// From the edge of a panel to its words.
const MARGIN: i32 = 24;
const TITLE_AT: Point = Point::new(MIDDLE - 18, 128);

pub fn draw(game: &Platformer, menu: &Menu, screen: &mut Canvas) {
    let (heading, width) =
        if menu.shows_keys() { ("Keys", KEYS_WIDTH) } else { ("Paused", PAUSE_WIDTH) };
    let mut at = TITLE_AT;
    if menu.shows_keys() || game.world().is_some() {
        let height = HEADER + LINE * menu.items.len() as i32 + LINE / 2;
        panel(screen, Rect::new(MIDDLE - width / 2, TOP - HEADER, width, height));
        screen.text(heading, (MIDDLE, TOP - HEADER + 10), HEADING);
        at = Point::new(MIDDLE - width / 2 + MARGIN, TOP);
    }

    for (line, &item) in menu.items.iter().enumerate() {
        let is_selected = line == menu.selected;
        let style = TEXT.colour(if is_selected { Colour::YELLOW } else { Colour::WHITE });
        screen.text(label(item, menu), at, style);
        if is_selected {
            screen.text('►', at + (bob(game.clock * 2, 1.0) - 11, 0), style.colour(Colour::RED));
        }
        if let Item::Action(action) = item {
            let (end, style) = ((WIDTH - at.x + 8, at.y), style.right_aligned());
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
