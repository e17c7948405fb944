//! Recognises the format of a picture file, and opens it with that format's decoder.

use super::picture::Picture;
use super::png::{self, Png};
use super::{aseprite, gif};
use crate::Result;
use crate::assets::import::Readers;

/// The endings of the names of pictures.
pub(super) const ENDINGS: &str = "png gif ase aseprite";

pub(in crate::assets) fn is_picture(bytes: &[u8]) -> bool {
    png::recognises(bytes) || aseprite::recognises(bytes) || gif::recognises(bytes)
}

/// Opens a picture by its content, whatever its name.
pub(in crate::assets) fn open(bytes: &[u8], readers: Readers) -> Result<Box<dyn Picture + '_>> {
    if png::recognises(bytes) {
        return Ok(Box::new(Png::open(bytes)?));
    }
    if let Some(open) = readers.aseprite.filter(|_| aseprite::recognises(bytes)) {
        return open(bytes);
    }
    if let Some(open) = readers.gif.filter(|_| gif::recognises(bytes)) {
        return open(bytes);
    }
    refuse_other_formats(bytes)?;
    if bytes.is_empty() {
        bail!("it is empty");
    }
    bail!("it is not a PNG, GIF or Aseprite picture; save it as one")
}

/// Recognises common picture formats that have no reader, and returns an error that names the
/// format.
pub(in crate::assets) fn refuse_other_formats(bytes: &[u8]) -> Result<()> {
    let start = &bytes[..bytes.len().min(1024)];
    let has = |text: &[u8]| start.windows(text.len()).any(|window| window == text);
    let format = match bytes {
        [0xff, 0xd8, ..] => "JPEG",
        [b'B', b'M', ..] => "BMP",
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "TIFF",
        [0, 0, 1, 0, ..] => "ICO",
        _ if bytes.get(8..12) == Some(b"WEBP") => "WebP",
        _ if bytes.get(4..12) == Some(b"ftypavif") => "AVIF",
        _ if bytes.starts_with(b"qoif") => "QOI",
        _ if bytes.starts_with(b"8BPS") => "Photoshop's format",
        _ if bytes.starts_with(b"gimp xcf") => "GIMP's format",
        _ if bytes.starts_with(b"pico-8 cartridge") => "a PICO-8 cartridge",
        _ if bytes.starts_with(b"PK") && has(b"pyxel_resource") => "Pyxel's resource format",
        _ if bytes.starts_with(b"PK\x03\x04") => {
            "a zip archive, such as a Krita or Pyxel Edit file,"
        }
        _ if has(b"<svg") => "SVG",
        _ if has(b"<TextureAtlas") || has(b"<plist") => {
            bail!("XML sheets are not supported; export it as JSON (hash or array)")
        }
        _ => return Ok(()),
    };
    bail!("{format} is not supported; save the picture as PNG")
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
