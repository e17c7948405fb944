//! Gives the tutorial's doctests what the build script of a new game gives that game.

fn main() {
    println!("cargo::rerun-if-changed=docs/build.rs");
    println!("cargo::rustc-env=GAME_ID=pearls");
}
