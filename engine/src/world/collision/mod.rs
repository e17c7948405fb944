//! Moves boxes through terrain, and stops them at obstacles.
//!
//! A `Body` moves by whole pixels, and carries the fractions over to its next move. A `Terrain`
//! only has to list the obstacles in an area. A diagonal move is halved until each part is clear or
//! is a single pixel, so a fast body cannot tunnel through a thin wall.

mod obstacle;
mod outline;
mod terrain;
#[cfg(test)]
mod tests;

pub use obstacle::{Obstacle, Slope};
pub(crate) use outline::Outline;
pub use terrain::Terrain;

use crate::{Offset, Point, Rect, Vec2};

/// The sides of a [`Body`] that were pushed against something in one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contacts {
    /// A wall on the left.
    pub left: bool,
    /// A wall on the right.
    pub right: bool,
    /// A ceiling.
    pub up: bool,
    /// The ground. This is also true for a body that rests on it without moving down.
    pub down: bool,
}

/// A box that moves by whole pixels and carries the fractions over, so any speed comes out right.
///
/// ```
/// # use nibbit::{Body, Rect, Vec2};
/// let ground = [Rect::new(0, 200, 320, 40)];
/// let (mut hero, mut velocity) = (Body::new((40, 0, 8, 16)), Vec2::new(0.5, 0.0));
/// for _tick in 0..60 {
///     velocity.y += 0.3;
///     if hero.slide(velocity, &ground).down {
///         velocity.y = 0.0;
///     }
/// }
/// assert_eq!(hero.rect, Rect::new(70, 184, 8, 16));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Where it is. Set this to teleport or resize it.
    pub rect: Rect,
    remainder: Vec2,
}

impl Body {
    /// A body that covers a rectangle.
    pub fn new(rect: impl Into<Rect>) -> Self {
        Self { rect: rect.into(), remainder: Vec2::ZERO }
    }

    /// Moves along a straight line. When it meets an obstacle, it stops on that axis and continues
    /// along the other, so it slides along floors and walls.
    ///
    /// It never tunnels through an obstacle, at any speed. The exception is an obstacle that it
    /// starts inside, which it ignores so that it can get out. It stays within 2<sup>29</sup>
    /// pixels of the origin. NaN counts as 0.
    pub fn slide(&mut self, by: impl Into<Vec2>, terrain: &(impl Terrain + ?Sized)) -> Contacts {
        self.slide_through(by.into(), &terrain)
    }

    /// Like [`slide`](Self::slide), but moves by whole pixels and leaves the stored fractions
    /// unchanged, as when a platform carries the body. Returns how far it moved.
    pub fn shift(&mut self, by: impl Offset, terrain: &(impl Terrain + ?Sized)) -> Point {
        let start = self.rect.position();
        self.advance(by.into(), &terrain);
        self.rect.position() - start
    }

    /// Steps down into the one-way platform that it stands on, so that it falls through. Returns
    /// whether it moved, which it cannot do on solid ground.
    pub fn drop_through(&mut self, terrain: &(impl Terrain + ?Sized)) -> bool {
        let (mut stands, mut held) = (false, false);
        ahead(self.rect, Point::new(0, 1), &terrain, &mut |obstacle, _| {
            (stands, held) = (true, held || !obstacle.one_way);
        });
        self.rect = self.rect.offset((0, i32::from(stands && !held)));
        stands && !held
    }

    /// Not generic, so that it is optimised along with the engine in a game's debug build.
    fn slide_through(&mut self, by: Vec2, terrain: &dyn Terrain) -> Contacts {
        let dx = whole_pixels(by.x, &mut self.remainder.x);
        let dy = whole_pixels(by.y, &mut self.remainder.y);
        let stopped = self.advance(Point::new(dx, dy), terrain);
        let blocked = |x: i32, y: i32| room(self.rect, Point::new(x, y), terrain) == 0;
        let contacts = Contacts {
            left: by.x < 0.0 && (stopped[0] || blocked(-1, 0)),
            right: by.x > 0.0 && (stopped[0] || blocked(1, 0)),
            up: by.y < 0.0 && (stopped[1] || blocked(0, -1)),
            down: by.y >= 0.0 && (stopped[1] || blocked(0, 1)),
        };
        if contacts.left || contacts.right {
            self.remainder.x = 0.0;
        }
        if contacts.up || contacts.down {
            self.remainder.y = 0.0;
        }
        contacts
    }

    /// Moves by whole pixels. Returns, for each axis, whether it was stopped.
    fn advance(&mut self, by: Point, terrain: &dyn Terrain) -> [bool; 2] {
        const LIMIT: i32 = 1 << 29;
        let within_limit = |by: i32, from: i32| {
            let from = from.clamp(-LIMIT, LIMIT);
            by.clamp(-LIMIT - from, LIMIT - from)
        };
        let by = Point::new(within_limit(by.x, self.rect.x), within_limit(by.y, self.rect.y));
        let mut stopped = [false; 2];
        self.travel(by, &mut stopped, terrain);
        stopped
    }

    /// Halves a diagonal move until its parts are clear, or are single pixels.
    fn travel(&mut self, by: Point, stopped: &mut [bool; 2], terrain: &dyn Terrain) {
        let by = Point::new(if stopped[0] { 0 } else { by.x }, if stopped[1] { 0 } else { by.y });
        if by.x == 0 || by.y == 0 || by.x.abs().max(by.y.abs()) == 1 {
            for (axis, part) in [Point::new(by.x, 0), Point::new(0, by.y)].into_iter().enumerate() {
                let wanted = (part.x + part.y).abs();
                if wanted > 0 {
                    let free = room(self.rect, part, terrain);
                    self.rect = self.rect.offset((part.x.signum() * free, part.y.signum() * free));
                    stopped[axis] = free < wanted;
                }
            }
            return;
        }
        let (start, path) = (self.rect, swept(self.rect, by));
        let mut in_the_way =
            |Obstacle { rect, .. }: Obstacle| rect.overlaps(path) && !rect.overlaps(start);
        if terrain.any_obstacle(path, &mut in_the_way) {
            let half = Point::new(by.x / 2, by.y / 2);
            self.travel(half, stopped, terrain);
            self.travel(by - half, stopped, terrain);
        } else {
            self.rect = self.rect.offset(by);
        }
    }
}

/// Adds a distance to the remainder, and takes the whole pixels out of that.
fn whole_pixels(distance: f32, remainder: &mut f32) -> i32 {
    let total = f64::from(*remainder) + if distance.is_nan() { 0.0 } else { f64::from(distance) };
    let whole = total as i32;
    let rest = (total - f64::from(whole)) as f32;
    *remainder = if rest.abs() <= 1.0 { rest } else { 0.0 };
    whole
}

/// The box around a rectangle before and after a move.
fn swept(rect: Rect, by: Point) -> Rect {
    let size = Point::new(rect.width, rect.height) + (by.x.abs(), by.y.abs());
    Rect { width: size.x, height: size.y, ..rect.offset((by.x.min(0), by.y.min(0))) }
}

/// Visits the obstacles that would stop a move along one axis, each with the gap to it.
fn ahead(rect: Rect, by: Point, terrain: &dyn Terrain, visit: &mut dyn FnMut(Obstacle, i32)) {
    let path = swept(rect, by);
    terrain.any_obstacle(path, &mut |obstacle| {
        let other = obstacle.rect;
        let gap = match (by.x.signum(), by.y.signum()) {
            (1, _) => other.x.saturating_sub(rect.right()),
            (-1, _) => rect.x.saturating_sub(other.right()),
            (_, 1) => other.y.saturating_sub(rect.bottom()),
            _ => rect.y.saturating_sub(other.bottom()),
        };
        if gap >= 0 && other.overlaps(path) && (by.y > 0 || !obstacle.one_way) {
            visit(obstacle, gap);
        }
        false
    });
}

/// How many pixels of a move along one axis are free.
fn room(rect: Rect, by: Point, terrain: &dyn Terrain) -> i32 {
    let mut room = (by.x + by.y).abs();
    ahead(rect, by, terrain, &mut |_, gap| room = room.min(gap));
    room
}
