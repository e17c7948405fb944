//! Scratch pixels, on which a call is drawn before it reaches its surface.
//!
//! A stage records which pixels a call drew. Zoom then enlarges those, and a tint recolours what
//! lies under them. So both work with every kernel, and neither adds anything to a kernel's loop.

use smallvec::SmallVec;

use super::{Area, Pattern, SLACK, Source, Surface};

/// The byte of a pixel of a stage that has not been drawn on. As a mask, it skips its lane.
pub const UNTOUCHED: u8 = 0xff;

/// A drawing call. It is made once for each stage, and is clipped to that stage.
pub type Draw<'a> = &'a mut dyn FnMut(&mut Surface);

/// The most pixels on a stage, and the most in one of its rows.
const PIXELS: usize = 5120;
const WIDTH: usize = 320;

impl Surface<'_> {
    /// Covers an area with stages, draws on each through a pattern, and passes it to `finish`.
    #[inline(always)]
    pub(super) fn staged(
        &mut self,
        area: Area,
        pattern: Pattern,
        draw: Draw,
        finish: impl Fn(&mut Self, &Source, Area),
    ) {
        #[repr(align(64))]
        struct Stage([u8; PIXELS + SLACK]);
        let Stage(pixels) = &mut Stage([UNTOUCHED; _]);
        let (width, mut used) = (WIDTH.min(area.width as usize), 0);
        for part in area.tiles(width, PIXELS / width).filter_map(|tile| tile.intersection(area)) {
            pixels[..used].fill(UNTOUCHED);
            draw(&mut Surface { pattern, level: self.level, ..Surface::new(pixels, part) });
            finish(self, &Source::new(pixels, part.width as usize, part.height as usize), part);
            used = (part.width * part.height) as usize;
        }
    }

    /// Passes `use_copy` an unzoomed copy of what is visible, for the calls that read. It is on the
    /// stack if it is no larger than the screen.
    pub(super) fn with_copy(&mut self, use_copy: &mut dyn FnMut(&mut Self, Surface)) {
        let (area, len) = (self.area(), self.width * self.height + SLACK);
        let mut pixels = SmallVec::<[u8; 0x20000]>::new();
        pixels.resize(len, UNTOUCHED);
        let mut copy = Surface { level: self.level, ..Surface::new(&mut pixels, area) };
        copy.map_directly(|x, y, _| self.get(x, y).unwrap_or(UNTOUCHED));
        use_copy(self, copy);
    }
}
