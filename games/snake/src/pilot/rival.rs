//! The bot of Versus. It looks only a few steps ahead and is sometimes rash, so it can be beaten.

use nibbit::{Point, Rng};

use crate::rules::{Bout, Cells, Direction, Rival};

/// How many steps ahead it counts the room that a turn leaves it.
const FORESIGHT: usize = 7;

/// How often it ignores that another snake may step on the same cell.
const RASHNESS: f32 = 0.12;

/// What a seat's snake should do, if it is about to step: the way to go, and whether to dash.
pub fn plan(bout: &Bout, seat: usize) -> Option<(Direction, bool)> {
    let me = bout.survivors().find(|rival| rival.seat == seat && bout.is_about_to_step(rival))?;
    let (head, heading, free) = (me.body.head(), me.body.heading()?, bout.free_cells());
    let others = || bout.survivors().filter(|rival| rival.seat != seat);
    // Its whims come from the board, so that asking twice gives one answer.
    let mut rng = Rng::new(u64::from(bout.ticks()) << 16 | (head.x << 8 | head.y) as u64);
    let is_rash = rng.chance(RASHNESS);

    let safe = if bout.is_closing() { free & Cells::within(bout.floor().grow(-1)) } else { free };
    // A long snake hunts, by making for a place in front of the nearest other one.
    let prey = others()
        .min_by_key(|other| distance(other.body.head(), head))
        .filter(|_| me.body.full_length() > 11);
    let ambush = prey.map(|prey| front_of(prey, 3)).filter(|&cell| safe.contains(cell));
    let goals = ambush.map_or(*bout.apples() & safe, |cell| Cells::from_iter([cell]));

    let worth = |&way: &Direction| {
        let cell = head + way.offset();
        let room = free.waves(cell).take(FORESIGHT).last().map_or(0, |cells| cells.count());
        let steps =
            free.waves(cell).take(30).take_while(|&reached| reached & goals == Cells::default());
        let is_contested = !is_rash && others().any(|other| distance(other.body.head(), cell) == 1);
        let closeness = 2 * -(steps.count() as i32) + i32::from(way == heading) + rng.range(0..2);
        (
            free.contains(cell),
            room.min(10),
            !is_contested,
            safe.contains(cell),
            room.min(18),
            closeness,
        )
    };
    let way =
        Direction::ALL.into_iter().filter(|&way| way != heading.opposite()).max_by_key(worth)?;

    let is_clear = (1..=3).all(|steps| safe.contains(head + way.offset() * steps));
    Some((way, is_clear && ambush.is_some_and(|cell| distance(cell, head) < 6)))
}

/// Lets the bot play a seat for this tick.
pub fn drive(bout: &mut Bout, seat: usize) {
    if let Some((way, dashes)) = plan(bout, seat) {
        bout.steer(seat, way);
        if dashes {
            bout.dash(seat);
        }
    }
}

fn front_of(rival: &Rival, steps: i32) -> Point {
    rival.body.head() + (rival.body.ahead() - rival.body.head()) * steps
}

fn distance(from: Point, to: Point) -> i32 {
    (from.x - to.x).abs() + (from.y - to.y).abs()
}
