//! The smooth snake of Glide and of the title screen.
//!
//! The rules still move it a cell at a time. The picture runs one step behind, and slides the head
//! and the tail along the line through the middles of its cells.

use nibbit::prelude::*;

use super::theme::{INK, SHADE};
use super::{Art, Grid};
use crate::effects::Effects;
use crate::rules::{Arena, Body, Direction, Flavour, Phase};

/// Half of the body's width, in pixels.
const RADIUS: f32 = 5.0;

/// How many cells the tail takes to narrow to its tip.
const TAPER: f32 = 2.5;

/// The line that the snake lies on. A place on it is a distance from the head's cell, in cells.
struct Spine<'a> {
    body: &'a Body,
    grid: Grid,
    head: f32,
    tip: f32,
    /// How much is left of a bulge that is turning into tail, from 1 to 0.
    melting: f32,
}

impl<'a> Spine<'a> {
    fn new(body: &'a Body, grid: Grid, progress: f32) -> Self {
        let (lag, last) = (1.0 - progress, body.length() as f32 - 1.0);
        let (tip, melting) =
            if body.trail() == body.tail() { (last, lag) } else { (last + lag, 0.0) };
        Self { body, grid, head: lag, tip, melting }
    }

    fn at(&self, place: f32) -> Vec2 {
        let index = place as usize;
        let [near, far] = [index, index + 1].map(|index| self.grid.centre(self.body.path(index)));
        // The half pixel turns the flooring of positions into rounding.
        Vec2::from(near).lerp(far.into(), place - index as f32) + (0.5, 0.5)
    }

    fn radius(&self, place: f32) -> f32 {
        1.0 + (RADIUS - 1.0) * ((self.tip - place) / TAPER).clamp(0.0, 1.0).sqrt()
    }

    /// The way that the head points, which swings round during a turn.
    fn forward(&self) -> Vec2 {
        (self.at(self.head) - self.at(self.head + 0.5)).normalised()
    }

    /// Fills the snake's whole shape, widened by a margin.
    fn fill(&self, canvas: &mut Canvas, margin: i32, colour: Colour) {
        // One thick line for each straight stretch. Their round ends make the corners.
        let (waist, width) = (self.tip - TAPER, 2 * (RADIUS as i32 + margin) + 1);
        let (mut from, mut corner) = (Point::from(self.at(self.head)), self.body.head());
        let segments = self.body.segments();
        for (here, next) in segments.iter().zip(segments.iter().skip(1)).take(waist as usize + 1) {
            if next.cell.x != corner.x && next.cell.y != corner.y {
                corner = here.cell;
                canvas.thick_line(from, self.grid.centre(corner), width, colour);
                from = self.grid.centre(corner);
            }
        }
        canvas.thick_line(from, self.at(waist), width, colour);

        let mut blob =
            |at: Vec2, radius: f32| canvas.fill_circle(at, (radius + 0.5) as i32 + margin, colour);
        for place in (0..=16).map(|part| self.tip - TAPER * part as f32 / 16.0) {
            blob(self.at(place), self.radius(place));
        }
        for (index, segment) in self.body.segments().iter().enumerate().skip(1) {
            if segment.bulge {
                blob(self.at(index as f32), self.radius(index as f32) + 2.8);
            }
        }
        blob(self.at(self.tip), 1.0 + 2.8 * self.melting);
        blob(self.at(self.head) - self.forward(), 7.0);
        blob(self.at(self.head) + self.forward() * 3.0, 5.0);
    }
}

pub fn draw(
    canvas: &mut Canvas,
    art: &Art,
    grid: Grid,
    arena: &Arena,
    phase: Phase,
    effects: &Effects,
) {
    let progress = if phase == Phase::Playing { arena.progress() } else { 1.0 };
    let spine = Spine::new(arena.body(), grid, progress);
    let food = arena.food().map(|food| food.cell);
    let skin = if effects.flashes() { Colour::WHITE } else { Colour::GREEN };

    spine.fill(&mut canvas.clip(grid.board(arena.size())).camera((-1, -3)), 1, SHADE);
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
    spine.fill(canvas, 1, Colour::FOREST);
    spine.fill(canvas, 0, skin);

    // The spots, large and small in turn, ride along with the head.
    let places = (1..).map(|index| (index, spine.head + index as f32));
    for (index, place) in places.take_while(|&(_, place)| place < spine.tip - 0.5) {
        let size = (spine.radius(place) / 2.0) as i32;
        canvas.fill_circle(
            spine.at(place),
            if index % 2 == 0 { size } else { size.min(1) },
            Colour::YELLOW,
        );
    }
    let prey = bite.or(food).map(|cell| grid.centre(cell).into());
    face(canvas, &spine, prey, phase, effects.now());
}

fn face(canvas: &mut Canvas, spine: &Spine, food: Option<Vec2>, phase: Phase, now: u32) {
    let (head, forward) = (spine.at(spine.head), spine.forward());
    let side = Vec2::new(-forward.y, forward.x);
    let on_head = |ahead: f32, aside: f32| head + forward * ahead + side * aside;
    let to_food = food.map_or(forward * 99.0, |food| food - head);

    if !phase.is_crash() && to_food.length() < 36.0 {
        canvas.thick_line(on_head(6.0, -2.0), on_head(6.0, 2.0), 5, Colour::PLUM);
        for aside in [-2.0, 2.0] {
            canvas.line(on_head(4.0, aside), on_head(5.0, aside), Colour::WHITE);
        }
    } else if phase.is_crash() || now % 80 < 18 && now % 6 < 4 {
        canvas.line(on_head(8.0, 0.0), on_head(13.0, 0.0), Colour::RED);
        for aside in [-2.0, 2.0] {
            canvas.line(on_head(13.0, 0.0), on_head(15.0, aside), Colour::RED);
        }
    }

    for eye in [-4.0, 4.0].map(|aside| Point::from(on_head(-1.0, aside))) {
        canvas.fill_circle(eye, 4, Colour::FOREST);
        if phase.is_crash() {
            canvas.fill_circle(eye, 3, Colour::WHITE);
            for way in Direction::ALL.map(Direction::offset) {
                canvas.line(eye, eye + (way.x - way.y, way.x + way.y), INK);
            }
        } else if now % 200 >= 193 {
            canvas.fill_circle(eye, 3, Colour::GREEN);
        } else {
            canvas.fill_circle(eye, 3, Colour::WHITE);
            let pupil = Vec2::from(eye) + to_food.normalised() * 1.2 - (0.5, 0.5);
            canvas.fill_rect((pupil.x, pupil.y, 3, 3), INK);
        }
    }
}
