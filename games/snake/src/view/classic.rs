//! Classic's snake: one outlined square for each cell.

use nibbit::prelude::*;

use super::{Art, Grid, facing};
use crate::play::Play;
use crate::rules::{Direction, Phase};

/// The frames of the sheet of cells.
#[derive(Clone, Copy)]
pub enum Cell {
    Plain,
    Spotted,
    Glowing,
    Dead,
    Head,
    DeadHead,
    Food,
}

pub fn draw(canvas: &mut Canvas, art: &Art, grid: Grid, play: &Play) {
    let (arena, phase) = (play.run.arena(), play.run.phase());
    let body = arena.body();
    let sprite = |cell: Cell| art.cells.frame(cell as usize);

    if let Some(food) = arena.food() {
        // Closing rings lead the eye to new food.
        if let Some(ticks @ ..14) = play.effects.since_meal() {
            canvas.stroke_circle(grid.centre(food.cell), 19 - ticks as i32, Colour::WHITE);
        }
        canvas.sprite(sprite(Cell::Food), grid.corner(food.cell));
    }

    // A meal runs down the snake as a glow, and a crash as a red that takes half a second.
    let glow = play.effects.since_meal().map_or(0..0, |ticks| ticks..ticks + 3);
    let dead = if phase.is_crash() { play.phase_ticks.min(30) * body.length() / 30 } else { 0 };
    for (segment, index) in body.segments().iter().zip(0..).skip(1) {
        let cheers = phase == Phase::Won && is_in_wave(segment.cell, play.phase_ticks);
        let cell = match index % 3 {
            _ if index < dead => Cell::Dead,
            _ if cheers || glow.contains(&index) => Cell::Glowing,
            0 => Cell::Spotted,
            _ => Cell::Plain,
        };
        canvas.sprite(sprite(cell), grid.corner(segment.cell));
    }
    let head = sprite(if phase.is_crash() { Cell::DeadHead } else { Cell::Head });
    let way = body.heading().unwrap_or(Direction::Right);
    canvas.sprite(facing(head, way), grid.corner(body.head()));
}

/// Whether a cell is in the slanted band that sweeps over a full board.
fn is_in_wave(cell: Point, ticks: u32) -> bool {
    (cell.x + cell.y - (ticks / 2 % 70) as i32).abs() < 3
}
