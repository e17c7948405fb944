//! Sets the game's id, and tells Cargo to watch the assets folder.

// This keeps Cargo from mistaking another copy of the game for this one. See .cargo/config.toml.
const _: Option<&str> = option_env!("GAME_FOLDER");

fn main() {
    // Players' saves are kept under this id, which no other game has. Never change it.
    println!("cargo::rustc-env=GAME_ID={{id}}");

    // With these, release and web builds embed the assets again only when they change.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rustc-env=NIBBIT_WATCHED=assets");
}
