//! A level: its map, its things and the hero.

use nibbit::prelude::*;
use nibbit::{Ease, Ray};

use super::{bob, iris, weather};
use crate::content::{CELL, Content};
use crate::thing::{SLAB_HOLDS, SLAB_RETURNS};
use crate::world::{HURT_TICKS, WON_TICKS};
use crate::{Hero, Kind, Phase, Pose, Thing, World};

/// The ticks for which each frame of a thing shows.
const FRAME_TICKS: u32 = 8;
/// The ticks for which a stomped enemy lies flat, and a hurt hero flashes.
const FLAT_TICKS: u32 = 16;
const FLASH_TICKS: u32 = 6;
/// The share of its height that the hero loses for each tick of squash.
const SQUASH: f32 = 0.035;
/// The frames in the flail's row, the pixels between its links, and its spin in degrees a tick.
const HUB: u32 = 0;
const BALL: u32 = 1;
const LINK: u32 = 2;
const LINK_GAP: f32 = 6.0;
const SPIN: u32 = 5;
/// The frames in the lift's row, each of which is its left half.
const DECK: u32 = 0;
const CHAIN: u32 = 1;
/// From the top left of a cell to its middle, and to the middle of its lower edge.
const CENTRE: Point = Point::new(CELL / 2, CELL / 2);
const FEET: Point = Point::new(CELL / 2, CELL);

pub fn draw(world: &World, content: &Content, screen: &mut Canvas) {
    let mut view = screen.camera(world.camera());
    // The level's own clock stops during a pause, and the animated tiles with it.
    view.at_tick(world.clock).map(&world.level().map);
    let visible = view.bounds().grow(CELL);
    for (thing, age) in world.things().filter(|(thing, _)| thing.range.overlaps(visible)) {
        draw_thing(thing, age, world, &content.things, &mut view);
    }
    world.particles.draw(&mut view);
    draw_hero(world, &content.hero, &mut view);
    weather::draw(world.level().weather, world.clock, &mut view);

    let ticks_open = match world.phase {
        Phase::Playing => world.phase_clock,
        Phase::Hurt => HURT_TICKS - world.phase_clock,
        Phase::Won => WON_TICKS - world.phase_clock,
    };
    iris(screen, world.hero.body.rect.centre() - world.camera(), ticks_open);
}

/// The frame of a pose at a tick, to be drawn at the hero's feet.
pub fn hero_sprite(sheet: &Sheet, pose: Pose, clock: u32) -> Sprite<'_> {
    let frame_ticks = match pose {
        Pose::Idle | Pose::Crouch => 16,
        _ => 4,
    };
    sheet.cell(clock / frame_ticks, pose as u32).pivot(FEET)
}

fn draw_hero(world: &World, sheet: &Sheet, view: &mut Canvas) {
    let Hero { pose, faces_left, squash, .. } = world.hero;
    let squash = squash as f32 * SQUASH;
    let sprite = hero_sprite(sheet, pose, world.clock).flip(faces_left, false);
    let mut sprite = sprite.stretch(1.0 + squash, 1.0 - squash);
    if pose == Pose::Hurt && world.phase_clock < FLASH_TICKS {
        sprite = sprite.silhouette(Colour::RED);
    }
    // A pixel lower, the outline under its feet lies on the outline of the ground.
    view.sprite(sprite, world.hero.feet() + (0, 1 + sag(world)));
}

/// On a slope the hero's box stands on its corner. This is how far the ground is below its middle.
fn sag(world: &World) -> i32 {
    let (feet, reach) = (world.hero.feet(), world.hero.body.rect.width / 2 + 1);
    let ground = Ray::new(feet, feet + (0, reach)).cast(&world.level().map);
    ground.filter(|_| world.hero.on_ground).map_or(0, |hit| hit.position.y - feet.y)
}

fn draw_thing(thing: &Thing, age: Option<u32>, world: &World, sheet: &Sheet, view: &mut Canvas) {
    let (clock, cell) = (world.clock, |frame: u32| sheet.cell(frame, thing.kind as u32));
    let (at, frame) = (thing.position(clock), clock / FRAME_TICKS);
    match (thing.kind, age) {
        // Each coin turns a little after the one to its left.
        (Kind::Coin, None) => {
            let lag = (at.x / 8).rem_euclid(4 * FRAME_TICKS as i32) as u32;
            view.sprite(cell((clock + 4 * FRAME_TICKS - lag) / FRAME_TICKS), at);
        }
        (Kind::Coin, Some(_)) => {}
        (Kind::Beetle | Kind::Hedgehog | Kind::Bee | Kind::Bat, None) => {
            let frame = if thing.kind == Kind::Bee { clock / 3 } else { frame };
            view.sprite(cell(frame).flip(thing.faces_left(clock), false), at + (0, 1));
        }
        (Kind::Beetle | Kind::Hedgehog | Kind::Bee | Kind::Bat, Some(age)) => {
            if age < FLAT_TICKS {
                let flat = cell(0).pivot(FEET).stretch(1.25, 0.5);
                view.sprite(flat, thing.position(clock - age) + FEET);
            }
        }
        (Kind::Mushroom, _) => {
            let wobble = age.map(|age| 1 + age / 4).filter(|&frame| frame < 4);
            view.sprite(cell(wobble.unwrap_or(0)), at);
        }
        (Kind::Lantern, Some(_)) => view.sprite(cell(1 + frame % 3), at),
        (Kind::Lantern | Kind::Sign, _) | (Kind::Slab, None) => view.sprite(cell(0), at),
        (Kind::Slab, Some(age)) if age < SLAB_HOLDS => {
            view.sprite(cell(0), at + ((age / 2 % 2) as i32, 0));
        }
        (Kind::Slab, Some(age)) => {
            // It drops and fades, and then fades back in where it was.
            let fade = |ticks: u32| 1.0 - ticks as f32 / FLAT_TICKS as f32;
            let (gone, due) = (age - SLAB_HOLDS, SLAB_RETURNS - age);
            view.dither(fade(gone)).sprite(cell(0), at + (0, (gone * gone / 8) as i32));
            view.dither(fade(due)).sprite(cell(0), at);
        }
        (Kind::Raft, _) => {
            view.sprite(cell(clock / 2), at - (CELL / 2, 0));
            view.sprite(cell(clock / 2).flip_x(), at + (CELL / 2, 0));
        }
        (Kind::Lift, _) => {
            for (side, is_right) in [(-CELL / 2, false), (CELL / 2, true)] {
                let half = |frame: u32| cell(frame).flip(is_right, false);
                for y in (view.bounds().y - CELL..at.y - CELL + 5).rev().step_by(CELL as usize) {
                    view.sprite(half(CHAIN), (at.x + side, y));
                }
                view.sprite(half(DECK), at + (side, 0));
            }
        }
        (Kind::Flail, _) => {
            let chain = Vec2::from(at - thing.home);
            for link in 0..(chain.length() / LINK_GAP) as i32 {
                let along = Point::from(chain.normalised() * (link as f32 * LINK_GAP));
                view.sprite(cell(LINK), thing.home + along);
            }
            view.sprite(cell(HUB), thing.home);
            view.sprite(cell(BALL).rotate((clock % 360 * SPIN) as f32), at);
        }
        (Kind::Star, _) => {
            // Once caught, it hops over the hero's head.
            let held = world.hero.feet() - (CELL / 2, 2 * CELL + 2);
            let way = age.map_or(0.0, |age| Ease::Out.at(age, FLAT_TICKS));
            let at = Point::from(Vec2::from(at).lerp(held.into(), way)) + (0, bob(clock, 2.0));
            draw_star(sheet, at + CENTRE, clock, view);
        }
    }
}

/// Draws a blinking star in a wheel of rays.
pub fn draw_star(sheet: &Sheet, centre: Point, clock: u32, view: &mut Canvas) {
    const RAYS: u32 = 8;
    for ray in 0..RAYS {
        let out = Vec2::from_angle((clock % 360 + ray * 360 / RAYS) as f32);
        let length = 18 + bob(clock * 2 + ray % 2 * 60, 3.0);
        let [from, to] = [14, length].map(|distance| centre + Point::from(out * distance as f32));
        view.line(from, to, Colour::YELLOW);
    }
    view.sprite(sheet.cell(clock / (3 * FRAME_TICKS), Kind::Star as u32), centre - CENTRE);
}
