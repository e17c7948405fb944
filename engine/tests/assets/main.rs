//! Loads files through the public API.

mod corpus;

use nibbit::{Image, Map, Rect, Sheet};

/// The part of a map that lies in a rectangle.
fn draw(map: &Map, view: impl Into<Rect>) -> Image {
    let view = view.into();
    let mut image = Image::new(view.width, view.height);
    image.canvas().camera(view.position()).map(map);
    image
}

fn frame(sheet: &Sheet, number: usize) -> Image {
    let mut image = Image::new(sheet.cell_size().x, sheet.cell_size().y);
    image.canvas().sprite(sheet.frame(number), (0, 0));
    image
}
