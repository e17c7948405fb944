//! Lines and shapes. An outline is always the rim of the filled shape, so one fits the other.

use super::Canvas;
use crate::graphics::raster::{Area, Surface, to_byte};
use crate::values::Coat;
use crate::{Coordinate, Paint, Point, Rect};

impl Canvas<'_> {
    /// Draws a line, including both ends. Swapping the ends gives the same pixels.
    #[inline]
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, colour: impl Paint) {
        let (from, to) = (from.into(), to.into());
        self.paint(colour, || Area::around(from, [to]), |surface, ink| surface.line(from, to, ink));
    }

    /// Draws a line with round ends. An even width has its extra pixel above and to the left.
    #[inline]
    pub fn thick_line(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        width: impl Coordinate,
        colour: impl Paint,
    ) {
        let (from, to) = (from.into(), to.into());
        match i64::from(width.pixel()) {
            ..=0 => {}
            1 => self.line(from, to, colour),
            width => self.paint(
                colour,
                || Area::around(from, [to]).thickened(width),
                |surface, ink| surface.thick_line(from, to, width, ink),
            ),
        }
    }

    /// Fills a rectangle, given as `(x, y, width, height)`.
    #[doc(alias = "rect", alias = "rectfill")]
    #[inline(always)]
    pub fn fill_rect(&mut self, rect: impl Into<Rect>, colour: impl Paint) {
        self.fill_area(rect.into().into(), colour);
    }

    #[inline(always)]
    pub(super) fn fill_area(&mut self, area: Area, colour: impl Paint) {
        match colour.coat() {
            Coat::Flat(ink) => self.surface.fill(area, to_byte(ink)),
            tint => self.surface.tint(area, &tint.into()),
        }
    }

    /// Draws the outermost pixels of a rectangle.
    #[doc(alias = "rectb")]
    #[inline]
    pub fn stroke_rect(&mut self, rect: impl Into<Rect>, colour: impl Paint) {
        let area = Area::from(rect.into());
        self.paint(colour, || area, |surface, ink| surface.stroke(area, ink));
    }

    /// Fills a circle that is `2 * radius + 1` pixels wide.
    #[doc(alias = "circ", alias = "circle", alias = "circfill")]
    #[inline]
    pub fn fill_circle(
        &mut self,
        centre: impl Into<Point>,
        radius: impl Coordinate,
        colour: impl Paint,
    ) {
        let area = circle(centre.into(), radius.pixel());
        self.paint(colour, || area, |surface, ink| surface.fill_circle(area, ink));
    }

    /// Draws the outline of a circle.
    #[doc(alias = "circb")]
    #[inline]
    pub fn stroke_circle(
        &mut self,
        centre: impl Into<Point>,
        radius: impl Coordinate,
        colour: impl Paint,
    ) {
        let area = circle(centre.into(), radius.pixel());
        self.paint(colour, || area, |surface, ink| surface.stroke_ellipse(area, ink));
    }

    /// Fills the ellipse that just fits in a rectangle.
    #[doc(alias = "oval")]
    #[inline]
    pub fn fill_ellipse(&mut self, rect: impl Into<Rect>, colour: impl Paint) {
        let area = Area::from(rect.into());
        self.paint(colour, || area, |surface, ink| surface.fill_ellipse(area, ink));
    }

    /// Draws the outline of the ellipse that just fits in a rectangle.
    #[inline]
    pub fn stroke_ellipse(&mut self, rect: impl Into<Rect>, colour: impl Paint) {
        let area = Area::from(rect.into());
        self.paint(colour, || area, |surface, ink| surface.stroke_ellipse(area, ink));
    }

    /// Fills a triangle, its sides and corners included.
    #[doc(alias = "tri")]
    #[inline]
    pub fn fill_triangle(
        &mut self,
        a: impl Into<Point>,
        b: impl Into<Point>,
        c: impl Into<Point>,
        colour: impl Paint,
    ) {
        let corners = [a.into(), b.into(), c.into()];
        self.paint(colour, || around(&corners), |surface, ink| surface.fill_triangle(corners, ink));
    }

    /// Draws the sides of a triangle.
    #[inline]
    pub fn stroke_triangle(
        &mut self,
        a: impl Into<Point>,
        b: impl Into<Point>,
        c: impl Into<Point>,
        colour: impl Paint,
    ) {
        self.stroke_polygon(&[a.into(), b.into(), c.into()], colour);
    }

    /// Fills a polygon, its sides included. Where it crosses itself, the even-odd rule decides.
    pub fn fill_polygon(&mut self, corners: &[impl Into<Point> + Copy], colour: impl Paint) {
        self.paint(
            colour,
            || around(corners),
            |surface, ink| {
                surface.fill_between(sides(corners), ink);
                outline(surface, corners, ink);
            },
        );
    }

    /// Draws a line from each corner to the next, and from the last back to the first.
    pub fn stroke_polygon(&mut self, corners: &[impl Into<Point> + Copy], colour: impl Paint) {
        self.paint(colour, || around(corners), |surface, ink| outline(surface, corners, ink));
    }

    /// Fills a pixel and the region of the same colour that is connected to it, within the view.
    /// Diagonal neighbours do not count as connected.
    #[inline]
    pub fn flood_fill(&mut self, at: impl Into<Point>, colour: impl Paint) {
        let Point { x, y } = at.into();
        match colour.coat() {
            Coat::Flat(ink) => self.surface.flood(x.into(), y.into(), to_byte(ink)),
            tint => self.surface.flood_tint(x.into(), y.into(), &tint.into()),
        }
    }
}

#[inline]
fn circle(centre: Point, radius: i32) -> Area {
    let (x, y, radius) = (i64::from(centre.x), i64::from(centre.y), i64::from(radius));
    Area::new(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)
}

fn around(corners: &[impl Into<Point> + Copy]) -> Area {
    let mut corners = corners.iter().map(|&corner| corner.into());
    corners.next().map_or(Area::new(0, 0, 0, 0), |first| Area::around(first, corners))
}

fn outline(surface: &mut Surface, corners: &[impl Into<Point> + Copy], ink: u8) {
    sides(corners).for_each(|(from, to)| surface.line(from, to, ink));
}

fn sides(corners: &[impl Into<Point> + Copy]) -> impl Iterator<Item = (Point, Point)> + Clone {
    let corners = corners.iter().map(|&corner| corner.into());
    corners.clone().zip(corners.cycle().skip(1))
}
