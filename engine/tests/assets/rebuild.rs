//! Builds a game with Cargo, changes its folder, and builds it again.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

const MAIN: &str = r#"fn main() {
    let assets = nibbit::assets!("assets");
    for name in ["a.txt", "deep/er/b.txt", "c.txt"] {
        print!("{}", assets.text(name).unwrap_or("-".into()));
    }
}"#;

const BUILD_SCRIPT: &str = r#"fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rustc-env=NIBBIT_WATCHED=assets");
}"#;

#[test]
#[ignore = "needs Cargo, and half a minute to build a game"]
fn a_rebuild_never_misses_a_file() {
    let dir = tempfile::tempdir().unwrap();
    let game = dir.path();
    let save = |name: &str, text: &str| {
        fs::create_dir_all(game.join(name).parent().unwrap()).unwrap();
        fs::write(game.join(name), text).unwrap();
    };
    // Optimising would only take time: it is the lack of debug assertions that embeds.
    let manifest = format!(
        "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n\
         [dependencies]\nnibbit = {{ path = '{}', default-features = false }}\n\
         [profile.release]\nopt-level = 0\n",
        env!("CARGO_MANIFEST_DIR"),
    );
    save("Cargo.toml", &manifest);
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("../Cargo.lock"), game.join("Cargo.lock"))
        .unwrap();
    save("src/main.rs", MAIN);

    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rebuild");
    let program = target.join("release/game").with_extension(env::consts::EXE_EXTENSION);
    let compiles = || {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--color=never", "--target-dir"]).arg(&target);
        let output = cargo.current_dir(game).output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{log}");
        log.contains("Compiling game")
    };
    let shown = || String::from_utf8(Command::new(&program).output().unwrap().stdout).unwrap();

    for has_build_script in [false, true] {
        if has_build_script {
            save("build.rs", BUILD_SCRIPT);
        }
        save("assets/a.txt", "a");
        save("assets/deep/er/other.txt", "");
        save("assets/.env", "a hidden file's text");
        assert!(compiles() && shown() == "a--");
        save("assets/deep/er/b.txt", "b");
        assert!(compiles() && shown() == "ab-");
        save("assets/a.txt", "A");
        assert!(compiles() && shown() == "Ab-");
        fs::rename(game.join("assets/a.txt"), game.join("assets/c.txt")).unwrap();
        assert!(compiles() && shown() == "-bA");
        assert_eq!(compiles(), !has_build_script);

        fs::remove_dir_all(game.join("assets")).unwrap();
        assert_eq!(shown(), "-bA");
        assert!(!String::from_utf8_lossy(&fs::read(&program).unwrap()).contains("a hidden file's"));
    }
}
