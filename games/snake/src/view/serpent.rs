//! The smooth snake of Glide, Versus and the menus.
//!
//! The rules still move it a cell at a time. The picture runs one step behind, and slides the head
//! and the tail along the line through the middles of its cells.

use nibbit::prelude::*;

use super::Grid;
use super::theme::{INK, SHADE};
use crate::rules::{Body, Direction, SEATS};

/// A snake's colours.
#[derive(Clone, Copy)]
pub struct Skin {
    pub name: &'static str,
    pub body: Colour,
    outline: Colour,
    spots: Colour,
}

impl Skin {
    /// One for each seat. A snake that plays alone has the first.
    pub const ALL: [Self; SEATS] = [
        Self { name: "GREEN", body: Colour::GREEN, outline: Colour::FOREST, spots: Colour::YELLOW },
        Self { name: "BLUE", body: Colour::BLUE, outline: INK, spots: Colour::WHITE },
        Self { name: "PINK", body: Colour::PINK, outline: Colour::PLUM, spots: Colour::PLUM },
        Self { name: "GOLD", body: Colour::YELLOW, outline: Colour::ORANGE, spots: Colour::RED },
    ];

    pub fn flashing(self, flashes: bool) -> Self {
        if flashes { Self { body: Colour::WHITE, ..self } } else { self }
    }
}

/// A snake at one moment of its step.
pub struct Serpent<'a> {
    spine: Spine<'a>,
    skin: Skin,
}

impl<'a> Serpent<'a> {
    pub fn new(body: &'a Body, grid: Grid, progress: f32, skin: Skin) -> Self {
        Self { spine: Spine::new(body, grid, progress), skin }
    }

    pub fn shadow(&self, canvas: &mut Canvas) {
        self.spine.fill(&mut canvas.camera((-1, -3)), 1, SHADE);
    }

    pub fn glow(&self, canvas: &mut Canvas, colour: Colour) {
        self.spine.fill(canvas, 2, colour);
    }

    /// It looks at the cell of its prey, and opens its mouth when that is near.
    pub fn draw(&self, canvas: &mut Canvas, prey: Option<Point>, has_crashed: bool, now: u32) {
        let Self { spine, skin } = self;
        spine.fill(canvas, 1, skin.outline);
        spine.fill(canvas, 0, skin.body);

        // The spots, large and small in turn, ride along with the head.
        let places = (1..).map(|index| (index, spine.head + index as f32));
        for (index, place) in places.take_while(|&(_, place)| place < spine.tip - 0.5) {
            let size = (spine.radius(place) / 2.0) as i32;
            canvas.fill_circle(
                spine.at(place),
                if index % 2 == 0 { size } else { size.min(1) },
                skin.spots,
            );
        }
        face(
            canvas,
            spine,
            *skin,
            prey.map(|cell| spine.grid.centre(cell).into()),
            has_crashed,
            now,
        );
    }
}

/// How many cells the tail takes to narrow to its tip.
const TAPER: f32 = 2.5;

/// The line that the snake lies on. A place on it is a distance from the head's cell, in cells.
struct Spine<'a> {
    body: &'a Body,
    grid: Grid,
    /// Half of the body's width, in pixels.
    girth: f32,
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
        Self { body, grid, girth: (grid.side / 3) as f32, head: lag, tip, melting }
    }

    fn at(&self, place: f32) -> Vec2 {
        let index = place as usize;
        let [near, far] = [index, index + 1].map(|index| self.grid.centre(self.body.path(index)));
        // The half pixel turns the flooring of positions into rounding.
        Vec2::from(near).lerp(far.into(), place - index as f32) + (0.5, 0.5)
    }

    fn radius(&self, place: f32) -> f32 {
        1.0 + (self.girth - 1.0) * ((self.tip - place) / TAPER).clamp(0.0, 1.0).sqrt()
    }

    /// The way that the head points, which swings round during a turn.
    fn forward(&self) -> Vec2 {
        (self.at(self.head) - self.at(self.head + 0.5)).normalised()
    }

    /// Fills the snake's whole shape, widened by a margin.
    fn fill(&self, canvas: &mut Canvas, margin: i32, colour: Colour) {
        // One thick line for each straight stretch. Their round ends make the corners.
        let (waist, width) = (self.tip - TAPER, 2 * (self.girth as i32 + margin) + 1);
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
        blob(self.at(self.head) - self.forward(), self.girth + 2.0);
        blob(self.at(self.head) + self.forward() * (self.girth - 2.0), self.girth);
    }
}

fn face(
    canvas: &mut Canvas,
    spine: &Spine,
    skin: Skin,
    food: Option<Vec2>,
    has_crashed: bool,
    now: u32,
) {
    let (head, forward) = (spine.at(spine.head), spine.forward());
    let side = Vec2::new(-forward.y, forward.x);
    let on_head =
        |ahead: f32, aside: f32| head + (forward * ahead + side * aside) * (spine.girth / 5.0);
    let to_food = food.map_or(forward * 99.0, |food| food - head);

    if !has_crashed && to_food.length() < 2.25 * spine.grid.side as f32 {
        canvas.thick_line(on_head(6.0, -2.0), on_head(6.0, 2.0), spine.girth as i32, Colour::PLUM);
        for aside in [-2.0, 2.0] {
            canvas.line(on_head(4.0, aside), on_head(5.0, aside), Colour::WHITE);
        }
    } else if has_crashed || now % 80 < 18 && now % 6 < 4 {
        canvas.line(on_head(8.0, 0.0), on_head(13.0, 0.0), Colour::RED);
        for aside in [-2.0, 2.0] {
            canvas.line(on_head(13.0, 0.0), on_head(15.0, aside), Colour::RED);
        }
    }

    let white = spine.girth as i32 - 2;
    for eye in [-4.0, 4.0].map(|aside| Point::from(on_head(-1.0, aside))) {
        canvas.fill_circle(eye, white + 1, skin.outline);
        if has_crashed {
            canvas.fill_circle(eye, white, Colour::WHITE);
            for way in Direction::ALL.map(Direction::offset) {
                canvas.line(eye, eye + (way.x - way.y, way.x + way.y), INK);
            }
        } else if now % 200 >= 193 {
            canvas.fill_circle(eye, white, skin.body);
        } else {
            canvas.fill_circle(eye, white, Colour::WHITE);
            let pupil = Vec2::from(eye) + to_food.normalised() * 1.2 - (0.5, 0.5)
                + Vec2::new(0.5, 0.5) * (3 - white) as f32;
            canvas.fill_rect((pupil.x, pupil.y, white, white), INK);
        }
    }
}
