//! nibbit, through its public API.

use nibbit::{
    Canvas, Colour, Font, HEIGHT, Image, Palette, Perspective, Sheet, TextStyle, Tile, Tilemap,
    WIDTH,
};

use crate::contender::{Contender, batched, native, slots_of_rgba};
use crate::workloads::{Art, Call, EYE_HEIGHT, MAP_SIDE, Op, Workload};

fn image(art: &Art) -> Image {
    let slot = |x: i32, y: i32| art.pixels[(y * art.width + x) as usize];
    Image::from_fn(art.width, art.height, |at| {
        Colour::new(slot(at.x, at.y)).filter(|c| c.index() > 0)
    })
}

fn tilemap(tiles: &Art, side: i32, cells: &[u8]) -> Option<Tilemap> {
    let sheet = Sheet::new(&image(tiles), (side, side)).ok()?;
    let mut map = Tilemap::new(&sheet, MAP_SIDE, MAP_SIDE).ok()?;
    for (cell, &index) in map.cells_in(map.bounds()).zip(cells) {
        map.set(cell, Tile::new(index.into()));
    }
    Some(map)
}

fn eye(call: &Call, degrees: f32) -> Perspective {
    let focal_length = HEIGHT as f32 / 2.0 * 3_f32.sqrt();
    Perspective::new((call.x, call.y), degrees).height(EYE_HEIGHT).focal_length(focal_length)
}

fn slots(screen: &Image) -> Vec<u8> {
    screen.pixels().map(|colour| colour.map_or(0, Colour::index)).collect()
}

fn each<'a>(
    calls: &'a [Call],
    draw: impl Fn(&mut Canvas, &Call, Colour) + 'a,
) -> Option<Box<dyn Contender + 'a>> {
    batched(calls, Image::new(WIDTH, HEIGHT), slots, move |screen, calls| {
        let mut canvas = screen.canvas();
        for call in calls {
            draw(&mut canvas, call, Colour::wrapping(call.colour.into()));
        }
    })
}

pub fn prepare(Workload { op, calls, .. }: &Workload) -> Option<Box<dyn Contender + '_>> {
    match *op {
        Op::Rect { width, height } => {
            each(calls, move |to, c, ink| to.fill_rect((c.x, c.y, width, height), ink))
        }
        Op::RectOutline { width, height } => {
            each(calls, move |to, c, ink| to.stroke_rect((c.x, c.y, width, height), ink))
        }
        Op::Dithered { width, height } => {
            each(calls, move |to, c, ink| to.dither(0.5).fill_rect((c.x, c.y, width, height), ink))
        }
        Op::Ellipse { width, height } => {
            each(calls, move |to, c, ink| to.fill_ellipse((c.x, c.y, width, height), ink))
        }
        Op::Disc { radius } => {
            each(calls, move |to, c, ink| to.fill_circle((c.x, c.y), radius, ink))
        }
        Op::Circle { radius } => {
            each(calls, move |to, c, ink| to.stroke_circle((c.x, c.y), radius, ink))
        }
        Op::Line => each(calls, |to, c, ink| to.line(c.corners[0], c.corners[1], ink)),
        Op::ThickLine { width } => {
            each(calls, move |to, c, ink| to.thick_line(c.corners[0], c.corners[1], width, ink))
        }
        Op::Triangle => each(calls, |to, c, ink| {
            to.fill_triangle(c.corners[0], c.corners[1], c.corners[2], ink)
        }),
        Op::Polygon => each(calls, |to, c, ink| to.fill_polygon(&c.corners, ink)),
        Op::Sprite { ref art } => {
            let art = image(art);
            each(calls, move |to, c, _| to.sprite(&art, (c.x, c.y)))
        }
        Op::Flipped { ref art } => {
            let art = image(art);
            each(calls, move |to, c, _| to.sprite(art.sprite().flip_x(), (c.x, c.y)))
        }
        Op::Recoloured { ref art } => {
            let art = image(art);
            each(calls, move |to, c, _| {
                to.sprite(art.sprite().recolour(Colour::NAVY, Colour::PLUM), (c.x, c.y))
            })
        }
        Op::Transformed { ref art, scale, degrees } => {
            let art = image(art);
            each(calls, move |to, c, _| {
                to.sprite(art.sprite().centred().scale(scale).rotate(degrees), (c.x, c.y))
            })
        }
        Op::Tilemap { ref tiles, side, ref cells, .. } => {
            let map = tilemap(tiles, side, cells)?;
            each(calls, move |to, c, _| to.camera((c.x, c.y)).tilemap(&map))
        }
        Op::Textured { ref art } => {
            let (texels, art) = ([(0, 0), (art.width, 0), (0, art.height)], image(art));
            each(calls, move |to, c, _| {
                to.textured_triangle(&art, texels, [c.corners[0], c.corners[1], c.corners[2]])
            })
        }
        Op::Plane { ref art, degrees } => {
            let art = image(art);
            each(calls, move |to, c, _| to.plane(&art, eye(c, degrees)))
        }
        Op::TilemapPlane { ref tiles, side, ref cells, degrees } => {
            let map = tilemap(tiles, side, cells)?;
            each(calls, move |to, c, _| to.tilemap_plane(&map, eye(c, degrees)))
        }
        Op::Text { ref text, ref font } => {
            let ascii: String = (' '..='~').collect();
            let font = Font::monospaced(&Sheet::new(&image(font), (4, 6)).ok()?, &ascii).ok()?;
            each(calls, move |to, c, ink| {
                to.text(text, (c.x, c.y), TextStyle::new(ink).font(&font))
            })
        }
        Op::Flood { ref walls } => native(calls, image(walls), slots, |screen, c| {
            screen.canvas().flood_fill((c.x, c.y), Colour::wrapping(c.colour.into()));
        }),
        Op::Expand { ref frame } => {
            let (frame, rgba) = (image(frame), vec![0; 4 * frame.pixels.len()]);
            native(
                calls,
                rgba,
                |rgba| slots_of_rgba(rgba),
                move |rgba, _| frame.write_rgba(&Palette::DEFAULT, rgba),
            )
        }
    }
}
