//! Keeps a game's saves apart from those of other people's games on the same site.
//!
//! All the games on a site such as itch.io share one storage. A game that has not chosen an id is
//! known there only by its title, so its page gets a random namespace. That is noted in `Cargo.toml`,
//! so that each later export finds the players' saves again.

use std::hash::{BuildHasher, RandomState};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo::Program;
use crate::status;

/// `Config::id` leaves these words in a program that calls it.
const HAS_ID: &[u8] = b"nibbit: the game has an id";

const TABLE: &str = "[package.metadata.nibbit]";

/// The namespace for a program's page, which is empty if it needs none.
pub fn of(program: &Program, wasm: &[u8]) -> Result<String> {
    match &program.settings["namespace"] {
        Value::Null if wasm.windows(HAS_ID.len()).any(|part| part == HAS_ID) => Ok(String::new()),
        // A build server forgets its changes, so there each export would get another namespace.
        Value::Null if env::var_os("CI").is_some() => {
            status(
                "Warning",
                "the game has no id, so it may share its saves with another of its title",
            );
            Ok(String::new())
        }
        Value::Null => create(program),
        value => {
            value.as_str().map(String::from).context("the namespace in Cargo.toml is not a string")
        }
    }
}

fn create(program: &Program) -> Result<String> {
    let namespace = format!("{:016x}", RandomState::new().hash_one(()));
    let (file, line) = (&program.manifest, format!("namespace = \"{namespace}\""));
    let manifest =
        fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let newline = if manifest.contains("\r\n") { "\r\n" } else { "\n" };
    let table = format!("{TABLE}{newline}");
    let comment =
        "# This keeps the game's saves on the web apart from other games'. Never change it.";
    let filled = format!("{table}{comment}{newline}{line}{newline}");
    let changed = if program.settings.is_null() {
        format!("{manifest}{newline}{filled}")
    } else {
        let start = format!("\n{table}");
        ensure!(manifest.contains(&start), "add {line} to {TABLE} in {}", file.display());
        manifest.replacen(&start, &format!("\n{filled}"), 1)
    };
    fs::write(file, changed).with_context(|| format!("cannot write {}", file.display()))?;
    status("Added", format_args!("a namespace for saves to {}; commit it", file.display()));
    Ok(namespace)
}
