//! Moving platforms, which catch, carry and push a box.
//!
//! A platform is already in its new place, and says how far it has come. To find what it did to a
//! box, the box is first put where it would be had it moved with the platform. It then travels back
//! to its real place with only that platform in its way. However far it falls short is the push.

use super::edges::Edges;
use super::nearby::{Choice, Nearby};
use super::walk::Walker;
use crate::{Point, Rect};

/// Tells one tick of a platform's journey from every other: where it is, and how far it has come.
pub(super) type Sighting = (Rect, Point);

/// Lets the platforms carry and push a box. Returns where it ends up, and whether a solid platform
/// could not push it far enough.
///
/// If a platform is still as it was `last_seen`, this is a second move in one tick, and the
/// platforms have had their turn.
pub(super) fn meet(
    nearby: &Nearby,
    start: Edges,
    rides: bool,
    last_seen: Option<Sighting>,
) -> (Edges, bool) {
    let mut is_same_tick = false;
    nearby.each_platform(start.grow(), &mut |it| {
        is_same_tick |= last_seen == Some((it.rect, it.motion))
    });
    if is_same_tick {
        return (start, false);
    }
    push(nearby, start, if rides { carry(nearby, start) } else { start })
}

/// One of the platforms that have passed over a box or touched it.
pub(super) fn sight(nearby: &Nearby, at: Edges) -> Option<Sighting> {
    let mut seen = None;
    nearby.each_platform(at.grow(), &mut |platform| seen = Some((platform.rect, platform.motion)));
    seen
}

/// Moves a box with the platform that it stood on.
fn carry(nearby: &Nearby, at: Edges) -> Edges {
    // Of two platforms, the one that rises more keeps the box.
    let mut motion = None::<(i32, i32)>;
    nearby.each_platform(at.row_below(), &mut |platform| {
        let Point { x, y } = platform.motion;
        let along = Walker::new(
            nearby.scene(Choice::Only(platform.motion)),
            at.offset(x.into(), y.into()),
            true,
        );
        if along.drop_to(platform) == Some(0) {
            motion = Some(motion.map_or((y, x), |known| known.min((y, x))));
        }
    });
    let Some((y, x)) = motion else { return at };
    let mut walker = Walker::new(nearby.scene(Choice::AllBut(Point::new(x, y))), at, false);
    // Going up first and down last keeps it clear of the ground beside the platform.
    for (x, y) in [(0, y.min(0)), (x, 0), (0, y.max(0))] {
        walker.travel(x.into(), y.into());
    }
    walker.at
}

/// Lets each platform push a box that began this tick at `start`.
fn push(nearby: &Nearby, start: Edges, mut at: Edges) -> (Edges, bool) {
    let (mut last, mut is_squeezed) = (None, false);
    while let Some(motion) = next_motion(nearby, start.union(at), last) {
        let along = start.offset(motion.x.into(), motion.y.into());
        let mut pushed = Walker::new(nearby.scene(Choice::Only(motion)), along, false);
        pushed.travel(at.left - along.left, at.top - along.top);
        if pushed.at != at {
            let mut walker = Walker::new(nearby.scene(Choice::AllBut(motion)), at, false);
            walker.travel(pushed.at.left - at.left, pushed.at.top - at.top);
            at = walker.at;
            // The platform has run over the box if something solid lies between the two places.
            is_squeezed |= !pushed.fits(at.union(pushed.at)) && at != pushed.at;
        }
        last = Some(motion);
    }
    (at, is_squeezed)
}

/// The next motion among the platforms that have passed over an area. They come in order of their
/// motions, so the order in which the terrain lists them does not matter.
fn next_motion(nearby: &Nearby, area: Edges, after: Option<Point>) -> Option<Point> {
    let mut next: Option<Point> = None;
    nearby.each_platform(area, &mut |platform| {
        if Some(platform.motion) > after && next.is_none_or(|next| platform.motion < next) {
            next = Some(platform.motion);
        }
    });
    next
}
