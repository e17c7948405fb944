//! Sparks, rising scores and the shake of a crash. Each is worked out afresh from its age.

use nibbit::prelude::*;

use super::theme::FLOATING;
use super::{FIELD, Grid, settle};
use crate::effects::{Burst, Effects};

/// Where the camera is.
pub fn shake(effects: &Effects) -> Point {
    const JOLTS: [(i32, i32); 6] = [(3, -2), (-3, 2), (2, 2), (-2, -1), (1, -1), (-1, 0)];
    let jolt = effects.since_crash().and_then(|ticks| JOLTS.get(ticks as usize / 2));
    jolt.map_or(Point::ZERO, |&jolt| jolt.into())
}

pub fn draw(canvas: &mut Canvas, grid: Grid, effects: &Effects) {
    for (burst, cell, age) in effects.bursts() {
        let (colour, count, reach) = match burst {
            Burst::Meal(_) => (Colour::RED, 8, 10 + grid.side / 2),
            Burst::Crash => (Colour::ORANGE, 16, 36),
            Burst::Exit => (Colour::YELLOW, 14, 30),
            Burst::ExtraLife => (Colour::PINK, 12, 30),
        };
        let at = grid.centre(cell);
        sparks(canvas, at, age, count, reach as f32, colour);
        match burst {
            Burst::Meal(Some(points)) => label(canvas, format_args!("+{points}"), at, age),
            Burst::ExtraLife => label(canvas, format_args!("♥ EXTRA LIFE"), at + (0, 22), age),
            _ => {}
        }
    }
}

/// A ring of sparks that fly out, sink and shrink.
pub fn sparks(canvas: &mut Canvas, at: Point, age: u32, count: u32, reach: f32, colour: Colour) {
    for spark in 0..count {
        // Every other one is white, and neither goes as far nor lasts as long.
        let (colour, reach, life) =
            if spark % 2 == 0 { (colour, reach, 26) } else { (Colour::WHITE, reach * 0.65, 18) };
        if age < life {
            let way = Vec2::from_angle(20.0 + 360.0 * spark as f32 / count as f32);
            let fall = (age * age) as f32 / 90.0;
            let spot = Vec2::from(at) + way * (reach * settle(age, life)) + (0.0, fall);
            let size = 3 - (3 * age / life) as i32;
            canvas.fill_rect((spot.x - 1.0, spot.y - 1.0, size, size), colour);
        }
    }
}

/// Words that float up from a place, and stay on the field.
fn label(canvas: &mut Canvas, words: std::fmt::Arguments, at: Point, age: u32) {
    let margin = FLOATING.bounds(words, at).width / 2 + 3;
    let rise = 12 + (12.0 * settle(age, 30)) as i32;
    let at = (at.x.clamp(margin, WIDTH - margin), (at.y - rise).clamp(FIELD.y + 3, HEIGHT - 10));
    canvas.text(words, at, FLOATING);
}
