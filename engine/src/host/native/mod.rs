//! The desktop host: reads the environment, builds a session, and runs it in a window or without.

mod capture;
mod crash;
#[cfg(feature = "window")]
mod desktop;
mod exit_code;
mod headless;
mod options;
mod outputs;
mod recording;

use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process;

use super::AnyGame;
use super::session::Session;
use super::session::saves::Storage;
use crate::tools::replay::{Builder, Keep, Playback, Start};
use crate::{Config, Error, Replay, Result, Save, Timeline};
use options::Options;
use outputs::Outputs;

/// How to run a game where it can have no window.
const WITHOUT_A_WINDOW: &str = "To run the game with no window, set NIBBIT_HEADLESS to a number \
    of ticks; NIBBIT_CAPTURE=frame.png then saves the last picture.";

pub(super) fn launch(config: Config, new: Builder<AnyGame>) -> Result<()> {
    #[cfg(all(windows, feature = "window"))]
    return desktop::without_console::run(&config.title.clone(), || start(config, new));
    #[cfg(not(all(windows, feature = "window")))]
    start(config, new)
}

fn start(mut config: Config, new: Builder<AnyGame>) -> Result<()> {
    super::launch::check(&config)?;
    let options = Options::from_env(&config)?;
    config.developer_keys = options.developer_keys && options.headless.is_none();
    let load = |path: &Path| recording::load_for(path, &config);
    let playback = options.replay.as_deref().map(load).transpose()?;
    let resumed = options.resume.as_deref().filter(|path| path.exists()).map(load).transpose();
    let resumed = resumed.unwrap_or_else(|error| {
        log(error);
        process::exit(exit_code::CANNOT_RESUME)
    });
    let ticks = options.headless.map(|length| length.ticks(playback.as_ref()));
    let launch = Launch { config, new, options, playback, resumed };
    match ticks {
        Some(ticks) => launch
            .play(Save::default(), None, |session, outputs| headless::run(session, outputs, ticks)),
        #[cfg(feature = "window")]
        None => desktop::run(launch),
        #[cfg(not(feature = "window"))]
        None => {
            Err(Error::new(format_args!("nibbit's `window` feature is off. {WITHOUT_A_WINDOW}")))
        }
    }
}

/// A game that is about to start.
struct Launch {
    config: Config,
    new: Builder<AnyGame>,
    options: Options,
    playback: Option<Replay>,
    resumed: Option<Replay>,
}

impl Launch {
    /// Builds the game, and lets `drive` run it and finish its files. A panic finishes them too.
    fn play(
        self,
        save: Save,
        storage: Option<Box<dyn Storage>>,
        drive: impl FnOnce(&mut Session, &mut Outputs) -> Result<()>,
    ) -> Result<()> {
        let Self { config, new, options, playback, resumed } = self;
        let past = match (&playback, resumed) {
            (Some(playback), _) => Replay::new(playback.start.clone()),
            (None, Some(resumed)) => resumed.without_hashes(),
            (None, None) => Replay::new(Start::new(&config, options.seed, save)),
        };
        let keep = if config.developer_keys {
            Keep::Checkpoints
        } else if options.record.is_some() || cfg!(debug_assertions) {
            Keep::Replay
        } else {
            Keep::Nothing
        };
        let build = AssertUnwindSafe(|| Timeline::resume(config, past.clone(), keep, new));
        let timeline = panic::catch_unwind(build).unwrap_or_else(|it| crash::report(&past, it))?;
        let mut outputs = Outputs::create(&options, &timeline)?;
        let mut session = Session::new(timeline, playback.map(Playback::new), storage);

        match panic::catch_unwind(AssertUnwindSafe(|| drive(&mut session, &mut outputs))) {
            Ok(outcome) => outcome,
            Err(panic) => {
                session.send_save();
                outputs.salvage(session.running());
                crash::report(&session.replay_as_shown(), panic)
            }
        }
    }
}

/// Prints a line for the developer. Unlike `eprintln!`, it does not panic if the terminal is gone.
fn log(message: impl Display) {
    _ = writeln!(io::stderr(), "nibbit: {message}");
}

/// Puts a file's name before an error.
fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> Error {
    move |cause| Error::new(format_args!("{}: {cause}", path.display()))
}
