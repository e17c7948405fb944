//! Finds the colours of a picture that has at most 16, and numbers them in order of first use.

use super::exact::{ExactMatcher, MISSED};
use super::picture::{Pixels, Rgb, Rgba};
use crate::Result;

pub(super) struct Discovery<'a> {
    pub colours: Vec<Rgb>,
    swatches: &'a [Rgba],
    exact: ExactMatcher,
}

impl<'a> Discovery<'a> {
    pub fn new(swatches: &'a [Rgba]) -> Self {
        Self { colours: Vec::new(), swatches, exact: ExactMatcher::new(&[], swatches) }
    }

    /// Fills in the number of each pixel's colour. Returns false if there is a 17th colour.
    pub fn number(&mut self, pixels: Pixels, numbers: &mut [u8]) -> Result<bool> {
        while !self.exact.find(pixels, numbers) {
            let first = numbers.iter().position(|&number| number == MISSED).unwrap_or_default();
            let [r, g, b, _] = pixels.colour(first, self.swatches)?;
            if self.colours.len() == 16 {
                return Ok(false);
            }
            self.colours.push([r, g, b]);
            self.exact = ExactMatcher::new(&self.colours, self.swatches);
        }
        Ok(true)
    }
}
