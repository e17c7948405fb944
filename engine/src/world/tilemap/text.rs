//! Reads a tilemap that is written as rows of characters.

use crate::graphics::image::rows::{drawn_with_spaces, rows};
use crate::{Error, Result, Sheet, Tile, Tilemap};

impl Tilemap {
    /// A map written as rows of characters. The `n`th character of `legend` stands for tile `n`, and
    /// a dot for an empty cell.
    ///
    /// Give each row a line, with the same indentation. Rows of one length may instead all share a
    /// line, with a space between them. A space is never a cell, so a map that is drawn with spaces
    /// or has a blank line between its rows is an error.
    pub fn from_text(sheet: &Sheet, legend: &str, text: &str) -> Result<Self> {
        let rows = rows(text)?;
        for (&(above, previous), &(line, row)) in rows.iter().zip(rows.iter().skip(1)) {
            if line > above + 1 {
                return Err(drawn_with_spaces(above + 1, "is blank"));
            }
            let is_uneven = || previous.chars().count() != row.chars().count();
            if line == above && (is_uneven() || text.trim().contains("  ")) {
                return Err(drawn_with_spaces(line, "has white space inside it"));
            }
        }
        let rows = rows.iter().map(|&(_, row)| row);
        let count = |len: usize| i32::try_from(len).unwrap_or(i32::MAX);
        let columns = rows.clone().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut map = Self::new(sheet, count(columns), count(rows.clone().count()))?;
        for (row, y) in rows.zip(0..) {
            for (symbol, x) in row.chars().zip(0..) {
                match legend.chars().position(|known| known == symbol) {
                    Some(index) => map.set((x, y), Tile::new(index)),
                    None if symbol == '.' => {}
                    None => {
                        return Err(Error::new(format_args!(
                            "row {} of the map has {symbol:?}, which is not in the legend {legend:?}",
                            y + 1
                        )));
                    }
                }
            }
        }
        Ok(map)
    }
}
