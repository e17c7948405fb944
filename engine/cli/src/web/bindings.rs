//! Runs wasm-bindgen on a game whose crates use it, and gathers the JavaScript that it writes.
//!
//! Its version must match the one in the game. So this tool does not hold it, but builds a small
//! program around the game's own version, once, in the target folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use memchr::memmem;
use serde::Deserialize;
use walkdir::WalkDir;

use crate::cargo;
use crate::export::toolchain;
use crate::status;

/// A program that has such bindings imports from this module.
const PLACEHOLDER: &[u8] = b"__wbindgen_placeholder__";

const MANIFEST: &str = r#"[package]
name = "nibbit-bindgen"
edition = "2024"

[[bin]]
name = "nibbit-bindgen"
path = "main.rs"

[dependencies]
wasm-bindgen-cli-support = "=VERSION"

[profile.dev]
debug = false

[workspace]
"#;

const MAIN: &str = r#"fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<_> = std::env::args_os().collect();
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(&paths[1]).out_name("game").bundler(true)?.typescript(false);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(&paths[2])?)
}
"#;

/// A game's wasm, and the modules of JavaScript that it imports from.
pub struct Bound {
    pub wasm: Vec<u8>,
    /// Each module's name and source. One comes after those that it imports.
    pub modules: Vec<(String, String)>,
}

/// `metadata` is what `cargo metadata` says of the game, and `target` is Cargo's target folder.
pub fn bind(file: &Path, wasm: Vec<u8>, metadata: &[u8], target: &Path) -> Result<Bound> {
    if memmem::find(&wasm, PLACEHOLDER).is_none() {
        return Ok(Bound { wasm, modules: Vec::new() });
    }
    let version = version(metadata)?;
    let (folder, out) = (target.join("nibbit-bindgen").join(&version), tempfile::tempdir()?);
    let manifest = folder.join("Cargo.toml");
    let is_first_use = !manifest.exists();
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (name, text) in [("Cargo.toml", &*MANIFEST.replace("VERSION", &version)), ("main.rs", MAIN)]
    {
        if fs::read_to_string(folder.join(name)).ok().as_deref() != Some(text) {
            fs::write(folder.join(name), text)?;
        }
    }
    let wait = if is_first_use { ", which has to be built first" } else { "" };
    status("Binding", format_args!("with wasm-bindgen {version}{wait}"));
    let mut command = cargo::cargo("run");
    command.args(["--quiet", "--target", &toolchain::host()?, "--manifest-path"]).arg(manifest);
    let outcome =
        command.arg("--").arg(file).arg(out.path()).status().context("cannot run cargo")?;
    ensure!(outcome.success(), "wasm-bindgen has failed");
    gather(out.path())
}

fn version(metadata: &[u8]) -> Result<String> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<cargo::Package>,
    }
    let Metadata { packages } = serde_json::from_slice(metadata)?;
    let package = packages.into_iter().find(|package| package.name == "wasm-bindgen");
    Ok(package.context("the game has bindings to JavaScript, but no wasm-bindgen")?.version)
}

fn gather(out: &Path) -> Result<Bound> {
    ensure!(
        !out.join("package.json").exists(),
        "a crate of the game needs a package from npm, which a page of one file cannot load"
    );
    let snippets = WalkDir::new(out.join("snippets")).sort_by_file_name().into_iter().flatten();
    let files = snippets.filter(|it| it.file_type().is_file()).map(|entry| entry.into_path());
    let read = |file: std::path::PathBuf| {
        let name = file.strip_prefix(out)?.to_string_lossy().replace('\\', "/");
        Ok((format!("./{name}"), fs::read_to_string(&file)?))
    };
    let modules = files.chain([out.join("game_bg.js")]).map(read).collect::<Result<_>>()?;
    Ok(Bound { wasm: fs::read(out.join("game_bg.wasm"))?, modules })
}
