//! Gives the colours of a picture their slots, in a palette that follows the art.
//!
//! As long as all art is in the default palette, each colour keeps its usual slot. The first other
//! colour makes a plan, from a palette file or from a `forecast` of the art that is still to come.
//! A colour that is not in the plan takes the free slot whose name suits it best.

use super::forecast;
use super::matching::Filter;
use super::picture::Rgb;
use crate::assets::art_palette::{ArtPalette, SomeColours};
use crate::assets::{Assets, Name};
use crate::values::naming::slots_for;
use crate::{Colour, Error, Result};

/// Takes a slot for each of the colours of the picture `name`, or fails and takes none.
pub(super) fn adopt(
    art: &mut ArtPalette,
    colours: &[Rgb],
    assets: &Assets,
    name: &Name,
    filter: Filter,
) -> Result<Vec<Colour>> {
    let new = not_taken(art, colours);
    let free = free_slots(art).len();
    if new.len() > free {
        let [r, g, b] = *new.iter().find(|&&rgb| showing(art, rgb).is_none()).unwrap_or(&new[0]);
        return Err(too_many(format_args!(
            "it has {} colours that the game has not used yet, such as #{r:02x}{g:02x}{b:02x}, \
             and earlier art has left {free} of the palette's 16 slots free",
            new.len(),
        )));
    }
    if art.plan.is_none() && new.iter().any(|&rgb| showing(art, rgb).is_none()) {
        art.plan = Some(plan(art, colours, assets, name, filter));
    }

    let plan = art.plan.unwrap_or_default();
    for slot in free_slots(art) {
        let rgb = plan[usize::from(slot.index())].unwrap_or(art.palette.rgb(slot));
        let is_kept_elsewhere =
            |other: &Colour| *other != slot && plan[usize::from(other.index())] == Some(rgb);
        if not_taken(art, &new).contains(&rgb) && !free_slots(art).iter().any(is_kept_elsewhere) {
            art.take(slot, rgb);
        }
    }
    let rest = not_taken(art, &new);
    let mut choices = free_slots(art);
    let is_spare = |slot: &Colour| plan[usize::from(slot.index())].is_none();
    if choices.iter().filter(|slot| is_spare(slot)).count() >= rest.len() {
        choices.retain(is_spare);
    }
    rest.iter().zip(slots_for(&rest, &choices)).for_each(|(&rgb, slot)| art.take(slot, rgb));
    Ok(colours.iter().filter_map(|&rgb| taken_by(art, rgb)).collect())
}

/// The error for art that does not fit in 16 colours.
pub(super) fn too_many(cause: impl std::fmt::Display) -> Error {
    Error::new(format_args!(
        "{cause}. Do one of these:\n  \
         repaint the art, so that all of it together has at most 16 colours\n  \
         choose the best 16 for the folder's art, and give these assets to Config::assets:\n    \
         assets.with_palette(assets.reduced_palette(&[\"./\"])?).nearest()\n  \
         load this file after the rest, in the nearest colours: assets.nearest()\n  \
         or mix the nearest colours:                            assets.dithered()"
    ))
}

/// Decides which colours the free slots are kept for.
fn plan(
    art: &mut ArtPalette,
    colours: &[Rgb],
    assets: &Assets,
    name: &Name,
    filter: Filter,
) -> SomeColours {
    let mut plan = SomeColours::default();
    let mut homeless = Vec::new();
    let file = forecast::palette_file(assets, name, &not_taken(art, colours));
    if let Some(file) = &file {
        for (slot, &rgb) in Colour::ALL.into_iter().zip(file.iter().cycle()) {
            let place = usize::from(slot.index());
            let is_wanted =
                taken_by(art, rgb).is_none() && !file[..place.min(file.len())].contains(&rgb);
            if !art.taken[place] {
                art.palette.set(slot, rgb);
                plan[place] = is_wanted.then_some(rgb);
            } else if is_wanted {
                homeless.push(rgb);
            }
        }
    } else {
        let taken = Colour::ALL.into_iter().filter(|slot| art.taken[usize::from(slot.index())]);
        let mut known: Vec<Rgb> = taken.map(|slot| art.palette.rgb(slot)).collect();
        known.extend(not_taken(art, colours));
        homeless = not_taken(art, &forecast::full_palette(assets, name, known, filter.key));
    }
    let mut spare = free_slots(art);
    spare.retain(|slot| plan[usize::from(slot.index())].is_none());
    homeless.truncate(spare.len());
    for (&rgb, slot) in homeless.iter().zip(slots_for(&homeless, &spare)) {
        plan[usize::from(slot.index())] = Some(rgb);
        // A forecast may be wrong, so its colours show only when a picture brings them.
        if file.is_some() {
            art.palette.set(slot, rgb);
        }
    }
    plan
}

fn free_slots(art: &ArtPalette) -> Vec<Colour> {
    Colour::ALL.into_iter().filter(|slot| !art.taken[usize::from(slot.index())]).collect()
}

/// The first slot that shows a colour, whether it is taken or not.
fn showing(art: &ArtPalette, rgb: Rgb) -> Option<Colour> {
    Colour::ALL.into_iter().find(|&slot| art.palette.rgb(slot) == rgb)
}

fn taken_by(art: &ArtPalette, rgb: Rgb) -> Option<Colour> {
    let holds =
        |slot: &Colour| art.taken[usize::from(slot.index())] && art.palette.rgb(*slot) == rgb;
    Colour::ALL.into_iter().find(holds)
}

fn not_taken(art: &ArtPalette, colours: &[Rgb]) -> Vec<Rgb> {
    colours.iter().copied().filter(|&rgb| taken_by(art, rgb).is_none()).collect()
}
