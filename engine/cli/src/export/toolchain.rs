//! Checks that Rust can build for a target, and sets up a build that is to be given away.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

/// Runs the compiler, and returns what it prints.
fn rustc(arguments: &[&str]) -> Result<String> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    let output = rustc.args(arguments).output().context("cannot run rustc")?;
    if !output.status.success() {
        bail!("rustc says:\n\n{}", String::from_utf8_lossy(&output.stderr).trim_end());
    }
    Ok(String::from_utf8(output.stdout)?.trim_end().to_owned())
}

/// The target of this computer.
pub fn host() -> Result<String> {
    rustc(&["--print=host-tuple"])
}

/// The environment variable in which Cargo looks for one of a target's settings.
pub fn variable(target: &str, setting: &str) -> String {
    format!("CARGO_TARGET_{target}_{setting}").to_uppercase().replace(['-', '.'], "_")
}

/// Fails, with the remedy, if a target's standard library is not installed.
pub fn check_library(target: &str) -> Result<()> {
    // The user's flags may name another sysroot.
    let flags = env::var("RUSTFLAGS").or_else(|_| env::var(variable(target, "rustflags")));
    let flags = flags.unwrap_or_default();
    let question = ["--print=target-libdir", "--target", target];
    let library = rustc(&question.into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>())?;
    ensure!(
        Path::new(&library).is_dir(),
        "Rust's target {target} is not installed. Get it with:\n\n    rustup target add {target}\n\n\
         If your Rust is not from rustup, install its package for that target."
    );
    Ok(())
}

/// Has Cargo build for a target, in a profile with these settings, and with these flags added to the user's.
pub fn configure(
    cargo: &mut Command,
    target: &str,
    profile: &str,
    settings: &[&str],
    flags: &[&str],
) {
    cargo.args(["--target", target, "--profile", profile]);
    cargo.args(settings.iter().map(|setting| format!("--config=profile.{profile}.{setting}")));

    let mut flags: Vec<String> = flags.iter().map(|&flag| flag.into()).collect();
    // Panic messages name source files, which should not give away the user's name.
    let home = env::home_dir().filter(|home| home.parent().is_some());
    flags.extend(home.map(|home| format!("--remap-path-prefix={}=~", home.display())));

    // Cargo ignores the flags in its settings if there are any in the environment.
    let plain =
        || env::var("RUSTFLAGS").map(|it| it.split_whitespace().collect::<Vec<_>>().join("\x1f"));
    if let Ok(theirs) = env::var("CARGO_ENCODED_RUSTFLAGS").or_else(|_| plain()) {
        flags.extend(Some(theirs).filter(|theirs| !theirs.is_empty()));
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    } else {
        cargo.arg(format!(
            "--config=target.'{target}'.rustflags={}",
            serde_json::Value::from(flags)
        ));
    }
}
