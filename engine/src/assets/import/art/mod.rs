//! Pictures, sheets and palettes.
//!
//! A picture is opened as a stream of rows (`picture`). The rows go either to `matching`, which
//! makes an image, or to `colour_counts`, which chooses a palette.

mod approximate;
pub(super) mod aseprite;
mod colour_counts;
mod exact;
pub(super) mod matching;
mod oklab;
mod palette;
pub(super) mod picture;
pub(super) mod picture_file;
mod png;

use std::array;

use super::element;
use super::maps::map_loader::MapLoader;
use crate::assets::{Assets, Name, Within};
use crate::{Image, Palette, Result, Sheet};
use colour_counts::ColourCounts;
use matching::{Filter, Matcher, Matching};
use picture::{Picture, Rgb};

impl Assets {
    /// The same files, with each colour that the palette lacks loaded as the one that looks closest.
    #[must_use]
    pub fn nearest(&self) -> Self {
        Self { matching: Matching::Nearest, ..self.clone() }
    }

    /// The same files, with each colour that the palette lacks loaded as an ordered dither of two
    /// colours.
    #[must_use]
    pub fn dithered(&self) -> Self {
        Self { matching: Matching::Dithered, ..self.clone() }
    }

    /// A PNG picture, or the first frame of an Aseprite file.
    ///
    /// Alpha under 128 is transparent. Any other pixel must have exactly a colour of the palette,
    /// unless you have asked for [`nearest`](Self::nearest) or [`dithered`](Self::dithered) ones.
    pub fn image(&self, name: &str) -> Result<Image> {
        self.load(name, |name, bytes| {
            self.first_frame(
                name,
                &mut *picture_file::open(&bytes, self.readers)?,
                Filter::default(),
            )
        })
    }

    /// The frames of an Aseprite file, with their durations and tags.
    ///
    /// A PNG is one frame. To split it into cells, pass its [`image`](Self::image) to
    /// [`Sheet::new`].
    pub fn sheet(&self, name: &str) -> Result<Sheet> {
        self.load(name, |name, bytes| {
            let mut picture = picture_file::open(&bytes, self.readers)?;
            let (count, (durations, tags)) = (picture.frames(), picture.timing());
            let frames = self.matcher(name, Filter::default()).images(&mut *picture, count)?;
            Ok(Sheet::from_frames(&frames)?.with_timing(durations, tags))
        })
    }

    /// The colours of a palette file (.hex, .gpl, .pal or Paint.NET .txt), of a picture, or of all the
    /// pictures of a map.
    ///
    /// Fewer than 16 colours are repeated to fill the palette. It is an error if there are more
    /// than 16.
    pub fn palette(&self, name: &str) -> Result<Palette> {
        self.shared_palette(&[name])
    }

    /// Like [`palette`](Self::palette), for the colours of several files together.
    pub fn shared_palette(&self, names: &[&str]) -> Result<Palette> {
        match self.count_all_colours(names)?.exact() {
            Ok(colours) => fill(&colours).within(names.join(", ")),
            Err(cause) => bail!(
                "{}: {cause}. Choose the best 16 with:\n  \
                 assets.with_palette(assets.reduced_palette(&{names:?})?).nearest()",
                names.join(", "),
            ),
        }
    }

    /// The 16 colours that best represent all the colours of some pictures, maps or palette files.
    ///
    /// Load the art with them through [`nearest`](Self::nearest) or [`dithered`](Self::dithered).
    #[doc(alias = "quantise", alias = "quantize")]
    pub fn reduced_palette(&self, names: &[&str]) -> Result<Palette> {
        let counts = self.count_all_colours(names)?;
        fill(&counts.exact().unwrap_or_else(|_| counts.reduced())).within(names.join(", "))
    }

    fn count_all_colours(&self, names: &[&str]) -> Result<ColourCounts> {
        let mut counts = ColourCounts::new();
        for name in names {
            self.load(name, |name, bytes| self.count_colours(name, &bytes, &mut counts))?;
        }
        Ok(counts)
    }

    fn count_colours(&self, name: &Name, bytes: &[u8], counts: &mut ColourCounts) -> Result<()> {
        if picture_file::is_picture(bytes) {
            return counts
                .add_picture(&mut *picture_file::open(bytes, self.readers)?, Filter::default());
        }
        if !element::recognises(bytes) {
            return palette::read(name, bytes).map(|colours| counts.add_list(colours));
        }
        // The only way to find a map's pictures is to load the map.
        let lenient = self.nearest();
        let mut loader = MapLoader::new(&lenient, bytes.len());
        self.read_maps(name, bytes, usize::MAX, &mut loader)?;
        loader.pictures().try_for_each(|(name, filter)| {
            self.open(name, |_, bytes| {
                counts.add_picture(&mut *picture_file::open(&bytes, self.readers)?, *filter)
            })
        })
    }

    pub(super) fn first_frame(
        &self,
        name: &Name,
        picture: &mut dyn Picture,
        filter: Filter,
    ) -> Result<Image> {
        Ok(self.matcher(name, filter).images(picture, 1)?.remove(0))
    }

    pub(super) fn matcher<'a>(&self, name: &'a Name, filter: Filter) -> Matcher<'a> {
        Matcher { name, palette: self.palette.unwrap_or_default(), matching: self.matching, filter }
    }
}

/// Repeats colours to fill a palette, so that it has no colour that the artist did not choose.
fn fill(colours: &[Rgb]) -> Result<Palette> {
    if colours.is_empty() {
        bail!("it has no colours");
    }
    Ok(Palette::new(array::from_fn(|slot| colours[slot % colours.len()])))
}
