//! `cargo nibbit new`: writes the game in `template/` to a new folder, under the user's name.

mod workspace;

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::slug::slug;
use crate::{engine, status, template};

const MANIFEST: &str = include_str!("../template/Cargo.toml.in");

const TEXTS: [(&str, &str); 7] = [
    (".gitignore", include_str!("../template/gitignore")),
    ("README.md", include_str!("../template/README.md")),
    ("rustfmt.toml", include_str!("../template/rustfmt.toml")),
    ("palette.gpl", include_str!("../template/palette.gpl")),
    ("build.rs", include_str!("../template/build.rs")),
    ("src/main.rs", include_str!("../template/src/main.rs")),
    ("assets/tune.mml", include_str!("../template/assets/tune.mml")),
];

/// These have no marks to fill in.
const AS_THEY_ARE: [(&str, &[u8]); 4] = [
    (".github/workflows/release.yml", include_bytes!("../template/release.yml")),
    ("assets/icon.png", include_bytes!("../template/assets/icon.png")),
    ("assets/sea.png", include_bytes!("../template/assets/sea.png")),
    ("assets/sprites.png", include_bytes!("../template/assets/sprites.png")),
];

/// Cargo reads these only at the root of a workspace, so a member of another does not get them.
///
/// With the engine's own lockfile, games get the versions that it was tested with, whenever they
/// are made, and so can share their builds. Cargo drops from it what a game does not need.
const FOR_A_ROOT: [(&str, &[u8]); 2] = [
    (".cargo/config.toml", include_bytes!("../template/config.toml")),
    ("Cargo.lock", include_bytes!("../../../Cargo.lock")),
];

/// The names that Cargo does not allow a binary, and the engine's own.
const TAKEN: [&str; 6] = ["build", "deps", "examples", "incremental", "nibbit", "nibbit-macros"];

#[derive(clap::Args)]
pub struct Options {
    /// The folder to make, which may exist if it is empty. Its name is the game's title
    name: PathBuf,
    /// The engine's folder or git URL [default: the source that this tool was installed from]
    #[arg(long, value_name = "SOURCE")]
    engine: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let folder = &options.name;
    ensure!(is_free(folder)?, "{} is already there, and is not an empty folder", folder.display());
    let whole = path::absolute(folder)?;
    let name = whole.file_name().context("the folder needs a name")?.to_string_lossy();
    let (title, package) = (title(&name), package(&name));
    let engine = options.engine.as_deref().map_or_else(engine::own, engine::named)?;
    // All games on a site such as itch.io share one storage, so a name alone is not enough.
    let id = format!("{package}-{:08x}", RandomState::new().hash_one(()) as u32);

    let value = |mark: &str| {
        Ok(match mark {
            "package" => package.clone(),
            "title" => title.escape_debug().to_string().replace("\\'", "'"),
            "quoted_title" => engine::quoted(&title),
            "id" => id.clone(),
            "engine" => engine.clone(),
            _ => bail!("the template has an unknown mark, {mark}"),
        })
    };
    let fitted = workspace::fit(template::fill(MANIFEST, value)?, &whole)?;
    create(&folder.join("Cargo.toml"), fitted.manifest.as_bytes())?;
    for (file, text) in TEXTS {
        create(&folder.join(file), template::fill(text, value)?.as_bytes())?;
    }
    let for_a_root = FOR_A_ROOT.into_iter().filter(|_| fitted.stands_alone);
    for (file, content) in AS_THEY_ARE.into_iter().chain(for_a_root) {
        create(&folder.join(file), content)?;
    }
    status("Created", format_args!("{title} in {}", folder.display()));
    eprintln!("\nIn that folder:");
    eprintln!("  cargo nibbit watch        plays it, and follows your edits");
    eprintln!("  cargo test                tests it");
    eprintln!("  cargo nibbit web --serve  exports it for the browser");
    eprintln!("  cargo nibbit bundle       exports it for the desktop");
    if let Some(advice) = fitted.advice {
        eprintln!("\n{advice}");
    }
    Ok(())
}

/// Whether there is nothing at a path, or only a folder with no more than a repository in it.
fn is_free(folder: &Path) -> Result<bool> {
    if !folder.is_dir() {
        return Ok(folder.symlink_metadata().is_err());
    }
    let mut entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let is_ignored = |name: std::ffi::OsString| name == ".git" || name == ".DS_Store";
    Ok(entries.all(|entry| entry.is_ok_and(|entry| is_ignored(entry.file_name()))))
}

fn create(file: &Path, content: &[u8]) -> Result<()> {
    fs::create_dir_all(file.with_file_name(""))
        .and_then(|()| File::create_new(file)?.write_all(content))
        .with_context(|| format!("cannot write {}", file.display()))
}

/// The words of a name, each with a capital.
pub fn title(name: &str) -> String {
    let words = name.split(['-', '_', ' ']).filter_map(|word| {
        let mut letters = word.chars();
        Some(letters.next()?.to_uppercase().chain(letters).collect::<String>())
    });
    words.collect::<Vec<_>>().join(" ")
}

/// The nearest name that Cargo takes for a package.
fn package(name: &str) -> String {
    let package = slug(name, char::is_ascii_alphanumeric);
    if package.starts_with(char::is_alphabetic) && !TAKEN.contains(&&*package) {
        package
    } else {
        format!("game-{package}").trim_end_matches('-').into()
    }
}
