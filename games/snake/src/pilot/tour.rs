//! Fills an open board by going round and round one loop through every cell:
//!
//! ```text
//! ↓ ← ← ←
//! ↓ → ↓ ↑
//! ↓ ↑ ↓ ↑
//! → ↑ → ↑
//! ```
//!
//! A snake that lies along the loop cannot meet itself. Nor can one that skips ahead, so long as it
//! does not overtake its tail.

use nibbit::Point;

use crate::rules::{Arena, Cells, Direction};

/// How far behind its tail a short cut must leave the head, in case more food turns up.
const MARGIN: i32 = 16;

/// The step that gets furthest round the loop without passing the food. `None` if the board has no
/// such loop, or the snake is in the way.
pub fn choose(arena: &Arena) -> Option<Direction> {
    let (size, body) = (arena.size(), arena.body());
    let cells = size.x * size.y;
    if size.x % 2 != 0 || *arena.floor() != Cells::filled(size) {
        return None;
    }
    let ahead = |cell| (place(cell, size) - place(body.head(), size)).rem_euclid(cells);

    // Short cuts leave gaps behind, which a snake that covers half of the board cannot spare.
    let mut furthest = 1;
    if let Some(food) = arena.food().filter(|_| (body.full_length() as i32) < cells / 2) {
        let growth = (body.full_length() - body.length()) as i32;
        furthest = ahead(food.cell).min(ahead(body.tail()) - growth - MARGIN).max(1);
    }
    let steps = super::moves(arena).map(|(way, cell)| (way, ahead(cell)));
    steps.filter(|&(_, skip)| skip <= furthest).max_by_key(|&(_, skip)| skip).map(|(way, _)| way)
}

/// How far round the loop a cell is.
fn place(Point { x, y }: Point, size: Point) -> i32 {
    let column = size.y - 1;
    match (y, x % 2) {
        (0, _) => size.x * size.y - 1 - x,
        (_, 0) => x * column + y - 1,
        _ => x * column + column - y,
    }
}
