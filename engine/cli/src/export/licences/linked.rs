//! Finds the libraries that are linked into a program.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::cargo::{Built, Package, Program};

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
    let is_used = |node: &Node, dependency: &Dependency| {
        dependency.dep_kinds.iter().any(|it| match it.kind.as_deref() {
            None => true,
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
