//! `cargo nibbit web`: builds a game for wasm, and writes it out as a page and a zip.

mod namespace;
mod page;
mod serve;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::cargo::{Selection, Workspace};
use crate::status;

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

/// SIMD, a stack as large as a desktop's, and addresses with no padding.
const FLAGS: [&str; 3] = [
    "-Ctarget-feature=+simd128",
    "-Clink-arg=-zstack-size=8388608",
    "-Clink-arg=--compress-relocations",
];

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Where to write index.html and NAME.zip [default: target/web/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Then serve the page, to this computer only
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
    for file in [&page_file, &zip_file] {
        let is_free = fs::read(file).map_or(!file.exists(), |old| page::is_export(&old));
        ensure!(is_free, "{} is not an earlier export; move it, or use --out", file.display());
    }
    check_target()?;

    let built = program.build(configure)?;
    let wasm = fs::read(&built.file).context("cannot read the built game")?;
    let html = page::assemble(&built.engine, name, &namespace::of(&program, &wasm)?, &wasm)?;
    write(&page_file, html.as_bytes())?;
    write(&zip_file, &page::zip(&html)?)?;
    if options.serve { serve::run(&html, options.port) } else { Ok(()) }
}

fn check_target() -> Result<()> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    let output = rustc.args(["--print=target-libdir", "--target", TARGET]).output();
    let library = String::from_utf8(output.context("cannot run rustc")?.stdout)?;
    ensure!(
        Path::new(library.trim_end()).is_dir(),
        "Rust's wasm target is not installed. Get it with:\n\n    rustup target add {TARGET}\n\n\
         If your Rust is not from rustup, install its package for that target."
    );
    Ok(())
}

fn configure(cargo: &mut Command) {
    cargo.args(["--target", TARGET, "--profile", "nibbit-web"]);
    cargo.args(PROFILE.map(|setting| format!("--config=profile.nibbit-web.{setting}")));

    let mut flags = FLAGS.map(String::from).to_vec();
    // Panic messages name source files, which should not give away the user's name.
    let home = env::home_dir().filter(|home| home.parent().is_some());
    flags.extend(home.map(|home| format!("--remap-path-prefix={}=~", home.display())));

    // Cargo ignores the flags in its settings if there are any in the environment.
    let plain =
        || env::var("RUSTFLAGS").map(|it| it.split_whitespace().collect::<Vec<_>>().join("\x1f"));
    if let Ok(theirs) = env::var("CARGO_ENCODED_RUSTFLAGS").or_else(|_| plain()) {
        flags.extend(Some(theirs).filter(|theirs| !theirs.is_empty()));
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    } else {
        cargo.arg(format!("--config=target.{TARGET}.rustflags={}", serde_json::Value::from(flags)));
    }
}

fn write(file: &Path, content: &[u8]) -> Result<()> {
    fs::create_dir_all(file.with_file_name(""))
        .and_then(|()| fs::write(file, content))
        .with_context(|| format!("cannot write {}", file.display()))?;
    status("Wrote", format_args!("{} ({} kB)", file.display(), content.len().div_ceil(1000)));
    Ok(())
}
