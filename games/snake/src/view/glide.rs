//! The board of Glide and of the title screen.

use nibbit::prelude::*;

use super::serpent::{Serpent, Skin};
use super::{Art, Grid};
use crate::effects::Effects;
use crate::rules::{Arena, Flavour, Phase};

pub fn draw(
    canvas: &mut Canvas,
    art: &Art,
    grid: Grid,
    arena: &Arena,
    phase: Phase,
    effects: &Effects,
) {
    let progress = if phase == Phase::Playing { arena.progress() } else { 1.0 };
    let serpent =
        Serpent::new(arena.body(), grid, progress, Skin::ALL[0].flashing(effects.flashes()));
    let food = arena.food().map(|food| food.cell);

    serpent.shadow(&mut canvas.clip(grid.board(arena.size())));
    if let Some(cell) = food {
        art.draw_snack(canvas, Flavour::Red, grid, cell, effects);
    }
    // The rules have eaten this one, but the head is still on its way there.
    let is_biting = arena.hunger() == 0 && effects.since_meal().is_some();
    let bite = is_biting.then(|| arena.body().head());
    if let Some(cell) = bite {
        let apple = art.snacks.frame(Flavour::Red as usize).centred();
        canvas.sprite(apple.scale(1.0 - progress / 2.0), grid.centre(cell));
    }
    serpent.draw(canvas, bite.or(food), phase.is_crash(), effects.now());
}
