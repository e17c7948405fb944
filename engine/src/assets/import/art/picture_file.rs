//! Recognises the format of a picture file, and opens it with that format's decoder.

use super::aseprite;
use super::picture::Picture;
use super::png::{self, Png};
use crate::Result;
use crate::assets::import::Readers;

pub(in crate::assets) fn is_picture(bytes: &[u8]) -> bool {
    png::recognises(bytes) || aseprite::recognises(bytes)
}

/// Opens a picture by its content, whatever its name.
pub(in crate::assets) fn open(bytes: &[u8], readers: Readers) -> Result<Box<dyn Picture + '_>> {
    if png::recognises(bytes) {
        return Ok(Box::new(Png::open(bytes)?));
    }
    if let Some(open) = readers.aseprite.filter(|_| aseprite::recognises(bytes)) {
        return open(bytes);
    }
    refuse_other_formats(bytes)?;
    if bytes.is_empty() {
        bail!("it is empty");
    }
    bail!("it is not a PNG or Aseprite picture; save it as one")
}

/// Recognises common picture formats that have no reader, and returns an error that names the
/// format.
pub(in crate::assets) fn refuse_other_formats(bytes: &[u8]) -> Result<()> {
    match bytes {
        [0xff, 0xd8, ..] => bail!("JPEG is not supported; save it as PNG"),
        [b'G', b'I', b'F', ..] => bail!("GIF is not supported; save it as PNG or Aseprite"),
        [b'B', b'M', ..] => bail!("BMP is not supported; save it as PNG"),
        _ if bytes.get(8..12) == Some(b"WEBP") => bail!("WebP is not supported; save it as PNG"),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;
    use std::{env, fs};

    use serde_json::Value;
    use sha2::{Digest, Sha256};

    use super::*;
    use crate::assets::import::art::picture::Rgba;

    /// The public calls give 16 colours and no partial alpha, so the decoders are checked here.
    #[test]
    #[ignore = "needs the corpus folder in NIBBIT_CORPUS"]
    fn corpus_pictures_decode_to_the_expected_rgba() {
        let corpus = PathBuf::from(env::var_os("NIBBIT_CORPUS").expect("NIBBIT_CORPUS is set"));
        let expected = fs::read(corpus.join("EXPECTED.json")).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        for (format, key) in [("png", "rgba_sha256"), ("aseprite", "derived_frames_sha256")] {
            let files = expected[format].as_object().unwrap();
            let hashed =
                files.iter().filter_map(|(name, facts)| Some((name, facts[key].as_str()?)));
            let check = |(name, hash): (&String, &str)| {
                let pixels = decode(&fs::read(corpus.join(name)).unwrap()).unwrap();
                assert_eq!(format!("{:x}", Sha256::digest(pixels.as_flattened())), hash, "{name}");
            };
            let count = hashed.map(check).count();
            assert!(count > 0);
            println!("{format}: {count} of {} have a hash, and decode to it", files.len());
        }
    }

    fn decode(bytes: &[u8]) -> Result<Vec<Rgba>> {
        let mut picture = open(bytes, Readers::ALL)?;
        let ((width, height), swatches) = (picture.size(), picture.swatches());
        let mut pixels = vec![[0; 4]; width * height * picture.frames()];
        picture.scan(picture.frames(), &mut |row| {
            for n in 0..row.pixels.len() {
                let colour = row.pixels.colour(n, &swatches)?;
                let place = (row.frame * height + row.y) * width + row.x + n * row.step;
                pixels[place] = if colour[3] == 0 { [0; 4] } else { colour };
            }
            Ok(())
        })?;
        Ok(pixels)
    }
}
