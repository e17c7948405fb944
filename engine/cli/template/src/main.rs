//! Steer the submarine and collect pearls. Each one wakes another pufferfish.

use nibbit::prelude::*;

const TITLE: &str = "{{title}}";

// Speeds are in pixels a tick, and there are 60 ticks a second.
const THRUST: f32 = 0.16;
const DRAG: f32 = 0.93;

const WATER: Rect = Rect::new(12, 28, 297, 185);

// The rows of sprites.png. Its columns are the frames of each animation.
const SUB: usize = 0;
const PUFFER: usize = 1;
const PEARL: usize = 2;

fn main() -> nibbit::Result<()> {
    nibbit::run_game(config(), Dive::new)
}

fn config() -> Config {
    // Saves are kept under the id from build.rs, so the title is free to change.
    Config::new(TITLE).id(env!("GAME_ID")).fps(60).assets(nibbit::assets!("assets"))
}

#[derive(Clone)]
struct Swimmer {
    position: Vec2,
    velocity: Vec2,
}

#[derive(Clone)]
struct Dive {
    sea: Image,
    sprites: Sheet,
    sub: Swimmer,
    puffers: Vec<Swimmer>,
    pearl: Vec2,
    playing: bool,
    score: u32,
    best: u32,
}

impl Dive {
    fn new(ctx: &mut Context) -> nibbit::Result<Self> {
        ctx.audio.music(&ctx.assets.sound("tune.mml")?);
        Ok(Self {
            sea: ctx.assets.image("sea.png")?,
            sprites: Sheet::new(&ctx.assets.image("sprites.png")?, (32, 24))?,
            sub: Swimmer { position: Vec2::new(160.0, 120.0), velocity: Vec2::ZERO },
            puffers: Vec::new(),
            pearl: Vec2::new(240.0, 120.0),
            playing: false,
            score: 0,
            best: ctx.save.get("best").unwrap_or(0),
        })
    }

    fn play(&mut self, ctx: &mut Context) {
        self.sub.velocity = (self.sub.velocity + ctx.input.direction() * THRUST) * DRAG;
        self.sub.position = (self.sub.position + self.sub.velocity).clamp(WATER);

        let is_near = |place: Vec2, reach| place.distance(self.sub.position) < reach;
        if self.puffers.iter().any(|puffer| is_near(puffer.position, 13.0)) {
            ctx.audio.play(Effect::Explosion);
            self.playing = false;
        } else if is_near(self.pearl, 18.0) {
            self.collect(ctx);
        }
    }

    fn collect(&mut self, ctx: &mut Context) {
        ctx.audio.play(Effect::Coin);
        self.score += 1;
        self.best = self.best.max(self.score);
        ctx.save.set("best", self.best);

        // A puffer swims in from the far side, which gives the player time to see it.
        let side = if self.sub.position.x < 160.0 { 1.0 } else { -1.0 };
        self.puffers.push(Swimmer {
            position: Vec2::new(160.0 + side * 176.0, ctx.rng.range(40.0..200.0)),
            velocity: Vec2::from_angle(ctx.rng.range(-50.0..50.0)) * ctx.rng.range(0.5..1.1),
        });
        let x = 160.0 + side * ctx.rng.range(20.0..140.0);
        self.pearl = Vec2::new(x, ctx.rng.range(40.0..200.0));
    }
}

impl Swimmer {
    /// Moves, and turns back at the edges of the water.
    fn bounce_about(&mut self) {
        self.position += self.velocity;
        let inwards = self.position.clamp(WATER) - self.position;
        if inwards.x * self.velocity.x < 0.0 {
            self.velocity.x *= -1.0;
        }
        if inwards.y * self.velocity.y < 0.0 {
            self.velocity.y *= -1.0;
        }
    }
}

impl Game for Dive {
    fn update(&mut self, ctx: &mut Context) {
        self.puffers.iter_mut().for_each(Swimmer::bounce_about);
        let input = &ctx.input;
        let starts =
            input.pressed(Button::A) || input.pressed(Button::Start) || input.clicked(Rect::SCREEN);
        if self.playing {
            self.play(ctx);
        } else if starts {
            ctx.audio.play(Effect::Select);
            self.puffers.clear();
            (self.playing, self.score) = (true, 0);
        }
    }

    fn draw(&self, screen: &mut Canvas) {
        let tick = screen.tick();
        screen.sprite(&self.sea, (0, 0));
        for bubble in 0..14 {
            let rise = (tick / (2 + bubble % 3) + bubble * 47) % 220;
            let x = (bubble * 83 % 320) as f32 + nibbit::sin(rise as f32 * 8.0) * 2.0;
            screen.stroke_circle((x, 220.0 - rise as f32), 1 + bubble % 2, Colour::BLUE);
        }

        let sprite = |row| self.sprites.cell(tick / 8, row).centred();
        screen.sprite(sprite(PEARL), self.pearl);
        for puffer in &self.puffers {
            screen.sprite(sprite(PUFFER).flip(puffer.velocity.x < 0.0, false), puffer.position);
        }
        let wrecked = !self.playing && self.score > 0;
        screen.sprite(sprite(SUB).flip(self.sub.velocity.x < 0.0, wrecked), self.sub.position);

        let text = TextStyle::new(Colour::WHITE).outline(Colour::BLACK);
        screen.text(format_args!("PEARLS {}", self.score), (6, 5), text);
        screen.text(format_args!("BEST {}", self.best), (WIDTH - 6, 5), text.right_aligned());
        if !self.playing {
            let heading = if wrecked { "Ouch!" } else { TITLE };
            let large = text.centred().colour(Colour::YELLOW).scale(3).wrap(WIDTH);
            screen.text(heading, (160, 48), large);
            let start = screen.label(Button::Start);
            screen.text(format_args!("Press {start} to dive"), (160, 160), text.centred());
        }
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[cfg(test)]
mod tests {
    use nibbit::testing::Script;

    use super::*;

    #[test]
    fn a_pearl_scores_is_saved_and_wakes_a_puffer() -> nibbit::Result<()> {
        let mut console = Console::new(config(), 7, Dive::new)?;
        console.play(Script::new().tap(Button::Start).hold(Button::Right, 60));

        assert_eq!(console.game().score, 1);
        assert_eq!(console.game().puffers.len(), 1);
        assert_eq!(console.context().save.get("best"), Some(1));
        Ok(())
    }
}
