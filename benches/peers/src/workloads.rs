//! What every contender is asked to draw.

use nibbit::{HEIGHT, Rng, Vec2, WIDTH};
use serde::Serialize;

/// A picture of one byte a pixel. Slot 0 is transparent, since most peers give up a colour for that.
#[derive(Clone, Serialize)]
pub struct Art {
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<u8>,
}

impl Art {
    /// Cells side by side. Unless they are opaque, each is a ragged blob, about 35% transparent.
    fn cells(count: i32, width: i32, height: i32, opaque: bool) -> Self {
        let mut rng = Rng::new(1);
        let pixel = |n: i32| {
            let (x, y) = ((n % width) as f32 + 0.5, (n / (width * count)) as f32 + 0.5);
            let from_middle = Vec2::new(x / width as f32 - 0.5, y / height as f32 - 0.5).length();
            let inside = from_middle < 0.455 + rng.range(-0.5..0.5) / width.max(height) as f32;
            if opaque || inside { rng.range(1..16) } else { 0 }
        };
        Self {
            width: width * count,
            height,
            pixels: (0..count * width * height).map(pixel).collect(),
        }
    }
}

/// A kind of drawing call.
#[derive(Clone, Serialize)]
#[serde(tag = "kind")]
pub enum Op {
    Rect {
        width: i32,
        height: i32,
    },
    RectOutline {
        width: i32,
        height: i32,
    },
    Dithered {
        width: i32,
        height: i32,
    },
    Ellipse {
        width: i32,
        height: i32,
    },
    Disc {
        radius: i32,
    },
    Circle {
        radius: i32,
    },
    Line,
    ThickLine {
        width: i32,
    },
    Triangle,
    Polygon,
    Sprite {
        art: Art,
    },
    Flipped {
        art: Art,
    },
    /// Slot 1 becomes slot 2.
    Recoloured {
        art: Art,
    },
    /// Transformed about the sprite's middle, which goes at the call's position.
    Transformed {
        art: Art,
        scale: f32,
        degrees: f32,
    },
    /// `cells` holds `MAP_SIDE` rows of indices into `tiles`. The call's position is the scroll.
    Tilemap {
        tiles: Art,
        side: i32,
        cells: Vec<u8>,
        opaque: bool,
    },
    /// Half of a square picture, stretched over the call's corners.
    Textured {
        art: Art,
    },
    /// A picture that lies flat. It is seen from `EYE_HEIGHT` above the call's position, along its x axis
    /// turned by `degrees`, with the horizon across the middle of the screen and 60 degrees from top to
    /// bottom.
    Plane {
        art: Art,
        degrees: f32,
    },
    /// The same, for the fields of a `Tilemap` of 8x8 tiles.
    TilemapPlane {
        tiles: Art,
        side: i32,
        cells: Vec<u8>,
        degrees: f32,
    },
    /// In a font of 4x6 cells, for the characters from the space on.
    Text {
        text: String,
        font: Art,
    },
    Flood {
        walls: Art,
    },
    /// Turns the frame into four bytes a pixel.
    Expand {
        frame: Art,
    },
}

pub const MAP_SIDE: i32 = 128;

pub const EYE_HEIGHT: f32 = 16.0;

#[derive(Clone, Serialize)]
pub struct Call {
    pub x: i32,
    pub y: i32,
    /// For lines and polygons, in place of the position.
    pub corners: Vec<(i32, i32)>,
    pub colour: u8,
}

#[derive(Serialize)]
pub struct Workload {
    pub name: String,
    /// The share of drawn pixels in which a peer's picture may differ, as each rounds its own way.
    pub tolerance: f64,
    pub op: Op,
    pub calls: Vec<Call>,
}

impl Workload {
    /// Calls whose boxes of `width` by `height` are scattered over the screen and its edges.
    fn new(name: impl Into<String>, op: Op, (width, height): (i32, i32)) -> Self {
        let mut rng = Rng::new(7);
        let count = (2_000_000 / (width * height)).clamp(16, 1000);
        let centred = matches!(op, Op::Disc { .. } | Op::Circle { .. } | Op::Transformed { .. });
        // SDL2 cannot clip what it stretches.
        let most_overhang = if matches!(op, Op::Transformed { degrees: 0.0, .. }) { 0 } else { 8 };
        let mut place = |size: i32, room: i32| {
            let overhang = (size / 4).min(most_overhang);
            rng.range(-overhang..=room - size + overhang) + if centred { size / 2 } else { 0 }
        };
        let call = |n: i32| {
            let (x, y) = (place(width, WIDTH), place(height, HEIGHT));
            Call { x, y, corners: Vec::new(), colour: (n % 15 + 1) as u8 }
        };
        Self { name: name.into(), tolerance: 0.0, op, calls: (0..count).map(call).collect() }
    }

    fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Calls whose corners lie on a circle that is `size` wide, at a random rotation. Every other
    /// corner of a polygon is pulled in, which makes a star.
    fn round(name: String, op: Op, size: i32, count: i32) -> Self {
        let mut workload = Self::new(name, op, (size, size));
        let mut rng = Rng::new(9);
        for call in &mut workload.calls {
            let turn = rng.range(0.0..360.0);
            let corner = |n: i32| {
                let radius = size as f32 / if count > 3 && n % 2 == 1 { 4.0 } else { 2.0 };
                let to = Vec2::from_angle(turn + (n * 360 / count) as f32) * radius;
                (call.x + size / 2 + to.x as i32, call.y + size / 2 + to.y as i32)
            };
            call.corners = (0..count).map(corner).collect();
        }
        workload
    }
}

fn sized(name: &str, width: i32, height: i32, op: impl Fn(i32, i32) -> Op) -> Workload {
    Workload::new(format!("{name} {width}x{height}"), op(width, height), (width, height))
}

fn rect(width: i32, height: i32) -> Workload {
    sized("rect", width, height, |width, height| Op::Rect { width, height })
}

fn sprite(name: &str, width: i32, height: i32, op: fn(Art) -> Op) -> Workload {
    sized(name, width, height, |width, height| op(Art::cells(1, width, height, false)))
}

fn disc(radius: i32) -> Workload {
    let size = 2 * radius + 1;
    Workload::new(format!("disc r={radius}"), Op::Disc { radius }, (size, size)).tolerance(0.25)
}

fn line(length: i32) -> Workload {
    Workload::round(format!("line, length {length}"), Op::Line, length, 2).tolerance(0.7)
}

fn triangle(size: i32) -> Workload {
    Workload::round(format!("triangle, {size} px"), Op::Triangle, size, 3).tolerance(0.4)
}

fn transformed(name: &str, size: i32, scale: f32, degrees: f32, opaque: bool) -> Workload {
    let op = Op::Transformed { art: Art::cells(1, size, size, opaque), scale, degrees };
    let drawn = (size as f32 * scale) as i32;
    Workload::new(name, op, (drawn, drawn)).tolerance(0.3)
}

fn tilemap(side: i32, opaque: bool) -> Workload {
    let mut rng = Rng::new(3);
    let cells = (0..MAP_SIDE * MAP_SIDE).map(|_| rng.range(0..8)).collect();
    let op = Op::Tilemap { tiles: Art::cells(8, side, side, opaque), side, cells, opaque };
    let name = format!("{side}x{side} tilemap, {}", if opaque { "opaque" } else { "with holes" });
    let mut workload = Workload::new(name, op, (WIDTH, HEIGHT));
    for call in &mut workload.calls {
        (call.x, call.y) = (rng.range(0..600), rng.range(0..600));
    }
    workload
}

/// Squares of 4x4 pixels in random colours, so that a small difference in sampling changes little.
fn patches(width: i32, height: i32) -> Art {
    let coarse = Art::cells(1, width / 4, height / 4, true);
    let pixel = |n: i32| coarse.pixels[(n / width / 4 * coarse.width + n % width / 4) as usize];
    Art { width, height, pixels: (0..width * height).map(pixel).collect() }
}

fn textured(size: i32, side: i32) -> Workload {
    let (name, art) = (format!("textured triangle, {size} px"), patches(side, side));
    Workload::round(name, Op::Textured { art }, size, 3).tolerance(0.4)
}

fn planes() -> [Workload; 2] {
    let (mut rng, side) = (Rng::new(3), 8 * MAP_SIDE);
    let cells = (0..MAP_SIDE * MAP_SIDE).map(|_| rng.range(0..8)).collect();
    let map = Op::TilemapPlane { tiles: patches(64, 8), side: 8, cells, degrees: 33.0 };
    let image = Op::Plane { art: patches(side, side), degrees: 33.0 };
    [("plane from an image", image), ("plane from a tilemap", map)].map(|(name, op)| {
        let mut workload = Workload::new(name, op, (WIDTH, HEIGHT));
        for call in &mut workload.calls {
            (call.x, call.y) = (rng.range(0..600), rng.range(0..600));
        }
        workload.tolerance(0.3)
    })
}

fn text(length: usize, font: &Art) -> Workload {
    let text = "The quick brown fox jumps over 13 dogs!?"[..length].to_owned();
    let op = Op::Text { text, font: font.clone() };
    Workload::new(format!("text, {length} characters of 4x6"), op, (4 * length as i32, 6))
}

/// A screen with small squares scattered over it, which is filled from its corner.
fn flood() -> Workload {
    let (mut rng, mut pixels) = (Rng::new(5), vec![0; (WIDTH * HEIGHT) as usize]);
    for _ in 0..24 {
        let (x, y) = (rng.range(1..WIDTH - 12), rng.range(1..HEIGHT - 12));
        for row in y..y + 12 {
            pixels[(row * WIDTH + x) as usize..][..12].fill(15);
        }
    }
    let op = Op::Flood { walls: Art { width: WIDTH, height: HEIGHT, pixels } };
    let mut workload = Workload::new("flood fill, most of the screen", op, (WIDTH, HEIGHT));
    let call = |n: u8| Call { x: 0, y: 0, corners: Vec::new(), colour: n % 2 + 1 };
    workload.calls = (0..8).map(call).collect();
    workload
}

/// Every workload. All contenders draw text in `font`, so that their pictures can be compared.
pub fn all(font: &Art) -> Vec<Workload> {
    let plain = |width: i32, height: i32| sprite("sprite", width, height, |art| Op::Sprite { art });
    let flipped =
        |width: i32, height: i32| sprite("flipped", width, height, |art| Op::Flipped { art });
    let frame = Art::cells(1, WIDTH, HEIGHT, false);
    let [image_plane, tilemap_plane] = planes();
    vec![
        rect(7, 7),
        rect(32, 32),
        rect(3, 100),
        rect(100, 3),
        rect(45, 37),
        sized("rect outline", 45, 37, |width, height| Op::RectOutline { width, height }),
        sized("dithered rect", 200, 150, |width, height| Op::Dithered { width, height }),
        line(13),
        line(100),
        Workload::round("line, length 60, 5 thick".into(), Op::ThickLine { width: 5 }, 60, 2)
            .tolerance(0.4),
        disc(4),
        disc(13),
        disc(32),
        disc(110),
        Workload::new("circle outline r=21", Op::Circle { radius: 21 }, (43, 43)).tolerance(0.8),
        sized("ellipse", 75, 23, |width, height| Op::Ellipse { width, height }).tolerance(0.2),
        triangle(12),
        triangle(45),
        triangle(160),
        Workload::round("star of 10 corners, 70 px".into(), Op::Polygon, 70, 10).tolerance(0.3),
        flood(),
        plain(5, 7),
        plain(8, 8),
        plain(16, 16),
        plain(32, 32),
        plain(64, 64),
        plain(13, 45),
        plain(100, 9),
        plain(75, 50),
        plain(WIDTH, HEIGHT),
        flipped(16, 16),
        flipped(21, 27),
        flipped(32, 32),
        sprite("recoloured", 16, 16, |art| Op::Recoloured { art }),
        transformed("scaled 32 to 48, opaque", 32, 1.5, 0.0, true).tolerance(0.7),
        transformed("scaled 60 to 20", 60, 1.0 / 3.0, 0.0, false),
        transformed("rotated 12x12", 12, 1.0, 50.0, false).tolerance(0.5),
        transformed("rotated 32x32, scale 1.5", 32, 1.5, 30.0, false),
        tilemap(8, true),
        tilemap(8, false),
        tilemap(12, false),
        tilemap(16, true),
        tilemap(16, false),
        tilemap(32, false),
        textured(16, 8),
        textured(48, 32),
        textured(160, 64),
        image_plane,
        tilemap_plane,
        text(7, font),
        text(40, font),
        Workload::new("frame to RGBA", Op::Expand { frame }, (WIDTH, HEIGHT)),
    ]
}
