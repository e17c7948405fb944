//! Coins, enemies, platforms and everything else that a map places as an object.
//!
//! A thing's place is worked out from the level's clock, so one that is far away costs nothing.

use nibbit::Obstacle;
use nibbit::prelude::*;

use crate::content::CELL;

/// A map's `dx` and `dy` count tiles of this size.
const TILE: i32 = 16;
/// Numbers from a map are clamped to this, so that a typo cannot cause an overflow.
const LIMIT: f32 = 1000.0;
/// The ticks from when a slab is stepped on until it crumbles, and until it comes back.
pub const SLAB_HOLDS: u32 = 32;
pub const SLAB_RETURNS: u32 = 150;
/// The ticks for which a raft or a lift waits at each end.
const PLATFORM_WAIT: i32 = 45;

/// What a thing is, in the order of the rows of things.png.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// To be collected.
    Coin,
    /// Walks to and fro, and can be jumped on.
    Beetle,
    /// Walks to and fro, and hurts from every side.
    Hedgehog,
    /// Flies to and fro, and can be jumped on.
    Bee,
    /// A faster bee.
    Bat,
    /// Throws the hero high.
    Mushroom,
    /// A checkpoint.
    Lantern,
    /// Shows a hint.
    Sign,
    /// Ends the level.
    Star,
    /// A spiked ball that circles on a chain.
    Flail,
    /// A platform that crumbles.
    Slab,
    /// A platform that flies to and fro.
    Raft,
    /// A solid platform on chains, which can crush.
    Lift,
}

impl Kind {
    /// Each kind's class in Tiled, in drawing order.
    pub(crate) const CLASSES: [(&str, Self); 13] = [
        ("sign", Self::Sign),
        ("lantern", Self::Lantern),
        ("mushroom", Self::Mushroom),
        ("slab", Self::Slab),
        ("raft", Self::Raft),
        ("lift", Self::Lift),
        ("coin", Self::Coin),
        ("star", Self::Star),
        ("beetle", Self::Beetle),
        ("hedgehog", Self::Hedgehog),
        ("bee", Self::Bee),
        ("bat", Self::Bat),
        ("flail", Self::Flail),
    ];

    /// What the hero can touch, from the top left of its cell. To be fair to the player, rewards
    /// are larger than they look and dangers smaller.
    const fn hitbox(self) -> Rect {
        match self {
            Self::Coin => Rect::new(6, 9, 12, 14),
            Self::Beetle | Self::Hedgehog => Rect::new(6, 14, 12, 10),
            Self::Bee | Self::Bat => Rect::new(6, 12, 12, 8),
            Self::Mushroom => Rect::new(3, 12, 18, 12),
            Self::Lantern => Rect::new(4, -48, 16, 72),
            Self::Sign => Rect::new(-12, -16, 48, 40),
            Self::Star => Rect::new(0, 0, CELL, CELL),
            Self::Flail => Rect::new(5, 5, 14, 14),
            Self::Slab => Rect::new(4, 8, 16, 8),
            Self::Raft => Rect::new(-12, 8, 48, 8),
            Self::Lift => Rect::new(-12, 8, 48, 11),
        }
    }

    /// The ticks that it takes to cross a tile.
    const fn pace(self) -> i32 {
        match self {
            Self::Beetle | Self::Hedgehog => 32,
            Self::Bee => 24,
            _ => 16,
        }
    }
}

#[derive(Clone, Copy)]
enum Motion {
    Still,
    /// Out to an offset and back, with a wait at each end.
    Patrol {
        to: Point,
        ticks: i32,
        wait: i32,
    },
    /// Round and round, by `speed` degrees a tick.
    Circle {
        radius: f32,
        angle: f32,
        speed: f32,
    },
}

/// One object of a map.
#[derive(Clone)]
pub struct Thing {
    /// What it is.
    pub kind: Kind,
    /// The top left of its cell, where the map has it.
    pub(crate) home: Point,
    /// Every pixel that its hitbox ever covers.
    pub(crate) range: Rect,
    /// What a sign says.
    pub(crate) text: String,
    motion: Motion,
}

impl Thing {
    pub(crate) fn new(kind: Kind, object: &Object) -> Self {
        let number =
            |name, default| object.properties.float(name).unwrap_or(default).clamp(-LIMIT, LIMIT);
        let home = object.rect().position();
        let hitbox = kind.hitbox().offset(home);
        let to = Point::from(Vec2::new(number("dx", 0.0), number("dy", 0.0)) * TILE as f32);
        let distance = to.x.abs().max(to.y.abs());
        let (motion, reach) = if kind == Kind::Flail {
            let (radius, angle) = (number("length", 48.0).abs(), number("angle", 0.0));
            (Motion::Circle { radius, angle, speed: number("speed", 2.0) }, radius as i32 + 1)
        } else if distance > 0 {
            let wait = if matches!(kind, Kind::Raft | Kind::Lift) { PLATFORM_WAIT } else { 0 };
            (Motion::Patrol { to, ticks: distance * kind.pace() / TILE, wait }, distance)
        } else {
            (Motion::Still, 0)
        };
        let text = object.properties.text("text").unwrap_or_default().to_owned();
        Self { kind, home, range: hitbox.grow(reach), text, motion }
    }

    /// The top left of its cell at a tick.
    pub(crate) fn position(&self, clock: u32) -> Point {
        match self.motion {
            Motion::Still => self.home,
            Motion::Patrol { to, ticks, wait } => {
                let leg = ticks + wait;
                let time = (clock % (2 * leg as u32)) as i32;
                let gone = if time < leg { time - wait } else { ticks - (time - leg - wait) };
                let gone = gone.clamp(0, ticks);
                self.home + (to.x * gone / ticks, to.y * gone / ticks)
            }
            Motion::Circle { radius, angle, speed } => {
                self.home + Point::from(Vec2::from_angle(angle + speed * clock as f32) * radius)
            }
        }
    }

    /// What the hero can touch at a tick.
    pub fn hitbox(&self, clock: u32) -> Rect {
        self.kind.hitbox().offset(self.position(clock))
    }

    /// What the hero can stand on at a tick, if it is a platform.
    pub(crate) fn platform(&self, clock: u32) -> Option<Obstacle> {
        let platform = match self.kind {
            Kind::Slab | Kind::Raft => Obstacle::one_way(self.hitbox(clock)),
            Kind::Lift => Obstacle::solid(self.hitbox(clock)),
            _ => return None,
        };
        Some(platform.moved(self.position(clock) - self.position(clock - 1)))
    }

    /// Whether it is heading left at a tick.
    pub(crate) fn faces_left(&self, clock: u32) -> bool {
        let Motion::Patrol { to, ticks, wait } = self.motion else { return true };
        let is_outbound = (clock / (ticks + wait) as u32).is_multiple_of(2);
        is_outbound == (to.x < 0)
    }
}
