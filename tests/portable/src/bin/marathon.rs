//! Snake's Versus online, for 10,000 ticks. With `FAULT` set to a tick, this copy goes out of step there.

use nibbit::prelude::*;
use snake::Snake;

const TICKS: u32 = 10_000;

#[derive(Clone)]
struct Marathon {
    snake: Snake,
    fault: Option<u32>,
}

impl Game for Marathon {
    fn update(&mut self, ctx: &mut Context) {
        self.snake.update(ctx);
        if Some(ctx.tick()) == self.fault {
            ctx.rng.bits();
        }
        if ctx.tick() + 1 == TICKS {
            ctx.quit();
        }
    }

    fn draw(&self, screen: &mut Canvas) {
        self.snake.draw(screen);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn main() -> nibbit::Result<()> {
    let fault = std::env::var("FAULT").ok().and_then(|tick| tick.parse().ok());
    let config = snake::config().online(nibbit::online!("ws://127.0.0.1:8000").seats(4)).scale(1);
    nibbit::run_game(config, move |ctx| Ok(Marathon { snake: Snake::new(ctx)?, fault }))
}
