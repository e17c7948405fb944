//! Fonts.

mod bdf;
pub(super) mod charset;

use crate::{Assets, Font, Result};

impl Assets {
    /// A BDF font. Several fonts that are concatenated in one file load as one.
    pub fn font(&self, name: &str) -> Result<Font> {
        self.load(name, |_, bytes| bdf::read(&bytes, self.readers))
    }
}
