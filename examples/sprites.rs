//! Sprites from a sheet, flipped, turned and recoloured, between layers that scroll at their own
//! speeds. The bird flies by itself until you steer it.

use nibbit::prelude::*;

/// Three frames of a wingbeat, side by side.
const BIRD: &str = "
    ..77........ ............ ............
    ..677....... ............ ............
    ...677..777. ........777. ........777.
    ...6777.7079 ........7079 ........7079
    66..6777777. 66..7777777. 66..7777777.
    .677777777.. .666666777.. .677666777..
    ...677776... ...677776... ...66667....
    ............ ............ ...666......
    ............ ............ ..66........";

const BALLOON: &str = "
    ..88888..
    .8e78888.
    8e7888882
    8e8888882
    888888882
    .8888822.
    ..88822..
    ...222...
    ...6.6...
    ...444...
    ...444...";

/// A layer of hills, 320 pixels wide, whose ends meet.
fn hills(bumps: f32, height: f32, top: Colour, body: Colour) -> Image {
    Image::from_fn(WIDTH, HEIGHT, |at| {
        let angle = at.x as f32 * 360.0 / WIDTH as f32;
        let ridge = nibbit::sin(angle * bumps) * 12.0 + nibbit::sin(angle * (bumps + 3.0)) * 5.0;
        let depth = at.y as f32 - (HEIGHT as f32 - height + ridge);
        (depth >= 0.0).then_some(if depth < 3.0 { top } else { body })
    })
}

fn main() -> nibbit::Result<()> {
    let bird = Sheet::from_hex(BIRD)?;
    let wingbeat = Animation::new(0..3, 3).ping_pong();
    let balloon = Image::from_hex(BALLOON)?;
    let layers = [
        (hills(2.0, 110.0, Colour::WHITE, Colour::LAVENDER), 0.25),
        (hills(1.0, 70.0, Colour::GREEN, Colour::FOREST), 0.5),
        (hills(3.0, 26.0, Colour::FOREST, Colour::NAVY), 1.5),
    ];
    let (mut position, mut heading) = (Vec2::new(0.0, 100.0), 1.0);

    nibbit::run("Sprites", move |ctx, screen| {
        let steer = Vec2::from(ctx.input.dpad());
        heading = if steer.x == 0.0 { heading } else { steer.x };
        position += (heading * 4.0, steer.y * 3.0);
        position.y = position.y.clamp(20.0, 200.0);
        let scroll = position.x - 160.0;
        let sway = nibbit::sin(ctx.tick() as f32 * 9.0);

        screen.clear(Colour::BLUE);
        for band in 1..=8 {
            screen
                .dither(band as f32 / 8.0)
                .fill_rect((0, 60 + band * 9, WIDTH, 99), Colour::PEACH);
        }
        for (layer, speed) in &layers {
            screen.camera((scroll * speed, 0)).backdrop(layer, (0, 0));
        }

        let mut world = screen.camera((scroll, 0));
        let first = world.bounds().x.div_euclid(80);
        for n in first..first + 6 {
            let colour =
                [Colour::RED, Colour::YELLOW, Colour::GREEN, Colour::ORANGE][n as usize % 4];
            let sprite = balloon.sprite().recolour(Colour::RED, colour).centred().scale(2.0);
            world.sprite(sprite.rotate(sway * 12.0), (n * 80, 44 + n.rem_euclid(2) * 26));
        }
        let sprite =
            bird.frame(wingbeat.frame(ctx.tick())).centred().scale(3.0).flip(heading < 0.0, false);
        world.sprite(sprite.silhouette(Colour::NAVY), position + (1.0, 2.0));
        world.sprite(sprite, position);

        screen.text("ARROWS STEER", (4, 228), TextStyle::new(Colour::WHITE).shadow(Colour::BLACK));
    })
}
