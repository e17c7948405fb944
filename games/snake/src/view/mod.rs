//! All of the drawing. Nothing here changes the game, so every animation is a function of ticks.
//!
//! `classic`, `worm`, `glide` and `versus` each draw a board. `hud`, `panels` and `bursts` draw over
//! it. `menu` is the title screen and `lobby` the join screen. `art` holds what they draw with.

mod art;
mod backdrop;
mod bursts;
mod classic;
mod glide;
mod hud;
mod lobby;
mod logo;
mod menu;
mod panels;
mod serpent;
mod sprites;
mod theme;
mod versus;
mod worm;

use nibbit::prelude::*;
use nibbit::{Sprite, sin};

pub use art::Art;
pub use lobby::lobby;
pub use menu::title;
pub use theme::Theme;
pub use versus::versus;

use crate::controls::Controls;
use crate::play::Play;
use crate::rules::{Direction, Mode};
use crate::scores::Scores;

/// The height of the score bar.
const BAR: i32 = 16;

/// The part of the screen under the bar.
const FIELD: Rect = Rect::new(0, BAR, WIDTH, HEIGHT - BAR);

/// Draws a run.
pub fn play(screen: &mut Canvas, art: &Art, play: &Play, scores: &Scores, controls: Controls) {
    let (run, effects) = (&play.run, &play.effects);
    let grid = Grid::of(run.mode(), run.arena().size());
    let mut world = screen.camera(effects.camera.position());
    world.sprite(art.backdrop(run), (0, 0));
    match run.mode() {
        Mode::Classic => classic::draw(&mut world, art, grid, play),
        Mode::Worm => worm::draw(&mut world, art, grid, play),
        Mode::Glide => glide::draw(&mut world, art, grid, run.arena(), run.phase(), effects),
    }
    bursts::draw(&mut world, grid, effects);
    hud::bar(screen, play, scores.best(run.mode()));
    hud::panel(screen, play, controls);
}

/// Where a board's cells lie on the screen.
#[derive(Clone, Copy)]
struct Grid {
    origin: Point,
    /// The side of a cell, in pixels.
    side: i32,
}

impl Grid {
    /// A board that is the whole screen, as on the title.
    const SCREEN: Self = Self { origin: Point::ZERO, side: 16 };

    /// The board of Versus, in the middle of the field.
    const VERSUS: Self = Self { origin: Point::new(4, BAR + 4), side: 12 };

    /// A mode's board, in the middle of the field.
    fn of(mode: Mode, size: Point) -> Self {
        let side = if mode == Mode::Classic { 8 } else { 16 };
        Self { origin: FIELD.centre() - size * (side / 2), side }
    }

    /// The pixels of a whole board.
    fn board(self, size: Point) -> Rect {
        self.area(Rect::new(0, 0, size.x, size.y))
    }

    /// The pixels of some cells.
    fn area(self, cells: Rect) -> Rect {
        Rect::new(0, 0, cells.width * self.side, cells.height * self.side)
            .offset(self.corner(cells.position()))
    }

    fn corner(self, cell: Point) -> Point {
        self.origin + cell * self.side
    }

    fn centre(self, cell: Point) -> Point {
        self.rect(cell).centre()
    }

    fn rect(self, cell: Point) -> Rect {
        Rect::new(0, 0, self.side, self.side).offset(self.corner(cell))
    }
}

/// Turns a sprite that was drawn facing right.
fn facing(sprite: Sprite, way: Direction) -> Sprite {
    sprite.rotate(90.0 * way as i32 as f32)
}

/// A swing from `-height` to `height` and back, once in so many ticks.
fn swing(now: u32, period: u32, height: f32) -> i32 {
    libm::roundf(sin((now % period) as f32 * 360.0 / period as f32) * height) as i32
}
