//! Finds the rows of a picture or a map that is written as text.
//!
//! White space is layout and never a cell. Text that seems to use spaces as cells is refused, since
//! dropping them would move the cells that follow.

use std::fmt::Display;

use crate::{Error, Result};

/// The rows, each with the number of its line. Rows may share a line only if it is the only line.
pub(crate) fn rows(text: &str) -> Result<Vec<(usize, &str)>> {
    check_indentation(text)?;
    let is_one_line = filled_lines(text).nth(1).is_none();
    let mut rows = Vec::new();
    for (number, line) in filled_lines(text) {
        if !is_one_line && line.trim().contains(char::is_whitespace) {
            return Err(drawn_with_spaces(number, "has white space inside it"));
        }
        rows.extend(line.split_whitespace().map(|row| (number, row)));
    }
    Ok(rows)
}

/// Rejects lines that start in different columns, and a line of spaces that seems to be meant as a
/// row.
pub(crate) fn check_indentation(text: &str) -> Result<()> {
    let filled: Vec<(usize, &str)> = filled_lines(text).collect();
    let [(top, first), (_, second), ..] = filled[..] else { return Ok(()) };
    // A tab has no known width, so it can only be indentation.
    if filled.iter().any(|(_, line)| line.starts_with('\t')) {
        return Ok(());
    }
    let indent = |line: &str| line.chars().take_while(|symbol| symbol.is_whitespace()).count();
    let width = |line: &str| line.trim().chars().count();
    // The first row has no indentation when it follows the opening quotation mark of a string.
    let follows_quote =
        top == 1 && indent(first) == 0 && indent(second) >= 4 && width(first) == width(second);
    let (top, model) = filled[usize::from(follows_quote)];
    for (number, line) in lines(text).take(filled[filled.len() - 1].0).skip(top) {
        let is_blank = width(line) == 0;
        if is_blank && indent(line) >= indent(model) + width(model) {
            return Err(drawn_with_spaces(number, "has only spaces"));
        }
        if !is_blank && indent(line) != indent(model) {
            return Err(drawn_with_spaces(number, format_args!("is not indented like line {top}")));
        }
    }
    Ok(())
}

/// The error for a line whose white space may stand for cells.
pub(crate) fn drawn_with_spaces(line: usize, fault: impl Display) -> Error {
    Error::new(format_args!(
        "line {line} of the text {fault}; write a dot for each empty place, \
         and give each row a line of its own with the same indentation"
    ))
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')))
}

fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| !line.trim().is_empty())
}
