//! A glyph's outline as straight edges, with y up from the baseline.

use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The most edges in a glyph. The most intricate real ones have a few thousand.
const MAX_EDGES: usize = 1 << 15;

/// The edges that stand for one curve.
const STEPS: u8 = 12;

pub(super) type Position = [f32; 2];

#[derive(Default)]
pub(super) struct Outline {
    pub edges: Vec<[Position; 2]>,
    start: Position,
    pen: Position,
}

impl Outline {
    /// A glyph's outline in the font's units, unless it is blank or cannot be read.
    pub fn of(face: &Face, id: GlyphId) -> Option<Self> {
        let mut outline = Self::default();
        face.outline_glyph(id, &mut outline)?;
        outline.close();
        (1..MAX_EDGES).contains(&outline.edges.len()).then_some(outline)
    }

    pub fn map(&mut self, change: impl Fn(Position) -> Position) {
        self.edges.iter_mut().for_each(|edge| *edge = edge.map(&change));
    }

    pub fn top(&self) -> f32 {
        self.edges.iter().fold(0.0, |top, [from, _]| top.max(from[1]))
    }

    /// Each edge that has one position on an axis all along it: that position, and its length.
    pub fn sides(&self, axis: usize) -> impl Iterator<Item = (f32, f32)> {
        self.edges.iter().filter_map(move |[from, to]| {
            let length = (from[1 - axis] - to[1 - axis]).abs();
            ((from[axis] - to[axis]).abs() * 20.0 < length).then_some((from[axis], length))
        })
    }

    /// Adds a Bézier curve whose first point is the pen.
    fn curve<const N: usize>(&mut self, points: [Position; N]) {
        for step in 1..STEPS {
            let (t, mut between) = (f32::from(step) / f32::from(STEPS), points);
            for count in (1..N).rev() {
                for n in 0..count {
                    let (from, to) = (between[n], between[n + 1]);
                    between[n] = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * t);
                }
            }
            self.line_to(between[0][0], between[0][1]);
        }
        self.line_to(points[N - 1][0], points[N - 1][1]);
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        (self.start, self.pen) = ([x, y], [x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        if self.pen != [x, y] && self.edges.len() < MAX_EDGES && (x + y).is_finite() {
            self.edges.push([self.pen, [x, y]]);
            self.pen = [x, y];
        }
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.curve([self.pen, [x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.curve([self.pen, [x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        self.line_to(self.start[0], self.start[1]);
    }
}
