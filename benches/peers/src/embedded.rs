//! embedded-graphics, on a target of one byte a pixel with a fast solid fill.

use std::convert::Infallible;

use embedded_graphics::image::ImageRaw;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii, mapping};
use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{
    Circle, Ellipse, Line, PrimitiveStyle, Rectangle, StyledDrawable, Triangle,
};
use embedded_graphics::text::{Baseline, Text};
use nibbit::{HEIGHT, WIDTH};

use crate::contender::{Contender, native};
use crate::workloads::{Call, Op, Workload};

struct Screen(Vec<u8>);

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Screen {
    type Color = Gray8;
    type Error = Infallible;

    #[inline]
    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, colour) in pixels {
            if (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) {
                self.0[(y * WIDTH + x) as usize] = colour.luma();
            }
        }
        Ok(())
    }

    #[inline]
    fn fill_solid(&mut self, area: &Rectangle, colour: Gray8) -> Result<(), Infallible> {
        let Rectangle { top_left: Point { x, y }, size } = *area;
        let (left, right) = (x.max(0), (x + size.width as i32).min(WIDTH));
        if left < right {
            for y in y.max(0)..(y + size.height as i32).min(HEIGHT) {
                self.0[(y * WIDTH + left) as usize..(y * WIDTH + right) as usize]
                    .fill(colour.luma());
            }
        }
        Ok(())
    }
}

fn each<'a>(
    calls: &'a [Call],
    draw: impl Fn(&mut Screen, &Call) + 'a,
) -> Option<Box<dyn Contender + 'a>> {
    let screen = Screen(vec![0; (WIDTH * HEIGHT) as usize]);
    native(calls, screen, |screen| screen.0.clone(), draw)
}

/// Fills a shape, or with a `stroke` outlines it.
fn shapes<'a, P: StyledDrawable<PrimitiveStyle<Gray8>, Color = Gray8>>(
    calls: &'a [Call],
    stroke: Option<i32>,
    shape: impl Fn(&Call) -> P + 'a,
) -> Option<Box<dyn Contender + 'a>> {
    each(calls, move |screen, call| {
        let style = match stroke {
            Some(width) => PrimitiveStyle::with_stroke(Gray8::new(call.colour), width as u32),
            None => PrimitiveStyle::with_fill(Gray8::new(call.colour)),
        };
        let Ok(_) = shape(call).draw_styled(&style, screen);
    })
}

pub fn prepare(Workload { op, calls, .. }: &Workload) -> Option<Box<dyn Contender + '_>> {
    let at = |call: &Call| Point::new(call.x, call.y);
    let size = |width: i32, height: i32| Size::new(width as u32, height as u32);
    let circle = |radius: i32| move |c: &Call| Circle::with_center(at(c), 2 * radius as u32 + 1);
    let line = |c: &Call| Line::new(c.corners[0].into(), c.corners[1].into());
    match *op {
        Op::Rect { width, height } => {
            shapes(calls, None, move |c| Rectangle::new(at(c), size(width, height)))
        }
        Op::RectOutline { width, height } => {
            shapes(calls, Some(1), move |c| Rectangle::new(at(c), size(width, height)))
        }
        Op::Ellipse { width, height } => {
            shapes(calls, None, move |c| Ellipse::new(at(c), size(width, height)))
        }
        Op::Disc { radius } => shapes(calls, None, circle(radius)),
        Op::Circle { radius } => shapes(calls, Some(1), circle(radius)),
        Op::Line => shapes(calls, Some(1), line),
        Op::ThickLine { width } => shapes(calls, Some(width), line),
        Op::Triangle => shapes(calls, None, |c| {
            Triangle::new(c.corners[0].into(), c.corners[1].into(), c.corners[2].into())
        }),
        Op::Text { ref text, ref font } => {
            let pack = |eight: &[u8]| {
                (0..8).fold(0, |bits, n| bits << 1 | u8::from(eight.get(n) > Some(&0)))
            };
            let rows = font.pixels.chunks(font.width as usize);
            let bits: Vec<u8> = rows.flat_map(|row| row.chunks(8).map(pack)).collect();
            each(calls, move |screen, c| {
                let image = ImageRaw::new(&bits, font.width as u32);
                let font = MonoFont { image, glyph_mapping: &mapping::ASCII, ..ascii::FONT_4X6 };
                let style = MonoTextStyle::new(&font, Gray8::new(c.colour));
                let Ok(_) = Text::with_baseline(text, at(c), style, Baseline::Top).draw(screen);
            })
        }
        _ => None,
    }
}
