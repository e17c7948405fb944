//! Has cargo watch the assets, so that a release build embeds them again only when they change.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rustc-env=NIBBIT_WATCHED=assets");
}
