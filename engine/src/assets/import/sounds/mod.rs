//! Sounds and songs.

mod wav;

use crate::assets::utf8;
use crate::{Assets, Result, Sound};

impl Assets {
    /// A WAV sound, or the MML in a file whose name ends in `.mml`.
    pub fn sound(&self, name: &str) -> Result<Sound> {
        self.load(name, |name, bytes| {
            if name.has_extension("mml") {
                return Sound::mml(utf8(&bytes)?);
            }
            let (samples, rate) = wav::read(&bytes)?;
            Sound::from_samples(rate, samples)
        })
    }
}
