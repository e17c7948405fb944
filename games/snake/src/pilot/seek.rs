//! Heads for the food or the exit, but never into a trap.
//!
//! A snake is safe while it can get back to a cell that it covers now, since from there it can
//! follow its own tail for ever.

use nibbit::{Point, Rng};

use crate::rules::{Arena, Cells, Direction};

/// The steps with no meal after which the snake tries something else, and for how long it tries.
const PATIENCE: u32 = 60;

/// The room to leave, where there is a choice, for food that has yet to appear. Hunger shrinks it.
const SPARE_STEPS: u32 = 6;

/// The step that is nearest to the goal, of those that leave a way out.
pub fn choose(arena: &Arena) -> Option<Direction> {
    let goal = goal(arena);
    let mut ranked = [None; 4];
    for (way, cell) in super::moves(arena) {
        // Among equals, going straight on looks calmest.
        let turns = arena.body().heading() != Some(way);
        ranked[way as usize] = Some((distance(arena, cell, goal), turns, way as usize));
    }
    ranked.sort_unstable();
    let mut ways = ranked.iter().flatten().map(|&(.., way)| Direction::ALL[way]);
    let safe = |spare| ways.clone().find(|&way| has_way_out(arena, way, spare));
    let spare = SPARE_STEPS.saturating_sub(arena.hunger() / PATIENCE);
    safe(spare).or_else(|| safe(0)).or(ways.next())
}

/// Whether the snake is safe after a step, even if its tail were to rest for some spare steps.
pub fn has_way_out(arena: &Arena, way: Direction, spare: u32) -> bool {
    let body = arena.body();
    let first = body.head() + way.offset();
    let rests = body.full_length() - body.length() + spare;
    arena.exit() == Some(first) || Walk { arena, open: *arena.floor() }.meets_trail(first, 1, rests)
}

/// Where to go. A snake can circle food that is never safe to take, so at times it strolls off.
fn goal(arena: &Arena) -> Point {
    let spell = arena.hunger() / PATIENCE;
    let stroll = (spell % 2 == 1).then(|| arena.floor().pick(&mut Rng::new(spell.into())));
    let food = arena.food().map(|food| food.cell);
    stroll.flatten().or(arena.exit()).or(food).unwrap_or(arena.body().tail())
}

/// The fewest steps between two cells, round the snake as it lies now.
fn distance(arena: &Arena, from: Point, to: Point) -> u32 {
    let free = *arena.floor() - *arena.body().cells();
    let steps = free.waves(from).position(|reached| reached.contains(to));
    steps.map_or(u32::MAX, |steps| steps as u32)
}

/// A depth-first search for a walk that meets the snake's body only after the tail has passed.
struct Walk<'a> {
    arena: &'a Arena,
    /// The floor that the search has not tried yet.
    open: Cells,
}

impl Walk<'_> {
    /// Whether there is such a walk that is on a cell after so many steps, if the tail rests for some.
    fn meets_trail(&mut self, cell: Point, steps: u32, rests: u32) -> bool {
        let body = self.arena.body();
        if body.cells().contains(cell) {
            let cleared = steps.saturating_sub(rests) as usize;
            return body.segments().iter().rev().take(cleared).any(|segment| segment.cell == cell);
        }
        if !self.open.contains(cell) {
            return false;
        }
        self.open.remove(cell);
        let meal = self.arena.food().filter(|food| food.cell == cell);
        let rests = rests + meal.map_or(0, |food| food.growth.segments());
        let mut onward = Direction::ALL.map(|way| cell + way.offset());
        onward.sort_unstable_by_key(|&next| {
            let gap = next - body.tail();
            (gap.x.abs() + gap.y.abs(), next)
        });
        onward.into_iter().any(|next| self.meets_trail(next, steps + 1, rests))
    }
}
