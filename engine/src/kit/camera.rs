//! A camera that follows a target, keeps inside a level and shakes.
//!
//! It stays at whole pixels. If it and its target were at fractions that rounded differently, the
//! target would jitter on the screen.

use crate::{HEIGHT, Point, Rect, WIDTH};

/// The way in which a shake throws the view, for two ticks each, in sixteenths of its strength.
const JOLTS: [(i64, i64); 7] =
    [(16, -11), (-16, 11), (11, 16), (-16, -8), (8, -16), (-11, 8), (13, 5)];

/// A camera that follows a target. Draw through `screen.camera(camera.position())`.
///
/// ```
/// # use nibbit::{Camera, prelude::*};
/// let mut camera = Camera::new().limits((0, 0, 1000, 240)).lag(8).centred_on((20, 200));
/// assert_eq!(camera.position(), Point::new(0, 0));
/// for _ in 0..60 {
///     camera.follow((500, 200));
/// }
/// assert_eq!(camera.position(), Point::new(340, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// The point of the world in the middle of the view.
    centre: Point,
    size: Point,
    limits: Option<Rect>,
    window: Option<Rect>,
    lag: u32,
    shake: Shake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Shake {
    pixels: u16,
    ticks: u16,
    age: u16,
}

impl Shake {
    /// Its strength, which falls steadily, in sixteenths of a pixel.
    fn strength(self) -> i64 {
        16 * i64::from(self.pixels) * i64::from(self.ticks - self.age)
            / i64::from(self.ticks.max(1))
    }
}

impl Camera {
    /// A camera for the whole screen, at the origin. It keeps its target exactly in the middle.
    pub const fn new() -> Self {
        Self {
            centre: Point::new(WIDTH / 2, HEIGHT / 2),
            size: Point::new(WIDTH, HEIGHT),
            limits: None,
            window: None,
            lag: 0,
            shake: Shake { pixels: 0, ticks: 0, age: 0 },
        }
    }

    /// For a view of this many pixels of the world, such as a viewport or a zoomed screen.
    #[must_use]
    pub fn size(self, size: impl Into<Point>) -> Self {
        Self { size: size.into(), ..self }.centred_on(self.centre)
    }

    /// Showing nothing outside a part of the world, except while it shakes. A part that is smaller
    /// than the view is kept in the middle.
    #[must_use]
    pub fn limits(self, world: impl Into<Rect>) -> Self {
        Self { limits: Some(world.into()), ..self }.centred_on(self.centre)
    }

    /// Trailing behind, so that it covers about two thirds of the way to its target in so many ticks.
    #[doc(alias = "smoothing")]
    #[must_use]
    pub const fn lag(self, ticks: u32) -> Self {
        Self { lag: ticks, ..self }
    }

    /// Keeping its target inside a part of the view, however much it lags.
    #[doc(alias = "deadzone")]
    #[must_use]
    pub fn window(self, part: impl Into<Rect>) -> Self {
        Self { window: Some(part.into()), ..self }
    }

    /// Moved at once to have a point in the middle, as near as its limits allow.
    #[must_use]
    pub fn centred_on(mut self, point: impl Into<Point>) -> Self {
        self.centre = point.into();
        if let Some(Rect { x, y, width, height }) = self.limits {
            let limit = |centre: i32, start: i32, length: i32, size: i32| {
                let (first, room) = (start.saturating_add(size / 2), length.saturating_sub(size));
                let last = first.saturating_add(room);
                if room < 0 { first.saturating_add(room / 2) } else { centre.clamp(first, last) }
            };
            self.centre.x = limit(self.centre.x, x, width, self.size.x);
            self.centre.y = limit(self.centre.y, y, height, self.size.y);
        }
        self
    }

    /// Moves towards a target, and lets any shake die down. Call it once on each tick.
    pub fn follow(&mut self, target: impl Into<Point>) {
        let target = target.into();
        self.follow_looking_at(target, target);
    }

    /// Like [`follow`](Self::follow), but it moves towards `focus`, and only keeps `target` inside
    /// its [`window`](Self::window). The focus may be ahead of a hero, or on the ground during a jump.
    pub fn follow_looking_at(&mut self, target: impl Into<Point>, focus: impl Into<Point>) {
        let (target, focus) = (target.into(), focus.into());
        let drift = |from: i32, to: i32| {
            let gap = i64::from(to) - i64::from(from);
            let step = gap.unsigned_abs().div_ceil(self.lag.max(1).into()) as i64;
            (i64::from(from) + step * gap.signum()) as i32
        };
        let mut centre = Point::new(drift(self.centre.x, focus.x), drift(self.centre.y, focus.y));
        if let Some(Rect { x, y, width, height }) = self.window {
            let keep = |centre: i32, target: i32, start: i32, length: i32, size: i32| {
                let last = target.saturating_add(size / 2).saturating_sub(start);
                centre.clamp(last.saturating_sub(length.max(1) - 1), last)
            };
            centre.x = keep(centre.x, target.x, x, width, self.size.x);
            centre.y = keep(centre.y, target.y, y, height, self.size.y);
        }
        *self = self.centred_on(centre);
        self.shake.age += u16::from(self.shake.age < self.shake.ticks);
    }

    /// Shakes the view by up to some pixels, less and less over some ticks. A stronger shake that is
    /// under way goes on instead.
    pub fn shake(&mut self, pixels: u16, ticks: u16) {
        let shake = Shake { pixels, ticks, age: 0 };
        if shake.strength() >= self.shake.strength() {
            self.shake = shake;
        }
    }

    /// The point of the world in the middle of the view, leaving out any shake.
    pub const fn centre(&self) -> Point {
        self.centre
    }

    /// The point of the world at the top left of the view, with any shake.
    pub fn position(&self) -> Point {
        let (x, y) = JOLTS[usize::from(self.shake.age / 2) % JOLTS.len()];
        let corner = |centre: i32, size: i32, way: i64| {
            let jolt = (way * self.shake.strength() + 128 * way.signum()) / 256;
            centre.saturating_sub(size / 2).saturating_add(jolt as i32)
        };
        Point::new(corner(self.centre.x, self.size.x, x), corner(self.centre.y, self.size.y, y))
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new()
    }
}
