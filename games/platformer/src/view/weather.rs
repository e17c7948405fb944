//! Petals, embers and snow, worked out from the clock alone.

use nibbit::prelude::*;

use super::bob;
use crate::level::Weather;

pub fn draw(weather: Weather, clock: u32, view: &mut Canvas) {
    let (specks, wind, colours) = match weather {
        Weather::Clear => return,
        Weather::Petals => (12, Vec2::new(-0.5, 0.3), [Colour::WHITE, Colour::YELLOW]),
        Weather::Embers => (18, Vec2::new(0.2, -0.35), [Colour::YELLOW, Colour::ORANGE]),
        Weather::Snow => (64, Vec2::new(-0.3, 0.6), [Colour::WHITE, Colour::SILVER]),
    };
    // The same seed on every frame gives each speck a lasting place and speed.
    let (mut rng, bounds) = (Rng::new(0), view.bounds());
    for speck in 0..specks {
        let start = Point::new(rng.range(0..WIDTH), rng.range(0..HEIGHT));
        let sway = bob(clock / 2 + rng.range(0..120), 5.0);
        let blown = Point::from(wind * (rng.range(0.6..1.4) * clock as f32));
        let at = start + blown + (sway, 0) - bounds.position();
        let at = bounds.position() + (at.x.rem_euclid(WIDTH), at.y.rem_euclid(HEIGHT));
        let size = if speck % 4 == 0 { 2 } else { 1 };
        view.fill_rect((at.x, at.y, size, size), colours[speck % 2]);
    }
}
