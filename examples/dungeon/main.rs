//! A dark dungeon: the d-pad walks and A talks. Fetch the hermit's key, and mind the slimes.

#[cfg(test)]
mod tests;

use nibbit::{Burst, Camera, DistanceField, FieldOfView, Moves, Particles, Ray, Transition};
use nibbit::{Dialogue, Text, Tint, prelude::*};

const HERO: Rect = Rect::new(25, 41, 6, 6);
const HERMIT: Point = Point::new(40, 20);
const KEY: Point = Point::new(204, 20);
const SLIMES: [(f32, f32); 3] = [(148.0, 20.0), (108.0, 100.0), (188.0, 116.0)];
const FIRES: [(i32, i32); 7] = [(2, 2), (7, 2), (24, 3), (26, 3), (4, 12), (12, 13), (24, 13)];
const EMBER: Burst = Burst::DUST.specks(1).spread(3.0, 1.0).sink(-9.0).radius(1.0).ticks(30);
/// The slimes' eyes and the flames glow in the dark.
const DUSK: Tint = Tint::darker(&Palette::DEFAULT, 0.6)
    .with(Colour::RED, Colour::RED)
    .with(Colour::YELLOW, Colour::YELLOW)
    .with(Colour::ORANGE, Colour::ORANGE);

struct Dungeon {
    map: Tilemap,
    hero: Body,
    step: Vec2,
    slimes: [(Vec2, bool); 3], // Each one's place, and whether it has seen the hero.
    has_key: bool,
    scent: DistanceField,
    sight: FieldOfView,
    talk: Dialogue,
    camera: Camera,
    embers: Particles,
    caught: Transition<()>,
}

impl Dungeon {
    fn new(_: &mut Context) -> nibbit::Result<Self> {
        let art = Sheet::from_hex(include_str!("art.txt"))?;
        let mut map = Tilemap::from_text(&art, "_,#=*", include_str!("map.txt"))?;
        (2..5).for_each(|tile| map.set_flags(tile, TileFlags::SOLID));
        let camera = Camera::new().size((160, 120)).limits(map.bounds()).lag(12).centred_on((0, 0));
        let (hero, slimes) = (Body::new(HERO), SLIMES.map(|at| (at.into(), false)));
        let (scent, caught) = (DistanceField::new(Moves::Eight), Transition::new(25));
        let (step, has_key, sight, talk, embers) = Default::default();
        Ok(Self { map, hero, step, slimes, has_key, scent, sight, talk, camera, embers, caught })
    }

    fn speak(&mut self) {
        let key = Text::new("My ").icon(self.map.sheet().frame(10));
        let plea = key.clone().then(" lies far to the east. Mind the ");
        let plea = plea.coloured("slimes", Colour::GREEN).then(", and bring it back to me!");
        let words = if self.has_key { key.then("! Now I can lock them out.") } else { plea };
        let style = TextStyle::new(Colour::WHITE).font(Font::PROPORTIONAL);
        self.talk = Dialogue::new(words, (10, 90, 134, 22), style);
    }
}

impl Game for Dungeon {
    fn update(&mut self, ctx: &mut Context) {
        let (at, pressed) = (self.hero.rect.centre(), ctx.input.pressed(Button::A));
        let is_free = self.talk.is_finished() && !self.caught.is_leaving();
        self.step = if is_free { ctx.input.direction() } else { Vec2::ZERO };
        self.hero.slide(self.step, &self.map);
        self.camera.follow(at);
        self.embers.update();
        if ctx.tick().is_multiple_of(6) {
            self.embers.add(EMBER.colours(Colour::YELLOW, Colour::RED), at + (3, -5));
        }
        if self.talk.update(pressed) {
            ctx.audio.play(Effect::Blip.sound().pitch(-14.0).volume(0.5));
        } else if pressed && is_free && Vec2::from(at).distance(HERMIT) < 16.0 {
            self.speak();
        }
        if !self.has_key && self.hero.rect.grow(2).contains(KEY) {
            self.has_key = true;
            self.embers.add(Burst::SPARKS, KEY);
            ctx.audio.play(Effect::PowerUp);
        }
        self.sight.update(&self.map, self.map.cell_at(at), 9);
        self.scent.update(&self.map, [self.map.cell_at(at)]);
        let centre = |cell| Vec2::from(self.map.cell_rect(cell).centre());
        for (slime, is_awake) in self.slimes.iter_mut().filter(|_| is_free) {
            let knows = *is_awake || Ray::new(*slime, at).is_clear(&self.map);
            *is_awake = knows && slime.distance(at) < 56.0;
            let next = self.scent.next(self.map.cell_at(*slime)).map_or(at.into(), centre);
            *slime += (next - *slime).normalised() * if *is_awake { 0.4 } else { 0.0 };
            if slime.distance(at) < 4.0 {
                self.caught.start(());
                self.camera.shake(3, 20);
                ctx.audio.play(Effect::Hit);
            }
        }
        if self.caught.update().is_some() {
            (self.hero, self.slimes) = (Body::new(HERO), SLIMES.map(|at| (at.into(), false)));
            (self.has_key, self.camera) = (false, self.camera.centred_on(HERO.centre()));
        }
    }

    fn draw(&self, screen: &mut Canvas) {
        let (art, beat) = (self.map.sheet(), screen.tick() as usize / 8);
        let at = self.hero.rect.centre();
        screen.clear(Colour::BLACK);
        let mut screen = screen.zoom(2);
        let mut world = screen.camera(self.camera.position());
        world.tilemap(&self.map);
        world.sprite(art.frame(9).centred(), HERMIT);
        if !self.has_key {
            world.sprite(art.frame(10).centred(), KEY + (0, (beat / 3 % 2) as i32));
        }
        for (slime, is_awake) in self.slimes {
            world.sprite(art.frame(7 + beat / if is_awake { 1 } else { 5 } % 2).centred(), slime);
        }
        for cell in self.map.cells_in(world.bounds()).filter(|&cell| !self.sight.sees(cell)) {
            world.fill_rect(self.map.cell_rect(cell), DUSK);
        }
        let hero = art.frame(5 + usize::from(self.step != Vec2::ZERO) * (beat % 2)).centred();
        world.sprite(if self.step.x < 0.0 { hero.flip_x() } else { hero }, at - (0, 1));
        let fires = FIRES.map(|cell| self.map.cell_rect(cell).centre());
        for reach in [38, 54].map(|reach| reach + (beat % 3) as i32) {
            let mut lights = [(at, reach); 1 + FIRES.len()];
            lights[1..].copy_from_slice(&fires.map(|fire| (fire, reach / 2)));
            world.darkness(&lights, 10, DUSK);
        }
        self.embers.draw(&mut world);
        if !self.talk.is_finished() {
            screen.nine_slice(art.frame(11), (3, 3, 2, 2), (4, 85, 152, 31));
            screen.dialogue(&self.talk);
        }
        screen.fade(self.caught.darkness());
    }
}

fn main() -> nibbit::Result<()> {
    nibbit::run_game(Config::new("Dungeon").fps(60), Dungeon::new)
}
