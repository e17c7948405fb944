//! `cargo nibbit`: starts a game, restarts it as its source changes, and exports it for players.

mod bundle;
mod cargo;
mod engine;
#[path = "../../src/host/native/exit_code.rs"]
mod exit_code;
mod export;
#[path = "../../src/host/icon.rs"]
mod icon;
mod new;
mod server;
#[path = "../../src/host/native/desktop/slug.rs"]
mod slug;
mod template;
mod watch;
mod web;

use std::process::ExitCode;

use clap::Parser;

// Cargo passes on the word that it was called with, so that is the only subcommand at the top.
#[derive(Parser)]
#[command(bin_name = "cargo")]
enum Cargo {
    /// Make, run and export games for the nibbit engine
    #[command(subcommand, version)]
    Nibbit(Task),
}

#[derive(clap::Subcommand)]
enum Task {
    /// Start a small playable game in a new folder
    New(new::Options),
    /// Run the game; when its source changes, rebuild it and replay to where you were
    Watch(watch::Options),
    /// Export the game for Windows, macOS or Linux, as a zip for itch.io
    Bundle(bundle::Options),
    /// Export the game as one index.html, and a zip of it for itch.io
    Web(web::Options),
    /// Run the server at which the players of online games find each other
    Server(server::Options),
}

fn main() -> ExitCode {
    let Cargo::Nibbit(task) = Cargo::parse();
    let outcome = match task {
        Task::New(options) => new::run(&options),
        Task::Watch(options) => watch::run(&options),
        Task::Bundle(options) => bundle::run(&options),
        Task::Web(options) => web::run(&options),
        Task::Server(options) => server::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Prints a line that lines up with Cargo's own.
fn status(verb: &str, message: impl std::fmt::Display) {
    eprintln!("{verb:>12} {message}");
}
