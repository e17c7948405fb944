//! Finds the files that a build has embedded with `assets!`, and the game's icon among them.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use memchr::memmem;

use crate::icon::{self, Icon};
use crate::status;

/// The endings of the files that the engine has a reader for.
const KNOWN: &str = "png gif ase aseprite hex gpl pal pyxpal txt tmx tsx tx tmj tsj tj xml json \
    tiled-project world ldtk ldtkl bdf ttf otf ttc fnt wav mml ogg oga mp3 mod xm s3m it";

/// Only this many of the largest files get a line each.
const MOST_LISTED: usize = 20;

pub struct Asset {
    /// Its path from the folder that `assets!` names.
    name: String,
    path: PathBuf,
    size: u64,
}

/// Picks the assets in a program out of all the files that its build has read. The largest comes first.
pub fn among(inputs: &[PathBuf], program: &[u8]) -> Vec<Asset> {
    let sources = inputs.iter().filter(|file| file.extension().is_some_and(|it| it == "rs"));
    let folders: Vec<PathBuf> = sources.flat_map(|source| folders_named_in(source)).collect();
    let asset = |path: &PathBuf| {
        let real = path.canonicalize().ok()?;
        let inside = |folder: &PathBuf| {
            // Cargo tidies `..` out of the paths that it lists.
            let tidied = || real.strip_prefix(folder.canonicalize().ok()?).ok();
            path.strip_prefix(folder).ok().or_else(tidied)
        };
        let name = folders.iter().find_map(inside)?.to_string_lossy().replace('\\', "/");
        // The linker leaves out the assets of a library that the program does not use.
        let content = fs::read(path).ok().filter(|it| memmem::find(program, it).is_some())?;
        Some(Asset { name, path: path.clone(), size: content.len() as u64 })
    };
    let mut assets: Vec<Asset> = inputs.iter().filter_map(asset).collect();
    assets.sort_by_key(|asset| Reverse(asset.size));
    assets
}

/// The folder of each `assets!("…")` in a source file.
fn folders_named_in(source: &Path) -> Vec<PathBuf> {
    let package = source.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
    let code = fs::read_to_string(source).unwrap_or_default();
    let folder = |rest: &str| {
        let literal = rest.trim_start().strip_prefix(['(', '[', '{'])?.trim_start();
        Some(package?.join(literal.strip_prefix('"')?.split_once('"')?.0))
    };
    code.split("assets!").skip(1).filter_map(folder).collect()
}

/// The game's own icon, or else the default.
pub fn icon(assets: &[Asset]) -> Result<Icon> {
    let Some(own) = assets.iter().find(|it| it.name.eq_ignore_ascii_case(icon::FILE_NAME)) else {
        return Ok(Icon::default());
    };
    let icon = Icon::from_png(&fs::read(&own.path)?).map_err(|cause| anyhow!(cause));
    icon.with_context(|| format!("{} cannot be the game's icon", own.path.display()))
}

/// The icon as a square PNG.
pub fn icon_png(icon: &Icon, side: u32) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    encoder.write_header()?.write_image_data(&icon.rgba(side))?;
    Ok(file)
}

/// Prints the assets by size, and points out those that the engine cannot load.
pub fn report(assets: &[Asset]) {
    for (verb, message) in lines(assets) {
        status(verb, message);
    }
}

fn lines(assets: &[Asset]) -> Vec<(&'static str, String)> {
    let size = |assets: &[Asset]| {
        format!("{:.1} kB", assets.iter().map(|asset| asset.size).sum::<u64>() as f64 / 1000.0)
    };
    let (listed, rest) = assets.split_at(assets.len().min(MOST_LISTED));
    let files = if assets.len() == 1 { "file" } else { "files" };
    let mut lines = vec![("Embedded", format!("{} {files}, {}", assets.len(), size(assets)))];
    lines.extend(listed.chunks(1).map(|one| ("", format!("{:>10}  {}", size(one), one[0].name))));
    if !rest.is_empty() {
        lines.push(("", format!("{:>10}  in {} more", size(rest), rest.len())));
    }
    let unknown = assets.chunks(1).filter(|one| {
        let ending = one[0].path.extension().unwrap_or_default();
        !KNOWN.split(' ').any(|known| ending.eq_ignore_ascii_case(known))
    });
    let before = lines.len();
    lines.extend(
        unknown.map(|one| ("Warning", format!("no reader knows {} ({})", one[0].name, size(one)))),
    );
    if lines.len() > before {
        let advice = "Unless the game reads such a file itself, move it out of the assets: players get it too.";
        lines.push(("", advice.into()));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEA: &[u8] = include_bytes!("../../template/assets/sea.png");

    /// A package with these files, and the assets among them. Its program holds zeros and `SEA`.
    fn package(files: &[(&str, &[u8])]) -> (tempfile::TempDir, Vec<Asset>) {
        let root = tempfile::tempdir().unwrap();
        let code = ("src/main.rs", &b"nibbit::assets!(\n\"my art\")"[..]);
        let save = |&(name, content): &(&str, &[u8])| {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, content).unwrap();
            path
        };
        let inputs: Vec<_> =
            [("Cargo.toml", &b""[..]), code].iter().chain(files).map(save).collect();
        let assets = among(&inputs, &[&[0; 52_000], SEA].concat());
        (root, assets)
    }

    #[test]
    fn assets_are_listed_by_size_and_source_art_is_pointed_out() {
        let (_root, assets) = package(&[
            ("my art/tune.MML", &[0; 100]),
            ("my art/old/hero.psd", &[0; 52_000]),
            ("my art/hero.png", &[0; 1500]),
            ("my art/not linked.png", &[1; 700]),
            ("README.md", &[0; 900]),
        ]);
        let lines: Vec<_> =
            lines(&assets).iter().map(|(verb, text)| format!("{verb}|{text}")).collect();
        let expected = [
            "Embedded|3 files, 53.6 kB",
            "|   52.0 kB  old/hero.psd",
            "|    1.5 kB  hero.png",
            "|    0.1 kB  tune.MML",
            "Warning|no reader knows old/hero.psd (52.0 kB)",
        ];
        assert_eq!(lines[..lines.len() - 1], expected);
    }

    #[test]
    fn the_icon_is_the_one_at_the_top_of_the_assets() {
        let icon_of = |file| icon(&package(&[file]).1).map(|icon| icon.rgba(16));
        let (_root, own) = package(&[("my art/Icon.PNG", SEA)]);
        assert_eq!(icon(&own).unwrap().rgba(16), Icon::from_png(SEA).unwrap().rgba(16));
        assert_eq!(icon_of(("my art/ui/icon.png", SEA)).unwrap(), Icon::default().rgba(16));

        let (_root, damaged) = package(&[("my art/icon.png", &SEA[..60])]);
        let error = format!("{:#}", icon(&damaged).err().unwrap());
        assert!(error.contains("icon.png cannot be the game's icon: it cannot be read"), "{error}");
    }
}
