//! A maze in the first person: the d-pad turns and walks. Find the gems. It plays itself until you
//! take over.

#[cfg(test)]
mod tests;

use nibbit::{Perspective, Tint, prelude::*, sin};

/// Floor, rug, stone, brick, moss, flag and torch, as in the sheet. Then come these.
const LEGEND: &str = "_=#BMFT";
const CEILING: usize = 8;
const GEM: usize = 9;
const FRAME: usize = 10;
const MAZE: &str = "
    ##T#F#T##BBBBBB
    #_______#_____B
    F=======______T
    #_______#B____B
    ##T#_#T##_____B
    MMMM_MMMMBBB_BB
    M_______MM#T_T#
    T_M___________#
    M_______MM#___F
    MMMTMMMTMM##F##";
const GEMS: [(i32, i32); 7] = [(6, 2), (11, 2), (12, 4), (12, 7), (7, 7), (4, 6), (4, 2)];

/// Flames keep their colours in the dark.
const DARK: Tint = Tint::darker(&Palette::DEFAULT, 0.5)
    .with(Colour::YELLOW, Colour::YELLOW)
    .with(Colour::ORANGE, Colour::ORANGE);

struct Maze {
    map: Tilemap,
    at: Vec2,
    heading: f32,
    velocity: Vec2, // turning and walking
    gems: Vec<Vec2>,
    is_played: bool,
}

/// Darkens a rectangle by how far away it is, in three dithered steps.
fn fog(screen: &mut Canvas, rect: (i32, i32, i32, i32), depth: f32) {
    for start in [70.0, 130.0, 190.0] {
        screen.dither((depth - start) / 40.0).fill_rect(rect, DARK);
    }
}

impl Maze {
    fn new(_: &mut Context) -> nibbit::Result<Self> {
        let mut map = Tilemap::from_text(&Sheet::from_hex(include_str!("art.txt"))?, LEGEND, MAZE)?;
        (2..LEGEND.len()).for_each(|wall| map.set_flags(wall, TileFlags::SOLID));
        let gems = GEMS.map(|cell| map.cell_rect(cell).centre().into()).into();
        let at = Vec2::new(48.0, 80.0);
        Ok(Self { map, at, heading: 0.0, velocity: Vec2::ZERO, gems, is_played: false })
    }

    /// Follows a ray to a wall. Gives its depth, its tile, and how far along its face the ray lands.
    fn cast(&self, ray: Vec2) -> (f32, usize, f32) {
        let mut cell = self.map.cell_at(self.at);
        loop {
            let exit = |cell: i32, at: f32, ray: f32| {
                (((cell + i32::from(ray > 0.0)) * 32) as f32 - at).abs() / ray.abs()
            };
            let (x, y) = (exit(cell.x, self.at.x, ray.x), exit(cell.y, self.at.y, ray.y));
            cell += if x < y { (ray.x.signum() as i32, 0) } else { (0, ray.y.signum() as i32) };
            let (tile, hit) = (self.map.get(cell).map_or(2, Tile::index), self.at + ray * x.min(y));
            if tile >= 2 {
                return (x.min(y), tile, if x < y { hit.y } else { hit.x });
            }
        }
    }
}

impl Game for Maze {
    fn update(&mut self, ctx: &mut Context) {
        let mut stick = ctx.input.direction();
        self.is_played |= stick != Vec2::ZERO;
        if let Some(&gem) = self.gems.first().filter(|_| !self.is_played) {
            let turn = (gem - self.at).rotate(-self.heading).angle();
            stick = Vec2::new((turn / 20.0).clamp(-1.0, 1.0), (turn.abs() / 40.0 - 1.0).min(0.0));
        }
        self.velocity = self.velocity.lerp(Vec2::new(stick.x * 2.6, stick.y * -1.5), 0.2);
        self.heading += self.velocity.x;
        let step = Vec2::from_angle(self.heading) * self.velocity.y;
        // One axis at a time, so that the player slides along walls.
        for step in [(step.x, 0.0), (0.0, step.y)] {
            let to = Point::from(self.at + step);
            if !self.map.touches((to.x - 7, to.y - 7, 14, 14), TileFlags::SOLID) {
                self.at += step;
            }
        }
        if let Some(found) = self.gems.iter().position(|gem| gem.distance(self.at) < 14.0) {
            self.gems.remove(found);
            ctx.audio.play(if self.gems.is_empty() { Effect::Win } else { Effect::Coin });
        }
    }

    fn draw(&self, screen: &mut Canvas) {
        let (art, time) = (self.map.sheet(), screen.tick() as f32);
        let height = 16.0 + sin(time * 12.0) * self.velocity.y * 0.4;
        let eye = Perspective::new(self.at, self.heading).focal_length(200.0).height(height);
        screen.tilemap_plane(&self.map, eye);
        screen.endless_plane(art.frame(CEILING), eye.height(height - 32.0));
        for y in 0..HEIGHT {
            fog(screen, (0, y, WIDTH, 1), 16.0 * 200.0 / (y as f32 - 119.5).abs());
        }
        let depths: [f32; WIDTH as usize] = std::array::from_fn(|column| {
            let (x, (depth, tile, along)) = (column as i32, self.cast(eye.ray(column as i32)));
            let [top, foot] = [height - 32.0, height].map(|below| 120.0 + below * 200.0 / depth);
            let wall = art.frame(if tile == 6 { 6 + time as usize / 8 % 2 } else { tile });
            let ends = [(x as f32, top), (x as f32, foot)];
            screen.textured_line(wall, [(along, 0.0), (along, 32.0)], ends);
            let [top, foot] = [top, foot].map(|y| (y + 0.5) as i32);
            fog(screen, (x, top, 1, foot - top), depth);
            depth
        });
        let mut gems: Vec<_> =
            self.gems.iter().filter_map(|&gem| eye.project(gem, 11.0 + sin(time * 4.0))).collect();
        gems.sort_by(|a, b| a.1.total_cmp(&b.1));
        for (at, scale) in gems {
            let spin = sin(time * 3.0 + 90.0).abs().max(0.2);
            let gem = art.frame(GEM).centred().stretch(spin, 1.0).scale(scale * 0.7);
            // Only in the columns where no wall is nearer.
            for x in (0..WIDTH).filter(|&x| depths[x as usize] > 200.0 / scale) {
                screen.clip((x, 0, 1, HEIGHT)).sprite(gem, at);
            }
        }
        screen.darkness(&[((160, 120), 215)], 60, DARK);

        let mut hud = screen.zoom(2);
        hud.nine_slice(art.frame(FRAME).part((0, 0, 9, 9)), (3, 3, 3, 3), (2, 102, 46, 16));
        hud.sprite(art.frame(GEM).centred(), (13, 111));
        let found = GEMS.len() - self.gems.len();
        hud.text(format_args!("{found}/{}", GEMS.len()), (23, 106), Colour::WHITE);
        if self.gems.is_empty() {
            let style = TextStyle::new(Colour::YELLOW).middle().outline(Colour::PLUM);
            hud.text("ALL FOUND!", (80, 50), style);
        }
    }
}

fn main() -> nibbit::Result<()> {
    nibbit::run_game(Config::new("Raycaster").fps(60), Maze::new)
}
