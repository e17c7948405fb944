//! Compares pictures with rows of hex digits, and prints failures the same way.

use std::fmt::Write;

use crate::{Image, Point};

/// Asserts that a whole image is as written: a hex digit for each slot, and `.` for transparent.
///
/// # Panics
///
/// If it is not, showing both pictures side by side.
#[track_caller]
pub fn assert_picture(image: &Image, expected: &str) {
    compare(image, &parse(expected));
}

/// Asserts that the part of an image whose top left corner is `at` is as written.
///
/// # Panics
///
/// If it is not, showing both pictures side by side.
#[track_caller]
pub fn assert_picture_at(image: &Image, at: impl Into<Point>, expected: &str) {
    let expected = parse(expected);
    let at = at.into();
    compare(&image.crop((at.x, at.y, expected.width(), expected.height())), &expected);
}

#[track_caller]
fn parse(rows: &str) -> Image {
    let image = Image::from_hex(rows).expect("the expected picture should be rows of hex digits");
    assert!(!image.bytes().is_empty(), "the expected picture is empty");
    image
}

#[track_caller]
fn compare(actual: &Image, expected: &Image) {
    if actual == expected {
        return;
    }
    let width = actual.width().max(expected.width()).max(8) as usize;
    let mut table = format!("{:width$}  {:width$}  differences\n", "actual", "expected");
    let texts = [actual, expected].map(Image::to_string);
    let [mut actual_rows, mut expected_rows] = texts.each_ref().map(|text| text.lines());
    for _ in 0..actual.height().max(expected.height()) {
        let (actual, expected) =
            (actual_rows.next().unwrap_or(""), expected_rows.next().unwrap_or(""));
        let mark = |x| if actual.get(x..=x) == expected.get(x..=x) { '-' } else { 'X' };
        let marks: String = (0..actual.len().max(expected.len())).map(mark).collect();
        _ = writeln!(table, "{actual:width$}  {expected:width$}  {marks}");
    }
    panic!("the pictures differ\n{table}");
}

#[cfg(test)]
mod tests {
    use super::*;

    fn image() -> Image {
        Image::from_hex("12.\n456").unwrap()
    }

    #[test]
    fn equal_pictures_pass() {
        assert_picture(&image(), "\n  12.\n  456\n");
        assert_picture_at(&image(), (1, 1), "56");
    }

    #[test]
    #[should_panic = "12.       12.       ---\n456       4f6       -X-\n"]
    fn a_failure_shows_where() {
        assert_picture(&image(), "12.\n4f6");
    }

    #[test]
    #[should_panic = "456                 XXX\n"]
    fn another_size_fails() {
        assert_picture(&image(), "12.");
    }
}
