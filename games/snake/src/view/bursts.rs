//! Sparks, confetti, rising scores and the shake of a crash. Each is worked out from its age.

use nibbit::prelude::*;

use super::theme::FLOATING;
use super::{FIELD, Grid, settle, swing};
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
            Burst::Meal(_) => (Colour::RED, 8, 8 + grid.side),
            Burst::Crash => (Colour::ORANGE, 16, 36),
            Burst::Exit => (Colour::YELLOW, 14, 30),
            Burst::ExtraLife => (Colour::PINK, 12, 30),
        };
        let at = grid.centre(cell);
        // On the boards where the head slides, it takes a moment to reach its meal.
        let is_late = matches!(burst, Burst::Meal(_)) && grid.side > 8;
        let Some(age) = age.checked_sub(if is_late { 5 } else { 0 }) else { continue };
        sparks(canvas, at, age, count, reach as f32, colour);
        match burst {
            Burst::Meal(Some(points)) => {
                // Off to one side, since the head may go straight up.
                let aside = if at.x < WIDTH / 2 { 17 } else { -17 };
                label(canvas, format_args!("+{points}"), at + (aside, 0), age);
            }
            Burst::ExtraLife => label(canvas, format_args!("♥ EXTRA LIFE"), at + (0, 22), age),
            _ => {}
        }
    }
}

/// Paper that flutters down from the top of the field, on and on.
pub fn confetti(canvas: &mut Canvas, ticks: u32) {
    let colours = [Colour::RED, Colour::YELLOW, Colour::BLUE, Colour::PINK, Colour::WHITE];
    // The same seed on every frame gives each piece the same column and speed.
    let mut rng = Rng::new(0);
    for colour in colours.into_iter().cycle().take(60) {
        let (x, delay, speed) = (rng.range(0..WIDTH), rng.range(0..200), rng.range(7..14));
        let Some(ticks) = ticks.checked_sub(delay) else { continue };
        let y = (u64::from(ticks) * speed / 8 % HEIGHT as u64) as i32;
        let width = 1 + swing(ticks, 50, 3.0).abs();
        canvas.fill_rect((x + swing(ticks, 90, 8.0), y, width, 3), colour);
    }
}

/// A ring of sparks that fly out, sink and shrink.
fn sparks(canvas: &mut Canvas, at: Point, age: u32, count: u32, reach: f32, colour: Colour) {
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
