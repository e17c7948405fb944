//! Pictures as text: a hex digit for each colour, and a dot for transparent.

use std::fmt::{self, Write};

use super::Image;
use super::rows::rows;
use crate::graphics::raster::TRANSPARENT;
use crate::{Error, Result};

impl Image {
    /// Reads art written as rows of hex digits, with `.` for transparent.
    ///
    /// Give each row a line, with the same indentation, or put all rows on one line with spaces
    /// between them. A space is never a pixel, so art that is drawn with spaces is an error.
    ///
    /// ```
    /// let heart = nibbit::Image::from_hex("
    ///     .8.8.
    ///     8e888
    ///     .888.
    ///     ..8..
    /// ")?;
    /// assert_eq!((heart.width(), heart.height()), (5, 4));
    /// # Ok::<(), nibbit::Error>(())
    /// ```
    pub fn from_hex(art: &str) -> Result<Self> {
        let rows = rows(art)?.into_iter().map(|(_, row)| row);
        let width = rows.clone().next().map_or(0, |row| row.chars().count());
        let side = |len: usize| i32::try_from(len).unwrap_or(i32::MAX);
        let mut image = Self::try_new(side(width), side(rows.clone().count()))?;
        for (y, row) in rows.enumerate() {
            let wrong = |fault: fmt::Arguments| {
                Error::new(format_args!("row {} of the art, \"{row}\", has {fault}", y + 1))
            };
            let len = row.chars().count();
            if len != width {
                return Err(wrong(format_args!("{len} pixels, but the first row has {width}")));
            }
            for (pixel, symbol) in image.bytes_mut()[y * width..].iter_mut().zip(row.chars()) {
                *pixel = match symbol.to_digit(16) {
                    Some(slot) => slot as u8,
                    None if symbol == '.' => TRANSPARENT,
                    None => return Err(wrong(format_args!("{symbol:?}: use 0-9, a-f or a dot"))),
                };
            }
        }
        Ok(image)
    }
}

/// Prints the rows that [`Image::from_hex`] reads.
impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.bytes().chunks(self.width.max(1)) {
            for &pixel in row {
                f.write_char(char::from_digit(pixel.into(), 16).unwrap_or('.'))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image {}x{}\n{self}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn art_reads_the_same_however_it_is_saved() {
        let clean = Image::from_hex("0a.\nf.1\n").unwrap();
        assert_eq!(clean.to_string(), "0a.\nf.1\n");
        assert_eq!(Image::from_hex("\u{feff}\r\n\t0A. \r\n\r\n  F.1").unwrap(), clean);
    }

    #[test]
    fn wrong_art_names_its_row() {
        let error = |art: &str| Image::from_hex(art).unwrap_err().to_string();
        assert_eq!(
            error("12 345"),
            "row 2 of the art, \"345\", has 3 pixels, but the first row has 2"
        );
        assert_eq!(error("1é"), "row 1 of the art, \"1é\", has 'é': use 0-9, a-f or a dot");
    }

    #[test]
    fn art_that_is_drawn_with_spaces_is_refused() {
        for art in ["8  8\n8  8", "1 2 3\n4 5 6", "8\n 8\n  8", "888\n   \n888"] {
            let error = Image::from_hex(art).unwrap_err().to_string();
            assert!(error.starts_with("line ") && error.contains("write a dot"), "{error}");
        }
        assert!(crate::Sheet::from_hex("8  8\n 8  8").unwrap_err().to_string().contains("line 2"));
    }
}
