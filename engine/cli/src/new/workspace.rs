//! Fits a new game's manifest to the Cargo workspace around its folder.
//!
//! A game that stands alone is its own workspace root. A game that an outer workspace lists must
//! not be one, and Cargo takes its profiles and patches only from that workspace's root.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::create;
use crate::cargo::Workspace;

/// A game's manifest, and what the user has to add to the root of an outer workspace.
pub struct Fitted {
    pub manifest: String,
    pub stands_alone: bool,
    pub advice: Option<String>,
}

/// Takes the manifest of a game that stands alone, for a folder that holds none yet.
pub fn fit(manifest: String, folder: &Path) -> Result<Fitted> {
    // Blank lines separate the tables of the template.
    let manifest = manifest.replace("\r\n", "\n");
    let (for_root, own): (Vec<&str>, Vec<&str>) = (manifest.trim_end().split("\n\n"))
        .filter(|table| header(table) != "[workspace]")
        .partition(|table| ["[profile.", "[patch."].iter().any(|it| header(table).starts_with(it)));
    let member = own.join("\n\n") + "\n";
    let Some(root) = listing_root(&member, folder)? else {
        return Ok(Fitted { manifest, stands_alone: true, advice: None });
    };
    let settings = fs::read_to_string(&root).with_context(|| root.display().to_string())?;
    let is_missing = |table: &&str| !table.lines().filter(is_code).all(|it| settings.contains(it));
    let missing: Vec<&str> = for_root.into_iter().filter(is_missing).collect();
    let advice = (!missing.is_empty()).then(|| {
        format!(
            "The game is a member of a workspace, so Cargo takes these settings only from the root.\n\
             Without them a debug build is too slow to play. Merge them into {}:\n\n{}",
            root.display(),
            missing.join("\n\n"),
        )
    });
    Ok(Fitted { manifest: member, stands_alone: false, advice })
}

fn header(table: &str) -> &str {
    table.lines().find(is_code).unwrap_or_default()
}

fn is_code(line: &&str) -> bool {
    !line.starts_with('#')
}

/// The manifest of the workspace that would have this member, if there is one.
///
/// Only Cargo knows all the rules of membership, so it is asked about a trial package, which is
/// removed again.
fn listing_root(member: &str, folder: &Path) -> Result<Option<PathBuf>> {
    if !folder.ancestors().skip(1).any(|above| above.join("Cargo.toml").is_file()) {
        return Ok(None);
    }
    let new_folders: Vec<&Path> = folder.ancestors().take_while(|it| !it.exists()).collect();
    let trial = folder.join("Cargo.toml");
    create(&trial, format!("{member}[lib]\nname = 'trial'\npath = 'lib.rs'\n").as_bytes())?;
    let answer = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["metadata", "--no-deps", "--format-version=1", "--color=never"])
        .current_dir(folder)
        .output();
    fs::remove_file(&trial)?;
    new_folders.into_iter().try_for_each(fs::remove_dir)?;

    let answer = answer.context("cannot run cargo")?;
    let complaint = String::from_utf8_lossy(&answer.stderr);
    if answer.status.success() {
        let workspace: Workspace =
            serde_json::from_slice(&answer.stdout).context("cannot read cargo's metadata")?;
        // A package that no workspace claims is its own root, and that file is now gone.
        Ok(Some(workspace.root.join("Cargo.toml")).filter(|root| root.is_file()))
    } else if complaint.contains("believes it's in a workspace when it's not") {
        Ok(None)
    } else {
        bail!(
            "the workspace around {} would not work with this game in it, so nothing was made. \
             Cargo says:\n\n{}",
            folder.display(),
            complaint.trim_end(),
        )
    }
}
