//! The autopilot: which way a good player would go next. It has no memory, so it can be asked at
//! any time.
//!
//! A short snake, or one among walls, heads for the food by the shortest way that leaves it a way
//! out. That cannot fill a board, so a long snake on an open board follows a tour of every cell.

mod rival;
mod seek;
mod tour;

pub use rival::{drive, plan};

use nibbit::Point;

use crate::rules::{Arena, Direction};

/// The length from which a snake follows the tour.
const TOUR_LENGTH: u32 = 30;

/// The turn to make before the next tick, if any. It waits for the tick that brings a step.
pub fn turn(arena: &Arena) -> Option<Direction> {
    if !arena.is_due() || arena.is_leaving() {
        return None;
    }
    choose(arena).filter(|&way| arena.body().next_heading() != Some(way))
}

/// The way for the next step, or `None` if every way is a crash.
fn choose(arena: &Arena) -> Option<Direction> {
    let length = arena.body().length();
    let touring = if length >= TOUR_LENGTH { tour::choose(arena) } else { None };
    // Until the whole snake lies along the tour, the tour can lead into a trap.
    let trusted = |&way: &Direction| length >= 2 * TOUR_LENGTH || seek::has_way_out(arena, way, 0);
    touring.filter(trusted).or_else(|| seek::choose(arena))
}

/// The steps that are no crash, and where each leads.
fn moves(arena: &Arena) -> impl Iterator<Item = (Direction, Point)> {
    let body = arena.body();
    let back = body.heading().map(Direction::opposite);
    let steps = Direction::ALL.into_iter().map(|way| (way, body.head() + way.offset()));
    steps.filter(move |&(way, cell)| Some(way) != back && arena.is_safe(cell))
}
