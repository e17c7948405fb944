//! Pictures, sheets and palettes.
//!
//! A picture is opened as a stream of rows (`picture`). The rows go either to `matching`, which
//! makes an image, or to `colour_counts`, which chooses a palette. For a game that chose no palette,
//! `adoption` finds slots for the colours of each picture as it is loaded.

mod adoption;
mod approximate;
pub(super) mod aseprite;
pub(super) mod atlas;
mod colour_counts;
mod discovery;
mod exact;
mod forecast;
pub(super) mod gif;
pub(super) mod matching;
mod palette_file;
mod palettes;
pub(super) mod picture;
pub(super) mod picture_file;
mod png;

use crate::assets::{Assets, Name, refuse_utf16};
use crate::{Image, Result, Sheet};
use matching::{Filter, Matcher, Matching};
use picture::{Details, Picture};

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

    /// The same files, with every pixel of this red, green and blue loaded as transparent. The
    /// palette calls do not count that colour.
    #[doc(alias = "colkey", alias = "color_key")]
    #[must_use]
    pub fn with_colour_key(&self, rgb: [u8; 3]) -> Self {
        Self { colour_key: Some(rgb), ..self.clone() }
    }

    /// A PNG picture, or the first frame of anything that [`sheet`](Self::sheet) reads.
    ///
    /// Alpha under 128 is transparent. If a palette was chosen, any other pixel must have exactly
    /// one of its colours, unless you have asked for [`nearest`](Self::nearest) or
    /// [`dithered`](Self::dithered) ones.
    pub fn image(&self, name: &str) -> Result<Image> {
        self.load(name, |name, bytes| {
            self.first_frame(name, &mut *self.open_frames(name, &bytes)?, Filter::default())
        })
    }

    /// The frames of an Aseprite file, a GIF, or a JSON sheet from Aseprite or TexturePacker, with
    /// their durations, tags and names.
    ///
    /// A PNG is one frame. To split it into cells, pass its [`image`](Self::image) to
    /// [`Sheet::new`].
    pub fn sheet(&self, name: &str) -> Result<Sheet> {
        self.load(name, |name, bytes| {
            let mut picture = self.open_frames(name, &bytes)?;
            let (count, Details { durations, tags, names }) = (picture.frames(), picture.details());
            let frames = self.matcher(name, Filter::default()).images(&mut *picture, count)?;
            Ok(Sheet::from_any_frames(frames)?.with_timing(durations, tags).with_names(names))
        })
    }

    /// Opens a picture or a JSON sheet.
    fn open_frames<'a>(&self, name: &Name, bytes: &'a [u8]) -> Result<Box<dyn Picture + 'a>> {
        if picture_file::is_picture(bytes) {
            return picture_file::open(bytes, self.readers);
        }
        refuse_utf16(bytes)?;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let is_json = text.trim_ascii_start().starts_with(b"{") || name.has_extension("json");
        match self.readers.atlas {
            _ if !is_json || bytes.is_empty() => picture_file::open(bytes, self.readers),
            Some(open) => open(self, name, bytes),
            None => bail!("{}", atlas::NOT_A_SHEET),
        }
    }

    pub(super) fn first_frame(
        &self,
        name: &Name,
        picture: &mut dyn Picture,
        filter: Filter,
    ) -> Result<Image> {
        Ok(self.matcher(name, filter).images(picture, 1)?.remove(0))
    }

    pub(super) fn matcher<'a>(&'a self, name: &'a Name, filter: Filter) -> Matcher<'a> {
        Matcher { assets: self, name, filter: self.keyed(filter) }
    }

    /// Adds the game's colour key to a filter that has none of its own.
    fn keyed(&self, filter: Filter) -> Filter {
        Filter { key: filter.key.or(self.colour_key), ..filter }
    }
}
