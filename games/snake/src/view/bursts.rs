//! Sparks, confetti and rising scores. Each is worked out from its age.

use nibbit::prelude::*;
use nibbit::{Burst, Ease};

use super::theme::FLOATING;
use super::{FIELD, Grid, swing};
use crate::effects::{Cause, Effects};

const SPARKS: Burst = Burst::SPARKS.sink(8.0).radius(2.4).ticks(26);

pub fn draw(canvas: &mut Canvas, grid: Grid, effects: &Effects) {
    for (cause, cell, age) in effects.bursts() {
        let (colour, count, reach) = match cause {
            Cause::Meal(_) => (Colour::RED, 10, 12 + grid.side),
            Cause::Crash => (Colour::ORANGE, 22, 44),
            Cause::Exit => (Colour::YELLOW, 18, 36),
            Cause::ExtraLife => (Colour::PINK, 16, 36),
        };
        let at = grid.centre(cell);
        // On the boards where the head slides, it takes a moment to reach its meal.
        let is_late = matches!(cause, Cause::Meal(_)) && grid.side > 8;
        let Some(age) = age.checked_sub(if is_late { 5 } else { 0 }) else { continue };
        let sparks = SPARKS.specks(count).spread(reach as f32, reach as f32);
        sparks.colours(Colour::WHITE, colour).draw(canvas, at, age);
        match cause {
            Cause::Meal(Some(points)) => {
                // Off to one side, since the head may go straight up.
                let aside = if at.x < WIDTH / 2 { 17 } else { -17 };
                label(canvas, format_args!("+{points}"), at + (aside, 0), age);
            }
            Cause::ExtraLife => label(canvas, format_args!("♥ EXTRA LIFE"), at + (0, 22), age),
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

/// Words that float up from a place, and stay on the field.
fn label(canvas: &mut Canvas, words: std::fmt::Arguments, at: Point, age: u32) {
    let margin = FLOATING.bounds(words, at).width / 2 + 3;
    let rise = 12 + (12.0 * Ease::Out.at(age, 30)) as i32;
    let at = (at.x.clamp(margin, WIDTH - margin), (at.y - rise).clamp(FIELD.y + 3, HEIGHT - 10));
    canvas.text(words, at, FLOATING);
}
