//! The whole machine as a plain value, with no window, clock or disk.

use super::art::Moment;
use super::frame::Frame;
use super::labels::{self, Devices};
use crate::devices::input::PLAYERS;
use crate::{
    Colour, Config, Context, Error, Game, HEIGHT, Image, Input, InputState, Result, Save, WIDTH,
};

/// A game and all that it can observe. The window, tests, replays and rewinding all drive one.
///
/// ```
/// # use nibbit::prelude::*;
/// # struct Dot(Point);
/// # impl Game for Dot {
/// #     fn update(&mut self, ctx: &mut Context) { self.0 += ctx.input.dpad(); }
/// #     fn draw(&self, screen: &mut Canvas) { screen.pixel(self.0, Colour::WHITE); }
/// # }
/// let mut console = Console::new("Dot", 7, |_| Ok(Dot(Point::ZERO)))?;
/// console.step(Input::tap(Button::Right));
/// assert_eq!(console.game().0, Point::new(1, 0));
/// assert_eq!(console.screenshot().get((1, 0)), Some(Colour::WHITE));
/// # Ok::<(), nibbit::Error>(())
/// ```
#[derive(Clone)]
pub struct Console<G> {
    game: G,
    ctx: Context,
}

impl<G: Game> Console<G> {
    /// Builds a game from a seed, with nothing saved. No tick has run yet.
    pub fn new(
        config: impl Into<Config>,
        seed: u64,
        new: impl FnOnce(&mut Context) -> Result<G>,
    ) -> Result<Self> {
        Self::with_save(config, seed, Save::default(), new)
    }

    /// Builds a game that finds some values saved, as if by an earlier run.
    pub fn with_save(
        config: impl Into<Config>,
        seed: u64,
        save: Save,
        new: impl FnOnce(&mut Context) -> Result<G>,
    ) -> Result<Self> {
        Self::build(Context::new(&config.into(), seed, save)?, new)
    }

    /// Builds a game as an online match of 2 to 4 players finds it, with no network. Only input
    /// from [`Button::for_player`](crate::Button::for_player), the sticks and
    /// [`Input::and_leave`] reaches it.
    pub fn online(
        config: impl Into<Config>,
        seed: u64,
        players: usize,
        new: impl FnOnce(&mut Context) -> Result<G>,
    ) -> Result<Self> {
        if !(2..=PLAYERS).contains(&players) {
            return Err(Error::new(format_args!("a match has 2 to 4 players, not {players}")));
        }
        let mut ctx = Context::new(&config.into(), seed, Save::default())?;
        ctx.input.go_online(players as u8);
        Self::build(ctx, new)
    }

    fn build(mut ctx: Context, new: impl FnOnce(&mut Context) -> Result<G>) -> Result<Self> {
        ctx.follow_art(Moment::BeforeNew);
        let game = new(&mut ctx)?;
        ctx.follow_art(Moment::AfterNew);
        Ok(Self { game, ctx })
    }

    /// Runs one tick.
    pub fn step(&mut self, input: Input) {
        self.ctx.begin_tick(&input);
        self.game.update(&mut self.ctx);
        self.ctx.end_tick();
    }

    /// Runs one tick for each input, such as those of a [`Script`](crate::testing::Script).
    pub fn play(&mut self, inputs: impl IntoIterator<Item = Input>) {
        inputs.into_iter().for_each(|input| self.step(input));
    }

    /// Clears an image, and draws the game on it.
    pub fn draw(&self, screen: &mut Image) {
        self.draw_for(&labels::FIXED, screen);
    }

    /// Draws the game with the labels of the devices on this machine.
    pub(crate) fn draw_for(&self, devices: &Devices, screen: &mut Image) {
        self.draw_with(devices, &self.ctx.input, screen);
    }

    /// The same, with labels for the bindings of another input.
    pub(crate) fn draw_with(&self, devices: &Devices, input: &InputState, screen: &mut Image) {
        let frame = Frame {
            tick: self.tick().saturating_sub(1),
            fps: self.ctx.fps(),
            bindings: &input.bindings,
            devices,
        };
        let mut canvas = frame.canvas(screen);
        canvas.clear(Colour::BLACK);
        self.game.draw(&mut canvas);
    }

    /// Draws the game on a new image the size of the screen.
    pub fn screenshot(&self) -> Image {
        let mut screen = Image::new(WIDTH, HEIGHT);
        self.draw(&mut screen);
        screen
    }

    /// Fails if the game cannot be rolled back.
    pub(crate) fn check_snapshot(&self) -> Result<()> {
        let missing = "online play needs nibbit::run_game, and a Game::snapshot that gives a copy";
        self.game.snapshot().map(drop).ok_or_else(|| Error::new(missing))
    }

    /// A copy of the whole machine, if the game offers a [`Game::snapshot`].
    pub(crate) fn snapshot(&self) -> Option<Self> {
        Some(Self { game: self.game.snapshot()?, ctx: self.ctx.clone() })
    }
}

impl<G> Console<G> {
    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, for a test to set up a scene.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// The machine around the game.
    pub fn context(&self) -> &Context {
        &self.ctx
    }

    /// The machine around the game, for a test to change.
    pub fn context_mut(&mut self) -> &mut Context {
        &mut self.ctx
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u32 {
        self.ctx.tick()
    }

    /// Whether the game has called [`Context::quit`].
    pub fn has_quit(&self) -> bool {
        self.ctx.quitting
    }
}
