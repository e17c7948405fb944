//! A game for tests in a browser. It prints what it sees, and keys make it misbehave.
//!
//! | Key | |
//! | --- | --- |
//! | V | Counts a visit, and saves the count |
//! | N | Starts an endless A4 |
//! | R | Moves that note to the right |
//! | P | Counts a visit too, and then panics |
//! | Q | Quits |
//!
//! It fails to start if its save has the key `refuse`.

use nibbit::prelude::*;
use nibbit::{Error, Result};
use portable::print;

struct Witness {
    note: Sound,
    visits: u32,
    /// What was last printed of the mouse, the pads and the focus.
    states: [String; 3],
}

fn main() -> Result<()> {
    nibbit::run_game(Config::new("</title><b>R&D</b>").id("witness").fps(60), |ctx| {
        if let Some(excuse) = ctx.save.get::<String>("refuse") {
            return Err(Error::new(excuse));
        }
        let visits = ctx.save.get("visits").unwrap_or(0);
        print(&format!("visits {visits}"));
        Ok(Witness {
            note: Sound::mml("@sine q8 o4 a1^1^1^1")?,
            visits,
            states: Default::default(),
        })
    })
}

impl Witness {
    fn report(&mut self, ctx: &Context) {
        let input = &ctx.input;
        print(&format!("tick {}", ctx.tick()));
        input.key_presses().for_each(|key| print(&format!("key {key}")));
        input.button_presses().for_each(|button| print(&format!("button {button:?}")));
        for button in Button::ALL.into_iter().filter(|&button| input.released(button)) {
            print(&format!("released {button:?}"));
        }
        let Point { x, y } = input.mouse();
        for button in [MouseButton::Left, MouseButton::Right, MouseButton::Middle] {
            if input.pressed(button) {
                print(&format!("click {button:?} {x} {y}"));
            }
        }
        if !input.text().is_empty() {
            print(&format!("text {}", input.text()));
        }
        for letter in ('a'..='z').filter(|&letter| input.shortcut(letter)) {
            print(&format!("shortcut {letter}"));
        }
        let mut line = String::from("?");
        if input.pressed(Key::Backspace) {
            input.edit(&mut line, 9);
        }
        if line.is_empty() {
            print("erased");
        }
        if input.wheel() != 0 {
            print(&format!("wheel {}", input.wheel()));
        }
        let pads: Vec<_> = (0..4).filter(|&pad| input.player(pad).has_pad()).collect();
        let states = [
            format!("mouse {x} {y}"),
            format!("pads {pads:?}"),
            format!("focused {}", input.focused()),
        ];
        states.iter().filter(|&state| !self.states.contains(state)).for_each(|state| print(state));
        self.states = states;
    }
}

impl Game for Witness {
    fn update(&mut self, ctx: &mut Context) {
        self.report(ctx);
        if ctx.input.pressed(Key::V) || ctx.input.pressed(Key::P) {
            self.visits += 1;
            ctx.save.set("visits", self.visits);
            print(&format!("visits {}", self.visits));
        }
        if ctx.input.pressed(Key::N) {
            ctx.audio.repeat(&self.note);
        }
        if ctx.input.pressed(Key::R) {
            ctx.audio.repeat(self.note.pan(1.0));
        }
        if ctx.input.pressed(Key::Q) {
            ctx.quit();
        }
        assert!(!ctx.input.pressed(Key::P), "<i>on purpose</i>");
    }

    /// Every pixel differs from its neighbours.
    fn draw(&self, screen: &mut Canvas) {
        screen.shade(|at, _| Colour::wrapping((at.x + 3 * at.y) as u32));
    }
}
