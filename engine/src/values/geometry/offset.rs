//! The values that can move something by whole pixels.

use super::Point;

/// A movement in whole pixels: a [`Point`], or a pair of `i32`, `u32` or `usize`.
///
/// ```
/// # use nibbit::{Point, Rect, Vec2};
/// let mut point = Point::new(4, 4) + (1, 2_usize);
/// point -= Point::from(Vec2::new(2.5, 0.0));
/// assert_eq!(Rect::new(0, 0, 8, 8).offset(point), Rect::new(3, 6, 8, 8));
/// ```
///
/// Floats are not offsets. They would round down, so a step of 0.7 would move left and up but never
/// right or down. Keep a position that moves by fractions in a [`Vec2`](crate::Vec2), which the
/// drawing calls take too. None of these compiles:
///
/// ```compile_fail,E0277
/// # fn update(mut point: nibbit::Point, ctx: &nibbit::Context) {
/// point += ctx.input.direction();
/// # }
/// ```
/// ```compile_fail,E0277
/// let point = nibbit::Point::ZERO - (0.5, 1);
/// ```
/// ```compile_fail,E0277
/// let rect = nibbit::Rect::SCREEN.offset((1, 0.5));
/// ```
/// ```compile_fail,E0277
/// # fn carry(body: &mut nibbit::Body, map: &nibbit::Tilemap) {
/// body.shift(nibbit::Vec2::new(0.5, 0.0), map);
/// # }
/// ```
///
/// A game's own type that converts to a `Point` becomes an offset with `impl Offset for Step {}`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an offset in whole pixels",
    label = "this must be a `Point`, or a pair of `i32`, `u32` or `usize`",
    note = "floats would round down, so steps left and up would be longer than steps right and down",
    note = "keep the position in a `Vec2`, or use `Body::slide` or `ctx.input.dpad()`",
    note = "to round down on purpose, convert it with `Point::from`"
)]
pub trait Offset: Into<Point> {}

impl Offset for Point {}

macro_rules! pairs {
    ($($x:ty),*) => {$(
        impl Offset for ($x, i32) {}
        impl Offset for ($x, u32) {}
        impl Offset for ($x, usize) {}
    )*};
}
pairs!(i32, u32, usize);
