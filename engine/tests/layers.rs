//! Checks that each folder of `src` uses only itself and the folders before it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 9] =
    ["values", "graphics", "world", "devices", "assets", "machine", "kit", "tools", "host"];

/// The layer of each name that the crate's root has.
type Owners = BTreeMap<String, usize>;

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn owners() -> Owners {
    let mut owners: Owners = LAYERS.into_iter().map(String::from).zip(0..).collect();
    let root = fs::read_to_string(source().join("lib.rs")).unwrap();
    for export in root.split("\npub use ").skip(1) {
        let mut names = words(export.split(';').next().unwrap());
        if let Some(&layer) = owners.get(names.next().unwrap()) {
            owners.extend(names.map(|name| (name.into(), layer)));
        }
    }
    owners.insert("prelude".into(), LAYERS.len());
    owners
}

/// The names that some code takes from the crate's root. `depth` is how many `super`s lead there.
fn names_from_root(code: &str, depth: usize) -> Vec<&str> {
    let starts = ["crate::".into(), "super::".repeat(depth)];
    let paths = starts.iter().flat_map(|start| {
        code.match_indices(start.as_str()).map(|(at, _)| &code[at + start.len()..])
    });
    let mut names = Vec::new();
    for path in paths {
        // Of `{a::b, c::{d, e}}`, only `a` and `c` are names in the root.
        let (mut level, mut rest) = (0, path);
        names.extend(words(rest).next());
        while let Some(at) = rest.find(['{', '}', ',']).filter(|&at| level > 0 || at == 0) {
            level += match &rest[at..=at] {
                "{" => 1,
                "}" => -1,
                _ => 0,
            };
            let is_next_name = level == 1 && rest[at..].starts_with(',');
            rest = &rest[at + 1..];
            names.extend(words(rest.split('}').next().unwrap()).next().filter(|_| is_next_name));
        }
    }
    names
}

/// The names that a file takes from later layers. Tests and doc comments may use any.
fn faults(file: &Path, text: &str, owners: &Owners) -> Vec<String> {
    let own = owners[file.iter().next().unwrap().to_str().unwrap()];
    let depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code: String =
        lines.map(|line| line.split("//").next().unwrap().to_owned() + "\n").collect();
    let later =
        names_from_root(&code, depth).into_iter().filter(|name| owners.get(*name) > Some(&own));
    later.map(|name| format!("{} uses {name}", file.display())).collect()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths =
        paths.filter(|path| !path.file_stem().unwrap().to_str().unwrap().ends_with("tests"));
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn no_folder_uses_a_later_layer() {
    let (owners, mut found) = (owners(), Vec::new());
    for path in files(&source()).iter().filter(|path| path.extension().unwrap() == "rs") {
        let file = path.strip_prefix(source()).unwrap();
        if file != Path::new("lib.rs") && file != Path::new("prelude.rs") {
            let text = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
            found.extend(faults(file, &text, &owners));
        }
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn each_way_of_importing_is_noticed() {
    let count = |code| faults(Path::new("graphics/image/mod.rs"), code, &owners()).len();
    for code in [
        "use crate::Console;",
        "use crate::{Point, graphics::{a, b}, Tilemap,\n};",
        "use crate::{host::session, Rect};",
        "fn f() { crate::devices::input::g() }",
        "use super::super::Save;",
        "use crate::prelude::*;",
    ] {
        assert_eq!(count(code), 1, "{code}");
    }
    assert_eq!(count("use crate::{Point, Image}; // crate::Console\nuse super::Save;"), 0);
}
