//! Looks through the folder for the colours that a game is likely to load.
//!
//! The result only guides the choice of slots, so a file that is damaged, large or unrelated is
//! passed over. Every limit counts bytes or pixels, which are the same in every build.

use std::cmp::Reverse;

use super::discovery::Discovery;
use super::matching::Filter;
use super::picture::{Pixels, Rgb};
use super::{palette_file, picture_file};
use crate::Result;
use crate::assets::{Assets, Name};

const PALETTE_ENDINGS: &str = "hex gpl pal pyxpal txt";

/// A picture with one of these words in its path is about the game, and is not in it.
const PUBLICITY: [&str; 7] =
    ["cover", "screenshot", "thumbnail", "banner", "mockup", "promo", "itch"];

/// The most files that are read, and the size in bytes of the largest.
const MAX_FILES: usize = 256;
const MAX_FILE_SIZE: u64 = 256 << 10;

/// The most pixels that are decoded from one file, and from all of them.
const MAX_PIXELS: usize = 1 << 20;
const MAX_TOTAL_PIXELS: usize = 8 << 20;

/// The entries of the palette file that is closest to `picture` and has all of these colours.
pub(super) fn palette_file(assets: &Assets, picture: &Name, colours: &[Rgb]) -> Option<Vec<Rgb>> {
    let read = |name: Name| assets.open(&name, |name, bytes| palette_file::read(name, &bytes)).ok();
    candidates(assets, picture, PALETTE_ENDINGS)
        .filter_map(read)
        .find(|file| file.len() <= 16 && colours.iter().all(|rgb| file.contains(rgb)))
}

/// The `known` colours and those of the related pictures, if they fill the palette. Otherwise
/// nothing, since black and white then have slots to spare and need no plan.
pub(super) fn full_palette(
    assets: &Assets,
    picture: &Name,
    mut known: Vec<Rgb>,
    key: Option<Rgb>,
) -> Vec<Rgb> {
    let mut budget = if known.len() < 16 { MAX_TOTAL_PIXELS } else { 0 };
    let mut others = Vec::new();
    for name in candidates(assets, picture, picture_file::ENDINGS).filter(|it| !is_publicity(it)) {
        if budget == 0 {
            break;
        }
        others.extend(assets.open(&name, |_, bytes| colours_of(assets, &bytes, key, &mut budget)));
    }
    // Pictures join one at a time, if they share two colours with the rest, or the only one.
    loop {
        let shared = |own: &[Rgb]| own.iter().filter(|rgb| known.contains(rgb)).count();
        others.retain(|own| (1..=16 - known.len()).contains(&(own.len() - shared(own))));
        let related = others.iter().filter(|own| shared(own) >= known.len().min(2));
        let Some(best) = related.min_by_key(|own| (Reverse(shared(own)), own.len())) else { break };
        known = union(known, best);
    }
    // The unrelated ones count only if all of them fit. One colour alone may be a font or a mask.
    others.retain(|own| own.len() > 1);
    let all = others.iter().fold(known.clone(), |all, own| union(all, own));
    [known, all].into_iter().find(|colours| matches!(colours.len(), 15 | 16)).unwrap_or_default()
}

fn union(mut all: Vec<Rgb>, more: &[Rgb]) -> Vec<Rgb> {
    for &rgb in more {
        if !all.contains(&rgb) {
            all.push(rgb);
        }
    }
    all
}

/// The small files with one of some endings. Those in or near the folder of `picture` come first.
fn candidates(
    assets: &Assets,
    picture: &Name,
    endings: &'static str,
) -> impl Iterator<Item = Name> {
    let mut files = assets.folder.list(endings);
    files.retain(|&(_, size)| size <= MAX_FILE_SIZE);
    let own = picture.as_str().to_lowercase();
    files.sort_by_cached_key(|(name, _)| {
        let name = name.as_str().to_lowercase();
        let shared = name.split('/').zip(own.split('/')).take_while(|(a, b)| a == b).count();
        (Reverse(shared), name.matches('/').count())
    });
    files.into_iter().take(MAX_FILES).map(|(name, _)| name)
}

/// Whether a picture is the game's icon, or has a name such as `cover.png` or `screenshots/1.png`.
pub(super) fn is_publicity(name: &Name) -> bool {
    let name = name.as_str().to_ascii_lowercase();
    let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
    name == "icon.png" || words.any(|word| PUBLICITY.contains(&word.trim_end_matches('s')))
}

/// The colours of the first frames of a picture. It is an error if there are over 16.
fn colours_of(
    assets: &Assets,
    bytes: &[u8],
    key: Option<Rgb>,
    budget: &mut usize,
) -> Result<Vec<Rgb>> {
    let mut picture = picture_file::open(bytes, assets.readers)?;
    let ((width, height), filter) = (picture.size(), Filter { key, tint: None });
    let frames = picture.frames().min(MAX_PIXELS / (width * height).max(1));
    if frames == 0 {
        bail!("it is too large");
    }
    let swatches = filter.swatches(&*picture);
    let (mut discovery, mut numbers) = (Discovery::new(&swatches), vec![0; width]);
    let mut filtered = Vec::new();
    picture.scan(frames, &mut |row| {
        *budget = budget.saturating_sub(width);
        let pixels: Pixels = filter.pixels(row.pixels, &mut filtered);
        if !row.repeats && !discovery.number(pixels, &mut numbers[..pixels.len()])? {
            bail!("it has over 16 colours");
        }
        Ok(())
    })?;
    Ok(discovery.colours)
}
