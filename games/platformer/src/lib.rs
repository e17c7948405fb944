//! Starhop: a rabbit fetches three fallen stars.
//!
//! This file leads from the title through the levels to the ending. `world` has the rules of a
//! level, `hero` the running and jumping, `thing` all that the hero meets, and `view` the drawing.

mod bursts;
mod content;
mod demo;
mod hero;
mod level;
mod menu;
mod score;
mod thing;
mod view;
mod world;

use std::rc::Rc;

use nibbit::prelude::*;
use nibbit::{Menu, Options};

use content::Content;
pub use demo::demo;
pub use hero::{Hero, Pose};
use menu::Choice;
pub use score::Score;
pub use thing::{Kind, Thing};
pub use world::{Phase, World};

/// Ticks a second. Every speed in the game is in pixels a tick.
const FPS: u32 = 60;
/// The ticks into the ending at which the result shows. A second later, a button can leave it.
const ENDING_TICKS: u32 = 3 * FPS;

/// The game's title, rate and files.
pub fn config() -> Config {
    let config = Config::new("Starhop").id("nibbit-starhop").former_id("Starhop");
    config.fps(FPS).assets(nibbit::assets!("assets"))
}

/// The whole game.
#[derive(Clone)]
pub struct Platformer {
    content: Rc<Content>,
    scene: Scene,
    /// The ticks since the scene began.
    clock: u32,
    /// The title's menu, or the one that pauses a level.
    menu: Option<Menu<Choice>>,
    options: Options,
    score: Score,
    best: Option<Score>,
}

#[derive(Clone)]
enum Scene {
    Title,
    Level { number: usize, world: Box<World> },
    Ending { is_best: bool },
}

impl Platformer {
    /// Loads the files and what was saved, and opens on the title.
    pub fn new(ctx: &mut Context) -> nibbit::Result<Self> {
        let mut game = Self {
            content: Rc::new(Content::load(&ctx.assets)?),
            scene: Scene::Title,
            clock: 0,
            menu: None,
            options: menu::load_options(ctx),
            score: Score::default(),
            best: Score::load(&ctx.save),
        };
        game.enter(Scene::Title, ctx);
        Ok(game)
    }

    /// The level being played, if any.
    pub fn world(&self) -> Option<&World> {
        match &self.scene {
            Scene::Level { world, .. } => Some(world),
            _ => None,
        }
    }

    /// Whether the ending is showing.
    pub fn is_won(&self) -> bool {
        matches!(self.scene, Scene::Ending { .. })
    }

    /// The coins and time of this run.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The best run that was ever finished.
    pub fn best(&self) -> Option<Score> {
        self.best
    }

    fn enter(&mut self, scene: Scene, ctx: &mut Context) {
        self.menu = matches!(scene, Scene::Title).then(|| menu::title(&ctx.audio));
        (self.scene, self.clock) = (scene, 0);
        let level = self.world().map_or(&*self.content.title, World::level);
        ctx.palette = level.palette;
        ctx.audio.music(&level.music);
    }

    /// Starts a level or, after the last one, the ending.
    fn enter_level(&mut self, number: usize, ctx: &mut Context) {
        let scene = if let Some(level) = self.content.levels.get(number) {
            Scene::Level { number, world: Box::new(World::new(level)) }
        } else {
            let is_best = self.best.is_none_or(|best| self.score.beats(best));
            if is_best {
                self.best = Some(self.score);
                self.score.save(&mut ctx.save);
            }
            Scene::Ending { is_best }
        };
        self.enter(scene, ctx);
    }

    fn choose(&mut self, choice: Choice, ctx: &mut Context) {
        match choice {
            Choice::Play => {
                self.score = Score::default();
                self.enter_level(0, ctx);
            }
            Choice::Resume => self.menu = None,
            Choice::Options => self.options.open(),
            Choice::Sound => self.menu.iter_mut().for_each(|it| menu::switch_sound(it, ctx)),
            Choice::GiveUp => self.enter(Scene::Title, ctx),
        }
    }
}

impl Game for Platformer {
    fn update(&mut self, ctx: &mut Context) {
        self.clock += 1;
        if self.options.is_open() {
            self.options.update(ctx);
        } else if let Some(menu) = &mut self.menu {
            if let Some(choice) = menu.update(ctx) {
                self.choose(choice, ctx);
            }
        } else if let Scene::Level { number, world } = &mut self.scene {
            if menu::wants_pause(&ctx.input) {
                ctx.audio.play(Effect::Select);
                self.menu = Some(menu::pause(&ctx.audio));
            } else {
                world.update(&mut self.score, &self.content.sounds, ctx);
                if world.is_over() {
                    let next = *number + 1;
                    self.enter_level(next, ctx);
                }
            }
        } else if self.clock > ENDING_TICKS + FPS && ctx.input.any_pressed() {
            self.enter(Scene::Title, ctx);
        }
        ctx.audio.music_paused = self.menu.is_some() && self.world().is_some();
    }

    fn draw(&self, screen: &mut Canvas) {
        view::draw(self, screen);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}
