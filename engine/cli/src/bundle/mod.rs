//! `cargo nibbit bundle`: builds a game for a desktop, and writes the zip that players download.

mod macos;
mod target;
mod windows;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::cargo::{Program, Selection, Workspace};
use crate::export::archive::{self, Entry};
use crate::export::{self, assets, licences, toolchain};
use crate::slug::slug;
use target::{System, Target};

/// The profile `nibbit-bundle`.
const PROFILE: [&str; 2] = ["inherits='release'", "strip=true"];

/// The feature of a game that adds what its everyday builds leave out.
const FEATURE: &str = "bundle";

const NOTICES: &str = "licences.txt";

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// `windows`, `macos`, `linux`, or one of Rust's targets for them [default: this computer]
    #[arg(long, value_name = "TARGET")]
    target: Option<String>,
    /// Where to write NAME-SYSTEM-PROCESSOR.zip [default: target/bundle]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// What a desktop shows of a game.
struct Details {
    /// The name of the program's file.
    name: String,
    title: String,
    /// How macOS tells one application from another.
    identifier: String,
    /// As in `Cargo.toml`, such as `1.2.0-beta`.
    version: String,
    authors: String,
}

pub fn run(options: &Options) -> Result<()> {
    let workspace = Workspace::find()?;
    let program = workspace.program(&options.selection)?.with_feature(FEATURE);
    let details = Details::of(&program)?;
    let target = Target::named(options.target.as_deref(), &toolchain::host()?)?;
    let out = options.out.clone().unwrap_or_else(|| workspace.target.join("bundle"));
    let zip_file = out.join(format!("{}-{}.zip", program.name, target.label()));
    export::check_free(&zip_file)?;
    let linker = target.check_tools()?;

    let built = program.build(|cargo| {
        toolchain::configure(cargo, &target.triple, "nibbit-bundle", &PROFILE, target.flags());
        cargo.envs(linker.map(|linker| (toolchain::variable(&target.triple, "linker"), linker)));
    })?;
    let code = fs::read(&built.file).context("cannot read the built game")?;
    let assets = assets::among(&built.inputs(), &code);
    let icon = assets::icon(&assets)?;
    let notices = licences::notices(&licences::libraries(&program, &built, &target.triple)?);
    let entries = match target.system {
        System::Windows => vec![
            Entry::program(
                format!("{}.exe", details.name),
                windows::finish(code, &details, &icon)?,
            ),
            Entry::file(NOTICES, notices.replace('\n', "\r\n")),
        ],
        System::MacOs => macos::sign(macos::application(code, &details, &icon, notices)?)?,
        System::Linux => vec![
            Entry::program(&details.name, code),
            Entry::file(format!("{}.png", details.name), assets::icon_png(&icon, 256)?),
            Entry::file(NOTICES, notices),
        ],
    };
    assets::report(&assets);
    export::write(&zip_file, &archive::zip(&entries)?)
}

impl Details {
    fn of(program: &Program) -> Result<Self> {
        let setting = |name: &str| {
            let value = &program.settings[name];
            ensure!(
                value.is_null() || value.is_string(),
                "the {name} in Cargo.toml is not a string"
            );
            Ok(value.as_str().map(|text| text.replace(char::is_control, " ")))
        };
        let name = program.name.clone();
        let own_name = || format!("games.nibbit.{}", slug(&name, char::is_ascii_alphanumeric));
        let identifier = setting("identifier")?.unwrap_or_else(own_name);
        ensure!(
            identifier.chars().all(|it| it.is_ascii_alphanumeric() || it == '.' || it == '-'),
            "the identifier in Cargo.toml may hold only A to Z, digits, dots and hyphens"
        );
        // An address is for the package's readers, and not for players.
        let names = program.authors.iter().flat_map(|author| author.split('<').next());
        Ok(Self {
            title: setting("title")?.unwrap_or_else(|| crate::new::title(&name)),
            identifier,
            version: program.version.clone(),
            authors: names.map(str::trim).collect::<Vec<_>>().join(", "),
            name,
        })
    }

    /// The version's three numbers, which are all that a desktop compares.
    fn version_numbers(&self) -> [u64; 3] {
        let mut parts = self.version.split(['.', '-', '+']);
        [(); 3].map(|()| parts.next().and_then(|part| part.parse().ok()).unwrap_or(0))
    }

    #[cfg(test)]
    fn example(title: &str) -> Self {
        let [name, title, identifier, version, authors] =
            ["hop", title, "org.example.hop", "1.20.3-beta.4", "Ann"].map(String::from);
        Self { name, title, identifier, version, authors }
    }
}
