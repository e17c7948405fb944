//! A point of view on a flat world.
//!
//! The world is a plane with the usual x and y, and a height above it. The same value draws that
//! plane, places sprites on it and casts rays across it, so the three always agree.

use crate::graphics::raster::Eye;
use crate::{HEIGHT, Vec2, WIDTH};

/// An eye that looks level across a plane, for a racer or a raycaster.
///
/// ```
/// # use nibbit::{Image, Perspective};
/// # let (track, tree, mut image) = (Image::new(512, 512), Image::new(16, 24), Image::new(320, 240));
/// # let mut screen = image.canvas();
/// let eye = Perspective::new((100.0, 200.0), 0.0).height(20.0).vanishing_point((160, 60));
/// screen.plane(&track, eye);
/// if let Some((at, scale)) = eye.project((180.0, 210.0), 0.0) {
///     screen.sprite(tree.sprite().pivot((8, 24)).scale(scale), at);
/// }
/// ```
#[doc(alias = "mode7", alias = "camera3d")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Perspective {
    position: Vec2,
    forward: Vec2,
    height: f32,
    vanishing_point: Vec2,
    focal_length: f32,
}

impl Perspective {
    /// An eye over a position, which faces a direction in degrees clockwise from the plane's x axis.
    pub fn new(position: impl Into<Vec2>, degrees: f32) -> Self {
        Self {
            position: position.into(),
            forward: Vec2::from_angle(degrees),
            height: 16.0,
            vanishing_point: (WIDTH / 2, HEIGHT / 2).into(),
            focal_length: 240.0,
        }
    }

    /// This many of the plane's pixels above it. The default is 16. At a negative height the plane
    /// is a ceiling.
    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// With the point that is straight ahead, on the horizon, at this position of the canvas. The
    /// default is the middle of the screen. Move it up to look down.
    #[doc(alias = "horizon")]
    pub fn vanishing_point(self, at: impl Into<Vec2>) -> Self {
        Self { vanishing_point: at.into(), ..self }
    }

    /// With things at their own size when they are this far ahead. The default of 240 shows 67
    /// degrees across the screen, and 160 shows 90. Nothing is seen unless it is positive.
    #[doc(alias = "fov")]
    pub fn focal_length(self, focal_length: f32) -> Self {
        Self { focal_length, ..self }
    }

    /// Where a point at a height above the plane appears, and the scale of a sprite that stands
    /// there. It is `None` unless the point is ahead of the eye.
    ///
    /// Draw sprites in order of scale, smallest first, so that near ones hide far ones.
    #[doc(alias = "billboard")]
    pub fn project(&self, point: impl Into<Vec2>, height: f32) -> Option<(Vec2, f32)> {
        let offset = point.into() - self.position;
        let scale = self.focal_length / offset.dot(self.forward);
        let at = self.vanishing_point
            + Vec2::new(offset.dot(self.right()), self.height - height) * scale;
        let is_finite = at.x.is_finite() && at.y.is_finite();
        (self.focal_length > 0.0 && scale > 0.0 && is_finite).then_some((at, scale))
    }

    /// The direction across the plane that a column of pixels looks in. Its length is such that
    /// `position + ray * depth` is `depth` ahead of the eye.
    pub fn ray(&self, column: i32) -> Vec2 {
        let aside = column as f32 + 0.5 - self.vanishing_point.x;
        self.forward + self.right() * (aside / self.focal_length)
    }

    fn right(&self) -> Vec2 {
        Vec2::new(-self.forward.y, self.forward.x)
    }

    /// The eye, for a texture whose top left corner is at `origin`.
    pub(crate) fn eye(&self, origin: crate::Point) -> Eye {
        let wide = |Vec2 { x, y }: Vec2| [f64::from(x), f64::from(y)];
        let [x, y] = wide(self.position);
        Eye {
            position: [x - f64::from(origin.x), y - f64::from(origin.y)],
            height: self.height.into(),
            forward: wide(self.forward),
            vanishing_point: wide(self.vanishing_point),
            focal_length: self.focal_length.into(),
        }
    }
}
