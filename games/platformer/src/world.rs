//! A level being played, and what happens when the hero meets each thing.

use std::rc::Rc;

use nibbit::prelude::*;
use nibbit::{Burst, Camera, Obstacle, Particles};

use crate::bursts::{PUFF, RUBBLE, STEP};
use crate::content::{CELL, Sounds};
use crate::hero::Feat;
use crate::level::{Level, SPIKES};
use crate::thing::{SLAB_HOLDS, SLAB_RETURNS};
use crate::{Hero, Kind, Pose, Score, Thing};

/// The ticks from being hurt to the next try, and from catching the star to the next level.
pub const HURT_TICKS: u32 = 45;
pub const WON_TICKS: u32 = 160;

/// The part of the screen in which the hero's feet move freely, and push the view beyond.
const WINDOW: Rect = Rect::new(124, 64, 25, 137);
/// From the ground under the hero to the middle of the view, where the hero starts.
const GAZE: Point = Point::new(12, -56);

const STOMP_SPEED: f32 = 5.0;
const MUSHROOM_SPEED: f32 = 7.6;
const KNOCK_SPEED: f32 = 3.5;
/// A falling hero stomps an enemy if its feet were at most this far into it a tick ago.
const STOMP_DEPTH: f32 = 5.0;
/// The ticks between the puffs that a running hero kicks up.
const STEP_TICKS: u32 = 12;
/// The hero cannot reach a thing in one tick from further away than this.
const NEAR: i32 = 16;
/// Where a lantern burns, within its cell.
const FLAME: Point = Point::new(12, 8);
/// What a hurt hero falls through.
const THIN_AIR: [Rect; 0] = [];
/// Coins in quick succession climb this scale, in semitones.
const COIN_SCALE: [f32; 5] = [0.0, 2.0, 4.0, 5.0, 7.0];
const STREAK_TICKS: u32 = 40;

/// How the level is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The player is in control.
    Playing,
    /// The hero is tumbling, and will be back at the last lantern.
    Hurt,
    /// The hero has the star.
    Won,
}

/// A level being played.
#[derive(Clone)]
pub struct World {
    /// The player's rabbit.
    pub hero: Hero,
    /// How the level is going.
    pub phase: Phase,
    /// The ticks since the level began.
    pub clock: u32,
    /// The ticks since the phase began.
    pub(crate) phase_clock: u32,
    camera: Camera,
    /// The height that the camera settles on. A jump alone does not move it.
    ground: i32,
    pub(crate) particles: Particles,
    level: Rc<Level>,
    /// For each of the level's things, the tick on which it was taken, stomped, lit or trodden on.
    touched: Vec<Option<u32>>,
    checkpoint: Point,
    /// How many coins came in quick succession, and the tick of the last.
    streak: (usize, u32),
    /// The numbers of the things near the hero, and the platforms among them. They are refilled on
    /// each tick, and kept only so that no tick allocates.
    near: Vec<usize>,
    platforms: Vec<Obstacle>,
}

impl World {
    pub(crate) fn new(level: &Rc<Level>) -> Self {
        let (hero, things) = (Hero::new(level.start), level.things.len());
        let camera = Camera::new().limits(level.map.bounds()).window(WINDOW).lag(14);
        Self {
            hero,
            phase: Phase::Playing,
            clock: 0,
            phase_clock: 0,
            camera: camera.centred_on(hero.feet() + GAZE),
            ground: hero.feet().y,
            particles: Particles::default(),
            level: Rc::clone(level),
            touched: vec![None; things],
            checkpoint: level.start,
            streak: (0, 0),
            near: Vec::with_capacity(things),
            platforms: Vec::with_capacity(things),
        }
    }

    /// The top left of the view.
    pub fn camera(&self) -> Point {
        self.camera.position()
    }

    /// Every thing, with the ticks since it was taken, stomped, lit or trodden on, if it was.
    pub fn things(&self) -> impl Iterator<Item = (&Thing, Option<u32>)> {
        self.level.things.iter().enumerate().map(|(number, thing)| (thing, self.age(number)))
    }

    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn is_over(&self) -> bool {
        self.phase == Phase::Won && self.phase_clock >= WON_TICKS
    }

    pub(crate) fn update(&mut self, score: &mut Score, sounds: &Sounds, ctx: &mut Context) {
        self.clock += 1;
        self.phase_clock += 1;
        self.particles.update();
        score.ticks += u32::from(self.phase != Phase::Won);
        match self.phase {
            Phase::Playing => self.play(score, sounds, ctx),
            Phase::Hurt if self.phase_clock >= HURT_TICKS => self.respawn(),
            Phase::Hurt => _ = self.hero.travel(false, &THIN_AIR),
            Phase::Won => _ = self.hero.travel(false, &self.level.map),
        }
    }

    fn play(&mut self, score: &mut Score, sounds: &Sounds, ctx: &mut Context) {
        self.look_around();
        self.move_hero(&ctx.input, &mut ctx.audio);
        let feet = self.hero.feet();
        self.ground = if self.hero.on_ground { feet.y } else { self.ground.max(feet.y) };
        self.camera.follow_looking_at(feet, (self.camera.centre().x, self.ground + GAZE.y));
        for index in 0..self.near.len() {
            if self.phase == Phase::Playing {
                self.meet(self.near[index], score, sounds, &mut ctx.audio);
            }
        }
        let rect = self.hero.body.rect;
        let is_lost =
            rect.y > self.level.map.bounds().bottom() || self.level.map.touches(rect, SPIKES);
        if (is_lost || self.hero.is_squeezed) && self.phase == Phase::Playing {
            self.hurt(&mut ctx.audio);
        }
    }

    /// Lists what is near, and the platforms among that.
    fn look_around(&mut self) {
        self.near.clear();
        self.platforms.clear();
        let reach = self.hero.body.rect.grow(NEAR);
        for (number, thing) in self.level.things.iter().enumerate() {
            if thing.range.overlaps(reach) {
                self.near.push(number);
            }
        }
        for &number in &self.near {
            if self.age(number).is_none_or(|age| age < SLAB_HOLDS) {
                self.platforms.extend(self.level.things[number].platform(self.clock));
            }
        }
    }

    fn move_hero(&mut self, input: &InputState, audio: &mut Audio) {
        let feat = self.hero.update(input, &(&self.level.map, &self.platforms));
        let (map, rect) = (self.level.map.bounds(), &mut self.hero.body.rect);
        rect.x = rect.x.min(map.right() - rect.width).max(map.x);
        if let Some(feat) = feat {
            self.particles.add(Burst::DUST, self.hero.feet());
            audio.play(match feat {
                Feat::Jumped => Effect::Jump,
                Feat::Landed => Effect::Land,
            });
        } else if self.hero.pose == Pose::Walk && self.clock.is_multiple_of(STEP_TICKS) {
            self.particles.add(STEP, self.hero.feet());
        }
    }

    /// Applies the rules of one thing near the hero.
    fn meet(&mut self, number: usize, score: &mut Score, sounds: &Sounds, audio: &mut Audio) {
        let (thing, age) = (&self.level.things[number], self.age(number));
        let (kind, home, hitbox) = (thing.kind, thing.home, thing.hitbox(self.clock));
        let (rect, fall) = (self.hero.body.rect, self.hero.velocity.y);
        let from_above = fall > 0.0 && (rect.bottom() - hitbox.y) as f32 <= fall + STOMP_DEPTH;
        let (burst, sound): (_, Sound) = match kind {
            Kind::Slab if age.is_none() && self.stands_on(hitbox) => {
                (RUBBLE, sounds.crumble.clone())
            }
            _ if !rect.overlaps(hitbox) => return,
            Kind::Mushroom if fall > 0.0 => {
                self.hero.launch(MUSHROOM_SPEED, false);
                (Burst::DUST, sounds.bounce.clone())
            }
            Kind::Lantern => {
                self.checkpoint = home + (CELL / 2, CELL);
                if age.is_some() {
                    return;
                }
                (Burst::SPARKS, Effect::PowerUp.into())
            }
            _ if age.is_some() => return,
            Kind::Coin => {
                score.coins += 1;
                (Burst::SPARKS, self.coin_sound())
            }
            Kind::Star => {
                self.begin(Phase::Won, Pose::Cheer);
                audio.stop_music();
                (Burst::FIREWORK, Effect::Win.into())
            }
            Kind::Beetle | Kind::Bee | Kind::Bat if from_above => {
                self.hero.launch(STOMP_SPEED, true);
                (PUFF, sounds.stomp.clone())
            }
            Kind::Beetle | Kind::Bee | Kind::Bat | Kind::Hedgehog | Kind::Flail => {
                return self.hurt(audio);
            }
            Kind::Mushroom | Kind::Sign | Kind::Slab | Kind::Raft | Kind::Lift => return,
        };
        self.touched[number] = Some(self.clock);
        self.particles
            .add(burst, if kind == Kind::Lantern { home + FLAME } else { hitbox.centre() });
        audio.play(sound);
    }

    fn coin_sound(&mut self) -> Sound {
        let (count, last) = self.streak;
        let count = if self.clock - last < STREAK_TICKS { count + 1 } else { 0 };
        self.streak = (count, self.clock);
        Effect::Coin.sound().pitch(COIN_SCALE[count.min(COIN_SCALE.len() - 1)])
    }

    fn hurt(&mut self, audio: &mut Audio) {
        self.begin(Phase::Hurt, Pose::Hurt);
        self.hero.launch(KNOCK_SPEED, false);
        self.particles.add(PUFF, self.hero.body.rect.centre());
        audio.play(Effect::Hit);
    }

    /// Puts the hero back at the checkpoint. Coins stay taken and lanterns stay lit, but everything
    /// else is reset.
    fn respawn(&mut self) {
        self.hero = Hero::new(self.checkpoint);
        self.camera = self.camera.centred_on(self.hero.feet() + GAZE);
        self.ground = self.hero.feet().y;
        self.begin(Phase::Playing, Pose::Idle);
        for (thing, touched) in self.level.things.iter().zip(&mut self.touched) {
            *touched = touched.filter(|_| matches!(thing.kind, Kind::Coin | Kind::Lantern));
        }
    }

    fn begin(&mut self, phase: Phase, pose: Pose) {
        (self.phase, self.phase_clock) = (phase, 0);
        (self.hero.pose, self.hero.velocity) = (pose, Vec2::ZERO);
    }

    /// The ticks since a thing was touched. For a slab this expires, so that the slab grows back.
    fn age(&self, number: usize) -> Option<u32> {
        let age = self.clock - self.touched[number]?;
        (self.level.things[number].kind != Kind::Slab || age < SLAB_RETURNS).then_some(age)
    }

    fn stands_on(&self, platform: Rect) -> bool {
        let rect = self.hero.body.rect;
        let is_level = rect.bottom() == platform.y && self.hero.velocity.y >= 0.0;
        is_level && rect.offset((0, 1)).overlaps(platform)
    }
}
