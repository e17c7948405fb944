//! Finds the libraries that are linked into a program.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result};
use memchr::memmem;
use serde::Deserialize;

use crate::cargo::{Built, Package, Program};

/// Libraries that the engine links only for some formats, each with the one whose use shows it.
/// All of the latter can panic, so a program that holds one also holds the name of its folder.
const READERS: [(&str, &str); 8] = [
    ("encoding_rs", "encoding_rs"),
    ("roxmltree", "roxmltree"),
    ("ruzstd", "ruzstd"),
    ("self_cell", "xmrs"),
    ("symphonia-codec-vorbis", "symphonia-codec-vorbis"),
    ("symphonia-core", "symphonia-codec-vorbis"),
    ("xmrs", "xmrs"),
    ("xmrsplayer", "xmrs"),
];

/// The part of `cargo metadata` that is needed.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_members: Vec<String>,
    resolve: Graph,
}

#[derive(Deserialize)]
struct Graph {
    root: String,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    /// What the code calls it.
    name: String,
    pkg: String,
    dep_kinds: Vec<Kind>,
}

#[derive(Deserialize)]
struct Kind {
    /// `dev`, `build`, or none for an ordinary dependency.
    kind: Option<String>,
}

/// Other people's packages in a build whose target was named to Cargo.
pub fn libraries(program: &Program, built: &Built, target: &str) -> Result<Vec<Package>> {
    let Metadata { mut packages, workspace_members, resolve } =
        serde_json::from_slice(&program.metadata(target)?)
            .context("cannot read cargo's metadata")?;

    // An example is built with all its package's dev-dependencies, but links only those that it names.
    let own_folder = program.manifest.with_file_name("");
    let own_files = built.inputs().into_iter().filter(|file| {
        file.ancestors().find(|folder| folder.join("Cargo.toml").is_file()) == Some(&own_folder)
    });
    let code: String = own_files.flat_map(fs::read_to_string).collect();
    let output = fs::read(&built.file).context("cannot read the built game")?;
    let is_in_output = |name: &str| {
        let folders = packages.iter().filter(|package| package.name == name);
        let mut folders = folders.filter_map(|package| package.manifest_path.parent()?.file_name());
        folders.any(|folder| memmem::find(&output, folder.as_encoded_bytes()).is_some())
    };
    let name_of = |id: &str| packages.iter().find(|it| it.id == id).map(|it| it.name.as_str());
    let is_dropped_reader = |node: &Node, dependency: &Dependency| {
        let reader = READERS.iter().find(|(name, _)| name_of(&dependency.pkg) == Some(name));
        name_of(&node.id) == Some("nibbit") && reader.is_some_and(|(_, sign)| !is_in_output(sign))
    };
    let is_used = |node: &Node, dependency: &Dependency| {
        dependency.dep_kinds.iter().any(|it| match it.kind.as_deref() {
            None => !is_dropped_reader(node, dependency),
            Some(kind) => {
                kind == "dev" && node.id == resolve.root && code.contains(&dependency.name)
            }
        })
    };

    // The graph has the features of the whole workspace, and macros. The build has only what it needs.
    let (mut linked, mut waiting) = (BTreeSet::new(), vec![&resolve.root]);
    while let Some(id) = waiting.pop() {
        if built.has_for_target(id, target) && linked.insert(id) {
            for node in resolve.nodes.iter().filter(|node| node.id == *id) {
                waiting.extend(node.deps.iter().filter(|it| is_used(node, it)).map(|it| &it.pkg));
            }
        }
    }
    let is_others =
        |package: &Package| package.name == "nibbit" || !workspace_members.contains(&package.id);
    packages.retain(|package| linked.contains(&package.id) && is_others(package));
    Ok(packages)
}
