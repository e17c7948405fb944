//! A box that keeps the fractions of its moves, and reports what it meets.

use serde::{Deserialize, Serialize};

use super::edges::Edges;
use super::nearby::{Choice, Nearby};
use super::platforms::{self, Sighting};
use super::walk::{STEP, Walker};
use crate::{Offset, Point, Rect, Terrain, Vec2};

/// How far from the origin a body can go.
const LIMIT: i64 = 1 << 29;

/// The part of a move for which obstacles are fetched beforehand.
const FETCHED: i64 = 24;

/// What a [`Body`] met in one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contacts {
    /// It pushed against a wall on the left.
    pub left: bool,
    /// It pushed against a wall on the right.
    pub right: bool,
    /// It pushed against a ceiling.
    pub up: bool,
    /// The ground. This is also true for a body that rests on it without moving down.
    pub down: bool,
    /// It has no room: a platform has pressed it against something solid, or it is too deep inside a
    /// solid to be pushed out.
    #[doc(alias = "crushed")]
    pub squeezed: bool,
}

/// A box that moves by whole pixels and carries the fractions over, so any speed comes out right.
///
/// It walks on slopes and rides on moving platforms, and can be kept in a [`Save`](crate::Save).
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Where it is. Set this to teleport or resize it. A side of less than a pixel becomes one pixel.
    pub rect: Rect,
    remainder: Vec2,
    /// Whether its last move up or down was up. Such a body is not put on top of a one-way platform.
    rising: bool,
    /// Whether its last slide went down, as under gravity.
    pulled: bool,
    /// Where its last move left it, and whether that was partly through a one-way platform.
    last: Rect,
    passing: bool,
    /// A moving platform that was near it then.
    platform: Option<Sighting>,
}

impl Body {
    /// A body that covers a rectangle.
    pub fn new(rect: impl Into<Rect>) -> Self {
        let rect = at_least_a_pixel(rect.into());
        Self {
            rect,
            remainder: Vec2::ZERO,
            rising: false,
            pulled: false,
            last: rect,
            passing: false,
            platform: None,
        }
    }

    /// Moves along a straight line. When it meets an obstacle, it stops on that axis and continues
    /// along the other, so it slides along floors and walls. It walks up and down slopes of up to
    /// 45° at its full speed across.
    ///
    /// It follows a slope down and rides a platform only if this slide or the one before goes down,
    /// so keep gravity on while it stands.
    ///
    /// Before that, obstacles that have [moved](crate::Obstacle::moved) carry and push it, and it is
    /// pushed out of any shallow overlap by the shortest way. From deeper inside a solid, it is
    /// [squeezed](Contacts::squeezed) and can only move towards the open.
    ///
    /// It never tunnels through an obstacle, at any speed. It stays within 2<sup>29</sup> pixels of
    /// the origin, and one move follows slopes for at most 16,384 pixels. NaN counts as 0.
    pub fn slide(&mut self, by: impl Into<Vec2>, terrain: &(impl Terrain + ?Sized)) -> Contacts {
        self.slide_through(by.into(), &terrain)
    }

    /// Moves by whole pixels as far as the terrain allows, and returns how far that was. Unlike
    /// [`slide`](Self::slide), it leaves the stored fractions unchanged, and nothing carries or
    /// pushes the body first. Use it on a copy to find out whether there is room.
    pub fn shift(&mut self, by: impl Offset, terrain: &(impl Terrain + ?Sized)) -> Point {
        self.shift_through(by.into(), &terrain)
    }

    /// Steps down into the one-way platform that it stands on, so that it falls through. Returns
    /// whether it moved, which it cannot do on solid ground.
    pub fn drop_through(&mut self, terrain: &(impl Terrain + ?Sized)) -> bool {
        self.drop_into(&terrain)
    }

    /// Not generic, so that it is optimised along with the engine in a game's debug build.
    fn slide_through(&mut self, by: Vec2, terrain: &dyn Terrain) -> Contacts {
        let x = whole_pixels(by.x, &mut self.remainder.x);
        let y = whole_pixels(by.y, &mut self.remainder.y);
        let mut nearby = Nearby::new(terrain);
        // The slide before counts too, as a game may move a body across and down separately.
        let has_weight = self.pulled || by.y > 0.0;
        let (at, is_crushed) = self.meet_platforms(Point::new(x, y), has_weight, &mut nearby);
        self.rising = by.y < 0.0 || self.rising && (by.y == 0.0 || by.y.is_nan());
        self.pulled = by.y > 0.0;
        let mut walker = Walker::new(nearby.scene(Choice::All), at, has_weight && !self.rising);

        let mut is_stuck = false;
        if walker.scene.any(at, |obstacle| obstacle.hits(at)) {
            if self.rect.y == self.last.y && self.rect.height > self.last.height.max(0) {
                walker.stand_up(i64::from(self.rect.height - self.last.height.max(0)));
            }
            is_stuck = is_crushed || !walker.push_out();
            if !self.rising && !is_stuck {
                self.climb_out(&mut walker);
            }
        }
        self.advance(&mut walker, Point::new(x, y), is_stuck);

        let [across, along] = walker.stopped;
        let is_held = |y: i64| along || walker.room(y) == 0;
        let contacts = Contacts {
            left: by.x < 0.0 && (across || !walker.can_step(-1)),
            right: by.x > 0.0 && (across || !walker.can_step(1)),
            up: by.y < 0.0 && is_held(-1),
            down: by.y >= 0.0 && is_held(1),
            squeezed: is_crushed || is_stuck,
        };
        if contacts.left || contacts.right {
            self.remainder.x = 0.0;
        }
        if contacts.up || contacts.down {
            self.remainder.y = 0.0;
        }
        self.platform =
            nearby.has_platforms.then(|| platforms::sight(&nearby, walker.at)).flatten();
        contacts
    }

    fn shift_through(&mut self, by: Point, terrain: &dyn Terrain) -> Point {
        let (start, mut nearby) = (self.rect.position(), Nearby::new(terrain));
        let at = self.look_around(by, &mut nearby);
        let mut walker = Walker::new(nearby.scene(Choice::All), at, by.y >= 0 && self.pulled);
        let is_stuck = walker.solids_over(at).is_some();
        self.advance(&mut walker, by, is_stuck);
        self.rect.position() - start
    }

    fn drop_into(&mut self, terrain: &dyn Terrain) -> bool {
        // A platform that has moved on this tick takes the body with it first.
        let mut nearby = Nearby::new(terrain);
        let (at, is_crushed) = self.meet_platforms(Point::ZERO, !self.rising, &mut nearby);
        let mut walker = Walker::new(nearby.scene(Choice::All), at, false);
        self.climb_out(&mut walker);
        let drops = !is_crushed && walker.can_drop_through();
        if drops {
            walker.at = walker.at.offset(0, 1);
            self.platform = platforms::sight(&nearby, walker.at);
            self.settle(&walker);
        }
        drops
    }

    /// Fetches the obstacles that a move may meet, and returns where the body is.
    #[inline]
    fn look_around(&mut self, by: Point, nearby: &mut Nearby) -> Edges {
        self.rect = at_least_a_pixel(self.rect);
        let at = Edges::from(self.rect);
        // One pixel further is looked at for contacts, and a ramp leads a pixel up or down for each
        // pixel across.
        let [x, y] = [by.x, by.y].map(|by| i64::from(by).clamp(-FETCHED, FETCHED));
        let path = at.swept(x, y);
        let (top, bottom) = (path.top - x.abs() - 1, path.bottom + x.abs() + STEP + 1);
        nearby.fetch(Edges { left: path.left - 1, top, right: path.right + 1, bottom });
        at
    }

    /// Where the platforms leave the body, and whether they have crushed it.
    #[inline]
    fn meet_platforms(&mut self, by: Point, rides: bool, nearby: &mut Nearby) -> (Edges, bool) {
        let start = self.look_around(by, nearby);
        if !nearby.has_platforms {
            return (start, false);
        }
        platforms::meet(nearby, start, rides, self.platform)
    }

    /// Puts its feet on top of a one-way platform, unless its own moves took them into that.
    fn climb_out(&self, walker: &mut Walker) {
        if !self.passing || self.rect.bottom() != self.last.bottom() {
            walker.climb_out(self.rect.into());
        }
    }

    #[inline]
    fn advance(&mut self, walker: &mut Walker, by: Point, is_stuck: bool) {
        let within_limit = |by: i32, from: i64| {
            let from = from.clamp(-LIMIT, LIMIT);
            i64::from(by).clamp(-LIMIT - from, LIMIT - from)
        };
        let (x, y) = (within_limit(by.x, walker.at.left), within_limit(by.y, walker.at.top));
        if is_stuck {
            walker.travel_out(x, y);
        } else {
            walker.travel(x, y);
        }
        self.settle(walker);
    }

    #[inline]
    fn settle(&mut self, walker: &Walker) {
        let (at, Rect { x, y, .. }) = (walker.at, walker.at.into());
        self.rect = Rect { x, y, ..self.rect };
        self.last = self.rect;
        self.passing = walker.scene.any(at, |obstacle| obstacle.one_way && obstacle.hits(at));
    }
}

#[inline]
fn at_least_a_pixel(rect: Rect) -> Rect {
    Rect { width: rect.width.max(1), height: rect.height.max(1), ..rect }
}

/// Adds a distance to the remainder, and takes the whole pixels out of that.
fn whole_pixels(distance: f32, remainder: &mut f32) -> i32 {
    let total = f64::from(*remainder) + if distance.is_nan() { 0.0 } else { f64::from(distance) };
    let whole = total as i32;
    let rest = (total - f64::from(whole)) as f32;
    *remainder = if rest.abs() <= 1.0 { rest } else { 0.0 };
    whole
}
