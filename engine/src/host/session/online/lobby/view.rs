//! Draws the lobby, in the colours of the default palette.

use super::super::room::Room;
use super::super::rooms::CODE_LENGTH;
use super::code_entry::{self, Cell, CodeEntry};
use super::{Invitation, Lobby, Page};
use crate::{Canvas, Colour, Font, HEIGHT, Rect, TextStyle, WIDTH};

const MIDDLE: i32 = WIDTH / 2;
const WORDS: TextStyle = TextStyle::new(Colour::WHITE).font(Font::PROPORTIONAL).centred();
const HINT: TextStyle = WORDS.colour(Colour::SILVER);
const SEAT_COLOURS: [Colour; 4] = [Colour::GREEN, Colour::BLUE, Colour::ORANGE, Colour::PINK];

impl Lobby {
    pub fn draw(&self, screen: &mut Canvas) {
        backdrop(screen);
        match &self.page {
            Page::Front => {
                heading(screen, "Play online", 48);
                screen.clip((0, 78, WIDTH, 24)).text(&self.title, (MIDDLE, 80), HINT.wrap(280));
            }
            Page::Code => return code_page(screen, &self.entry),
            Page::Room(room, invitation) => room_page(screen, room, invitation.as_ref()),
            Page::Message(message) => {
                let words = WORDS.wrap(256);
                let height = words.bounds(message, (0, 0)).height;
                let top = (104 - height / 2).max(14);
                screen.panel((20, top - 12, WIDTH - 40, height + 24));
                screen.text(message, (MIDDLE, top), words);
            }
        }
        self.menu.draw(screen);
    }
}

/// Dots that drift slowly, to show that the game is alive while it waits.
fn backdrop(screen: &mut Canvas) {
    screen.clear(Colour::BLACK);
    let drift = (screen.tick() / 6 % 16) as i32;
    for y in (drift - 16..HEIGHT).step_by(16) {
        (drift - 16..WIDTH).step_by(16).for_each(|x| screen.fill_rect((x, y, 2, 2), Colour::NAVY));
    }
}

fn heading(screen: &mut Canvas, words: &str, y: i32) {
    screen.text(words, (MIDDLE, y), WORDS.colour(Colour::YELLOW).scale(2));
}

/// A box for each letter of a code, in two groups.
fn code_boxes(screen: &mut Canvas, letters: &str, y: i32) {
    for place in 0..CODE_LENGTH {
        let gap = if place < CODE_LENGTH / 2 { 0 } else { 12 };
        let area = Rect::new(35 + 30 * place as i32 + gap, y, 28, 36);
        screen.panel(area);
        let letter = letters.get(place..=place).unwrap_or_default();
        screen.text(
            letter,
            (area.centre().x + 1, y + 8),
            TextStyle::new(Colour::WHITE).centred().scale(3),
        );
        if place == letters.len() && screen.tick() % 40 < 26 {
            screen.fill_rect((area.x + 7, y + 27, 14, 2), Colour::YELLOW);
        }
    }
    screen.fill_rect((MIDDLE - 4, y + 17, 8, 2), Colour::SILVER);
}

fn code_page(screen: &mut Canvas, entry: &CodeEntry) {
    heading(screen, "Join a match", 24);
    screen.text("Type the code that the host sees, or choose its letters.", (MIDDLE, 56), HINT);
    code_boxes(screen, &entry.letters, 82);
    for (index, (cell, area)) in code_entry::cells().enumerate() {
        let colour = if index == entry.cursor { Colour::YELLOW } else { Colour::WHITE };
        screen.fill_rect(area, Colour::NAVY);
        screen.stroke_rect(area, if index == entry.cursor { colour } else { Colour::SLATE });
        let (words, scale) = match cell {
            Cell::Letter(letter) => (letter, 2),
            Cell::Erase => ("Erase", 1),
            Cell::Back => ("Back", 1),
        };
        screen.text(words, area.centre() - (0, 7 * scale / 2), WORDS.colour(colour).scale(scale));
    }
}

fn room_page(screen: &mut Canvas, room: &Room, invitation: Option<&Invitation>) {
    let (Some(code), Some((players, own))) = (room.code(), room.seating()) else {
        let words = if room.code().is_some() { "Calling the host" } else { "Calling the server" };
        heading(screen, words, 90);
        for dot in 0..3 {
            let (x, is_lit) = (MIDDLE - 12 + 12 * dot, screen.tick() as i32 / 12 % 3 == dot);
            screen.fill_circle((x, 126), 3, if is_lit { Colour::YELLOW } else { Colour::SLATE });
        }
        return;
    };
    let hint = if room.is_host() { "Give your friends this code" } else { "You are in the room" };
    screen.text(hint, (MIDDLE, 12), HINT);
    code_boxes(screen, &code.to_string().replace('-', ""), 26);
    match invitation {
        Some(Invitation { is_copied: true, .. }) => {
            screen.text("The link has been copied.", (MIDDLE, 70), WORDS.colour(Colour::GREEN));
        }
        Some(Invitation { link: Some(link), .. }) => {
            let style = WORDS.colour(Colour::BLUE).wrap(WIDTH - 16);
            screen.clip((0, 68, WIDTH, 22)).text(link, (MIDDLE, 70), style);
        }
        _ => {}
    }
    for (seat, own_colour) in SEAT_COLOURS.into_iter().enumerate().take(room.seats.into()) {
        let area =
            Rect::new(MIDDLE + 35 * (2 * seat as i32 - i32::from(room.seats)) + 3, 96, 64, 50);
        let (colour, words) = match seat {
            _ if seat >= players => (Colour::SLATE, "Free"),
            _ if seat == own => (own_colour, "You"),
            0 => (own_colour, "Host"),
            _ => (own_colour, "Here"),
        };
        screen.fill_rect(area, if seat < players { Colour::NAVY } else { Colour::BLACK });
        screen.stroke_rect(area, colour);
        let top = area.centre() - (0, 17);
        screen.text(format_args!("P{}", seat + 1), top, WORDS.colour(colour).scale(2));
        screen.text(
            words,
            top + (0, 25),
            if seat < players { WORDS } else { WORDS.colour(colour) },
        );
    }
    let status = match players {
        _ if !room.is_host() => "Waiting for the host to start",
        1 => "Waiting for players",
        _ if room.can_start() => "Start when everyone is here",
        _ => "Waiting for the players to reach each other",
    };
    screen.text(status, (MIDDLE, 156), if room.can_start() { WORDS } else { HINT });
}
