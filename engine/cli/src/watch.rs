//! `cargo nibbit watch`: rebuilds a game when its source changes, and keeps the latest successful
//! build running.
//!
//! The game records its input to the file in `NIBBIT_RESUME`, and the next build replays that input
//! before it shows anything. A running game reloads its own assets, so they are not watched here.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::cargo::{Built, Selection, Workspace};
use crate::exit_code::CANNOT_RESUME;
use crate::status;

const POLL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Arguments for the game
    #[arg(last = true)]
    arguments: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let workspace = Workspace::find()?;
    let program = workspace.program(&options.selection)?;
    let (restart, restarts) = mpsc::channel();
    let folder = workspace.target.join("watch").join(&program.name);
    let mut game = Runner::new(&folder, &options.arguments)?;
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|_| restart.send(()))
    });

    let mut sources = Sources { root: workspace.root, listed: Vec::new(), seen: None };
    loop {
        if sources.changed() {
            match program.build_for_play() {
                Ok(built) => {
                    sources.add_those_of(&built);
                    if !built.fresh || game.process.is_none() {
                        game.start(&built.file)?;
                    }
                }
                Err(error) if game.process.is_some() => {
                    status(
                        "Waiting",
                        format_args!("for a change: {error}, so the old game goes on"),
                    );
                }
                Err(error) => status("Waiting", format_args!("for a change: {error}")),
            }
        }
        if restarts.recv_timeout(POLL).is_ok() {
            game.start_afresh()?;
        } else if game.has_quit()? {
            return Ok(());
        }
    }
}

/// The files that a build depends on. They are polled, which works on any disk and with any editor.
struct Sources {
    root: PathBuf,
    /// The files that the last build read, including those of `include_str!` and of packages
    /// elsewhere.
    listed: Vec<PathBuf>,
    seen: Option<BTreeMap<PathBuf, (SystemTime, u64)>>,
}

impl Sources {
    /// Whether this is the first call, or a file has changed since the last call.
    fn changed(&mut self) -> bool {
        let is_source = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_hidden = entry.depth() > 0 && name.starts_with('.') && name != ".cargo";
            if entry.file_type().is_dir() {
                !is_hidden && name != "node_modules" && !is_build_folder(entry.path())
            } else {
                !is_hidden && (name.ends_with(".rs") || name.ends_with(".toml"))
            }
        };
        let found = WalkDir::new(&self.root).into_iter().filter_entry(is_source).flatten();
        let files = found.map(DirEntry::into_path).chain(self.listed.iter().cloned());
        let now = Some(files.filter_map(stamped).collect());
        std::mem::replace(&mut self.seen, now) != self.seen
    }

    /// Also watches the files that a build has read.
    fn add_those_of(&mut self, built: &Built) {
        self.listed = built.inputs();
        // A file does not count as changed just because it is new to the list.
        if let Some(seen) = &mut self.seen {
            for (file, stamp) in self.listed.iter().cloned().filter_map(stamped) {
                seen.entry(file).or_insert(stamp);
            }
        }
    }
}

fn is_build_folder(folder: &Path) -> bool {
    [".rustc_info.json", "CACHEDIR.TAG"].iter().any(|sign| folder.join(sign).exists())
}

fn stamped(file: PathBuf) -> Option<(PathBuf, (SystemTime, u64))> {
    let facts = file.metadata().ok().filter(|facts| facts.is_file())?;
    Some((file, (facts.modified().ok()?, facts.len())))
}

/// Runs successive builds of a game. Each resumes where the previous one stopped.
struct Runner<'a> {
    /// The game runs from a copy, because Windows cannot build over a running program.
    copy: PathBuf,
    replay: PathBuf,
    arguments: &'a [String],
    is_built: bool,
    process: Option<Child>,
    _lock: File,
}

impl<'a> Runner<'a> {
    fn new(folder: &Path, arguments: &'a [String]) -> Result<Self> {
        let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.with_context(|| format!("cannot write in {}", folder.display()))?;
        let is_taken = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        ensure!(!is_taken, "this game is already being watched");
        let name = folder.file_name().unwrap_or_default();
        let copy = folder.join("bin").join(name).with_extension(std::env::consts::EXE_EXTENSION);
        fs::create_dir_all(copy.with_file_name(""))?;
        let replay = folder.join("play.replay");
        let mut runner =
            Self { copy, replay, arguments, is_built: false, process: None, _lock: lock };
        runner.start_afresh()?;
        Ok(runner)
    }

    fn start(&mut self, program: &Path) -> Result<()> {
        self.stop();
        _ = fs::remove_file(&self.copy);
        fs::copy(program, &self.copy).context("cannot copy the game")?;
        self.is_built = true;
        self.spawn()
    }

    fn start_afresh(&mut self) -> Result<()> {
        self.stop();
        if self.replay.exists() {
            fs::remove_file(&self.replay).context("cannot remove the last replay")?;
        }
        if self.is_built { self.spawn() } else { Ok(()) }
    }

    fn spawn(&mut self) -> Result<()> {
        let verb = if self.replay.exists() { "Resuming" } else { "Starting" };
        status(verb, "the game (Enter here starts it again from the beginning)");
        let mut command = Command::new(&self.copy);
        command.args(self.arguments).env("NIBBIT_RESUME", &self.replay);
        self.process = Some(command.stdin(Stdio::null()).spawn().context("cannot start the game")?);
        Ok(())
    }

    /// Whether the player has closed the game. A game that has failed does not count, since the
    /// next edit may fix it.
    fn has_quit(&mut self) -> Result<bool> {
        let ended = self.process.as_mut().map(Child::try_wait).transpose()?.flatten();
        let Some(ending) = ended else { return Ok(false) };
        self.process = None;
        if ending.code() == Some(CANNOT_RESUME) && self.replay.exists() {
            status("Discarding", "the input so far, which no longer fits the game");
            self.start_afresh()?;
        } else if !ending.success() {
            status("Waiting", format_args!("for a change: the game has stopped ({ending})"));
        }
        Ok(ending.success())
    }

    fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            _ = process.kill();
            _ = process.wait();
        }
    }
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}
