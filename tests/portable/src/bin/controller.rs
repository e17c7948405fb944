//! A game for tests in a browser, with two players and the whole pad. It prints what each player
//! does, and the labels whenever they change.
//!
//! X makes a player's pad rumble. Start opens and closes a line of text.

use std::cell::RefCell;

use nibbit::prelude::*;
use portable::print;

#[derive(Default)]
struct Controller {
    line: Option<String>,
    /// What was last printed of the sticks, the line and the labels.
    states: RefCell<[String; 3]>,
}

fn main() -> nibbit::Result<()> {
    let config = Config::new("Controller").fps(60).players(2).buttons(&Button::ALL).sticks(2);
    nibbit::run_game(config, |_| Ok(Controller::default()))
}

impl Controller {
    fn report(&self, index: usize, state: String) {
        if self.states.borrow()[index] != state {
            print(&state);
            self.states.borrow_mut()[index] = state;
        }
    }
}

impl Game for Controller {
    fn update(&mut self, ctx: &mut Context) {
        for number in 0..2 {
            let player = ctx.input.player(number);
            player.button_presses().for_each(|button| print(&format!("{number} {button:?}")));
            if player.pressed(Button::X) {
                ctx.input.rumble(number, 0.5, 6);
            }
        }
        let sticks = [0, 1]
            .map(|number| ctx.input.player(number))
            .map(|it| [it.stick().x, it.aim().y].map(|tilt| (tilt * 1.5) as i32));
        self.report(0, format!("sticks {sticks:?}"));

        if ctx.input.pressed(Button::Start) {
            self.line = self.line.take().xor(Some(String::new()));
        }
        self.line.iter_mut().for_each(|line| ctx.input.edit(line, 20));
        self.report(1, format!("line {:?}", self.line));
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Colour::NAVY);
        let labels = [(Button::Up, 0), (Button::Left, 0), (Button::A, 0), (Button::X, 1)];
        let labels = labels.map(|(button, player)| screen.label(button.for_player(player)));
        self.report(2, format!("labels {}", labels.join(" ")));
    }
}
