//! The two front doors, which both hand the platform a game with its type erased.
//!
//! Erasing the type keeps the host out of each game's own build, which is then quick to compile.

use std::cell::Cell;
use std::rc::Rc;

use crate::machine::frame::Frame;
use crate::machine::labels;
use crate::{Canvas, Colour, Config, Context, Error, Game, HEIGHT, Image, Result, WIDTH};

/// Opens a window, and calls `main` on every tick until the window is closed.
///
/// What `main` draws stays on the screen until it is drawn over.
///
/// ```no_run
/// use nibbit::prelude::*;
///
/// let mut pen = Point::new(160, 120);
/// nibbit::run("Sketch", move |ctx, screen| {
///     pen += ctx.input.dpad();
///     screen.pixel(pen, Colour::WHITE);
/// })?;
/// # Ok::<(), nibbit::Error>(())
/// ```
///
/// Replays, captures, pausing and stepping all work. Rewinding, loading a state and live reload
/// need [`run_game`], because what a callback has captured cannot be built a second time.
/// All else is as for `run_game`.
pub fn run(
    config: impl Into<Config>,
    main: impl FnMut(&mut Context, &mut Canvas) + 'static,
) -> Result<()> {
    let main = Cell::new(Some(main));
    run_game(Config { is_callback: true, ..config.into() }, move |_| {
        let main = main.take().ok_or_else(|| {
            Error::new("a main callback cannot be rewound or reloaded; use nibbit::run_game")
        })?;
        Ok(Callback { main, screen: Image::from_fn(WIDTH, HEIGHT, |_| Colour::BLACK) })
    })
}

/// Opens a window, and runs the game that `new` builds until it quits or the window is closed.
///
/// Each frame runs the ticks that are due, at most 5, and then draws once. `new` is called again
/// to rewind the game or to reload its files. `NIBBIT_HEADLESS=ticks` runs it with no window.
///
/// Call this once, on the main thread. It fails if `new` does, if there is no display, or if a
/// replay, recording or capture that was asked for fails.
pub fn run_game<G: Game + 'static>(
    config: impl Into<Config>,
    new: impl Fn(&mut Context) -> Result<G> + 'static,
) -> Result<()> {
    super::launch(config.into(), Rc::new(move |ctx| new(ctx).map(AnyGame::new)))
}

/// Refuses a config that is out of range, or that this build of the engine cannot serve.
pub(super) fn check(config: &Config) -> Result<()> {
    if config.online.is_some() && !cfg!(feature = "online") {
        return Err(Error::new(
            "Config::online needs a feature: cargo add nibbit --features online",
        ));
    }
    config.check()
}

/// A main callback as a [`Game`].
struct Callback<F> {
    main: F,
    screen: Image,
}

impl<F: FnMut(&mut Context, &mut Canvas)> Game for Callback<F> {
    fn update(&mut self, ctx: &mut Context) {
        let bindings = ctx.input.bindings;
        let frame = Frame {
            tick: ctx.tick(),
            fps: ctx.fps(),
            bindings: &bindings,
            devices: &labels::FIXED,
        };
        (self.main)(ctx, &mut frame.canvas(&mut self.screen));
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.sprite(&self.screen, (0, 0));
    }
}

/// A game of any type.
pub(crate) struct AnyGame(Box<dyn DynGame>);

trait DynGame: Game {
    fn boxed_snapshot(&self) -> Option<AnyGame>;
}

impl<G: Game + 'static> DynGame for G {
    fn boxed_snapshot(&self) -> Option<AnyGame> {
        self.snapshot().map(AnyGame::new)
    }
}

impl AnyGame {
    pub fn new(game: impl Game + 'static) -> Self {
        Self(Box::new(game))
    }
}

impl Game for AnyGame {
    fn update(&mut self, ctx: &mut Context) {
        self.0.update(ctx);
    }

    fn draw(&self, screen: &mut Canvas) {
        self.0.draw(screen);
    }

    fn snapshot(&self) -> Option<Self> {
        self.0.boxed_snapshot()
    }
}
