//! Has Cargo watch the assets, so that release and web builds embed them again only when they change.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rustc-env=NIBBIT_WATCHED=assets");
}
