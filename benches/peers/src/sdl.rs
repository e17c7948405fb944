//! SDL2, on 8-bit surfaces.

#![expect(
    unsafe_code,
    reason = "SDL is a C library, and its safe wrapper searches the palette on each fill"
)]

use std::{ptr, slice};

use nibbit::{HEIGHT, WIDTH};
use sdl2_sys::{
    SDL_Color, SDL_CreateRGBSurface, SDL_FillRect, SDL_FreeSurface, SDL_Rect, SDL_SetColorKey,
    SDL_SetPaletteColors, SDL_SetSurfaceRLE, SDL_SoftStretch, SDL_Surface, SDL_UpperBlit,
};

use crate::contender::{Contender, native, rgb, slots_of_rgba};
use crate::workloads::{Art, Call, MAP_SIDE, Op, Workload};

/// Owns a surface, which is never null.
struct Surface(*mut SDL_Surface);

impl Surface {
    fn new(width: i32, height: i32, bits: i32) -> Self {
        let [r, g, b] = if bits == 32 { [0xff, 0xff00, 0xff_0000] } else { [0; 3] };
        // SAFETY: the call takes only numbers.
        let surface = Self(unsafe { SDL_CreateRGBSurface(0, width, height, bits, r, g, b, 0) });
        assert!(!surface.0.is_null());
        if bits == 8 {
            (0..16).for_each(|slot| surface.set_colour(slot, slot));
        }
        surface
    }

    /// A surface of 8 bits that shows `width` columns of some art, from `left` on.
    fn from_art(art: &Art, left: i32, width: i32) -> Self {
        let surface = Self::new(width, art.height, 8);
        for (x, y) in (0..art.height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            surface.fill(x, y, 1, 1, art.pixels[(y * art.width + left + x) as usize]);
        }
        surface
    }

    fn keyed(self, rle: bool) -> Self {
        // SAFETY: the surface is alive.
        unsafe {
            SDL_SetColorKey(self.0, 1, 0);
            SDL_SetSurfaceRLE(self.0, rle.into());
        }
        self
    }

    fn set_colour(&self, slot: u8, like: u8) {
        let [r, g, b] = rgb(like);
        // SAFETY: only surfaces of 8 bits come here, and they have a palette of 256 colours.
        unsafe {
            SDL_SetPaletteColors(
                (*(*self.0).format).palette,
                &SDL_Color { r, g, b, a: 255 },
                slot.into(),
                1,
            )
        };
    }

    fn fill(&self, x: i32, y: i32, w: i32, h: i32, slot: u8) {
        // SAFETY: the surface is alive, and SDL clips.
        unsafe { SDL_FillRect(self.0, &SDL_Rect { x, y, w, h }, slot.into()) };
    }

    fn blit(&self, source: &Self, x: i32, y: i32) {
        // SAFETY: both surfaces are alive, and SDL clips.
        unsafe { SDL_UpperBlit(source.0, ptr::null(), self.0, &mut SDL_Rect { x, y, w: 0, h: 0 }) };
    }

    fn stretch(&self, source: &Self, x: i32, y: i32, side: i32) {
        // SAFETY: both surfaces are alive, and SDL refuses a rectangle that sticks out.
        unsafe {
            SDL_SoftStretch(source.0, ptr::null(), self.0, &SDL_Rect { x, y, w: side, h: side })
        };
    }

    fn bytes(&self) -> Vec<u8> {
        // SAFETY: only screens come here. They are never RLE encoded, so they hold `h` rows of `pitch` bytes.
        unsafe {
            slice::from_raw_parts((*self.0).pixels.cast(), ((*self.0).pitch * (*self.0).h) as usize)
                .to_vec()
        }
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: nothing else owns the surface.
        unsafe { SDL_FreeSurface(self.0) };
    }
}

fn each<'a>(
    calls: &'a [Call],
    draw: impl FnMut(&mut Surface, &Call) + 'a,
) -> Option<Box<dyn Contender + 'a>> {
    native(calls, Surface::new(WIDTH, HEIGHT, 8), Surface::bytes, draw)
}

/// With `rle`, transparent sprites are run-length encoded.
pub fn prepare(
    Workload { op, calls, .. }: &Workload,
    rle: bool,
) -> Option<Box<dyn Contender + '_>> {
    let whole = |art: &Art| Surface::from_art(art, 0, art.width);
    match *op {
        Op::Rect { width, height } => {
            each(calls, move |to, c| to.fill(c.x, c.y, width, height, c.colour))
        }
        Op::Sprite { ref art } | Op::Recoloured { ref art } => {
            let sprite = whole(art).keyed(rle);
            if matches!(op, Op::Recoloured { .. }) {
                sprite.set_colour(1, 2);
            }
            each(calls, move |to, c| to.blit(&sprite, c.x, c.y))
        }
        // SDL2 stretches 8-bit surfaces only if they have no colour key.
        Op::Transformed { ref art, scale, degrees: 0.0 } if !art.pixels.contains(&0) => {
            let (sprite, side) = (whole(art), (art.width as f32 * scale) as i32);
            each(calls, move |to, c| to.stretch(&sprite, c.x - side / 2, c.y - side / 2, side))
        }
        Op::Tilemap { ref tiles, side, ref cells, opaque } => {
            let tiles = (0..tiles.width / side).map(|n| Surface::from_art(tiles, n * side, side));
            let tiles: Vec<Surface> =
                tiles.map(|tile| if opaque && !rle { tile } else { tile.keyed(rle) }).collect();
            each(calls, move |to, c| {
                for row in c.y / side..=(c.y + HEIGHT - 1) / side {
                    for column in c.x / side..=(c.x + WIDTH - 1) / side {
                        let tile = &tiles[usize::from(cells[(row * MAP_SIDE + column) as usize])];
                        to.blit(tile, column * side - c.x, row * side - c.y);
                    }
                }
            })
        }
        Op::Expand { ref frame } => {
            let (frame, rgba) = (whole(frame), Surface::new(WIDTH, HEIGHT, 32));
            native(
                calls,
                rgba,
                |rgba| slots_of_rgba(&rgba.bytes()),
                move |to, _| to.blit(&frame, 0, 0),
            )
        }
        _ => None,
    }
}
