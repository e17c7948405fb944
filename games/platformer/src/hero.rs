//! How the rabbit runs, jumps and crouches.

use nibbit::Terrain;
use nibbit::prelude::*;

const WIDTH: i32 = 10;
const HEIGHT: i32 = 18;
/// Low enough for a gap of one tile.
const CROUCHED_HEIGHT: i32 = 10;

/// Top speeds are whole pixels, so that the screen scrolls evenly.
const RUN_SPEED: f32 = 2.0;
const CRAWL_SPEED: f32 = 1.0;
const GROUND_GRIP: f32 = 0.25;
const AIR_GRIP: f32 = 0.18;

/// With the button held, this clears three tiles.
const JUMP_SPEED: f32 = 5.1;
const RISING_GRAVITY: f32 = 0.22;
/// The gravity after the jump button is released early, which makes the jump lower.
const CUT_GRAVITY: f32 = 0.55;
const FALLING_GRAVITY: f32 = 0.3;
const FALL_SPEED: f32 = 5.0;
/// A landing above this speed counts as a hard one.
const THUD_SPEED: f32 = 3.0;
const SQUASH_TICKS: u32 = 6;

/// A jump still works for this many ticks after running off a ledge.
const COYOTE_TICKS: u32 = 6;
/// A jump that is pressed up to this many ticks too early waits for the ground.
const BUFFER_TICKS: u32 = 6;

/// What the hero is doing, in the order of the rows of hero.png.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    /// Standing still.
    Idle,
    /// Running along the ground.
    Walk,
    /// Going up.
    Jump,
    /// Coming down.
    Fall,
    /// Lying low.
    Crouch,
    /// Moving while lying low.
    Crawl,
    /// Knocked out of the level.
    Hurt,
    /// Holding a star.
    Cheer,
}

/// Something that the hero did on a tick, which needs a sound and some dust.
pub enum Feat {
    Jumped,
    Landed,
}

/// The player's rabbit.
#[derive(Clone, Copy)]
pub struct Hero {
    /// The box that collides.
    pub body: Body,
    /// In pixels per tick.
    pub velocity: Vec2,
    /// Whether something is underfoot.
    pub on_ground: bool,
    /// What it is doing.
    pub pose: Pose,
    pub(crate) faces_left: bool,
    /// Whether a lift has left it no room.
    pub(crate) is_squeezed: bool,
    /// The ticks for which it still looks squashed by a landing.
    pub(crate) squash: u32,
    /// The ticks that are left for a late jump, and for an early one.
    coyote: u32,
    buffer: u32,
    /// Whether letting go of the button cuts the present rise short.
    can_cut: bool,
}

impl Hero {
    pub(crate) fn new(feet: Point) -> Self {
        Self {
            body: Body::new((feet.x - WIDTH / 2, feet.y - HEIGHT, WIDTH, HEIGHT)),
            velocity: Vec2::ZERO,
            on_ground: true,
            pose: Pose::Idle,
            faces_left: false,
            is_squeezed: false,
            squash: 0,
            coyote: 0,
            buffer: 0,
            can_cut: false,
        }
    }

    /// The point between its feet.
    pub fn feet(&self) -> Point {
        Point::new(self.body.rect.x + WIDTH / 2, self.body.rect.bottom())
    }

    pub(crate) fn update(&mut self, input: &InputState, terrain: &impl Terrain) -> Option<Feat> {
        let dpad = input.dpad();
        self.crouch(self.on_ground && input.held(Button::Down), terrain);
        self.steer(dpad.x);
        let jumped = self.jump(input, terrain);
        let landed = self.travel(input.held(Button::A), terrain);
        self.pose = match (self.is_crouched(), self.on_ground, dpad.x != 0) {
            (true, _, true) => Pose::Crawl,
            (true, _, false) => Pose::Crouch,
            (false, true, true) => Pose::Walk,
            (false, true, false) => Pose::Idle,
            _ if self.velocity.y < 0.0 => Pose::Jump,
            _ => Pose::Fall,
        };
        jumped.then_some(Feat::Jumped).or(landed.then_some(Feat::Landed))
    }

    /// Launches the hero upwards. If `can_cut`, it reaches full height only if the button stays
    /// held.
    pub(crate) fn launch(&mut self, speed: f32, can_cut: bool) {
        (self.velocity.y, self.can_cut) = (-speed, can_cut);
        (self.on_ground, self.coyote, self.buffer) = (false, 0, 0);
    }

    /// Falls, and moves by its velocity. Returns whether it landed hard.
    pub(crate) fn travel(&mut self, holds_jump: bool, terrain: &impl Terrain) -> bool {
        let gravity = match self.velocity.y < 0.0 {
            true if self.can_cut && !holds_jump => CUT_GRAVITY,
            true => RISING_GRAVITY,
            false => FALLING_GRAVITY,
        };
        self.velocity.y = (self.velocity.y + gravity).min(FALL_SPEED);
        let contacts = self.body.slide(self.velocity, terrain);
        let landed = contacts.down && self.velocity.y > THUD_SPEED;
        if contacts.left || contacts.right {
            self.velocity.x = 0.0;
        }
        if contacts.up || contacts.down {
            self.velocity.y = 0.0;
        }
        (self.on_ground, self.is_squeezed) = (contacts.down, contacts.squeezed);
        self.squash = if landed { SQUASH_TICKS } else { self.squash.saturating_sub(1) };
        landed
    }

    fn is_crouched(&self) -> bool {
        self.body.rect.height < HEIGHT
    }

    /// Lies down, or stands up if there is room. Its feet stay where they are.
    fn crouch(&mut self, wanted: bool, terrain: &impl Terrain) {
        let rect = self.body.rect;
        let height = if wanted { CROUCHED_HEIGHT } else { HEIGHT };
        let (growth, mut trial) = (height - rect.height, self.body);
        if growth <= 0 || trial.shift((0, -growth), terrain).y == -growth {
            self.body.rect = Rect { y: rect.y - growth, height, ..rect };
        }
    }

    fn steer(&mut self, direction: i32) {
        let speed = if self.is_crouched() { CRAWL_SPEED } else { RUN_SPEED };
        let grip = if self.on_ground { GROUND_GRIP } else { AIR_GRIP };
        self.velocity.x += (direction as f32 * speed - self.velocity.x).clamp(-grip, grip);
        if direction != 0 {
            self.faces_left = direction < 0;
        }
    }

    /// Jumps if the button was pressed recently and the hero was on the ground recently. From a
    /// crouch, it drops through a platform instead.
    fn jump(&mut self, input: &InputState, terrain: &impl Terrain) -> bool {
        let count_down = |left: u32, renew: bool, ticks: u32| match renew {
            true => ticks + 1,
            false => left.saturating_sub(1),
        };
        self.coyote = count_down(self.coyote, self.on_ground, COYOTE_TICKS);
        self.buffer = count_down(self.buffer, input.pressed(Button::A), BUFFER_TICKS);
        if self.coyote == 0 || self.buffer == 0 {
            return false;
        }
        let drops = self.is_crouched() && self.body.drop_through(terrain);
        self.launch(if drops { 0.0 } else { JUMP_SPEED }, true);
        !drops
    }
}
