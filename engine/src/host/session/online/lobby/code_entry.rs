//! Takes a room's code from a keyboard, or from a grid of letters that a pad or a pointer works.

use super::super::rooms::{CODE_LENGTH, Code, LETTERS};
use crate::{Button, Context, Control, Effect, Key, Rect};

const COLUMNS: usize = 11;
const CELLS: usize = 2 * COLUMNS;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Letter(&'static str),
    Erase,
    Back,
}

pub(super) enum Entered {
    Code(Code),
    Nothing,
}

#[derive(Default)]
pub(super) struct CodeEntry {
    pub letters: String,
    pub cursor: usize,
}

/// Each cell of the grid, with its place on the screen.
pub(super) fn cells() -> impl Iterator<Item = (Cell, Rect)> {
    (0..CELLS).map(|index| {
        let (row, column) = (index / COLUMNS, index % COLUMNS);
        let letter = row * (COLUMNS - 1) + column;
        let (cell, width) = match column + 1 {
            COLUMNS => ([Cell::Erase, Cell::Back][row], 40),
            _ => (Cell::Letter(&LETTERS[letter..=letter]), 23),
        };
        (cell, Rect::new(15 + 25 * column as i32, 138 + 28 * row as i32, width, 26))
    })
}

impl CodeEntry {
    /// A code is entered with its last letter, or again with Enter or Start.
    pub fn update(&mut self, ctx: &mut Context) -> Option<Entered> {
        let (input, before, cursor) = (&ctx.input, self.letters.clone(), self.cursor);
        input.edit(&mut self.letters, usize::MAX);
        self.letters.make_ascii_uppercase();
        self.letters.retain(|letter| LETTERS.contains(letter));

        // Letter keys are bound to buttons too, so those count only when no such key is down.
        let is_typing =
            (Key::ALL.iter()).any(|&key| (Key::A..=Key::Z).contains(&key) && input.held(key));
        let is_pressed = |button: Button| !is_typing && input.pressed(button);
        let steers = |button: Button| !is_typing && input.repeated(Control::from(button));
        let steps = [
            (Button::Right, 1),
            (Button::Left, CELLS - 1),
            (Button::Up, COLUMNS),
            (Button::Down, COLUMNS),
        ];
        self.cursor +=
            steps.iter().filter(|(way, _)| steers(*way)).map(|(_, by)| by).sum::<usize>();
        let clicked = cells().position(|(_, area)| input.clicked(area));
        self.cursor = clicked.unwrap_or(self.cursor % CELLS);

        let is_sent_again = before.len() == CODE_LENGTH && is_pressed(Button::Start);
        let chooses = clicked.is_some() || is_pressed(Button::A) || is_pressed(Button::Start);
        let chosen = match cells().nth(self.cursor) {
            _ if input.pressed(Key::Escape) => Some(Cell::Back),
            _ if is_pressed(Button::B) => {
                Some(if before.is_empty() { Cell::Back } else { Cell::Erase })
            }
            cell => cell.filter(|_| chooses && !is_sent_again).map(|(cell, _)| cell),
        };
        match chosen {
            Some(Cell::Letter(letter)) => self.letters += letter,
            Some(Cell::Erase) => _ = self.letters.pop(),
            Some(Cell::Back) => return Some(Entered::Nothing),
            None => {}
        }
        // A letter after the last one begins another code.
        if before.len() == CODE_LENGTH && self.letters.len() > CODE_LENGTH {
            self.letters.drain(..CODE_LENGTH);
        }
        self.letters.truncate(CODE_LENGTH);
        if self.letters != before || self.cursor != cursor {
            ctx.audio.play(Effect::Blip);
        }
        Code::parse(&self.letters)
            .filter(|_| self.letters != before || is_sent_again)
            .map(Entered::Code)
    }
}
