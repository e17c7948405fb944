//! Checks a folder of public files against its `EXPECTED.json` and reference pictures.
//!
//! ```text
//! NIBBIT_CORPUS=folder cargo test -p nibbit corpus -- --ignored --nocapture
//! ```

mod maps;
mod media;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use nibbit::{Assets, Error, Image, Palette};
use serde_json::Value;
use sha2::{Digest, Sha256};

pub fn folder() -> PathBuf {
    env::var_os("NIBBIT_CORPUS").expect("NIBBIT_CORPUS names the corpus folder").into()
}

pub fn expected() -> Value {
    json("EXPECTED.json")
}

fn json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(folder().join(name)).unwrap()).unwrap()
}

/// Checks each file of a format, and prints how many had each outcome.
fn each(format: &str, check: impl Fn(&Assets, &str, &Value) -> &'static str) {
    let (assets, mut outcomes) = (Assets::from_dir(folder()), BTreeMap::<_, u32>::new());
    for (name, facts) in expected()[format].as_object().unwrap() {
        *outcomes.entry(check(&assets, name, facts)).or_default() += 1;
    }
    assert!(!outcomes.is_empty());
    println!("{format}: {outcomes:?}");
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, name: &str, cause: &str) {
    let Err(error) = result else { panic!("{name} loaded, but should say: {cause}") };
    let error = error.to_string();
    assert!(error.starts_with(name) && error.contains(cause), "{error}");
}

/// The assets with the palette that suits some files, and that palette.
fn reduced(assets: &Assets, names: &[&str]) -> (Assets, Palette) {
    let palette = assets.reduced_palette(names).unwrap();
    (assets.with_palette(palette).nearest(), palette)
}

fn differing_pixels(a: &Image, b: &Image, palette: &Palette) -> usize {
    assert_eq!((a.width(), a.height()), (b.width(), b.height()));
    let rgb = |pixel: Option<_>| pixel.map(|colour| palette.rgb(colour));
    a.pixels().zip(b.pixels()).filter(|&(a, b)| rgb(a) != rgb(b)).count()
}

fn beside(name: &str, path: &Value) -> String {
    format!("{name}/../{}", path.as_str().unwrap())
}

fn sha256(bytes: impl IntoIterator<Item = u8>) -> String {
    format!("{:x}", Sha256::digest(bytes.into_iter().collect::<Vec<u8>>()))
}

fn int(value: &Value) -> i32 {
    value.as_i64().unwrap().try_into().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
