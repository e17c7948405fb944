//! SDL2, on 8-bit surfaces. Its software renderer, which draws triangles, is given 32-bit ones.

#![expect(
    unsafe_code,
    reason = "SDL is a C library, and its safe wrapper searches the palette on each fill"
)]

use std::{ptr, slice};

use nibbit::{HEIGHT, WIDTH};
use sdl2_sys::{
    SDL_BlendMode, SDL_Color, SDL_CreateRGBSurface, SDL_CreateSoftwareRenderer,
    SDL_CreateTextureFromSurface, SDL_DestroyRenderer, SDL_FPoint, SDL_FillRect, SDL_FreeSurface,
    SDL_Rect, SDL_RenderFlush, SDL_RenderGeometry, SDL_Renderer, SDL_SetColorKey,
    SDL_SetPaletteColors, SDL_SetSurfaceRLE, SDL_SetTextureBlendMode, SDL_SoftStretch, SDL_Surface,
    SDL_Texture, SDL_UpperBlit, SDL_Vertex,
};

use crate::contender::{Contender, batched, native, rgb, slots_of_rgba};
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

/// Owns a software renderer with one opaque texture, and the screen that it draws on.
struct Renderer {
    renderer: *mut SDL_Renderer,
    texture: *mut SDL_Texture,
    screen: Surface,
}

impl Renderer {
    fn new(art: &Art) -> Self {
        let (screen, picture) =
            (Surface::new(WIDTH, HEIGHT, 32), Surface::new(art.width, art.height, 32));
        picture.blit(&Surface::from_art(art, 0, art.width), 0, 0);
        // SAFETY: the surfaces are alive, the screen outlives the renderer, and SDL checks for null.
        unsafe {
            let renderer = SDL_CreateSoftwareRenderer(screen.0);
            let texture = SDL_CreateTextureFromSurface(renderer, picture.0);
            assert_eq!(SDL_SetTextureBlendMode(texture, SDL_BlendMode::SDL_BLENDMODE_NONE), 0);
            Self { renderer, texture, screen }
        }
    }

    /// Draws all the triangles in one call.
    fn draw(&self, corners: &[SDL_Vertex]) {
        let Self { renderer, texture, .. } = *self;
        // SAFETY: the renderer and its texture are alive, and the count is the slice's.
        unsafe {
            SDL_RenderGeometry(
                renderer,
                texture,
                corners.as_ptr(),
                corners.len() as i32,
                ptr::null(),
                0,
            );
            SDL_RenderFlush(renderer);
        }
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // SAFETY: nothing else owns the renderer, which owns the texture.
        unsafe { SDL_DestroyRenderer(self.renderer) };
    }
}

fn vertices(call: &Call) -> impl Iterator<Item = SDL_Vertex> {
    let point = |(x, y): (i32, i32)| SDL_FPoint { x: x as f32, y: y as f32 };
    call.corners.iter().zip([(0, 0), (1, 0), (0, 1)]).map(move |(&corner, texel)| SDL_Vertex {
        position: point(corner),
        color: SDL_Color { r: 255, g: 255, b: 255, a: 255 },
        tex_coord: point(texel),
    })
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
        Op::Textured { ref art } if !rle => {
            let corners: Vec<SDL_Vertex> = calls.iter().flat_map(vertices).collect();
            batched(
                calls,
                Renderer::new(art),
                |renderer| slots_of_rgba(&renderer.screen.bytes()),
                move |renderer, calls| renderer.draw(&corners[..3 * calls.len()]),
            )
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
