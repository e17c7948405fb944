//! A game's icon, at any size. `cargo nibbit` compiles this file too.

use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};

/// The file at the top of a game's assets that is its icon.
pub const FILE_NAME: &str = "icon.png";

/// The icon of a game that has none.
const DEFAULT: &[u8] = include_bytes!("icon.png");

const MAX_SIDE: u32 = 4096;

/// A picture in any colours. It need not be square.
pub struct Icon {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

impl Default for Icon {
    fn default() -> Self {
        Self::from_png(DEFAULT).expect("the default icon is a PNG")
    }
}

impl Icon {
    /// The error says what is wrong with the file.
    pub fn from_png(file: &[u8]) -> Result<Self, String> {
        let unreadable = |cause| format!("it cannot be read as a PNG ({cause}); save it as one");
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::STRIP_16 | Transformations::ALPHA);
        let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
        if width.max(height) > MAX_SIDE {
            return Err(format!(
                "it is {width}x{height}; make it at most {MAX_SIDE} pixels a side"
            ));
        }
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes).map_err(unreadable)?;
        let pixels = match frame.color_type {
            ColorType::Rgba => bytes.as_chunks().0.to_vec(),
            _ => {
                bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
            }
        };
        Ok(Self { width: frame.width as usize, height: frame.height as usize, pixels })
    }

    /// The red, green, blue and alpha of a square with the icon in its middle.
    ///
    /// Each pixel is the average of the area that it covers. So pixel art stays sharp as it grows,
    /// and a large picture shrinks smoothly.
    pub fn rgba(&self, side: u32) -> Vec<u8> {
        let (side, longest) = (side as usize, self.width.max(self.height));
        // The icon's columns or rows under one of the square's, and how much of each. Lengths are
        // in units that divide the pixels of both.
        let covered = |place: usize, length: usize| {
            let (start, end, margin) =
                (place * longest, (place + 1) * longest, (longest - length) / 2);
            (start / side..end.div_ceil(side)).filter_map(move |source| {
                let share = end.min((source + 1) * side) - start.max(source * side);
                Some((source.checked_sub(margin).filter(|&it| it < length)?, share as u64))
            })
        };
        let average = |index: usize| {
            let mut sums = [0; 4];
            for (y, rows) in covered(index / side, self.height) {
                for (x, columns) in covered(index % side, self.width) {
                    let [red, green, blue, alpha] = self.pixels[y * self.width + x].map(u64::from);
                    for (sum, value) in sums.iter_mut().zip([red, green, blue, 1]) {
                        *sum += value * alpha * rows * columns;
                    }
                }
            }
            let [red, green, blue, _] = sums.map(|sum| sum / sums[3].max(1));
            [red, green, blue, sums[3] / (longest * longest) as u64].map(|value| value as u8)
        };
        (0..side * side).flat_map(average).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn png(width: u32, height: u32, colour_type: ColorType, samples: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(colour_type);
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        file
    }

    #[test]
    fn pixel_art_grows_sharply_and_a_wide_picture_is_centred() {
        let icon = Icon::from_png(&png(3, 1, ColorType::Grayscale, &[10, 20, 30])).unwrap();
        let row = [10, 10, 20, 20, 30, 30].map(|grey| [grey, grey, grey, 255]).concat();
        assert_eq!(icon.rgba(6), [&[0; 48][..], &row, &row, &[0; 48]].concat());
    }

    #[test]
    fn the_colour_of_transparent_pixels_does_not_bleed_in() {
        let samples = [[200, 0, 0, 255], [0, 255, 0, 0], [100, 0, 0, 255], [0, 255, 0, 0]];
        let icon = Icon::from_png(&png(2, 2, ColorType::Rgba, &samples.concat())).unwrap();
        assert_eq!(icon.rgba(1), [150, 0, 0, 127]);
        let icon = Icon::from_png(&png(1, 1, ColorType::Rgb, &[1, 2, 3])).unwrap();
        assert_eq!(icon.rgba(1), [1, 2, 3, 255]);
    }

    #[test]
    fn a_file_that_cannot_be_an_icon_says_why() {
        assert!(Icon::from_png(b"GIF89a and more").err().unwrap().contains("save it as one"));
        let wide = png(5000, 1, ColorType::Grayscale, &[0; 5000]);
        assert!(Icon::from_png(&wide).err().unwrap().contains("5000x1"));
    }
}
