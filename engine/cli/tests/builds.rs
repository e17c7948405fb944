//! Where a new game builds, and with which features. A stand-in for the engine keeps this quick.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::{TempDir, tempdir};

const TOOL: &str = env!("CARGO_BIN_EXE_cargo-nibbit");

const ENGINE: &str = r#"[package]
name = "nibbit"
edition = "2024"
license = "MIT"
[features]
default = ["window", "gpu", "import"]
window = []
gpu = []
import = []
"#;

const PRESENTER: &str = r#"pub const PRESENTER: &str =
    if cfg!(feature = "gpu") { "on the card" } else { "in software" };"#;

const MARK: &str = r#"const _: Option<&str> = option_env!("GAME_FOLDER");"#;

/// A folder with the stand-in, and with the build folder of the games that are made in it.
struct Computer(TempDir);

impl Computer {
    fn new() -> Self {
        let root = tempdir().unwrap();
        save(root.path(), "engine/Cargo.toml", ENGINE);
        save(root.path(), "engine/src/lib.rs", PRESENTER);
        fs::create_dir(root.path().join("engine/macros")).unwrap();
        Self(root)
    }

    /// A game named `hop`, which prints its id, its presenter and this expression.
    fn game(&self, owner: &str, expression: &str) -> PathBuf {
        let (root, name) = (self.0.path(), format!("{owner}/hop"));
        run(TOOL, root, &["nibbit", "new", &name, "--engine", "engine"]);
        let game = root.join(name);
        let values = format!(r#"env!("GAME_ID"), nibbit::PRESENTER, {expression}"#);
        save(
            &game,
            "src/main.rs",
            &format!(r#"fn main() {{ print!("{{}} {{}} {{}}", {values}) }}"#),
        );
        let home = root.to_str().unwrap().replace('\\', "/");
        edit(&game, ".cargo/config.toml", "{cargo-cache-home}", &home);
        game
    }
}

fn save(folder: &Path, file: &str, text: &str) {
    let path = folder.join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn edit(folder: &Path, file: &str, old: &str, new: &str) {
    let text = fs::read_to_string(folder.join(file)).unwrap();
    assert!(text.contains(old), "{file} lacks {old}");
    save(folder, file, &text.replace(old, new));
}

fn output(program: &str, folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env("CARGO_TERM_COLOR", "never");
    command.env_remove("CARGO_TARGET_DIR").env_remove("CARGO_BUILD_BUILD_DIR");
    command.output().unwrap()
}

/// Gives what a program printed, and then its messages.
fn run(program: &str, folder: &Path, arguments: &[&str]) -> [String; 2] {
    let output = output(program, folder, arguments);
    let texts = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{}", texts[1]);
    texts
}

fn play(game: &Path) -> [String; 2] {
    run(env!("CARGO"), game, &["run", "--offline"])
}

fn id(game: &Path) -> String {
    let script = fs::read_to_string(game.join("build.rs")).unwrap();
    script.split_once("GAME_ID=").unwrap().1.split('"').next().unwrap().into()
}

/// Gives a game a library, which holds its owner's name.
fn add_library(game: &Path, owner: &str, mark: &str) {
    save(game, "rules/Cargo.toml", "[package]\nname = 'rules'\nedition = '2024'");
    save(game, "rules/src/lib.rs", &format!("{mark} pub const OWNER: &str = {owner:?};"));
    edit(game, "Cargo.toml", "[dependencies]", "[dependencies]\nrules.path = 'rules'");
}

#[test]
fn games_of_one_name_share_the_engine_and_nothing_else() {
    let computer = Computer::new();
    let games = ["ann", "bob"].map(|owner| {
        let game = computer.game(owner, "rules::OWNER");
        add_library(&game, owner, MARK);
        (game, owner)
    });
    for (turn, (game, owner)) in games.iter().cycle().take(3).enumerate() {
        let [printed, messages] = play(game);
        assert_eq!(printed, format!("{} in software {owner}", id(game)));
        assert_eq!(messages.contains("Compiling nibbit"), turn == 0, "{messages}");
    }
    assert!(!play(&games[0].0)[1].contains("Compiling"));
}

#[test]
fn a_library_that_could_be_mistaken_stops_the_build_until_it_is_marked() {
    let computer = Computer::new();
    let game = computer.game("ann", "rules::OWNER");
    add_library(&game, "ann", MARK);
    save(&game, "maths/Cargo.toml", "[package]\nname = 'maths'\nedition = '2024'");
    save(&game, "maths/src/lib.rs", "");
    play(&game);
    edit(
        &game,
        "rules/Cargo.toml",
        "[package]",
        "[dependencies]\nmaths.path = '../maths'\n[package]",
    );
    let messages = String::from_utf8(output(env!("CARGO"), &game, &["run", "--offline"]).stderr);
    assert!(messages.unwrap().contains("../maths/src/lib.rs needs the line in .cargo/config.toml"));
    save(&game, "maths/src/lib.rs", MARK);
    assert!(play(&game)[0].ends_with("ann"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_bundle_has_the_gpu_unless_the_game_says_otherwise_and_is_built_apart() {
    let computer = Computer::new();
    let game = computer.game("ann {2}", "1");
    let bundled = || {
        run(TOOL, &game, &["nibbit", "bundle"]);
        let zip = fs::read_dir(game.join("target/bundle")).unwrap().next().unwrap().unwrap();
        let mut zip = zip::ZipArchive::new(fs::File::open(zip.path()).unwrap()).unwrap();
        let mut read = |name| {
            let mut content = Vec::new();
            std::io::copy(&mut zip.by_name(name).unwrap(), &mut content).unwrap();
            String::from_utf8_lossy(&content).into_owned()
        };
        assert!(read("licences.txt").contains("nibbit 0.0.0"));
        read("hop")
    };
    assert!(play(&game)[0].contains("in software"));
    assert!(bundled().contains("on the card"));
    assert!(!computer.0.path().join("nibbit-builds/nibbit-bundle").exists());

    edit(&game, "Cargo.toml", r#"bundle = ["nibbit/default"]"#, "");
    assert!(bundled().contains("in software"));
    edit(&game, "Cargo.toml", "default-features = false, ", "");
    assert!(bundled().contains("on the card"));
}
