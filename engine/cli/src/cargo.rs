//! Runs Cargo on the game in the working folder, and reads what it reports.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

/// Which program to build. The options mean what they do to `cargo run`.
#[derive(clap::Args)]
pub struct Selection {
    /// Build this example
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Build this binary
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Look in this package of the workspace
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// Turn on these features
    #[arg(short = 'F', long)]
    features: Vec<String>,
    /// Leave the default features off
    #[arg(long)]
    no_default_features: bool,
}

/// The part of `cargo metadata` that is needed.
#[derive(Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    #[serde(rename = "target_directory")]
    pub target: PathBuf,
    packages: Vec<Package>,
    workspace_default_members: Vec<String>,
}

#[derive(Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub authors: Vec<String>,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub repository: Option<String>,
    pub manifest_path: PathBuf,
    default_run: Option<String>,
    metadata: serde_json::Value,
    #[serde(default)]
    features: BTreeMap<String, Vec<String>>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

/// A line of Cargo's output that tells of something built.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    filenames: Vec<PathBuf>,
    target: Target,
    manifest_path: PathBuf,
    executable: Option<PathBuf>,
    fresh: bool,
}

/// One binary or example.
pub struct Program {
    pub name: String,
    /// Its package's `Cargo.toml`, and the `[package.metadata.nibbit]` in that.
    pub manifest: PathBuf,
    pub settings: serde_json::Value,
    pub version: String,
    pub authors: Vec<String>,
    /// Cargo's arguments for choosing it, and for its features.
    choice: [String; 2],
    features: Vec<String>,
    /// The features that its package has, and the workspace's `target` folder.
    offered: Vec<String>,
    target: PathBuf,
}

/// The outcome of a build.
pub struct Built {
    pub file: PathBuf,
    /// Whether there was nothing to do.
    pub fresh: bool,
    /// The folder of the engine that went into it.
    pub engine: PathBuf,
    artifacts: Vec<Artifact>,
}

/// A call of Cargo, whose errors are shown.
pub fn cargo(task: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.arg(task).stderr(Stdio::inherit());
    command
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let arguments = ["--no-deps", "--format-version=1"];
        let output = cargo("metadata").args(arguments).output().context("cannot run cargo")?;
        ensure!(
            output.status.success(),
            "run this in a game's folder; `cargo nibbit new` makes one"
        );
        serde_json::from_slice(&output.stdout).context("cannot read cargo's metadata")
    }

    /// Finds the one program that is meant.
    pub fn program(&self, selection: &Selection) -> Result<Program> {
        let kind = if selection.example.is_some() { "example" } else { "bin" };
        let asked = selection.example.as_ref().or(selection.bin.as_ref());
        let packages = self.packages.iter().filter(|package| match &selection.package {
            Some(name) => package.name == *name,
            None => self.workspace_default_members.contains(&package.id),
        });
        let all: Vec<_> = packages
            .flat_map(|package| package.targets.iter().map(move |target| (package, target)))
            .collect();
        let mut found = all.iter().filter(|(package, target)| {
            let wanted = asked.or(package.default_run.as_ref());
            target.kind == [kind] && wanted.is_none_or(|name| *name == target.name)
        });
        let (Some((package, target)), None) = (found.next(), found.next()) else {
            let choices: String = (all.iter())
                .filter(|(_, target)| target.kind == ["bin"] || target.kind == ["example"])
                .map(|(it, target)| {
                    format!("\n  -p {} --{} {}", it.name, target.kind[0], target.name)
                })
                .collect();
            ensure!(!choices.is_empty(), "there is no such package with a binary or an example");
            bail!("say which program is the game, with one of:{choices}");
        };
        let lists = selection.features.iter().map(|list| format!("--features={list}"));
        let no_defaults = selection.no_default_features.then(|| "--no-default-features".into());
        Ok(Program {
            name: target.name.clone(),
            manifest: package.manifest_path.clone(),
            settings: package.metadata["nibbit"].clone(),
            version: package.version.clone(),
            authors: package.authors.clone(),
            choice: [format!("--package={}", package.id), format!("--{kind}={}", target.name)],
            features: lists.chain(no_defaults).collect(),
            offered: package.features.keys().cloned().collect(),
            target: self.target.clone(),
        })
    }
}

impl Program {
    /// Turns on a feature, if its package has one of that name.
    pub fn with_feature(mut self, name: &str) -> Self {
        if self.offered.iter().any(|it| it == name) {
            self.features.push(format!("--features={name}"));
        }
        self
    }

    /// Builds it as `cargo run` would.
    pub fn build_for_play(&self) -> Result<Built> {
        self.run_cargo(|_| {})
    }

    /// Builds it for an export. `adjust` adds to the command.
    ///
    /// It never uses a shared build folder, so nothing of another game can reach players.
    pub fn build(&self, adjust: impl FnOnce(&mut Command)) -> Result<Built> {
        // Cargo refuses braces in this setting, and the name of a game's folder may have some.
        let here = env::current_dir().unwrap_or_default();
        let folder = self.target.strip_prefix(here).unwrap_or(&self.target);
        self.run_cargo(|cargo| adjust(cargo.env("CARGO_BUILD_BUILD_DIR", folder)))
    }

    /// Cargo's own progress and errors are on show.
    fn run_cargo(&self, adjust: impl FnOnce(&mut Command)) -> Result<Built> {
        let mut command = cargo("build");
        command.args(&self.choice).args(&self.features);
        adjust(command.arg("--message-format=json-render-diagnostics"));
        let output = command.output().context("cannot run cargo")?;
        ensure!(output.status.success(), "{} does not build", self.name);

        let lines = output.stdout.split(|&byte| byte == b'\n');
        let artifacts: Vec<Artifact> = lines.flat_map(serde_json::from_slice).collect();
        let engine = (artifacts.iter())
            .find(|it| it.target.name == "nibbit" && it.target.kind == ["lib"])
            .with_context(|| format!("{} does not depend on nibbit", self.name))?;
        let (file, fresh) = (artifacts.iter())
            .find_map(|it| Some((it.executable.clone()?, it.fresh)))
            .with_context(|| format!("{} is not a program", self.name))?;
        Ok(Built { file, fresh, engine: engine.manifest_path.with_file_name(""), artifacts })
    }

    /// What `cargo metadata` says of its package and of all that the package depends on.
    pub fn metadata(&self, target: &str) -> Result<Vec<u8>> {
        let mut command = cargo("metadata");
        command.args(["--format-version=1", "--filter-platform", target]).args(&self.features);
        let output = command.arg("--manifest-path").arg(&self.manifest).output()?;
        ensure!(output.status.success(), "cargo cannot list the game's libraries");
        Ok(output.stdout)
    }
}

impl Built {
    /// Whether a package was compiled for the target. Macros and build scripts go in another folder.
    pub fn has_for_target(&self, package_id: &str, target: &str) -> bool {
        let folder = self.file.ancestors().find(|folder| folder.ends_with(target));
        let own = self.artifacts.iter().filter(|it| it.package_id == package_id);
        own.flat_map(|it| &it.filenames).any(|file| folder.is_none_or(|it| file.starts_with(it)))
    }

    /// The files that the build has read, apart from those of downloaded packages.
    pub fn inputs(&self) -> Vec<PathBuf> {
        // Cargo leaves them beside the program, as a rule for Make.
        let rule = fs::read_to_string(self.file.with_extension("d")).unwrap_or_default();
        let needs = rule.trim_end().split_once(": ").map_or("", |(_, needs)| needs);
        needs.replace("\\ ", "\0").split(' ').map(|path| path.replace('\0', " ").into()).collect()
    }
}
