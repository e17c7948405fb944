//! tiny-skia, on its only format of four bytes a pixel, with no anti-aliasing.

use nibbit::{HEIGHT, WIDTH};
use tiny_skia::{
    BlendMode, ColorU8, FillRule, FilterQuality, LineCap, Paint, Path, PathBuilder, Pattern,
    Pixmap, Rect, SpreadMode, Stroke, Transform,
};

use crate::contender::{Contender, native, rgb, slots_of_rgba};
use crate::workloads::{Art, Call, Op, Workload};

fn each<'a>(
    calls: &'a [Call],
    draw: impl FnMut(&mut Pixmap, &Call) + 'a,
) -> Option<Box<dyn Contender + 'a>> {
    let screen = Pixmap::new(WIDTH as u32, HEIGHT as u32)?;
    native(calls, screen, |screen| slots_of_rgba(screen.data()), draw)
}

fn paint(call: &Call) -> Paint<'static> {
    let mut paint = Paint { anti_alias: false, blend_mode: BlendMode::Source, ..Paint::default() };
    let [r, g, b] = rgb(call.colour);
    paint.set_color_rgba8(r, g, b, 255);
    paint
}

/// Fills a path, or strokes it if `stroke` is given. Making the paths is not timed.
fn paths<'a>(
    calls: &'a [Call],
    stroke: Option<i32>,
    path: impl Fn(&Call) -> Option<Path>,
) -> Option<Box<dyn Contender + 'a>> {
    let paths: Vec<Path> = calls.iter().map(path).collect::<Option<_>>()?;
    each(calls, move |screen, call| {
        let path = &paths[calls.element_offset(call).expect("the call is one of these")];
        let Some(width) = stroke else {
            return screen.fill_path(
                path,
                &paint(call),
                FillRule::EvenOdd,
                Transform::identity(),
                None,
            );
        };
        let stroke = Stroke { width: width as f32, line_cap: LineCap::Round, ..Stroke::default() };
        screen.stroke_path(path, &paint(call), &stroke, Transform::identity(), None);
    })
}

fn through_corners(call: &Call) -> Option<Path> {
    let mut corners = call.corners.iter().map(|&(x, y)| (x as f32 + 0.5, y as f32 + 0.5));
    let (mut path, (x, y)) = (PathBuilder::new(), corners.next()?);
    path.move_to(x, y);
    corners.for_each(|(x, y)| path.line_to(x, y));
    path.finish()
}

fn sprites<'a>(calls: &'a [Call], art: &Art, look: Transform) -> Option<Box<dyn Contender + 'a>> {
    let mut sprite = Pixmap::new(art.width as u32, art.height as u32)?;
    for (pixel, &slot) in sprite.pixels_mut().iter_mut().zip(&art.pixels) {
        let [r, g, b] = rgb(slot);
        *pixel = ColorU8::from_rgba(r, g, b, if slot == 0 { 0 } else { 255 }).premultiply();
    }
    let rect = Rect::from_xywh(0.0, 0.0, art.width as f32, art.height as f32)?;
    each(calls, move |screen, call| {
        let shader = Pattern::new(
            sprite.as_ref(),
            SpreadMode::Pad,
            FilterQuality::Nearest,
            1.0,
            Transform::identity(),
        );
        let paint = Paint { shader, anti_alias: false, ..Paint::default() };
        screen.fill_rect(rect, &paint, look.post_translate(call.x as f32, call.y as f32), None);
    })
}

pub fn prepare(Workload { op, calls, .. }: &Workload) -> Option<Box<dyn Contender + '_>> {
    let rect = |x: i32, y: i32, width: i32, height: i32| {
        Rect::from_xywh(x as f32, y as f32, width as f32, height as f32)
    };
    let circle = |radius: f32| {
        move |c: &Call| PathBuilder::from_circle(c.x as f32 + 0.5, c.y as f32 + 0.5, radius)
    };
    match *op {
        Op::Rect { width, height } => each(calls, move |screen, c| {
            let rect = rect(c.x, c.y, width, height).expect("the rectangle has a size");
            screen.fill_rect(rect, &paint(c), Transform::identity(), None);
        }),
        Op::Ellipse { width, height } => {
            paths(calls, None, |c| PathBuilder::from_oval(rect(c.x, c.y, width, height)?))
        }
        Op::Disc { radius } => paths(calls, None, circle(radius as f32 + 0.5)),
        Op::Circle { radius } => paths(calls, Some(0), circle(radius as f32)),
        Op::Line => paths(calls, Some(0), through_corners),
        Op::ThickLine { width } => paths(calls, Some(width), through_corners),
        Op::Triangle | Op::Polygon => paths(calls, None, through_corners),
        Op::Sprite { ref art } => sprites(calls, art, Transform::identity()),
        Op::Flipped { ref art } => {
            sprites(calls, art, Transform::from_row(-1.0, 0.0, 0.0, 1.0, art.width as f32, 0.0))
        }
        Op::Transformed { ref art, scale, degrees } => {
            let middle =
                Transform::from_translate(art.width as f32 / -2.0, art.height as f32 / -2.0);
            sprites(calls, art, middle.post_scale(scale, scale).post_rotate(degrees))
        }
        _ => None,
    }
}
