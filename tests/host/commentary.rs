//! Snake, printing its labels and how its match is going whenever they change.

use std::cell::RefCell;

use nibbit::prelude::*;
use snake::Snake;

pub struct Commentary {
    snake: Snake,
    said: RefCell<[String; 2]>,
}

impl Commentary {
    pub fn new(ctx: &mut Context) -> nibbit::Result<Self> {
        Ok(Self { snake: Snake::new(ctx)?, said: RefCell::default() })
    }
}

impl Game for Commentary {
    fn update(&mut self, ctx: &mut Context) {
        self.snake.update(ctx);
    }

    fn draw(&self, screen: &mut Canvas) {
        self.snake.draw(screen);
        let labels = [Button::Up.for_player(0), Button::A.for_player(0), Button::A.for_player(1)];
        let labels = format!("labels {}", labels.map(|control| screen.label(control)).join(" "));
        let snakes = self.snake.versus().map(|versus| {
            let headings: Vec<_> =
                versus.bout.rivals().iter().flat_map(|it| it.body.heading()).collect();
            format!("{:?} {headings:?}", versus.stage)
        });
        let lines = [labels, snakes.unwrap_or_default()];
        lines
            .iter()
            .filter(|line| !self.said.borrow().contains(line))
            .for_each(|line| println!("{line}"));
        self.said.replace(lines);
    }
}
