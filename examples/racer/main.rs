//! A split-screen race of three laps: WASD against the arrows, or two pads. Hold up to drive. A kart
//! drives itself until its player takes over.

#[cfg(test)]
mod tests;

use nibbit::{Perspective, Tint, prelude::*, sin};

const SHADOW: Tint = Tint::darker(&Palette::DEFAULT, 0.5);
const LABEL: TextStyle = TextStyle::new(Colour::WHITE).outline(Colour::NAVY).middle();

/// A point `aside` pixels outside the road's centre line, at an angle round the island.
fn road(degrees: f32, aside: f32) -> Vec2 {
    let bends = 60.0 * sin(3.0 * degrees - 90.0) + 40.0 * sin(2.0 * degrees);
    Vec2::from_angle(degrees) * (400.0 + bends + aside) + (640, 640)
}

#[derive(Default)]
struct Kart {
    at: Vec2,
    velocity: Vec2,
    heading: f32,
    progress: f32, // in degrees round the island
    is_driven: bool,
}

struct Racer {
    track: Image,
    sky: Image,
    art: Sheet, // two karts, a tree, a flag and the sea
    karts: [Kart; 2],
    clock: i32, // negative in the countdown
    winner: Option<usize>,
}

fn starting_grid() -> [Kart; 2] {
    [-12.0, 12.0].map(|x| Kart { at: road(0.0, x) - (0, 60), heading: 90.0, ..Kart::default() })
}

impl Racer {
    fn new(_: &mut Context) -> nibbit::Result<Self> {
        let art = Sheet::from_hex(include_str!("art.txt"))?;
        let mut track = Image::new(1280, 1280);
        // The radius and the two colours of the surf, sand, grass, kerb, road and centre line.
        let bands = [(128, 7, 7), (124, 15, 15), (104, 3, 11), (41, 8, 7), (36, 5, 5), (1, 5, 7)];
        for ((radius, even, odd), n) in bands.iter().flat_map(|&b| (0..1440).map(move |n| (b, n))) {
            let colour = Colour::wrapping(if n / 8 % 2 == 0 { even } else { odd });
            track.canvas().fill_circle(road(n as f32 / 4.0, 0.0), radius, colour);
        }
        track.canvas().sprite(art.frame(3).centred().stretch(4.5, 2.0), road(0.0, 0.0));
        let sky = Image::from_hex(include_str!("sky.txt"))?;
        Ok(Self { track, sky, art, karts: starting_grid(), clock: -180, winner: None })
    }

    fn draw_view(&self, view: &mut Canvas, kart: &Kart) {
        let eye = Perspective::new(kart.at - Vec2::from_angle(kart.heading) * 50.0, kart.heading);
        let eye = eye.height(18.0).focal_length(200.0).vanishing_point((160.5, 36.25));
        view.clip((0, 0, WIDTH, 37)).backdrop(&self.sky, (-3.5 * kart.heading, 0.0));
        view.endless_plane(self.art.frame(4), eye);
        view.plane(&self.track, eye);

        // The two karts, and then trees beside the road. The farthest is drawn first.
        let mut things: [_; 62] = std::array::from_fn(|n| {
            let tree = road((n / 2 * 12) as f32, [-50.0, 50.0, -84.0, 88.0][n % 4]);
            (n, eye.project(self.karts.get(n).map_or(tree, |k| k.at), 0.0).unwrap_or_default())
        });
        things.sort_by(|(_, a), (_, b)| a.1.total_cmp(&b.1));
        for (n, (at, scale)) in things.into_iter().filter(|(_, (_, scale))| *scale < 7.0) {
            let size = scale * if n < 2 { 0.5 } else { 1.7 };
            let slide = self.karts.get(n).map_or(0.0, |kart| kart.velocity.rotate(-kart.heading).y);
            let sprite = self.art.frame(n.min(2)).pivot((8, 16)).scale(size);
            view.stencil(sprite.stretch(1.2, 0.3), at + (0.0, size * 1.5), SHADOW);
            view.sprite(sprite.rotate((slide * -3.0).trunc() * 4.0), at);
        }
        // A flag flutters between two trees, as a strip of triangles.
        let time = view.tick() as f32;
        for n in 0..20 {
            let texels = [n, n + 1, n + 2].map(|n| Vec2::from((n / 2 * 2, n % 2 * 3)));
            let height = |Vec2 { x, y }| 27.0 - y * 2.5 + sin(x * 40.0 + time * 9.0) * y * 0.4;
            let corners = texels.map(|at| eye.project(road(0.0, at.x * 4.2 - 42.0), height(at)));
            if let [Some((a, _)), Some((b, _)), Some((c, _))] = corners {
                view.textured_triangle(self.art.frame(3), texels, [a, b, c]);
            }
        }
    }
}

impl Game for Racer {
    fn update(&mut self, ctx: &mut Context) {
        self.clock += 1;
        self.winner = self.winner.or(self.karts.iter().position(|kart| kart.progress > 1080.0));
        if self.karts.iter().any(|kart| kart.progress > 1200.0) {
            (self.karts, self.clock, self.winner) = (starting_grid(), -180, None);
        } else if self.clock <= 0 && self.clock % 60 == 0 {
            ctx.audio.play(if self.clock == 0 { Effect::PowerUp } else { Effect::Blip });
        }
        let gap = self.karts[0].at - self.karts[1].at;
        let bump = gap.normalised() * (9.0 - gap.length()).max(0.0) * 0.2;
        for (n, kart) in self.karts.iter_mut().enumerate().filter(|_| self.clock > 0) {
            let mut stick = Vec2::from(ctx.input.player(n).dpad());
            kart.is_driven |= stick != Vec2::ZERO;
            if !kart.is_driven || self.winner.is_some() {
                let lane = 16.0 * sin(kart.progress * 1.3 + n as f32 * 180.0 - 90.0);
                let ahead = (road(kart.progress + 12.0, lane) - kart.at).rotate(-kart.heading);
                stick = Vec2::new((ahead.angle() / 20.0).clamp(-1.0, 1.0), -0.95);
            }
            let rough = [Colour::GREEN, Colour::FOREST, Colour::PEACH];
            let is_rough = self.track.get(kart.at).is_some_and(|ground| rough.contains(&ground));
            kart.heading += stick.x * kart.velocity.length().min(2.0);
            kart.velocity += Vec2::from_angle(kart.heading) * stick.y * -0.16 + [bump, -bump][n];
            kart.velocity *= if is_rough { 0.89 } else { 0.955 };
            if self.track.get(kart.at + kart.velocity).is_none() {
                kart.velocity *= -1.0;
            }
            kart.at += kart.velocity;
            kart.progress += (kart.at - (640, 640)).rotate(-kart.progress).angle();
        }
    }

    fn draw(&self, screen: &mut Canvas) {
        for (n, kart) in self.karts.iter().enumerate() {
            let mut view = screen.viewport((0, 121 * n as i32, WIDTH, 119));
            self.draw_view(&mut view, kart);
            let lap = (kart.progress as i32 / 360 + 1).clamp(1, 3);
            let leads = self.winner.map_or(kart.progress >= self.karts[1 - n].progress, |w| w == n);
            view.text(format_args!("LAP {lap}/3"), (28, 10), LABEL);
            view.text(if leads { "1st" } else { "2nd" }, (296, 12), LABEL.scale(2));
            let news = match self.clock {
                ..30 => ["3", "2", "1", "GO!"][(self.clock + 180) as usize / 60],
                _ if self.winner == Some(n) => "YOU WIN!",
                _ => "",
            };
            view.text(news, (160, 50), LABEL.scale(3).colour(Colour::YELLOW));
        }
    }
}

fn main() -> nibbit::Result<()> {
    nibbit::run_game(Config::new("Racer").fps(60).players(2), Racer::new)
}
