//! The tool as a process, in all that needs no build. `.ci/package` and `.ci/web` build real games.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

/// Runs the tool, and gives what it printed, as a success or a failure.
fn nibbit(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-nibbit"));
    let output = tool.arg("nibbit").args(arguments).current_dir(folder).output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    if output.status.success() { Ok(printed) } else { Err(printed) }
}

fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}

#[test]
fn any_name_gives_a_package_and_a_title() {
    let root = tempdir().unwrap();
    for (name, package, title) in [
        ("space_rocks", "space-rocks", "Space Rocks"),
        ("games/Bob's {{id}} Quest/", "bob-s-id-quest", "Bob's {{id}} Quest"),
        ("2048", "game-2048", "2048"),
        ("nibbit", "game-nibbit", "Nibbit"),
        ("змейка", "game", "Змейка"),
    ] {
        nibbit(root.path(), &["new", name]).unwrap();
        let game = root.path().join(name);
        assert!(read(&game, "Cargo.toml").contains(&format!("name = \"{package}\"")), "{name}");
        assert!(read(&game, "src/main.rs").contains(&format!("= \"{title}\";")), "{name}");
    }
}

#[test]
fn two_games_of_one_name_have_their_own_saves() {
    let root = tempdir().unwrap();
    let [first, second] = ["a/snake", "b/snake"].map(|name| {
        nibbit(root.path(), &["new", name]).unwrap();
        read(&root.path().join(name), "build.rs")
    });
    assert!(first.contains("GAME_ID=snake-") && first != second);
}

#[test]
fn new_fills_an_empty_folder_and_never_overwrites() {
    let root = tempdir().unwrap();
    let game = root.path().join("hop");
    fs::create_dir_all(game.join(".git")).unwrap();
    assert!(nibbit(&game, &["new", "."]).unwrap().contains("Created Hop"));

    fs::write(game.join("src/main.rs"), "mine").unwrap();
    for name in ["hop", "hop/src/main.rs"] {
        assert!(nibbit(root.path(), &["new", name]).unwrap_err().contains("is already there"));
    }
    assert_eq!(read(&game, "src/main.rs"), "mine");
}

#[test]
fn the_engine_may_be_a_url_or_a_checkout_and_a_wrong_one_leaves_nothing() {
    let root = tempdir().unwrap();
    let new = |name, engine| nibbit(root.path(), &["new", name, "--engine", engine]);
    new("a", "https://example.org/nibbit").unwrap();
    assert!(read(root.path(), "a/Cargo.toml").contains(r#"git = "https://example.org/nibbit""#));
    new("b", concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    assert!(read(root.path(), "b/Cargo.toml").contains("engine\", default-features = false"));

    assert!(new("c", "a").unwrap_err().contains("a does not hold nibbit's source"));
    assert!(!root.path().join("c").exists());
}

#[test]
fn web_leaves_a_page_of_the_users_own_and_lists_the_programs() {
    let root = tempdir().unwrap();
    let game = root.path().join("hop");
    nibbit(root.path(), &["new", "hop"]).unwrap();
    fs::write(game.join("index.html"), "mine").unwrap();
    assert!(nibbit(&game, &["web", "--out", "."]).unwrap_err().contains("not an earlier export"));
    assert_eq!(read(&game, "index.html"), "mine");

    assert!(nibbit(&game, &["web", "--example", "hip"]).unwrap_err().contains("--bin hop"));
    assert!(nibbit(root.path(), &["watch"]).unwrap_err().contains("in a game's folder"));
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn bundle_says_what_it_lacks_before_it_builds() {
    let root = tempdir().unwrap();
    let game = root.path().join("hop");
    nibbit(root.path(), &["new", "hop"]).unwrap();
    let refusal =
        |arguments: &[&str]| nibbit(&game, &[&["bundle"], arguments].concat()).unwrap_err();

    let rare = refusal(&["--target", "sparc64-unknown-linux-gnu"]);
    assert!(rare.contains("\n    rustup target add sparc64-unknown-linux-gnu\n"), "{rare}");
    assert!(rare.contains("sparc64-linux-gnu-gcc is not installed. Get it with:\n\n    sudo "));
    assert!(refusal(&["--target", "macos"]).contains("GitHub workflow"));
    assert!(refusal(&["--target", "web"]).contains("cargo nibbit web"));

    fs::write(game.join("hop-linux-x86_64.zip"), "mine").unwrap();
    assert!(refusal(&["--out", "."]).contains("not an earlier export"));
    assert!(!game.join("target").exists());
}

/// A workspace with these settings, which has the package `first` in `games/`.
fn workspace(settings: &str) -> tempfile::TempDir {
    let root = tempdir().unwrap();
    let save = |file: &str, text: &str| fs::write(root.path().join(file), text).unwrap();
    fs::create_dir_all(root.path().join("games/first/src")).unwrap();
    save("Cargo.toml", &format!("[workspace]\nresolver = '3'\n{settings}"));
    save("games/first/Cargo.toml", "[package]\nname = 'first'\nedition = '2024'");
    save("games/first/src/lib.rs", "");
    root
}

/// The packages of the workspace that a folder is in. Cargo must read it without a warning.
fn members(folder: &Path) -> Vec<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(folder);
    let output = cargo.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    packages.iter().map(|package| package["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_game_joins_a_workspace_that_lists_it_and_names_the_settings_for_the_root() {
    let root = workspace("members = ['games/*']\n");
    let printed = nibbit(root.path(), &["new", "games/hop"]).unwrap();
    assert_eq!(members(root.path()), ["first", "hop"]);
    assert_eq!(members(&root.path().join("games/hop")), ["first", "hop"]);

    let (_, settings) = printed.split_once("Cargo.toml:\n").unwrap();
    assert!(settings.contains("[profile.dev.package.nibbit]\n"), "{printed}");
    for file in [".cargo", "Cargo.lock"] {
        assert!(!root.path().join("games/hop").join(file).exists(), "{file}");
    }
    fs::write(root.path().join("Cargo.toml"), read(root.path(), "Cargo.toml") + settings).unwrap();
    assert!(!nibbit(root.path(), &["new", "games/skip"]).unwrap().contains("profile"));
    assert_eq!(members(root.path()), ["first", "hop", "skip"]);
}

#[test]
fn a_game_stands_alone_in_a_workspace_that_omits_or_excludes_it() {
    for settings in ["members = ['games/first']", "members = ['games/*']\nexclude = ['games/hop']"]
    {
        let root = workspace(settings);
        assert!(!nibbit(root.path(), &["new", "games/hop"]).unwrap().contains("profile"));
        assert_eq!(members(root.path()), ["first"]);
        assert_eq!(members(&root.path().join("games/hop")), ["hop"]);
        assert!(read(root.path(), "games/hop/Cargo.toml").contains("[profile.dev.package.nibbit]"));
    }
}

#[test]
fn a_game_that_would_break_a_workspace_is_not_made() {
    let root = workspace("members = ['games/*']");
    for name in ["games/first!", "games/deep/hop"] {
        assert!(nibbit(root.path(), &["new", name]).unwrap_err().contains("nothing was made"));
        assert_eq!(fs::read_dir(root.path().join("games")).unwrap().count(), 1);
    }
}
