//! Pictures that are stretched over triangles, lines and planes.

use std::array;

use super::Canvas;
use crate::graphics::raster::Corner;
use crate::{Perspective, Point, Sprite, Vec2};

impl Canvas<'_> {
    /// Stretches a picture evenly over a triangle. `texels` are the positions in the picture that
    /// go at the `corners`, and past its edges the picture repeats.
    ///
    /// Positions keep their fractions, and a pixel is drawn if its centre is inside. So triangles
    /// that share a side neither overlap nor leave a gap. A sprite's part, flips and colours count,
    /// and its scale, rotation and pivot do not.
    #[doc(alias = "ttri", alias = "mesh")]
    #[inline]
    pub fn textured_triangle<'s>(
        &mut self,
        picture: impl Into<Sprite<'s>>,
        texels: [impl Into<Vec2> + Copy; 3],
        corners: [impl Into<Vec2> + Copy; 3],
    ) {
        if let Some(texture) = picture.into().texture() {
            self.surface.textured_triangle(&texture, &paired(texels, corners));
        }
    }

    /// Stretches the line between two positions in a picture along a line on the canvas, such as a
    /// raycaster's column of wall. The rules are those of
    /// [`textured_triangle`](Self::textured_triangle).
    ///
    /// ```
    /// # use nibbit::Image;
    /// let (wall, mut view) = (Image::from_hex("12 34")?, Image::new(2, 4));
    /// view.canvas().textured_line(&wall, [(1, 0), (1, 2)], [(0, 0), (0, 4)]);
    /// assert_eq!(view, Image::from_hex("2. 2. 4. 4.")?);
    /// # Ok::<(), nibbit::Error>(())
    /// ```
    #[doc(alias = "tline", alias = "column")]
    #[inline]
    pub fn textured_line<'s>(
        &mut self,
        picture: impl Into<Sprite<'s>>,
        texels: [impl Into<Vec2> + Copy; 2],
        ends: [impl Into<Vec2> + Copy; 2],
    ) {
        if let Some(texture) = picture.into().texture() {
            self.surface.textured_line(&texture, &paired(texels, ends));
        }
    }

    /// Draws a picture that lies flat with its top left corner at the plane's (0, 0), as an eye sees
    /// it. A sprite's part, flips and colours count.
    #[doc(alias = "mode7", alias = "blt3d")]
    #[inline]
    pub fn plane<'s>(&mut self, picture: impl Into<Sprite<'s>>, eye: Perspective) {
        self.picture_plane(&picture.into(), &eye, false);
    }

    /// Like [`plane`](Self::plane), with copies of the picture as far as the horizon.
    #[inline]
    pub fn endless_plane<'s>(&mut self, picture: impl Into<Sprite<'s>>, eye: Perspective) {
        self.picture_plane(&picture.into(), &eye, true);
    }

    /// Not generic, so that the kernel is compiled with this crate and its optimisation level.
    fn picture_plane(&mut self, picture: &Sprite, eye: &Perspective, repeats: bool) {
        if let Some(texture) = picture.texture() {
            self.surface.plane(&texture, &eye.eye(Point::ZERO), repeats);
        }
    }
}

#[inline]
fn paired<const N: usize>(
    texels: [impl Into<Vec2> + Copy; N],
    corners: [impl Into<Vec2> + Copy; N],
) -> [Corner; N] {
    let wide = |Vec2 { x, y }: Vec2| [f64::from(x), f64::from(y)];
    array::from_fn(|n| Corner { at: wide(corners[n].into()), texel: wide(texels[n].into()) })
}
