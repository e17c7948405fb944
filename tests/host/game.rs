//! A game made to be tested from outside: it prints what it sees, and keys make it misbehave.

use nibbit::prelude::*;

#[derive(Clone)]
pub struct Probe {
    /// The slot of the marks, from `ink.txt` if there is such a file.
    ink: Colour,
    /// One random mark for each button that was pressed.
    marks: Vec<Point>,
    mouse: Point,
    focused: bool,
    /// How many times V has been pressed, in any run.
    pub visits: u32,
}

pub fn config() -> Config {
    Config::new("Probe").fps(60).scale(2).assets(Assets::from_dir("."))
}

/// A backdrop in which every pixel differs from its neighbours.
pub fn backdrop(at: Point) -> Colour {
    Colour::wrapping((at.x + 3 * at.y) as u32)
}

impl Probe {
    pub fn new(ctx: &mut Context) -> nibbit::Result<Self> {
        let ink = ctx.assets.text("ink.txt").map_or(Ok(8), |text| text.trim().parse());
        Ok(Self {
            ink: Colour::wrapping(ink.map_err(|_| nibbit::Error::new("ink.txt: not a number"))?),
            marks: Vec::new(),
            mouse: ctx.input.mouse(),
            focused: true,
            visits: ctx.save.get("visits").unwrap_or(0),
        })
    }

    fn report(&mut self, ctx: &Context) {
        let input = &ctx.input;
        if ctx.tick().is_multiple_of(30) {
            println!("tick {} visits {}", ctx.tick(), self.visits);
        }
        input.key_presses().for_each(|key| println!("key {key}"));
        input.button_presses().for_each(|button| println!("button {button:?}"));
        Key::ALL.iter().filter(|&&key| input.released(key)).for_each(|key| println!("up {key}"));
        if !input.text().is_empty() {
            println!("text {}", input.text());
        }
        if std::mem::replace(&mut self.mouse, input.mouse()) != input.mouse() {
            println!("mouse {} {}", self.mouse.x, self.mouse.y);
        }
        if input.pressed(MouseButton::Left) {
            println!("click");
        }
        for letter in ('a'..='z').filter(|&letter| input.shortcut(letter)) {
            println!("shortcut {letter}");
        }
        let mut line = String::from("?");
        input.edit(&mut line, 9);
        if line.is_empty() {
            println!("erased");
        }
        if input.wheel() != 0 {
            println!("wheel {}", input.wheel());
        }
        if std::mem::replace(&mut self.focused, input.focused()) != input.focused() {
            println!("focused {}", self.focused);
        }
    }
}

impl Game for Probe {
    fn update(&mut self, ctx: &mut Context) {
        self.report(ctx);
        for _ in ctx.input.button_presses() {
            self.marks.push(Point::new(ctx.rng.range(0..300), ctx.rng.range(0..200)));
            ctx.audio.play(Effect::Coin);
        }
        if ctx.input.pressed(Key::V) || ctx.input.pressed(Key::P) {
            self.visits += 1;
            ctx.save.set("visits", self.visits);
        }
        assert!(!ctx.input.pressed(Key::P), "P was pressed on tick {}", ctx.tick());
        if ctx.input.pressed(Key::Escape) {
            ctx.quit();
        }
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.shade(|at, _| backdrop(at));
        for mark in &self.marks {
            screen.fill_rect((mark.x, mark.y, 20, 20), self.ink);
        }
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}
