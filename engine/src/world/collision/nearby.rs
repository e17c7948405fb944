//! The obstacles around a body, fetched from the terrain once for a whole move.

use arrayvec::ArrayVec;

use super::edges::Edges;
use crate::{Obstacle, Point, Terrain};

/// The most obstacles that are kept. In a denser place, the terrain is asked again each time.
const CAPACITY: usize = 32;

pub(super) struct Nearby<'a> {
    terrain: &'a dyn Terrain,
    /// The area for which `kept` is complete.
    area: Edges,
    kept: ArrayVec<Obstacle, CAPACITY>,
    /// Whether any obstacle has moved over the area.
    pub has_platforms: bool,
}

/// Some or all of the obstacles nearby.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    nearby: &'a Nearby<'a>,
    choice: Choice,
}

/// Obstacles with the same motion count as one platform.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    All,
    Only(Point),
    AllBut(Point),
}

impl<'a> Nearby<'a> {
    #[inline]
    pub fn new(terrain: &'a dyn Terrain) -> Self {
        let area = Edges { left: 0, top: 0, right: 0, bottom: 0 };
        Self { terrain, area, kept: ArrayVec::new(), has_platforms: false }
    }

    #[inline]
    pub fn fetch(&mut self, area: Edges) {
        let (kept, has_platforms, mut is_complete) =
            (&mut self.kept, &mut self.has_platforms, true);
        self.terrain.any_obstacle(area.into(), &mut |obstacle| {
            *has_platforms |= obstacle.motion != Point::ZERO && obstacle.path().overlaps(area);
            if Edges::from(obstacle.rect).overlaps(area) && !obstacle.rect.is_empty() {
                is_complete &= kept.try_push(obstacle).is_ok();
            }
            false
        });
        if is_complete {
            self.area = area;
        }
    }

    #[inline]
    pub fn scene(&self, choice: Choice) -> Scene<'_> {
        Scene { nearby: self, choice }
    }

    /// Visits the obstacles that have moved over an area.
    pub fn each_platform(&self, area: Edges, visit: &mut dyn FnMut(&Obstacle)) {
        self.terrain.any_obstacle(area.into(), &mut |obstacle| {
            if obstacle.motion != Point::ZERO && obstacle.path().overlaps(area) {
                visit(&obstacle);
            }
            false
        });
    }
}

impl Scene<'_> {
    /// Visits the obstacles whose boxes overlap an area.
    #[inline(always)]
    pub fn each(self, area: Edges, mut visit: impl FnMut(&Obstacle)) {
        self.any(area, |obstacle| {
            visit(obstacle);
            false
        });
    }

    /// Whether the test is true of any obstacle whose box overlaps an area.
    #[inline(always)]
    pub fn any(self, area: Edges, mut test: impl FnMut(&Obstacle) -> bool) -> bool {
        if matches!(self.choice, Choice::All) && self.nearby.area.contains(area) {
            let mut kept = self.nearby.kept.iter();
            return kept
                .any(|obstacle| Edges::from(obstacle.rect).overlaps(area) && test(obstacle));
        }
        self.ask(area, &mut test)
    }

    #[cold]
    fn ask(self, area: Edges, test: &mut dyn FnMut(&Obstacle) -> bool) -> bool {
        self.nearby.terrain.any_obstacle(area.into(), &mut |obstacle| {
            let is_chosen = match self.choice {
                Choice::All => true,
                Choice::Only(motion) => obstacle.motion == motion,
                Choice::AllBut(motion) => obstacle.motion != motion,
            };
            let is_near = !obstacle.rect.is_empty() && Edges::from(obstacle.rect).overlaps(area);
            is_chosen && is_near && test(&obstacle)
        })
    }
}
