//! Panels, and the prompts that say what each button does.

use std::fmt::Display;

use nibbit::Ease;
use nibbit::prelude::*;

use super::theme::{FLOATING, shadowed};
use super::{FIELD, hud};
use crate::controls::{Controls, Prompt};
use crate::panels::{PANEL_DROP, Pause};

/// Draws a panel that drops into the middle of the field, and says where its top is now.
pub fn open(
    screen: &mut Canvas,
    height: i32,
    ticks: u32,
    words: impl Display,
    colour: Colour,
) -> i32 {
    let top = FIELD.centre().y
        - height / 2
        - (24.0 * (1.0 - Ease::Overshoot.at(ticks, PANEL_DROP))) as i32;
    headed(screen, Rect::new(76, top, 168, height), words, colour);
    top
}

pub fn pause(screen: &mut Canvas, pause: Pause) {
    pause.panel().into_iter().for_each(|panel| headed(screen, panel, "PAUSED", Colour::WHITE));
}

fn headed(screen: &mut Canvas, panel: Rect, words: impl Display, colour: Colour) {
    hud::frame(screen, panel);
    hud::heading(screen, words, panel.y + 11, colour);
}

/// The prompts on a panel, as a table.
pub fn prompts(screen: &mut Canvas, prompts: impl IntoIterator<Item = Prompt>, controls: Controls) {
    for Prompt { area, button, action } in prompts {
        if area.contains(controls.pointer) {
            screen.fill_rect(area, Colour::PLUM);
        }
        screen.text(
            screen.label(button),
            (148, area.y + 4),
            shadowed(Colour::BLUE).right_aligned(),
        );
        screen.text(action, (155, area.y + 4), shadowed(Colour::WHITE));
    }
}

/// The prompts along the bottom of a menu.
pub fn footer(screen: &mut Canvas, prompts: impl IntoIterator<Item = Prompt>, controls: Controls) {
    for Prompt { area, button, action } in prompts {
        if area.contains(controls.pointer) {
            screen.fill_rect(area.grow(-1), Colour::PLUM);
        }
        let label = screen.label(button);
        screen.text(format_args!("{label} {action}"), (area.centre().x, area.y + 5), FLOATING);
    }
}
