//! The menus.

use std::fmt::{self, Display};

use nibbit::prelude::*;

use super::{HEADING, MIDDLE, TEXT, bob, panel};
use crate::Platformer;
use crate::keys::ACTIONS;
use crate::menu::{Choice, Item, Listening, Menu};

/// From the corner of a line to its words.
const MARGIN: Point = Point::new(20, 3);

pub fn draw(game: &Platformer, menu: &Menu, screen: &mut Canvas) {
    panel(screen, menu.panel());
    if let Some(heading) = menu.heading() {
        screen.text(heading, (MIDDLE, menu.panel().y + 10), HEADING);
    }

    for (line, &item) in menu.items.iter().enumerate() {
        let (at, is_selected) = (menu.line(line).position() + MARGIN, line == menu.selected);
        let style = TEXT.colour(if is_selected { Colour::YELLOW } else { Colour::WHITE });
        screen.text(label(item, menu), at, style);
        if is_selected {
            screen.text('►', at + (bob(game.clock * 2, 1.0) - 11, 0), style.colour(Colour::RED));
        }
        if let Item::Action(action) = item {
            let (end, style) = ((menu.line(line).right() - 8, at.y), style.right_aligned());
            match menu.listening.filter(|_| is_selected) {
                Some(Listening::Waiting) => {
                    screen.text("Press a key…", end, style.colour(Colour::GREEN))
                }
                Some(Listening::Refused(key)) => {
                    let words = format_args!("{} cannot be used", screen.label(key));
                    screen.text(words, end, style.colour(Colour::ORANGE));
                }
                None => screen.text(
                    names(game.keys.of(action), screen),
                    end,
                    style.colour(Colour::SILVER),
                ),
            }
        }
    }
}

/// The labels of some keys. An action has at most three.
fn names<'a>(keys: &[Key], screen: &Canvas<'a>) -> impl Display + use<'a> {
    let labels = [0, 1, 2].map(|n| keys.get(n).map(|&key| screen.label(key)));
    fmt::from_fn(move |f| {
        let mut labels = labels.iter().flatten().enumerate();
        labels.try_for_each(|(n, label)| write!(f, "{}{label}", if n > 0 { ", " } else { "" }))
    })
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
