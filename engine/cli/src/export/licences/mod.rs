//! Gathers the licence notices of the libraries that are linked into a program.

mod linked;
mod terms;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use walkdir::WalkDir;

use crate::cargo::Package;
use crate::status;
pub use linked::libraries;
use terms::Terms;

const MIT: &str = include_str!("../../../LICENSE-MIT");
const APACHE: &str = include_str!("../../../LICENSE-APACHE");

/// A file whose name starts with one of these is a notice.
const NAMES: [&str; 7] = ["licen", "unlicen", "copying", "copyright", "notice", "ofl", "patents"];

/// Nothing in these folders of a package is linked.
const NOT_LINKED: [&str; 6] = ["benches", "cli", "examples", "macros", "target", "tests"];

/// The notices of some libraries and of Rust's own. Each text comes once, after the names of all that it is for.
pub fn notices(libraries: &[Package]) -> String {
    let mut users = BTreeMap::<String, Vec<String>>::new();
    let standard_library = mit("The Rust Project Contributors");
    users.insert(standard_library, vec!["The Rust standard library".into()]);
    for library in libraries {
        for text in texts(library) {
            users.entry(text).or_default().push(format!("{} {}", library.name, library.version));
        }
    }
    let mut sections: Vec<_> = users.into_iter().map(|(text, users)| (users, text)).collect();
    sections.sort();
    let mut notices = String::from(
        "This game holds the libraries below, under these terms. The terms are not for the game itself.\n",
    );
    for (mut users, text) in sections {
        users.sort();
        users.dedup();
        _ = write!(notices, "\n==== {} ====\n\n{text}\n", users.join(", "));
    }
    notices
}

/// The texts that must go with a library.
fn texts(library: &Package) -> Vec<String> {
    let terms = Terms::new(library.license.as_deref().unwrap_or_default());
    let mut files = notice_files(library);
    // With no MIT text at hand, the other choices have to stay.
    let has_mit = files.iter().any(|(_, text)| text.contains("Permission is hereby granted"));
    if has_mit {
        files.retain(|(name, _)| !terms.is_declined(name));
    }
    let drops_apache = has_mit && !terms.needs("apache");
    let cut = |text: String| if drops_apache { without_apache(&text) } else { text };
    let mut texts: Vec<String> = files.into_iter().map(|(_, text)| cut(text)).collect();
    texts.retain(|text| !text.is_empty());
    if texts.is_empty() {
        texts.push(standard_text(library, &terms));
    }
    if terms.needs("gpl") {
        let name = &library.name;
        status(
            "Warning",
            format_args!("{name} is under a GPL, which sets terms for the whole game"),
        );
    }
    if terms.needs("mpl") || terms.needs("gpl") {
        let place = library.repository.as_deref().unwrap_or("the registry that Cargo uses");
        texts.push(format!("The source code of {} is at {place}.", library.name));
    }
    texts
}

/// The name and text of each notice in a package, among them those of the fonts and data that it carries.
fn notice_files(library: &Package) -> Vec<(String, String)> {
    let folder = library.manifest_path.with_file_name("");
    let is_linked = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || NOT_LINKED.contains(&&*name))
    };
    let walk = WalkDir::new(&folder).max_depth(3).sort_by_file_name();
    let found = walk.into_iter().filter_entry(is_linked).flatten().map(|entry| entry.into_path());
    let is_notice = |path: &std::path::PathBuf| {
        // Some packages have a folder of them.
        let mut parts = path.strip_prefix(&folder).unwrap_or(path).iter();
        let is_named = |part: String| NAMES.iter().any(|name| part.starts_with(name));
        parts.any(|part| is_named(part.to_string_lossy().to_lowercase()))
            && path.extension().is_none_or(|ending| ending != "rs")
    };
    let named = library.license_file.as_ref().map(|file| folder.join(file));
    let read = |path: std::path::PathBuf| {
        let text = String::from_utf8_lossy(&fs::read(&path).ok()?).replace("\r\n", "\n");
        Some((path.file_name()?.to_string_lossy().to_lowercase(), text.trim().to_owned()))
    };
    found.filter(is_notice).chain(named).filter_map(read).collect()
}

/// Takes the text of the Apache licence out of a file that offers it as a second choice.
fn without_apache(text: &str) -> String {
    let last_words = ["limitations under the License.", "END OF TERMS AND CONDITIONS"];
    let cut = || {
        let terms = text.find("TERMS AND CONDITIONS FOR USE, REPRODUCTION")?;
        let start = text[..terms].rfind("Apache License")?;
        let (_, rest) = last_words.iter().find_map(|words| text[terms..].split_once(words))?;
        Some(format!("{}{rest}", text[..start].trim_end()).trim().to_owned())
    };
    cut().unwrap_or_else(|| text.to_owned())
}

/// What stands for the notice of a package that was published without one.
fn standard_text(library: &Package, terms: &Terms) -> String {
    let holders = match &library.authors[..] {
        [] => format!("The authors of {}", library.name),
        authors => authors.join(", "),
    };
    if terms.needs("mit") {
        mit(&holders)
    } else if terms.needs("apache") {
        APACHE.replace("\r\n", "\n").trim().to_owned()
    } else if let Some(licence) = &library.license {
        format!("By {holders}, under {licence}. That licence's text is in the SPDX License List.")
    } else {
        status(
            "Warning",
            format_args!("{} names no licence; ask whether you may ship it", library.name),
        );
        format!("By {holders}.")
    }
}

fn mit(holders: &str) -> String {
    let terms = MIT.find("Permission").map_or(MIT, |start| &MIT[start..]);
    format!("Copyright (c) {holders}\n\n{}", terms.replace("\r\n", "\n").trim())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// A package's name and licence, and the name and text of each of its files.
    type Sketch<'a> = (&'a str, &'a str, &'a [(&'a str, &'a str)]);

    fn notices_of(packages: &[Sketch]) -> String {
        let root = tempfile::tempdir().unwrap();
        let make = |&(name, license, files): &Sketch| {
            for (file, text) in files {
                let path = root.path().join(name).join(file);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
            let package = json!({
                "id": name, "name": name, "version": "1.0.0", "license": license, "authors": ["Ann"],
                "manifest_path": root.path().join(name).join("Cargo.toml"), "metadata": null,
                "targets": [], "repository": "https://example.org/code",
            });
            serde_json::from_value(package).unwrap()
        };
        notices(&packages.iter().map(make).collect::<Vec<_>>())
    }

    #[test]
    fn a_choice_of_licences_gives_mit_and_equal_texts_come_once() {
        let (bob, joined) = (mit("Bob"), format!("{}\n{APACHE}\nParts are by Eve.", mit("Cy")));
        let both = [("LICENSE-MIT", &*bob), ("LICENSE-APACHE", APACHE), ("NOTICE", "Thanks, Dee")];
        let notices = notices_of(&[
            ("one", "MIT OR Apache-2.0", &both),
            ("two", "MIT/Apache-2.0", &both[..2]),
            ("three", "MIT", &[("LICENSE.txt", &joined), ("tests/LICENSE", "Not linked")]),
        ]);
        assert!(notices.contains("==== one 1.0.0, two 1.0.0 ====\n\nCopyright (c) Bob\n"));
        for wanted in ["The Rust Project", "Thanks, Dee", "(c) Cy", "Parts are by Eve."] {
            assert!(notices.contains(wanted), "{wanted}");
        }
        assert!(!notices.contains("Apache") && !notices.contains("Not linked"), "{notices}");
    }

    #[test]
    fn all_that_is_required_is_kept() {
        let bob = mit("Bob");
        let files =
            [("LICENSE-MIT", &*bob), ("LICENSE-APACHE", APACHE), ("src/font/OFL.txt", "A font")];
        let notices = notices_of(&[("both", "Apache-2.0 AND MIT", &files)]);
        assert!(["(c) Bob", "Apache License", "A font"].iter().all(|it| notices.contains(it)));

        let notices =
            notices_of(&[("bare", "MIT OR Zlib", &[]), ("weak", "MPL-2.0", &[("LICENSE", "M")])]);
        assert!(notices.contains("==== bare 1.0.0 ====\n\nCopyright (c) Ann\n\nPermission"));
        assert!(notices.contains("The source code of weak is at https://example.org/code."));
    }
}
