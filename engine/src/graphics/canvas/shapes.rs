//! Lines and shapes. An outline is always the rim of the filled shape, so one fits the other.

use super::Canvas;
use crate::graphics::raster::{Area, to_byte};
use crate::{Coordinate, Ink, Point, Rect};

impl Canvas<'_> {
    /// Draws a line, including both ends. Swapping the ends gives the same pixels.
    #[inline]
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, colour: impl Ink) {
        self.surface.line(from.into(), to.into(), to_byte(colour));
    }

    /// Draws a line with round ends. An even width has its extra pixel above and to the left.
    #[inline]
    pub fn thick_line(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        width: impl Coordinate,
        colour: impl Ink,
    ) {
        match width.pixel() {
            ..=0 => {}
            1 => self.line(from, to, colour),
            width => self.surface.thick_line(from.into(), to.into(), width.into(), to_byte(colour)),
        }
    }

    /// Fills a rectangle, given as `(x, y, width, height)`.
    #[doc(alias = "rect", alias = "rectfill")]
    #[inline(always)]
    pub fn fill_rect(&mut self, rect: impl Into<Rect>, colour: impl Ink) {
        self.surface.fill(rect.into().into(), to_byte(colour));
    }

    /// Draws the outermost pixels of a rectangle.
    #[doc(alias = "rectb")]
    #[inline]
    pub fn stroke_rect(&mut self, rect: impl Into<Rect>, colour: impl Ink) {
        self.surface.stroke(rect.into().into(), to_byte(colour));
    }

    /// Fills a circle that is `2 * radius + 1` pixels wide.
    #[doc(alias = "circ", alias = "circle", alias = "circfill")]
    #[inline]
    pub fn fill_circle(
        &mut self,
        centre: impl Into<Point>,
        radius: impl Coordinate,
        colour: impl Ink,
    ) {
        self.surface.fill_circle(circle(centre.into(), radius.pixel()), to_byte(colour));
    }

    /// Draws the outline of a circle.
    #[doc(alias = "circb")]
    #[inline]
    pub fn stroke_circle(
        &mut self,
        centre: impl Into<Point>,
        radius: impl Coordinate,
        colour: impl Ink,
    ) {
        self.surface.stroke_ellipse(circle(centre.into(), radius.pixel()), to_byte(colour));
    }

    /// Fills the ellipse that just fits in a rectangle.
    #[doc(alias = "oval")]
    #[inline]
    pub fn fill_ellipse(&mut self, rect: impl Into<Rect>, colour: impl Ink) {
        self.surface.fill_ellipse(rect.into().into(), to_byte(colour));
    }

    /// Draws the outline of the ellipse that just fits in a rectangle.
    #[inline]
    pub fn stroke_ellipse(&mut self, rect: impl Into<Rect>, colour: impl Ink) {
        self.surface.stroke_ellipse(rect.into().into(), to_byte(colour));
    }

    /// Fills a triangle, its sides and corners included.
    #[doc(alias = "tri")]
    #[inline]
    pub fn fill_triangle(
        &mut self,
        a: impl Into<Point>,
        b: impl Into<Point>,
        c: impl Into<Point>,
        colour: impl Ink,
    ) {
        self.surface.fill_triangle([a.into(), b.into(), c.into()], to_byte(colour));
    }

    /// Draws the sides of a triangle.
    #[inline]
    pub fn stroke_triangle(
        &mut self,
        a: impl Into<Point>,
        b: impl Into<Point>,
        c: impl Into<Point>,
        colour: impl Ink,
    ) {
        self.stroke_polygon(&[a.into(), b.into(), c.into()], colour);
    }

    /// Fills a polygon, its sides included. Where it crosses itself, the even-odd rule decides.
    pub fn fill_polygon(&mut self, corners: &[impl Into<Point> + Copy], colour: impl Ink) {
        self.surface.fill_between(sides(corners), to_byte(colour));
        self.stroke_polygon(corners, colour);
    }

    /// Draws a line from each corner to the next, and from the last back to the first.
    pub fn stroke_polygon(&mut self, corners: &[impl Into<Point> + Copy], colour: impl Ink) {
        for (from, to) in sides(corners) {
            self.line(from, to, colour);
        }
    }

    /// Fills a pixel and the region of the same colour that is connected to it, within the view.
    /// Diagonal neighbours do not count as connected.
    #[inline]
    pub fn flood_fill(&mut self, at: impl Into<Point>, colour: impl Ink) {
        let Point { x, y } = at.into();
        self.surface.flood(x.into(), y.into(), to_byte(colour));
    }
}

#[inline]
fn circle(centre: Point, radius: i32) -> Area {
    let (x, y, radius) = (i64::from(centre.x), i64::from(centre.y), i64::from(radius));
    Area::new(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)
}

fn sides(corners: &[impl Into<Point> + Copy]) -> impl Iterator<Item = (Point, Point)> + Clone {
    let corners = corners.iter().map(|&corner| corner.into());
    corners.clone().zip(corners.cycle().skip(1))
}
