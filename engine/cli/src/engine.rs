//! Writes the lines of a new game's `Cargo.toml` that say where it gets the engine from.

use std::path::{self, Path};
use std::{env, fs};

use anyhow::{Context, Result, bail};

/// The engine's features that are quick to build. The template's `bundle` feature adds the rest.
const FEATURES: &str = r#"default-features = false, features = ["window", "import"]"#;

/// The lines for a source that the user names: a git URL, a checkout or an unpacked package.
pub fn named(source: &str) -> Result<String> {
    if source.contains("://") {
        return Ok(format!("nibbit = {{ git = {}, {FEATURES} }}", quoted(source)));
    }
    in_folder(Path::new(source))
}

/// The lines for the source that this tool was installed from.
pub fn own() -> Result<String> {
    // `cargo install` builds a git source in a cache that it later empties, and notes the URL here.
    let installed = env::current_exe()
        .ok()
        .and_then(|tool| fs::read(tool.parent()?.parent()?.join(".crates2.json")).ok());
    if let Some(lines) = installed.as_deref().and_then(installed_from_git) {
        return Ok(lines);
    }
    let engine = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    in_folder(&engine).context("name the engine's folder or git URL with --engine")
}

fn installed_from_git(record: &[u8]) -> Option<String> {
    let record: serde_json::Value = serde_json::from_slice(record).ok()?;
    let entry =
        record["installs"].as_object()?.keys().find(|it| it.starts_with("cargo-nibbit "))?;
    let (url, commit) = entry.split_once("(git+")?.1.strip_suffix(')')?.rsplit_once('#')?;
    let url = url.split('?').next()?;
    Some(format!("nibbit = {{ git = {}, rev = {}, {FEATURES} }}", quoted(url), quoted(commit)))
}

fn in_folder(folder: &Path) -> Result<String> {
    let is_engine = |folder: &Path| {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        manifest.lines().any(|line| line == r#"name = "nibbit""#)
    };
    let Some(engine) = [folder.into(), folder.join("engine")].into_iter().find(|it| is_engine(it))
    else {
        bail!("{} does not hold nibbit's source", folder.display());
    };
    let dependency = format!("nibbit = {{ path = {}, {FEATURES} }}", quoted_path(&engine)?);
    if engine.join("macros").is_dir() {
        return Ok(dependency);
    }
    // A packaged engine looks for its macro crate in the registry, where it is not published.
    let macros = engine.join(concat!("../nibbit-macros-", env!("CARGO_PKG_VERSION")));
    let patch = quoted_path(&macros)
        .context("unpack the package nibbit-macros beside the package nibbit")?;
    Ok(format!("{dependency}\n\n[patch.crates-io]\nnibbit-macros = {{ path = {patch} }}"))
}

fn quoted_path(folder: &Path) -> Result<String> {
    // On Windows, `include_bytes!` cannot follow the kind of path that `canonicalize` returns.
    let whole = if cfg!(windows) { path::absolute(folder) } else { folder.canonicalize() };
    let whole = whole.with_context(|| folder.display().to_string())?;
    let text = whole.to_str().context("Cargo.toml cannot hold a path that is not UTF-8")?;
    Ok(quoted(text))
}

/// Quotes a string for TOML, which accepts JSON's string syntax.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tool_from_git_gives_its_own_commit() {
        let record = |source: &str| {
            let installs =
                format!(r#""a 1.0.0 (git+x://a#1)": {{}}, "cargo-nibbit 0.1.0 ({source})": {{}}"#);
            installed_from_git(format!(r#"{{"installs": {{{installs}}}}}"#).as_bytes())
        };
        assert_eq!(
            record("git+https://example.org/nibbit?branch=next#c0ffee").unwrap(),
            format!(
                r#"nibbit = {{ git = "https://example.org/nibbit", rev = "c0ffee", {FEATURES} }}"#
            )
        );
        assert_eq!(record("path+file:///nibbit/engine/cli"), None);
    }
}
