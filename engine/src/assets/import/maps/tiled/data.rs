//! The cells of a tile layer, in every encoding that Tiled writes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::Result;
use crate::assets::Within;
use crate::assets::import::Readers;
use crate::assets::import::binary::decompress;
use crate::assets::import::element::{Element, numbers};

/// Decodes the global tile ids, with their flip bits, from `holder`, in the encoding that `format`
/// states. The two are the same element, except for a chunk of an infinite map.
pub(super) fn gids(
    format: &Element,
    holder: &Element,
    count: usize,
    readers: Readers,
) -> Result<Vec<u32>> {
    match format.text("encoding").as_deref() {
        None if holder.is_xml() => {
            let tiles = holder.children(&["tile"], "")?.map(|tile| tile?.or("gid", 0));
            match tiles.collect::<Result<Vec<u32>>>()? {
                gids if gids.len() == count => Ok(gids),
                gids => bail!("it is damaged: it has {} tiles for {count} cells", gids.len()),
            }
        }
        None | Some("csv") => numbers(&holder.content("data"), count),
        Some("base64") => {
            let mut text = holder.content("data").into_owned().into_bytes();
            text.retain(|byte| !byte.is_ascii_whitespace());
            let packed =
                STANDARD_PAD_INDIFFERENT.decode(text).within("it is damaged: bad Base64")?;
            let bytes = unpack(&format.string("compression"), &packed, count * 4, readers)?;
            Ok(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
        }
        Some(other) => bail!("the encoding {other:?} is not supported"),
    }
}

fn unpack(compression: &str, packed: &[u8], length: usize, readers: Readers) -> Result<Vec<u8>> {
    match (compression, readers.zstd) {
        ("", _) if packed.len() == length => Ok(packed.to_vec()),
        ("", _) => bail!("it is damaged: it has {} bytes for {} cells", packed.len(), length / 4),
        ("zlib", _) => decompress(&mut ZlibDecoder::new(packed), length),
        ("gzip", _) => decompress(&mut GzDecoder::new(packed), length),
        ("zstd", Some(unpack)) => unpack(packed, length),
        (other, _) => bail!("the compression {other:?} is not supported"),
    }
}

pub fn unpack_zstd(mut packed: &[u8], length: usize) -> Result<Vec<u8>> {
    // The decoder fills its whole window before it outputs anything.
    let window = length.max(8 << 20) as u64;
    let decoder = StreamingDecoder::new_with_max_window_size(&mut packed, window);
    decompress(&mut decoder.within("it is damaged")?, length)
}
