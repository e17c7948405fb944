//! Float vectors, and trigonometry that is the same on every platform.

use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::{Point, Rect};

/// The sine of an angle in degrees, exact at quarter turns.
///
/// Unlike `f32::sin`, it gives the same bits on every platform, so replays work everywhere.
pub fn sin(degrees: f32) -> f32 {
    Vec2::from_angle(degrees).y
}

/// The cosine of an angle in degrees. See [`sin`].
pub fn cos(degrees: f32) -> f32 {
    Vec2::from_angle(degrees).x
}

/// A position or a velocity, in fractions of a pixel. Drawing calls take it as a [`Point`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vec2 {
    /// Pixels to the right.
    pub x: f32,
    /// Pixels down.
    pub y: f32,
}

impl Vec2 {
    /// The zero vector.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The vector `x`, `y`.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The vector of length 1 at an angle in degrees, clockwise from the right.
    pub fn from_angle(degrees: f32) -> Self {
        let degrees = degrees % 360.0;
        let quarters = (degrees / 90.0) as i32;
        let (y, x) = libm::sincosf((degrees - quarters as f32 * 90.0).to_radians());
        match quarters & 3 {
            0 => Self::new(x, y),
            1 => Self::new(-y, x),
            2 => Self::new(-x, -y),
            _ => Self::new(y, -x),
        }
    }

    /// The direction in degrees, clockwise from the right, from -180 to 180.
    pub fn angle(self) -> f32 {
        libm::atan2f(self.y, self.x).to_degrees()
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The distance to another point.
    #[inline]
    pub fn distance(self, other: impl Into<Vec2>) -> f32 {
        (self - other).length()
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The vector turned clockwise.
    #[must_use]
    pub fn rotate(self, degrees: f32) -> Self {
        let Self { x: cos, y: sin } = Self::from_angle(degrees);
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// This point, clamped to lie between a rectangle's top left and bottom right pixels.
    #[must_use]
    pub fn clamp(self, rect: impl Into<Rect>) -> Self {
        let rect = rect.into();
        let (first, last) = (
            Self::from(rect.position()),
            Self::from(Point::new(rect.right(), rect.bottom()) - (1, 1)),
        );
        Self::new(self.x.min(last.x).max(first.x), self.y.min(last.y).max(first.y))
    }

    /// The vector of length 1 in this direction, or zero if there is no direction.
    #[doc(alias = "normalize")]
    #[inline]
    #[must_use]
    pub fn normalised(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// Interpolates linearly: the result is this point at an `amount` of 0, and `other` at 1.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, amount: f32) -> Self {
        self + (other - self) * amount
    }
}

impl From<(f32, f32)> for Vec2 {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self::new(x, y)
    }
}

impl From<(i32, i32)> for Vec2 {
    #[inline]
    fn from(pair: (i32, i32)) -> Self {
        Point::from(pair).into()
    }
}

impl From<Point> for Vec2 {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x as f32, point.y as f32)
    }
}

impl From<Vec2> for Point {
    #[inline]
    fn from(vector: Vec2) -> Self {
        (vector.x, vector.y).into()
    }
}

impl<V: Into<Vec2>> Add<V> for Vec2 {
    type Output = Self;

    #[inline]
    fn add(self, other: V) -> Self {
        let Self { x, y } = other.into();
        Self::new(self.x + x, self.y + y)
    }
}

impl<V: Into<Vec2>> Sub<V> for Vec2 {
    type Output = Self;

    #[inline]
    fn sub(self, other: V) -> Self {
        self + -other.into()
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Mul<Vec2> for f32 {
    type Output = Vec2;

    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl<V: Into<Vec2>> AddAssign<V> for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: V) {
        *self = *self + other;
    }
}

impl<V: Into<Vec2>> SubAssign<V> for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: V) {
        *self = *self - other;
    }
}

impl MulAssign<f32> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quarter_turns_are_exact() {
        assert_eq!(Vec2::from_angle(90.0), Vec2::new(0.0, 1.0));
        assert_eq!(Vec2::from_angle(-90.0), Vec2::new(0.0, -1.0));
        assert_eq!(Vec2::from_angle(540.0), Vec2::new(-1.0, 0.0));
    }

    #[test]
    fn vectors_turn_measure_and_clamp() {
        assert_eq!(2.0 * Vec2::new(3.0, 1.0).rotate(90.0) + (1, 0), Vec2::new(-1.0, 6.0));
        assert_eq!(Vec2::new(1.0, 1.0).distance((4.0, 5.0)), 5.0);
        assert_eq!(Vec2::new(-9.0, 999.0).clamp(Rect::SCREEN), Vec2::new(0.0, 239.0));
    }

    #[test]
    #[allow(clippy::disallowed_methods, reason = "the platform's result is the reference")]
    fn angles_match_the_standard_library() {
        for degrees in (-720..720).map(|n| n as f32 * 1.01) {
            let (y, x) = f64::from(degrees).to_radians().sin_cos();
            assert!((Vec2::from_angle(degrees) - (x as f32, y as f32)).length() < 1e-6);
        }
        assert_eq!(Vec2::new(0.0, 2.0).angle(), 90.0);
        assert_eq!(Vec2::ZERO.normalised(), Vec2::ZERO);
    }
}
