//! A folder of its own for each test, and the probe program run in it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use nibbit::{Input, Timeline};
use tempfile::TempDir;

use crate::game::{self, Probe};

pub type Vars<'a> = &'a [(&'a str, &'a str)];

pub struct Folder(TempDir);

/// How a run ended, and what it printed.
#[derive(Debug)]
pub struct Ending {
    pub success: bool,
    pub out: String,
    pub errors: String,
}

impl Folder {
    pub fn new() -> Self {
        // The name needs quoting in a shell.
        Self(TempDir::with_prefix("it's a test ").unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// Writes a replay of the probe, and returns the game at its end.
    pub fn record(&self, name: &str, inputs: impl IntoIterator<Item = Input>) -> Timeline<Probe> {
        let mut timeline = Timeline::new(game::config(), 7, Probe::new).unwrap();
        inputs.into_iter().for_each(|input| timeline.step(input));
        self.write(name, timeline.replay().to_bytes());
        timeline
    }

    /// A command that runs here, and can reach no display, sound server or real save.
    pub fn command(&self, program: &str, vars: Vars) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env_clear();
        command
            .envs(std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "SystemRoot"));
        command
            .envs(["HOME", "TMPDIR", "TMP", "XDG_RUNTIME_DIR"].map(|name| (name, self.0.path())));
        command.env("NIBBIT_DATA_DIR", self.path("saves")).envs(vars.iter().copied());
        command
    }

    pub fn probe(&self, mode: &str, vars: Vars) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_probe"), vars);
        command.arg(mode);
        command
    }

    /// Runs the probe, which must succeed.
    #[track_caller]
    pub fn run(&self, mode: &str, vars: Vars) -> Ending {
        let ending = finish(&mut self.probe(mode, vars));
        assert!(ending.success, "{}", ending.errors);
        ending
    }

    /// Runs the probe's game, which must fail with a message.
    #[track_caller]
    pub fn fails(&self, vars: Vars, message: &str) -> Ending {
        let ending = finish(&mut self.probe("game", vars));
        assert!(!ending.success && ending.errors.contains(message), "{}", ending.errors);
        ending
    }
}

pub fn finish(command: &mut Command) -> Ending {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Ending { success: output.status.success(), out, errors }
}
