//! A camera that follows the hero without shaking.
//!
//! The camera and the hero are both at whole pixels. If they were at fractions that rounded
//! differently, the hero would jitter by a pixel on the screen.

use nibbit::prelude::*;

use crate::Hero;

/// The hero moves freely between these columns of the screen, and pushes the view beyond them.
const LEFT: i32 = 124;
const RIGHT: i32 = 148;
/// The hero's feet push the view beyond these rows.
const TOP: i32 = 64;
const BOTTOM: i32 = 200;
/// The screen row towards which the ground under the hero drifts. A jump alone does not move the
/// view.
const GROUND: i32 = 176;
/// On each tick, the drift covers 1/`EASE` of the remaining distance.
const EASE: i32 = 14;

#[derive(Clone, Copy)]
pub struct Camera {
    /// The top left of the view.
    pub position: Point,
    /// The `y` that it drifts to.
    goal: i32,
    /// The camera positions at which the view stays inside the map.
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
