//! The calls that make a palette from files.

use std::array;

use super::colour_counts::ColourCounts;
use super::matching::Filter;
use super::picture::Rgb;
use super::{forecast, palette_file, picture_file};
use crate::assets::import::element;
use crate::assets::import::maps::map_loader::MapLoader;
use crate::assets::{Assets, Name, Within};
use crate::values::naming::slots_for;
use crate::{Colour, Palette, Result};

impl Assets {
    /// The colours of a palette file (.hex, .gpl, .pal or Paint.NET .txt), of a picture or a sheet,
    /// or of all the pictures of a map. A name that ends in `/` stands for the pictures in that
    /// folder and those below it.
    ///
    /// The colours keep the file's order; [`Palette::arranged`] puts them in the slots that are
    /// named after them. Fewer than 16 are repeated to fill the palette. It is an error if there
    /// are more than 16.
    pub fn palette(&self, name: &str) -> Result<Palette> {
        self.shared_palette(&[name])
    }

    /// Like [`palette`](Self::palette), for the colours of several files together.
    pub fn shared_palette(&self, names: &[&str]) -> Result<Palette> {
        let counts = self.count_all_colours(names)?;
        let palette = match counts.exact(&self.pins) {
            Ok(colours) => self.in_own_order(&colours),
            Err(cause) => bail!(
                "{}: {cause}. Choose the best 16 with:\n  \
                 assets.with_palette(assets.reduced_palette(&{names:?})?).nearest()",
                names.join(", "),
            ),
        };
        palette.within(names.join(", "))
    }

    /// The 16 colours that best represent all the colours of some pictures, sheets, maps, folders
    /// or palette files. Each is in the slot whose name suits it best, and [pinned](Self::pin)
    /// colours are among them. If there are no more than 16, it is their
    /// [`shared_palette`](Self::shared_palette).
    ///
    /// Load the art with them through [`nearest`](Self::nearest) or [`dithered`](Self::dithered).
    #[doc(alias = "quantise", alias = "quantize")]
    pub fn reduced_palette(&self, names: &[&str]) -> Result<Palette> {
        let counts = self.count_all_colours(names)?;
        let palette = match counts.exact(&self.pins) {
            Ok(colours) => self.in_own_order(&colours),
            Err(_) => self.arrange(&counts.reduced(&self.pins)),
        };
        palette.within(names.join(", "))
    }

    /// Keeps the order of a file's colours, unless pins make that impossible.
    fn in_own_order(&self, colours: &[Rgb]) -> Result<Palette> {
        if self.pins.iter().any(Option::is_some) { self.arrange(colours) } else { fill(colours) }
    }

    /// Puts the pins in their slots, and the other colours where the names suit them best. A slot
    /// that is left over repeats the colour that is nearest to its name.
    fn arrange(&self, colours: &[Rgb]) -> Result<Palette> {
        let all: Vec<Rgb> = self.pins.iter().flatten().chain(colours).copied().collect();
        let choices = fill(&all)?;
        let mut palette = Palette::new(array::from_fn(|slot| {
            let named = Palette::DEFAULT.rgb(Colour::ALL[slot]);
            self.pins[slot].unwrap_or_else(|| choices.rgb(choices.nearest(named)))
        }));
        let is_new = |&n: &usize| {
            !colours[..n].contains(&colours[n]) && !self.pins.contains(&Some(colours[n]))
        };
        let new: Vec<Rgb> = (0..colours.len()).filter(is_new).map(|n| colours[n]).collect();
        let mut free = Colour::ALL.to_vec();
        free.retain(|slot| self.pins[usize::from(slot.index())].is_none());
        new.iter().zip(slots_for(&new, &free)).for_each(|(&rgb, slot)| palette.set(slot, rgb));
        Ok(palette)
    }

    fn count_all_colours(&self, names: &[&str]) -> Result<ColourCounts> {
        let mut counts = ColourCounts::new();
        for name in names {
            let files = match name.ends_with(['/', '\\']) {
                true => self.pictures_in(name)?,
                false => vec![Name::new(name)?],
            };
            for file in files {
                self.open(&file, |name, bytes| self.count_colours(name, &bytes, &mut counts))?;
            }
        }
        Ok(counts)
    }

    /// The pictures in a folder and below it. The whole folder leaves out covers and screenshots.
    fn pictures_in(&self, folder: &str) -> Result<Vec<Name>> {
        let inside = Name::new(&format!("./{folder}*"))?;
        let prefix = inside.as_str().trim_end_matches('*');
        let mut files = self.folder.list_under(prefix, picture_file::ENDINGS);
        files.retain(|name| !prefix.is_empty() || !forecast::is_publicity(name));
        if files.is_empty() {
            bail!("{folder}: there are no pictures under this name in {}", self.folder);
        }
        Ok(files)
    }

    fn count_colours(&self, name: &Name, bytes: &[u8], counts: &mut ColourCounts) -> Result<()> {
        let is_sheet =
            |root: &element::Element| Ok(root.raw("frames").or(root.raw("textures")).is_some());
        let is_document = element::recognises(bytes);
        if picture_file::is_picture(bytes) || (is_document && element::read(bytes, is_sheet)?) {
            let filter = self.keyed(Filter::default());
            return counts.add_picture(&mut *self.open_frames(name, bytes)?, filter);
        }
        if !is_document {
            return palette_file::read(name, bytes).map(|colours| counts.add_list(colours));
        }
        // The only way to find a map's pictures is to load the map.
        let lenient = self.with_palette(Palette::DEFAULT).nearest();
        let mut loader = MapLoader::new(&lenient, bytes.len());
        self.read_maps(name, bytes, usize::MAX, &mut loader)?;
        loader.pictures().try_for_each(|(name, filter)| {
            self.open(name, |_, bytes| {
                let mut picture = picture_file::open(&bytes, self.readers)?;
                counts.add_picture(&mut *picture, self.keyed(*filter))
            })
        })
    }
}

/// Repeats colours to fill a palette, so that it has no colour that the artist did not choose.
fn fill(colours: &[Rgb]) -> Result<Palette> {
    if colours.is_empty() {
        bail!("it has no colours");
    }
    Ok(Palette::new(array::from_fn(|slot| colours[slot % colours.len()])))
}
