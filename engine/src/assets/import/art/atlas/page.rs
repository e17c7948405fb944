//! A sheet's picture, held whole so that frames can be cut from anywhere in it.

use crate::Result;
use crate::assets::import::Readers;
use crate::assets::import::art::picture::{Pixels, Rgba};
use crate::assets::import::art::picture_file;

/// The most pixels in a page.
pub(super) const MAX_AREA: usize = 16 << 20;

pub(super) struct Page {
    pub width: usize,
    pub colours: Vec<Rgba>,
    /// The index that each pixel was painted with, if the picture has those.
    pub indices: Vec<u8>,
}

impl Page {
    pub fn decode(bytes: &[u8], readers: Readers) -> Result<Self> {
        let mut picture = picture_file::open(bytes, readers)?;
        let ((width, height), swatches) = (picture.size(), picture.swatches());
        let (mut colours, mut indices) = (vec![[0; 4]; width * height], Vec::new());
        picture.scan(1, &mut |row| {
            let start = row.y * width + row.x;
            let targets = colours[start..].iter_mut().step_by(row.step);
            for (colour, n) in targets.zip(0..row.pixels.len()) {
                *colour = row.pixels.colour(n, &swatches)?;
            }
            let (Pixels::Indexed(own) | Pixels::Direct(_, own)) = row.pixels;
            if !own.is_empty() {
                indices.resize(width * height, 0);
                let targets = indices[start..].iter_mut().step_by(row.step);
                targets.zip(own).for_each(|(to, &index)| *to = index);
            }
            Ok(())
        })?;
        Ok(Self { width, colours, indices })
    }
}
