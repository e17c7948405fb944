//! Sets the game's id, tells Cargo to watch the assets folder, and keeps the shared build folder safe.

use std::fs;
use std::path::{Path, PathBuf};

// Reading this keeps Cargo from mistaking another copy of the game for this one.
const GAME_FOLDER: Option<&str> = option_env!("GAME_FOLDER");

fn main() {
    // Players' saves are kept under this id, which no other game has. Never change it.
    println!("cargo::rustc-env=GAME_ID={{id}}");

    // With these, release and web builds embed the assets again only when they change.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rustc-env=NIBBIT_WATCHED=assets");

    if let Some(game) = GAME_FOLDER.and_then(|folder| fs::canonicalize(folder).ok()) {
        check_libraries(&game, &mut vec![game.clone()]);
    }
}

/// Each library inside the game's folder has to read that variable too.
fn check_libraries(package: &Path, seen: &mut Vec<PathBuf>) {
    let manifest = package.join("Cargo.toml");
    println!("cargo::rerun-if-changed={}", manifest.display());
    for word in fs::read_to_string(manifest).unwrap_or_default().split(['"', '\'']) {
        if let Ok(library) = package.join(word).canonicalize()
            && library.starts_with(&seen[0])
            && !seen.contains(&library)
            && let Ok(code) = fs::read_to_string(library.join("src/lib.rs"))
        {
            if !code.contains("GAME_FOLDER") {
                println!("cargo::error={word}/src/lib.rs needs the line in .cargo/config.toml");
            }
            seen.push(library.clone());
            check_libraries(&library, seen);
        }
    }
}
