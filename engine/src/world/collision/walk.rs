//! Moves a box by whole pixels, along walls and over ramps.
//!
//! A diagonal move is halved until each part is clear or is a single pixel, so a fast box cannot
//! tunnel through a thin wall. Near a slope, it goes sideways one column at a time, and follows the
//! surface up or down. An obstacle that the box is already inside does not stop it.

use super::edges::Edges;
use super::nearby::Scene;
use crate::Obstacle;

/// The most pixels that a box rises or sinks in one column, on a ramp or at either end of one. A
/// perfect ramp needs one. The rest is for shapes that were drawn freehand and do not quite meet.
pub(super) const STEP: i64 = 3;

/// How far a straight move first looks ahead.
const LOOKAHEAD: i64 = 64;

/// The most single pixels that one move takes among obstacles. It ends there, so that no speed can
/// make it take long.
const MAX_PIXELS: u32 = 1 << 14;

/// A box on the move.
#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub scene: Scene<'a>,
    pub at: Edges,
    /// Whether it stays on the ground where a ramp leads down.
    pub clings: bool,
    /// Whether it has been stopped across, and stopped up or down.
    pub stopped: [bool; 2],
    pixels: u32,
}

/// What is under a box's feet.
#[derive(Clone, Copy, Default)]
struct Footing {
    stands: bool,
    on_ramp: bool,
    /// Its feet are just under the surface of a one-way platform, as after dropping through.
    is_sunk: bool,
}

impl<'a> Walker<'a> {
    #[inline]
    pub fn new(scene: Scene<'a>, at: Edges, clings: bool) -> Self {
        Self { scene, at, clings, stopped: [false; 2], pixels: 0 }
    }

    /// Moves along a line. Once it is stopped on one axis, it goes on along the other.
    pub fn travel(&mut self, x: i64, y: i64) {
        let (x, y) = (if self.stopped[0] { 0 } else { x }, if self.stopped[1] { 0 } else { y });
        if x == 0 || y == 0 || x.abs().max(y.abs()) == 1 {
            if x != 0 {
                self.go_across(x);
            }
            if y != 0 && self.pixels < MAX_PIXELS {
                self.pixels += 1;
                let room = self.room(y);
                (self.at, self.stopped[1]) = (self.at.offset(0, room), room != y);
            }
            return;
        }
        if self.pixels >= MAX_PIXELS {
            return;
        }
        let (at, path) = (self.at, self.at.swept(x, y));
        if self.scene.any(path, |obstacle| {
            obstacle.hits(path) && !(obstacle.is_plain() && obstacle.hits(at))
        }) {
            self.travel(x / 2, y / 2);
            self.travel(x - x / 2, y - y / 2);
        } else {
            self.at = at.offset(x, y);
        }
    }

    /// How much of a move up or down is free.
    #[inline]
    pub fn room(&self, y: i64) -> i64 {
        let (at, mut room) = (self.at, y.abs());
        if y > 0 {
            self.scene.each(Edges { top: at.bottom, bottom: at.bottom + y, ..at }, |obstacle| {
                if let Some(gap) = self.drop_to(obstacle) {
                    room = room.min(gap);
                }
            });
            return room;
        }
        self.scene.each(Edges { top: at.top + y, bottom: at.top, ..at }, |obstacle| {
            if let Some((_, bottom)) = obstacle.rows(at).filter(|_| !obstacle.one_way) {
                room = room.min(if bottom <= at.top { at.top - bottom } else { room });
            }
        });
        -room
    }

    /// How far the box can fall before it lands on an obstacle, if it would.
    #[inline]
    pub fn drop_to(&self, obstacle: &Obstacle) -> Option<i64> {
        let gap = obstacle.rows(self.at)?.0 - self.at.bottom;
        (gap >= 0 && !(obstacle.one_way && self.is_under_next_ramp(obstacle))).then_some(gap)
    }

    /// Whether a one-way surface goes on upwards in a ramp that the box's feet are already under.
    /// The two are one surface, so the box must not catch on the seam.
    fn is_under_next_ramp(&self, lower: &Obstacle) -> bool {
        let (at, own) = (self.at, Edges::from(lower.rect));
        [(own.left, own.left - 1), (own.right - 1, own.right)].into_iter().any(|(end, next)| {
            let column = |x: i64| Edges { left: x, right: x + 1, ..at };
            let is_under_box = (at.left..at.right).contains(&next);
            let Some((seam, _)) = lower.rows(column(end)).filter(|_| is_under_box) else {
                return false;
            };
            let around = Edges { top: seam - STEP, bottom: seam + STEP + 1, ..column(next) };
            self.scene.any(around, |upper| {
                let top = |columns: Edges| upper.rows(columns).map(|(top, _)| top);
                upper.one_way
                    && upper.is_ramp
                    && top(column(end)).is_none()
                    && top(around).is_some_and(|top| (top - seam).abs() <= STEP)
                    && top(at).is_some_and(|top| top < at.bottom)
            })
        })
    }

    /// Whether it could move one pixel to the left (-1) or right (1).
    #[inline]
    pub fn can_step(&self, side: i64) -> bool {
        let next = self.at.offset(side, 0);
        let is_near = self.scene.any(next, |obstacle| obstacle.hits(next));
        !is_near || { *self }.step(side)
    }

    fn go_across(&mut self, x: i64) {
        let (side, mut left, mut lookahead) = (x.signum(), x.abs(), LOOKAHEAD);
        while left > 0 && self.pixels < MAX_PIXELS {
            let (clear, is_wall) = self.clear_run(side, left.min(lookahead));
            self.at = self.at.offset(side * clear, 0);
            if clear > 0 {
                (left, lookahead) = (left - clear, 2 * clear.max(LOOKAHEAD / 2));
            } else if !is_wall && self.step(side) {
                (left, lookahead, self.pixels) = (left - 1, 1, self.pixels + 1);
            } else {
                self.stopped[0] = true;
                return;
            }
        }
    }

    /// How far it can go sideways before it meets a wall or comes near a slope, and whether there
    /// are only walls.
    #[inline]
    fn clear_run(&self, side: i64, most: i64) -> (i64, bool) {
        let (at, mut clear, mut is_wall) = (self.at, most, true);
        let path = Edges { bottom: at.bottom + STEP + 1, ..at.swept(side * most, 0) };
        self.scene.each(path, |obstacle| {
            let own = Edges::from(obstacle.rect);
            let gap = if side > 0 { own.left - at.right } else { at.left - own.right };
            if !obstacle.is_plain() {
                (clear, is_wall) = (clear.min(gap.max(0)), false);
            } else if gap >= 0 && own.top < at.bottom && !obstacle.one_way {
                clear = clear.min(gap);
            }
        });
        (clear, is_wall)
    }

    /// Moves one column sideways, and up or down as a slope leads. Returns whether it could.
    fn step(&mut self, side: i64) -> bool {
        let (at, next, footing) = (self.at, self.at.offset(side, 0), self.footing());
        // How far it would have to rise or to duck, and whether a slope makes it do so.
        let (mut rise, mut duck) = ((0, false), (0, false));
        self.scene.each(next, |obstacle| {
            let Some((top, bottom)) = obstacle.rows(next) else { return };
            if top >= next.bottom || bottom <= next.top {
                return;
            }
            let over = (next.bottom - top, obstacle.is_ramp || footing.on_ramp);
            if !obstacle.one_way {
                if !obstacle.hits(at) {
                    rise = rise.max(over);
                    duck = duck.max((bottom - next.top, obstacle.is_gentle(obstacle.bottom)));
                }
            } else if over.1 && over.0 <= STEP && (footing.stands || !footing.is_sunk) {
                let was_above = obstacle.rows(at).is_none_or(|(top, _)| top >= at.bottom);
                if was_above && !self.is_under_next_ramp(obstacle) {
                    rise = rise.max(over);
                }
            }
        });
        if rise.0 > 0 {
            let ways = [(-rise.0, rise.1), (duck.0, duck.1)];
            let way = ways.into_iter().find(|&(y, is_sloped)| {
                is_sloped && y.abs() <= STEP && self.room(y) == y && self.fits(next.offset(0, y))
            });
            self.at = way.map_or(at, |(y, _)| next.offset(0, y));
            return way.is_some();
        }
        self.at = next;
        if self.clings && (footing.stands || footing.is_sunk) {
            self.follow_down(footing);
        }
        true
    }

    /// After a step, stays on a ramp that leads down, or under one that it has dropped through.
    fn follow_down(&mut self, before: Footing) {
        let (at, mut ground) = (self.at, (STEP + 1, false));
        self.scene.each(Edges { top: at.bottom, bottom: at.bottom + STEP + 1, ..at }, |obstacle| {
            if let Some(gap) = self.drop_to(obstacle) {
                let is_better = gap < ground.0 || gap == ground.0 && obstacle.is_ramp;
                ground = if is_better { (gap, obstacle.is_ramp) } else { ground };
            }
        });
        let (gap, is_ramp) = ground;
        if gap <= STEP && (is_ramp || before.on_ramp) {
            self.at = at.offset(0, gap);
            if !before.stands && self.can_drop_through() {
                self.at = self.at.offset(0, 1);
            }
        }
    }

    #[inline]
    fn footing(&self) -> Footing {
        let (at, mut footing) = (self.at, Footing::default());
        self.scene.each(Edges { top: at.bottom - STEP, bottom: at.bottom + 1, ..at }, |obstacle| {
            let Some((top, _)) = obstacle.rows(at) else { return };
            if top == at.bottom && !(obstacle.one_way && self.is_under_next_ramp(obstacle)) {
                (footing.stands, footing.on_ramp) = (true, footing.on_ramp || obstacle.is_ramp);
            }
            let is_just_under = (1..=STEP).contains(&(at.bottom - top));
            footing.is_sunk |= obstacle.one_way && is_just_under;
        });
        footing
    }

    /// Whether it stands on one-way platforms and on nothing solid.
    pub fn can_drop_through(&self) -> bool {
        let stands_on = |one_way: bool| {
            self.scene.any(self.at.row_below(), |obstacle| {
                obstacle.one_way == one_way && self.drop_to(obstacle) == Some(0)
            })
        };
        stands_on(true) && !stands_on(false)
    }

    /// Whether a place is free of every solid that the box is not inside already.
    #[inline]
    pub fn fits(&self, place: Edges) -> bool {
        !self.scene.any(place, |it| !it.one_way && it.hits(place) && !it.hits(self.at))
    }
}
