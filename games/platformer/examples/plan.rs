//! Finds a route through every coin to the ending, and writes it to src/demo.txt.
//!
//! A `Console` is a plain value, so the search tries each move on a copy of the whole game.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::fs;

use nibbit::prelude::*;
use platformer::{Kind, Phase, Platformer, World};

/// The buttons that can be held, each with its letters in demo.txt.
const MOVES: [(&str, &[Button]); 9] = [
    ("", &[]),
    ("R", &[Button::Right]),
    ("L", &[Button::Left]),
    ("A", &[Button::A]),
    ("RA", &[Button::Right, Button::A]),
    ("LA", &[Button::Left, Button::A]),
    ("D", &[Button::Down]),
    ("RD", &[Button::Right, Button::Down]),
    ("LD", &[Button::Left, Button::Down]),
];
const REST: usize = 0;
const JUMP: usize = 3;
const DUCK: usize = 6;
/// The ticks that a move lasts.
const MOVE_TICKS: u32 = 6;
/// A change of buttons costs as much as this many ticks, and so does a move in the air. This keeps
/// the route as calm as a person's.
const CHANGE_COST: u32 = 10;
const AIR_COST: u32 = 2;
/// The most moves to try on the way to one coin.
const PATIENCE: usize = 300_000;

/// A game, and the move of each tick that led to it.
#[derive(Clone)]
struct Run {
    console: Console<Platformer>,
    /// Each move, and the ticks that it was held for.
    moves: Vec<(usize, u32)>,
    cost: u32,
}

impl Run {
    fn hold(&mut self, choice: usize, ticks: u32) {
        let input = MOVES[choice].1.iter().fold(Input::default(), |input, &b| input.and_hold(b));
        (0..ticks).for_each(|_| self.console.step(input));
        self.cost += ticks;
        match self.moves.last_mut() {
            Some((last, held)) if *last == choice => *held += ticks,
            _ => {
                self.moves.push((choice, ticks));
                self.cost += CHANGE_COST;
            }
        }
    }

    fn world(&self) -> Option<&World> {
        self.console.game().world()
    }
}

/// The number and place of the first coin that is left, in the map's order, or else of the star.
fn next_goal(world: &World) -> Option<(usize, Point)> {
    world.things().enumerate().find_map(|(number, (thing, age))| {
        let is_goal = age.is_none() && matches!(thing.kind, Kind::Coin | Kind::Star);
        is_goal.then(|| (number, thing.hitbox(0).centre()))
    })
}

/// Whether the hero is on the ground, and comes to no harm by lying low there for a moment.
fn is_safe(run: &Run) -> bool {
    let is_down = |run: &Run| {
        run.world().is_some_and(|world| world.phase == Phase::Playing && world.hero.on_ground)
    };
    is_down(run) && {
        let mut later = run.clone();
        later.hold(DUCK, 3 * MOVE_TICKS);
        is_down(&later)
    }
}

/// An A* search for a way to take the next goal and be safe afterwards.
fn advance(start: &Run) -> Result<Run, String> {
    let (goal, at) = start.world().and_then(next_goal).ok_or("the level has no star")?;
    let mut open = BTreeMap::from([((0, 0), start.clone())]);
    let (mut seen, mut tried) = (HashSet::new(), 0);
    let is_taken = |world: &World| world.things().nth(goal).is_some_and(|(_, age)| age.is_some());
    while let Some((_, run)) = open.pop_first().filter(|_| tried < PATIENCE) {
        if run.world().is_some_and(|w| w.phase == Phase::Won || is_taken(w) && is_safe(&run)) {
            return Ok(run);
        }
        for choice in 0..MOVES.len() {
            let mut next = run.clone();
            next.hold(choice, MOVE_TICKS);
            tried += 1;
            let Some(world) = next.world().filter(|world| world.phase != Phase::Hurt) else {
                continue;
            };
            let (hero, taken) = (world.hero, is_taken(world));
            let (feet, speed) = (hero.feet(), Point::from(hero.velocity));
            let time = if hero.on_ground { world.clock / 12 } else { world.clock / 48 };
            let state = (feet.x / 6, feet.y / 6, speed.x.signum(), speed.y, hero.pose as u8);
            if (taken || world.phase == Phase::Playing) && seen.insert((state, time, taken)) {
                let aim = if taken { next_goal(world).map_or(at, |(_, at)| at) } else { at };
                let way = Vec2::from(aim - feet).length() as u32 / if taken { 4 } else { 1 };
                next.cost += if hero.on_ground { 0 } else { AIR_COST };
                open.insert((next.cost + way + if taken { 0 } else { 100 }, tried), next);
            }
        }
    }
    Err(format!("no way to the coin or star at {at:?}"))
}

fn main() -> Result<(), Box<dyn Error>> {
    let console = Console::new(platformer::config(), 0, Platformer::new)?;
    let mut run = Run { console, moves: Vec::new(), cost: 0 };
    run.hold(REST, 90);
    run.hold(JUMP, 1);
    while let Some(world) = run.world() {
        if world.phase == Phase::Won || world.clock < 40 {
            run.hold(REST, 1);
        } else {
            run = advance(&run)?;
            eprint!("\r{} coins", run.console.game().score().coins);
        }
    }
    run.hold(REST, 300);

    let words = run.moves.iter().map(|&(choice, ticks)| format!("{ticks}{}", MOVES[choice].0));
    let lines = words.collect::<Vec<_>>();
    let lines = lines.chunks(20).map(|line| line.join(" ") + "\n");
    fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/demo.txt"), lines.collect::<String>())?;
    eprintln!(" in {} ticks", run.console.tick());
    Ok(())
}
