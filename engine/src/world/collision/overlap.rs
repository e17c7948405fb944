//! Gets a box out of what it is inside, as when it starts a little way into the floor or grows.

use super::edges::Edges;
use super::walk::Walker;

/// An overlap is shallow if the way out is no longer than the box, within these limits.
const REACH: (i64, i64) = (8, 64);

/// The deepest that feet can be in a one-way platform and still be put on top, unless half the
/// box's height is more.
const ONE_WAY_REACH: i64 = 4;

/// Left, right, up and down.
const WAYS: [(i64, i64); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

impl Walker<'_> {
    /// Moves out of every solid by the shortest way. Returns false if there is no short way.
    pub fn push_out(&mut self) -> bool {
        let at = self.at;
        let Some(solids) = self.solids_over(at) else { return true };
        let [left, right, up, down] = ways_out(at, solids);
        let reach = |side: i64| side.clamp(REACH.0, REACH.1);
        let (reach_x, reach_y) = (reach(at.right - at.left), reach(at.bottom - at.top));
        // It never goes through something that it already sticks out of on the nearer side.
        let may_go = [
            left <= right || at.right <= solids.right,
            right <= left || at.left >= solids.left,
            up <= down || at.bottom <= solids.bottom,
            down <= up || at.top >= solids.top,
        ];

        let (mut best, mut shortest) = (None, i64::MAX);
        for x in (0..=2 * reach_x).map(|n| if n % 2 == 1 { -(n + 1) / 2 } else { n / 2 }) {
            if x.abs() >= shortest {
                break;
            }
            if x != 0 && !may_go[usize::from(x > 0)] {
                continue;
            }
            let beside = at.offset(x, 0);
            let ways = match self.solids_over(beside).map(|solids| ways_out(beside, solids)) {
                Some([_, _, up, down]) => [(-up, may_go[2]), (down, may_go[3])],
                None => [(0, true), (0, false)],
            };
            for (y, _) in ways.into_iter().filter(|&(y, may_go)| may_go && y.abs() <= reach_y) {
                let (end, length) = (at.offset(x, y), x.abs() + y.abs());
                if length < shortest && self.solids_over(end).is_none() && self.has_way_to(end) {
                    (best, shortest) = (Some(end), length);
                }
            }
        }
        self.at = best.unwrap_or(at);
        best.is_some()
    }

    /// Whether it can get to a place in two straight moves without entering another solid.
    fn has_way_to(&self, end: Edges) -> bool {
        let corners =
            [self.at.offset(end.left - self.at.left, 0), self.at.offset(0, end.top - self.at.top)];
        corners
            .into_iter()
            .any(|corner| self.fits(self.at.union(corner)) && self.fits(corner.union(end)))
    }

    /// For a box that has just grown downwards: rises until its feet are back on the ground.
    pub fn stand_up(&mut self, growth: i64) {
        let before =
            Self::new(self.scene, Edges { bottom: self.at.bottom - growth, ..self.at }, false);
        self.at = self.at.offset(0, before.room(before.room(growth) - growth));
    }

    /// For a box that is inside a solid: makes the part of a move that leads towards the open, and
    /// then the rest if that has freed it.
    pub fn travel_out(&mut self, x: i64, y: i64) {
        let [left, right, up, down] = self.open_ways();
        let held = [x < 0 && !left || x > 0 && !right, y < 0 && !up || y > 0 && !down];
        self.stopped = held;
        self.travel(x, y);
        if self.solids_over(self.at).is_none() {
            self.stopped = [0, 1].map(|axis| self.stopped[axis] && !held[axis]);
            self.travel(if held[0] { x } else { 0 }, if held[1] { y } else { 0 });
        }
    }

    /// Whether it may move left, right, up and down from inside a solid. Each must lead straight
    /// into the open, by the nearer side.
    fn open_ways(&self) -> [bool; 4] {
        let Some(solids) = self.solids_over(self.at) else { return [true; 4] };
        let lengths = ways_out(self.at, solids);
        [0, 1, 2, 3].map(|way| {
            let ((x, y), length) = (WAYS[way], lengths[way]);
            length <= lengths[way ^ 1] && self.fits(self.at.swept(x * length, y * length))
        })
    }

    /// Steps up onto the one-way platforms that its feet are a little way into, if there is room.
    /// It began this tick at `start`.
    pub fn climb_out(&mut self, start: Edges) {
        let (at, mut rise) = (self.at, 0);
        let reach = ONE_WAY_REACH.max((at.bottom - at.top) / 2);
        self.scene.each(Edges { top: at.bottom - reach, ..at }, |obstacle| {
            let depth = obstacle.rows(at).map_or(0, |(top, _)| at.bottom - top);
            // One that it has only now met from the side, whichever of them moved, passes by.
            let was_inside =
                obstacle.hits(start.offset(obstacle.motion.x.into(), obstacle.motion.y.into()));
            if obstacle.one_way && depth <= reach && was_inside {
                rise = rise.max(depth);
            }
        });
        if rise > 0 && self.room(-rise) == -rise {
            self.at = at.offset(0, -rise);
        }
    }

    /// The box around the solids that overlap a place, as far as they lie in its columns.
    pub fn solids_over(&self, place: Edges) -> Option<Edges> {
        let mut all: Option<Edges> = None;
        self.scene.each(place, |obstacle| {
            if let Some((top, bottom)) = obstacle.rows(place).filter(|_| !obstacle.one_way) {
                let own = Edges { top, bottom, ..obstacle.rect.into() };
                if own.overlaps(place) {
                    all = Some(all.map_or(own, |all| all.union(own)));
                }
            }
        });
        all
    }
}

/// How far a box must go in each of the [`WAYS`] to leave another.
fn ways_out(at: Edges, of: Edges) -> [i64; 4] {
    [at.right - of.left, of.right - at.left, at.bottom - of.top, of.bottom - at.top]
}
