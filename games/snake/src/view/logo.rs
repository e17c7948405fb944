//! The word SNAKE, each letter bent out of thick lines. The S has a face.

use nibbit::prelude::*;

use super::theme::INK;

/// A line that bends at each of its points.
type Stroke = &'static [(i32, i32)];

const LETTERS: [&[Stroke]; 5] = [
    &[&[
        (27, 0),
        (7, 0),
        (2, 2),
        (0, 7),
        (0, 11),
        (2, 16),
        (7, 18),
        (21, 18),
        (26, 20),
        (28, 25),
        (28, 29),
        (26, 34),
        (21, 36),
        (0, 36),
    ]],
    &[&[(0, 36), (0, 0), (28, 36), (28, 0)]],
    &[
        &[(0, 36), (0, 12), (3, 4), (10, 0), (18, 0), (25, 4), (28, 12), (28, 36)],
        &[(0, 22), (28, 22)],
    ],
    &[&[(0, 0), (0, 36)], &[(27, 0), (9, 18), (28, 36)], &[(0, 18), (9, 18)]],
    &[&[(26, 0), (0, 0), (0, 36), (26, 36)], &[(0, 18), (19, 18)]],
];

/// The layers of a letter from back to front: how far down each lies, its width and its colour.
const LAYERS: [(i32, i32, Colour); 5] = [
    (4, 15, INK),
    (0, 15, INK),
    (3, 13, Colour::RED),
    (0, 13, Colour::ORANGE),
    (-1, 11, Colour::YELLOW),
];

/// The room round a letter's strokes in its picture.
const MARGIN: i32 = 14;

pub fn letters() -> [Image; 5] {
    let mut letters = LETTERS.map(letter);
    let mut canvas = letters[0].canvas();
    let mut canvas = canvas.camera((-MARGIN, -MARGIN));
    for eye in [(16, -7), (26, -7)].map(Point::from) {
        canvas.fill_circle(eye, 5, INK);
        canvas.fill_circle(eye, 4, Colour::WHITE);
        canvas.fill_circle(eye + (1, 0), 2, INK);
    }
    for (from, to) in [((21, 1), (23, 3)), ((23, 3), (32, 3))] {
        canvas.line(from, to, INK);
    }
    letters
}

fn letter(strokes: &[Stroke]) -> Image {
    let mut image = Image::new(28 + 2 * MARGIN, 36 + 2 * MARGIN);
    let mut canvas = image.canvas();
    for (drop, width, colour) in LAYERS {
        let mut layer = canvas.camera((-MARGIN, -MARGIN - drop));
        for ends in strokes.iter().flat_map(|stroke| stroke.windows(2)) {
            layer.thick_line(ends[0], ends[1], width, colour);
        }
    }
    // A glint runs a little way inside each edge that faces up.
    Image::from_fn(image.width(), image.height(), |at| {
        let is_face = |x: i32, y: i32| image.get(at + (x, y)) == Some(Colour::YELLOW);
        let glints =
            is_face(0, 3) && is_face(0, -1) && !is_face(0, -3) && is_face(-1, 0) && is_face(3, 0);
        if glints { Some(Colour::WHITE) } else { image.get(at) }
    })
}
