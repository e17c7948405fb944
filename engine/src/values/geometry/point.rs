//! Whole-pixel positions, and the numbers that convert to them.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::Offset;

/// A number that can stand for a pixel position: `i32`, `u32`, `usize`, `f32` or `f64`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a pixel position",
    note = "cast it with `as i32`"
)]
pub trait Coordinate: Copy {
    /// The pixel that the number lies in. Floats round down and saturate, and NaN is 0.
    fn pixel(self) -> i32;
}

impl Coordinate for i32 {
    #[inline]
    fn pixel(self) -> i32 {
        self
    }
}

impl Coordinate for u32 {
    #[inline]
    fn pixel(self) -> i32 {
        self.try_into().unwrap_or(i32::MAX)
    }
}

impl Coordinate for usize {
    #[inline]
    fn pixel(self) -> i32 {
        self.try_into().unwrap_or(i32::MAX)
    }
}

impl Coordinate for f32 {
    #[inline]
    fn pixel(self) -> i32 {
        f64::from(self).pixel()
    }
}

impl Coordinate for f64 {
    #[inline]
    fn pixel(self) -> i32 {
        // `floor` is a library call on baseline x86-64.
        let towards_zero = self as i32;
        towards_zero.saturating_sub(i32::from(f64::from(towards_zero) > self))
    }
}

/// A position or an offset in whole pixels. Any pair of [`Coordinate`]s converts to one.
///
/// Only an [`Offset`] can be added to it or subtracted from it. Its arithmetic saturates, so it
/// never wraps around.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Point {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

impl Point {
    /// The origin, at the top left.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl<X: Coordinate, Y: Coordinate> From<(X, Y)> for Point {
    #[inline]
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x.pixel(), y.pixel())
    }
}

impl<P: Offset> Add<P> for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: P) -> Self {
        let Self { x, y } = other.into();
        Self::new(self.x.saturating_add(x), self.y.saturating_add(y))
    }
}

impl<P: Offset> Sub<P> for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: P) -> Self {
        let Self { x, y } = other.into();
        Self::new(self.x.saturating_sub(x), self.y.saturating_sub(y))
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x.saturating_mul(factor), self.y.saturating_mul(factor))
    }
}

/// Rounds down, so dividing by a cell's size gives the right cell for negative positions too.
///
/// It panics on a divisor of 0.
impl Div<i32> for Point {
    type Output = Self;

    #[inline]
    fn div(self, divisor: i32) -> Self {
        let Self { x, y } = if divisor < 0 { -self } else { self };
        Self::new(x.div_euclid(divisor.saturating_abs()), y.div_euclid(divisor.saturating_abs()))
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<P: Offset> AddAssign<P> for Point {
    #[inline]
    fn add_assign(&mut self, other: P) {
        *self = *self + other;
    }
}

impl<P: Offset> SubAssign<P> for Point {
    #[inline]
    fn sub_assign(&mut self, other: P) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_floor() {
        assert_eq!(Point::from((-0.5, 0.99)), Point::new(-1, 0));
        assert_eq!(Point::from((-3.0_f32, 4)), Point::new(-3, 4));
        assert_eq!(Point::from((f32::NAN, 1e30)), Point::new(0, i32::MAX));
        assert_eq!(f32::NEG_INFINITY.pixel(), i32::MIN);
    }

    #[test]
    fn arithmetic_saturates() {
        let far = Point::new(i32::MAX, i32::MIN);
        assert_eq!(far + (1, -1), far);
        assert_eq!(far * 2, far);
        assert_eq!([Point::new(-1, 17) / 16, far / -1], [Point::new(-1, 1), -far]);
        assert_eq!(Point::from((usize::MAX, 3_u32)), Point::new(i32::MAX, 3));
        assert_eq!(-far, Point::new(-i32::MAX, i32::MAX));
    }
}
