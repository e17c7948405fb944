//! Going from one scene to the next behind a fade or an iris.

use crate::{Canvas, Colour, Point, Vec2};

/// Holds a change, such as the next scene, until the screen has gone dark.
///
/// ```
/// # use nibbit::{Transition, prelude::*};
/// struct Rooms { room: u32, door: Transition<u32> }
///
/// impl Game for Rooms {
///     fn update(&mut self, ctx: &mut Context) {
///         if ctx.input.pressed(Button::A) {
///             self.door.start(self.room + 1);
///         }
///         self.room = self.door.update().unwrap_or(self.room);
///     }
///
///     fn draw(&self, screen: &mut Canvas) {
///         screen.clear(Colour::wrapping(self.room));
///         screen.iris((160, 120), self.door.darkness());
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition<T> {
    next: Option<T>,
    ticks: u32,
    /// From 0 to `ticks`.
    darkness: u32,
}

impl<T> Transition<T> {
    /// A transition that takes some ticks to go dark, and as many to come back.
    pub const fn new(ticks: u32) -> Self {
        Self { next: None, ticks, darkness: 0 }
    }

    /// Starts to go dark. If it is doing so already, the first change stands.
    pub fn start(&mut self, change: T) {
        self.next.get_or_insert(change);
    }

    /// Moves on by a tick. It returns the change once, when the screen has been wholly dark for a tick.
    pub fn update(&mut self) -> Option<T> {
        match self.next {
            None => self.darkness = self.darkness.saturating_sub(1),
            Some(_) if self.darkness < self.ticks => self.darkness += 1,
            Some(_) => return self.next.take(),
        }
        None
    }

    /// Whether a change is waiting. Most games stop the old scene meanwhile.
    pub const fn is_leaving(&self) -> bool {
        self.next.is_some()
    }

    /// From 0 to 1, for [`Canvas::fade`], [`Canvas::iris`] or [`Palette::fade`](crate::Palette::fade).
    pub fn darkness(&self) -> f32 {
        self.darkness as f32 / self.ticks.max(1) as f32
    }
}

impl Canvas<'_> {
    /// Blacks out a share of the view's pixels in a dither, from none at 0 to all at 1.
    pub fn fade(&mut self, darkness: f32) {
        let view = self.bounds();
        self.dither(darkness).fill_rect(view, Colour::BLACK);
    }

    /// Blacks out all but a circle, which holds the whole view at 0 and has shut at 1. A centre
    /// outside the view is moved to its edge.
    pub fn iris(&mut self, centre: impl Into<Point>, darkness: f32) {
        let view = self.bounds();
        if darkness >= 1.0 {
            self.fill_rect(view, Colour::BLACK);
        } else if darkness > 0.0 && !view.is_empty() {
            let Point { x, y } = centre.into();
            let (x, y) = (x.clamp(view.x, view.right()), y.clamp(view.y, view.bottom()));
            let (across, down) =
                ((x - view.x).max(view.right() - x), (y - view.y).max(view.bottom() - y));
            // It slows as it shuts, so that what is in the middle stays in view for a moment.
            let open = (1.0 - darkness) * (1.0 - darkness);
            let radius = Vec2::new(across as f32, down as f32).length() * open;
            self.darkness(&[(Point::new(x, y), radius)], 0, Colour::BLACK);
        }
    }
}
