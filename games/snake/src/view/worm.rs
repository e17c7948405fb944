//! Worm's board: the exit, the snack, and a worm of beads that hop from cell to cell.

use nibbit::Sprite;
use nibbit::prelude::*;

use super::theme::SHADE;
use super::{Art, Grid, facing, swing};
use crate::play::Play;
use crate::rules::{Direction, Map, Phase};

/// The frames of the sheet of heads.
pub enum Mood {
    Calm,
    Chewing,
    Hurt,
}

/// The frames of the sheet of parts.
pub enum Part {
    Segment,
    Joint,
    Tail,
    TailJoint,
}

/// The share of each step that the worm spends moving. For the rest it lies still.
const HOP: f32 = 0.5;

pub fn draw(canvas: &mut Canvas, art: &Art, grid: Grid, play: &Play) {
    let (arena, Some(campaign)) = (play.run.arena(), play.run.campaign()) else { return };
    exit(canvas, art, grid, campaign.map(), play);
    if let Some(food) = arena.food() {
        art.draw_snack(canvas, campaign.flavour(), grid, food.cell, &play.effects);
    }
    worm(canvas, art, grid, play);
}

fn exit(canvas: &mut Canvas, art: &Art, grid: Grid, map: &Map, play: &Play) {
    let at = grid.corner(map.exit());
    if play.run.arena().exit().is_none() {
        canvas.sprite(art.exit.frame(0), at);
    } else if !play.run.arena().is_leaving() {
        let way = map.way_out();
        let nudge = way.offset() * (swing(play.effects.now(), 30, 2.0) - 2);
        canvas.sprite(facing(art.exit.frame(1), way), at + nudge);
    }
}

fn worm(canvas: &mut Canvas, art: &Art, grid: Grid, play: &Play) {
    let (arena, phase) = (play.run.arena(), play.run.phase());
    let body = arena.body();
    let length = body.length() as usize;
    let hop = match phase {
        Phase::Playing if arena.is_leaving() => arena.progress(),
        Phase::Playing => (arena.progress() / HOP).min(1.0),
        _ => 1.0,
    };
    // Each segment is on its way from where the one behind it is going.
    let place = |index: usize| {
        let (from, to) = (body.path(index + 1), body.path(index));
        Vec2::from(grid.corner(from)).lerp(grid.corner(to).into(), hop)
    };

    for index in 0..length {
        let inset = if index > 0 && index + 1 == length { 2 } else { 0 };
        let shadow = Rect::new(2, 3, 14, 13).grow(-inset).offset(Point::from(place(index)));
        canvas.fill_ellipse(shadow, SHADE);
    }

    let flashes = play.effects.flashes();
    let mut draw = |sprite: Sprite, at: Vec2| {
        canvas.sprite(if flashes { sprite.silhouette(Colour::WHITE) } else { sprite }, at);
    };
    let part = |part: Part| art.worm_parts.frame(part as usize);
    for index in 1..length {
        let joint = if index + 1 == length { Part::TailJoint } else { Part::Joint };
        draw(part(joint), place(index).lerp(place(index - 1), 0.5));
    }
    for index in (1..length).rev() {
        draw(part(if index + 1 == length { Part::Tail } else { Part::Segment }), place(index));
    }

    let mood = match play.effects.since_meal() {
        _ if phase.is_crash() => Mood::Hurt,
        Some(ticks) if ticks % 12 < 6 => Mood::Chewing,
        _ => Mood::Calm,
    };
    // The head looks where it will go next, which shows at once that a key was taken.
    let way = if phase.is_crash() { body.heading() } else { body.next_heading() };
    draw(facing(art.worm_heads.frame(mood as usize), way.unwrap_or(Direction::Down)), place(0));
}
