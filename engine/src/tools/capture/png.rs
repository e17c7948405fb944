//! Writes an image as an indexed PNG.

use png::{ColorType, Encoder, EncodingError};

use super::{CLEAR, colour_table};
use crate::{Error, Image, Palette, Result};

impl Image {
    /// The content of a PNG file that keeps each pixel's slot, and transparency.
    /// It fails only for an image with no pixels, which a PNG cannot hold.
    pub fn to_png(&self, palette: &Palette) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        write(self, palette, &mut file)
            .map_err(|cause| Error::new(format_args!("cannot make a PNG: {cause}")))?;
        Ok(file)
    }
}

fn write(image: &Image, palette: &Palette, file: &mut Vec<u8>) -> Result<(), EncodingError> {
    let indices: Vec<u8> = image.bytes().iter().map(|&pixel| pixel.min(CLEAR)).collect();
    let mut table = colour_table(palette);
    let mut encoder = Encoder::new(file, image.width() as u32, image.height() as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    if indices.contains(&CLEAR) {
        encoder.set_trns([[u8::MAX; 16].as_slice(), &[0]].concat());
    } else {
        table.truncate(3 * 16);
    }
    encoder.set_palette(table);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&indices)?;
    writer.finish()
}
