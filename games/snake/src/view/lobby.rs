//! The join screen: a card for each seat, and the number of snakes.

use nibbit::Ease;
use nibbit::prelude::*;

use super::serpent::{Serpent, Skin};
use super::theme::{FLOATING, GROUND, INK, shadowed};
use super::versus::who;
use super::{Art, Grid, hud, panels};
use crate::controls::Controls;
use crate::lobby::{FEWER, Lobby, MASCOT_TICKS, MORE, Seat, card};
use crate::rules::SEATS;
use crate::versus::ROUNDS_TO_WIN;

/// Draws the join screen.
pub fn lobby(screen: &mut Canvas, art: &Art, lobby: &Lobby, controls: Controls) {
    screen.sprite(art.title_backdrop(), (0, 0));
    screen.text(
        "VERSUS",
        (WIDTH / 2, 6),
        TextStyle::new(Colour::YELLOW).centred().outline(INK).scale(2),
    );
    let rules = format_args!("Outlast the others {ROUNDS_TO_WIN} times. A dash costs length.");
    screen.text(rules, (WIDTH / 2, 27), FLOATING);
    (0..SEATS).for_each(|seat| seat_card(screen, lobby, seat));

    let snakes = lobby.seats.snakes();
    hud::frame(screen, Rect { width: MORE.right() - FEWER.x, ..FEWER });
    hud::line(screen, format_args!("{snakes} SNAKES"), FEWER.y + 8, Colour::WHITE);
    for (area, arrow, can) in
        [(FEWER, "←", snakes > lobby.seats.humans().max(2)), (MORE, "→", snakes < SEATS)]
    {
        if can && area.contains(controls.pointer) {
            screen.fill_rect(area.grow(-3), Colour::PLUM);
        }
        let style = if can { shadowed(Colour::YELLOW) } else { TextStyle::new(INK) };
        screen.text(arrow, area.centre() - (0, 7), style.centred().scale(2));
    }
    panels::footer(screen, lobby.prompts(controls), controls);
}

fn seat_card(screen: &mut Canvas, lobby: &Lobby, seat: usize) {
    let (player, skin, now) = (lobby.seats.get(seat), Skin::ALL[seat], lobby.effects.now());
    let hop = (8.0 * (1.0 - Ease::Out.at(now - lobby.changed[seat], 12))) as i32;
    let card = card(seat).offset((0, -hop));
    let text = |screen: &mut Canvas, words: std::fmt::Arguments, y: i32, colour: Colour| {
        screen.text(words, (card.centre().x, card.y + y), shadowed(colour).centred());
    };

    hud::frame(screen, card);
    let pen = Rect::new(card.x + 4, card.y + 24, card.width - 8, 52);
    screen.fill_rect(pen, if player == Seat::Empty { INK } else { GROUND });
    if player != Seat::Empty {
        let colour = if player == Seat::Human { skin.body } else { Colour::WHITE };
        screen.text(
            who(player, seat),
            (card.centre().x, card.y + 6),
            shadowed(colour).centred().scale(2),
        );
        let grid = Grid { origin: pen.position() + (8, 8), side: Grid::VERSUS.side };
        let serpent = Serpent::new(
            &lobby.mascot,
            grid,
            (now % MASCOT_TICKS) as f32 / MASCOT_TICKS as f32,
            skin,
        );
        serpent.shadow(screen);
        serpent.draw(screen, None, false, now + 53 * seat as u32);
    }

    let [up, left, down, right, dash] =
        [Button::Up, Button::Left, Button::Down, Button::Right, Button::A]
            .map(|button| screen.label(button.for_player(seat)));
    if player == Seat::Human {
        screen.stroke_rect(card.grow(-1), skin.body);
        // The number pad's keys have long names, which all start alike.
        let [left, down, right, dash] =
            [left, down, right, dash].map(|label| label.trim_start_matches("Num "));
        text(screen, format_args!("{up}"), 82, Colour::WHITE);
        text(screen, format_args!("{left} {down} {right}"), 92, Colour::WHITE);
        text(screen, format_args!("[{dash}] dash"), 107, Colour::YELLOW);
        text(screen, format_args!("[{down}] leave"), 122, Colour::BLUE);
    } else {
        let colour = if now % 60 < 40 { Colour::YELLOW } else { Colour::WHITE };
        text(screen, format_args!("Press"), 88, Colour::BLUE);
        text(screen, format_args!("{up}"), 101, colour);
        text(screen, format_args!("to join"), 114, Colour::BLUE);
    }
}
