//! A picture file as a stream of rows in its own colours.
//!
//! Rows go straight to the matcher, so a picture is never held whole at four bytes a pixel.

use crate::{Image, Result, Tag};

/// Red, green and blue.
pub(in crate::assets) type Rgb = [u8; 3];

/// Red, green, blue and alpha.
pub(in crate::assets) type Rgba = [u8; 4];

/// The colour that a pixel shows, or `None` if it is transparent.
pub(in crate::assets) fn opaque([r, g, b, alpha]: Rgba) -> Option<Rgb> {
    (alpha >= 128).then_some([r, g, b])
}

/// A hash of a colour with `bits` bits, for indexing a cache.
pub(in crate::assets) fn hash([r, g, b]: Rgb, bits: u32) -> usize {
    (u32::from_le_bytes([r, g, b, 0]).wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize
}

/// The product of two fractions of 255, rounded.
pub(in crate::assets) fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// The pixels of one row: all of them, or every `step`th one in a pass of an interlaced picture.
pub(in crate::assets) struct Row<'a> {
    pub frame: usize,
    pub y: usize,
    /// The column of the first pixel.
    pub x: usize,
    /// The columns from one pixel to the next.
    pub step: usize,
    pub pixels: Pixels<'a>,
    /// Whether it is known to be a complete row that is identical to the row above.
    pub repeats: bool,
}

#[derive(Clone, Copy)]
pub(in crate::assets) enum Pixels<'a> {
    /// Indices into the picture's [`swatches`](Picture::swatches).
    Indexed(&'a [u8]),
    /// Colours, and the indices that they were painted with if the picture has those.
    Direct(&'a [Rgba], &'a [u8]),
}

impl Pixels<'_> {
    pub fn len(self) -> usize {
        match self {
            Self::Indexed(indices) => indices.len(),
            Self::Direct(colours, _) => colours.len(),
        }
    }

    #[inline]
    pub fn colour(self, n: usize, swatches: &[Rgba]) -> Result<Rgba> {
        match self {
            Self::Direct(colours, _) => Ok(colours[n]),
            Self::Indexed(indices) => match swatches.get(usize::from(indices[n])) {
                Some(&colour) => Ok(colour),
                None => bail!("it is damaged: index {} is past the end of its palette", indices[n]),
            },
        }
    }
}

/// What a file says about its frames. Each list is empty if it says nothing of that.
#[derive(Clone, Default)]
pub(in crate::assets) struct Details {
    /// In milliseconds.
    pub durations: Vec<u32>,
    pub tags: Vec<Tag>,
    pub names: Vec<String>,
}

pub(in crate::assets) trait Picture {
    /// The width and height of the first frame, both within the limits of an image.
    fn size(&self) -> (usize, usize);

    /// The same for any frame. Only those of a JSON sheet can differ.
    fn frame_size(&self, _frame: usize) -> (usize, usize) {
        self.size()
    }

    /// The number of frames, which is at least 1.
    fn frames(&self) -> usize;

    /// The file's own table of up to 256 colours, which may be empty.
    fn swatches(&self) -> Vec<Rgba>;

    fn details(&self) -> Details {
        Details::default()
    }

    /// Decodes the first `frames` frames in order, and passes each row to `take`. It can be
    /// called only once.
    fn scan(&mut self, frames: usize, take: &mut dyn FnMut(Row) -> Result<()>) -> Result<()>;
}

/// Rejects a size that no image can have, before any memory is allocated for it.
pub(in crate::assets) fn check_size(width: u32, height: u32) -> Result<()> {
    let (side, pixels) = (Image::MAX_SIDE as u32, Image::MAX_PIXELS as u32);
    if width.max(height) > side || width * height > pixels {
        bail!(
            "it is too large: it is {width}x{height}, and the limits are {side} a side and {pixels} pixels"
        );
    }
    Ok(())
}

/// Rejects frames that have more pixels in all than a sheet can hold.
pub(in crate::assets) fn check_frames(pixels: u64) -> Result<()> {
    if pixels > Image::MAX_PIXELS as u64 {
        bail!("its frames have {pixels} pixels, and the limit is {}", Image::MAX_PIXELS);
    }
    Ok(())
}
