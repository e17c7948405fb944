//! A camera that follows the hero without shaking.
//!
//! Both stand on whole pixels. Were they fractions that round apart, the hero would jitter by a
//! pixel against the screen.

use nibbit::prelude::*;

use crate::Hero;

/// The hero moves freely between these columns of the screen, and pushes the view beyond them.
const LEFT: i32 = 124;
const RIGHT: i32 = 148;
/// The hero's feet push the view beyond these rows.
const TOP: i32 = 64;
const BOTTOM: i32 = 200;
/// The row that the ground underfoot drifts to. A jump alone does not move the view.
const GROUND: i32 = 176;
/// The drift covers one part in this many of the way on each tick.
const EASE: i32 = 14;

#[derive(Clone, Copy)]
pub struct Camera {
    /// The top left of the view.
    pub position: Point,
    /// The `y` that it drifts to.
    goal: i32,
    /// Every position that shows nothing but the map.
    limits: Rect,
}

impl Camera {
    pub fn new(hero: &Hero, map: Rect) -> Self {
        let position = hero.feet() - (RIGHT, GROUND);
        let limits = Rect { width: map.width - WIDTH, height: map.height - HEIGHT, ..map };
        let mut camera = Self { position, goal: position.y, limits };
        camera.follow(hero);
        camera
    }

    pub fn follow(&mut self, hero: &Hero) {
        let feet = hero.feet();
        if hero.on_ground || feet.y - GROUND > self.goal {
            self.goal = feet.y - GROUND;
        }
        let gap = self.goal - self.position.y;
        let y = self.position.y + gap / EASE + gap.signum();
        let y = y.clamp(feet.y - BOTTOM, feet.y - TOP);
        let x = self.position.x.clamp(feet.x - RIGHT, feet.x - LEFT);
        self.position.x = x.min(self.limits.right()).max(self.limits.x);
        self.position.y = y.min(self.limits.bottom()).max(self.limits.y);
    }
}
