//! Every shape, filled and outlined, with patterns, dither and text styles.

use nibbit::prelude::*;

const LABEL: TextStyle = TextStyle::new(Colour::SILVER).font(Font::PROPORTIONAL).centred();
const TITLE: TextStyle = TextStyle::new(Colour::YELLOW).centred().scale(2).outline(Colour::PLUM);

/// Draws one exhibit around (0, 0), at an angle that grows with time.
type Exhibit = fn(&mut Canvas, f32);

const EXHIBITS: [(&str, Exhibit); 8] = [
    ("rect", |canvas, _| {
        canvas.fill_rect((-26, -24, 38, 34), Colour::RED);
        canvas.stroke_rect((-12, -10, 38, 34), Colour::WHITE);
    }),
    ("circle", |canvas, angle| {
        canvas.fill_circle((0, 0), 14, Colour::ORANGE);
        canvas.stroke_circle((0, 0), 25, Colour::WHITE);
        canvas.fill_circle(Vec2::from_angle(angle) * 25.0, 4, Colour::BLUE);
    }),
    ("ellipse", |canvas, angle| {
        let half = (nibbit::cos(angle).abs() * 20.0) as i32;
        canvas.fill_ellipse((-half, -26, 2 * half + 1, 52), Colour::YELLOW);
        canvas.stroke_ellipse((-32, -9, 65, 18), Colour::WHITE);
    }),
    ("triangle", |canvas, angle| {
        let [a, b, c] = [0.0, 120.0, 240.0].map(|turn| Vec2::from_angle(angle + turn) * 28.0);
        canvas.fill_triangle(a, b, c, Colour::FOREST);
        canvas.stroke_triangle(a, b, c, Colour::GREEN);
    }),
    ("polygon", |canvas, angle| {
        let corner = |n: usize| Vec2::from_angle(n as f32 * 36.0 - angle) * [29.0, 13.0][n % 2];
        let star: [Vec2; 10] = std::array::from_fn(corner);
        canvas.fill_polygon(&star, Colour::PINK);
        canvas.stroke_polygon(&star, Colour::WHITE);
    }),
    ("lines", |canvas, angle| {
        let elbow = Vec2::from_angle(angle) * 14.0;
        let hand = elbow + Vec2::from_angle(-2.0 * angle) * 14.0;
        canvas.line((-28, 26), hand, Colour::WHITE);
        canvas.thick_line((0, 0), elbow, 11, Colour::BLUE);
        canvas.thick_line(elbow, hand, 5, Colour::PEACH);
    }),
    ("flood, pattern", |canvas, _| {
        canvas.stroke_circle((-10, 0), 21, Colour::WHITE);
        canvas.stroke_circle((10, 0), 21, Colour::WHITE);
        canvas.flood_fill((0, 0), Colour::RED);
        canvas.pattern(0x1248).flood_fill((-20, 0), Colour::YELLOW);
        canvas.pattern(0xcc33).flood_fill((20, 0), Colour::LAVENDER);
    }),
    ("dither", |canvas, angle| {
        let light = Vec2::from_angle(angle);
        canvas.fill_circle((0, 0), 26, Colour::PLUM);
        for step in (1..=8).map(|step| step as f32) {
            canvas.dither(step / 8.0).fill_circle(
                light * step * 2.0,
                27.0 - step * 2.5,
                Colour::PEACH,
            );
        }
    }),
];

fn main() -> nibbit::Result<()> {
    nibbit::run("Shapes", |ctx, screen| {
        screen.clear(Colour::NAVY);
        screen.text("SHAPES", (160, 10), TITLE);
        for ((name, exhibit), n) in EXHIBITS.into_iter().zip(0..) {
            let middle = Point::new(43 + n % 4 * 78, 74 + n / 4 * 98);
            exhibit(&mut screen.camera(-middle), ctx.tick() as f32 * 4.0);
            screen.text(name, middle + (0, 36), LABEL);
        }
    })
}
