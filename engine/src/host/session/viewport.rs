//! Where the screen lies in a window: centred, at the largest whole-number scale that fits.

use crate::{HEIGHT, Point, Rect, WIDTH};

/// All in physical pixels, so a display's scale factor plays no part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Viewport {
    pub window: Rect,
    /// It overhangs a window that is smaller than the screen.
    pub picture: Rect,
    pub scale: i32,
}

impl Viewport {
    pub fn new(width: u32, height: u32) -> Self {
        let [width, height] = [width, height].map(|side| side.min(i16::MAX as u32) as i32);
        let scale = (width / WIDTH).min(height / HEIGHT).max(1);
        let (x, y) = ((width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2);
        let picture = Rect::new(x, y, WIDTH * scale, HEIGHT * scale);
        Self { window: Rect::new(0, 0, width, height), picture, scale }
    }

    /// The screen pixel at a place in the window.
    pub fn locate(&self, x: f64, y: f64) -> Point {
        let along = |at: f64, start: i32| (at - f64::from(start)) / f64::from(self.scale);
        (along(x, self.picture.x), along(y, self.picture.y)).into()
    }
}

/// Where a pointer is once it has left the window: just past the nearest edge of the screen.
pub(crate) fn outside(last: Point) -> Point {
    let Point { x, y } = last;
    let exits = [(-1, y), (WIDTH, y), (x, -1), (x, HEIGHT)].map(Point::from);
    let nearest = exits.into_iter().min_by_key(|exit| exit.x.abs_diff(x) | exit.y.abs_diff(y));
    nearest.filter(|_| Rect::SCREEN.contains(last)).unwrap_or(last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pointer_maps_to_screen_pixels_and_never_wraps() {
        let viewport = Viewport::new(1400, 960);
        assert_eq!(viewport.locate(60.0, 0.0), Point::new(0, 0));
        assert_eq!(viewport.locate(700.0, 480.0), Point::new(160, 120));
        assert_eq!(viewport.locate(59.0, -0.5), Point::new(-1, -1));
        assert_eq!(viewport.locate(1340.0, 959.9), Point::new(320, 239));
    }

    #[test]
    fn any_window_has_a_viewport() {
        assert_eq!(Viewport::new(1920, 1080).picture, Rect::new(320, 60, 1280, 960));
        assert_eq!(Viewport::new(100, 50).picture, Rect::new(-110, -95, 320, 240));
        assert!(Viewport::new(0, 0).window.is_empty());
        assert_eq!(Viewport::new(u32::MAX, 480).scale, 2);
    }

    #[test]
    fn a_pointer_leaves_by_the_nearest_edge() {
        let exits = [(315, 100), (100, 2), (-7, 50)].map(|last| outside(last.into()));
        assert_eq!(exits, [(320, 100), (100, -1), (-7, 50)].map(Point::from));
    }
}
