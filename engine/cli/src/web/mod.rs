//! `cargo nibbit web`: builds a game for wasm, and writes it out as a page and a zip.

mod bindings;
mod namespace;
mod page;
mod serve;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use memchr::memmem;

use crate::cargo::{Selection, Workspace};
use crate::export::archive::{self, Entry};
use crate::export::{self, assets, licences, toolchain};
use bindings::Bound;
use page::Page;

const TARGET: &str = "wasm32-unknown-unknown";

/// The profile `nibbit-web`. All is built for size but the engine, whose kernels would be many
/// times slower.
const PROFILE: [&str; 7] = [
    "inherits='release'",
    "opt-level='s'",
    "package.nibbit.opt-level=3",
    "lto=true",
    "codegen-units=1",
    "strip=true",
    "panic='abort'",
];

/// The MP3 decoder is several times slower if it is built for size.
const FAST_MP3: &str = "package.nanomp3-core.opt-level=3";

/// SIMD, a stack as large as a desktop's, addresses with no padding, and a section that wasm-bindgen reads.
const FLAGS: [&str; 4] = [
    "-Ctarget-feature=+simd128",
    "-Clink-arg=-zstack-size=8388608",
    "-Clink-arg=--compress-relocations",
    "-Clink-arg=--keep-section=target_features",
];

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Where to write index.html and NAME.zip [default: target/web/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Then serve the page and the rooms for its online matches, to this computer only
    #[arg(long)]
    serve: bool,
    /// The port to serve on [default: 8000, or the next that is free]
    #[arg(long, requires = "serve")]
    port: Option<u16>,
}

pub fn run(options: &Options) -> Result<()> {
    let workspace = Workspace::find()?;
    let program = workspace.program(&options.selection)?;
    let name = &program.name;
    let out = options.out.clone().unwrap_or_else(|| workspace.target.join("web").join(name));
    let (page_file, zip_file) = (out.join("index.html"), out.join(format!("{name}.zip")));
    export::check_free(&page_file)?;
    export::check_free(&zip_file)?;
    toolchain::check_library(TARGET)?;

    // Cargo warns of a setting for a package that the game does not have.
    let metadata = program.metadata(TARGET)?;
    let has_mp3 = memmem::find(&metadata, b"nanomp3-core").is_some();
    let profile: Vec<&str> = PROFILE.into_iter().chain(has_mp3.then_some(FAST_MP3)).collect();
    let built = program
        .build(|cargo| toolchain::configure(cargo, TARGET, "nibbit-web", &profile, &FLAGS))?;
    let wasm = fs::read(&built.file).context("cannot read the built game")?;
    let assets = assets::among(&built.inputs(), &wasm);
    let Bound { wasm, modules } = bindings::bind(&built.file, wasm, &metadata, &workspace.target)?;
    let page = Page {
        title: name,
        namespace: &namespace::of(&program, &wasm)?,
        icon: &assets::icon_png(&assets::icon(&assets)?, 32)?,
        licences: &licences::notices(&licences::libraries(&program, &built, TARGET)?),
        wasm: &wasm,
        modules: &modules,
    };
    let html = page.assemble(&built.engine)?;
    assets::report(&assets);
    export::write(&page_file, html.as_bytes())?;
    export::write(&zip_file, &archive::zip(&[Entry::file("index.html", &*html)])?)?;
    if options.serve { serve::run(&html, options.port) } else { Ok(()) }
}
