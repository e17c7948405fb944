//! Keeps the screen awake during play. A desktop counts keys as activity, but not pads.
//!
//! The screen is held from each input until a minute later, since a stick that is held still sends
//! nothing. After that the desktop's own timer runs, so a game that is left alone lets it sleep.

#[cfg_attr(all(unix, not(target_os = "macos")), path = "unix.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::Arc;
use std::time::Duration;

use winit::window::Window;

const HOLD: Duration = Duration::from_secs(60);
/// The time between reminders, for a desktop that needs them.
const REMINDER: Duration = Duration::from_secs(1);

pub(super) struct Awake {
    schedule: Schedule,
    /// It keeps the screen awake until it is dropped, which must be before the window is.
    hold: Option<system::Hold>,
    window: Arc<Window>,
}

impl Awake {
    pub fn new(window: Arc<Window>) -> Self {
        Self { schedule: Schedule::default(), hold: None, window }
    }

    /// The player has used a pad or a key.
    pub fn note_play(&mut self) {
        self.schedule.has_played = true;
    }

    /// Call it on each frame.
    pub fn update(&mut self, now: Duration) {
        match self.schedule.step(now, || self.window.has_focus()) {
            Some(Step::Begin) => self.hold = system::Hold::begin(&self.window),
            Some(Step::Remind) => self.hold.iter().for_each(system::Hold::remind),
            Some(Step::End) => self.hold = None,
            None => {}
        }
    }
}

#[derive(Debug, PartialEq)]
enum Step {
    Begin,
    Remind,
    End,
}

/// Decides when to hold the screen. It is told the time.
#[derive(Default)]
struct Schedule {
    /// Whether there has been any input since the last step.
    has_played: bool,
    held_until: Option<Duration>,
    reminded: Duration,
}

impl Schedule {
    /// Pads are heard without the focus too, but are then meant for another program.
    fn step(&mut self, now: Duration, has_focus: impl FnOnce() -> bool) -> Option<Step> {
        let is_playing = std::mem::take(&mut self.has_played) && has_focus();
        if is_playing && self.held_until.replace(now + HOLD).is_none() {
            self.reminded = now;
            Some(Step::Begin)
        } else if self.held_until.take_if(|until| *until <= now).is_some() {
            Some(Step::End)
        } else if self.held_until.is_some() && now >= self.reminded + REMINDER {
            self.reminded = now;
            Some(Step::Remind)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_screen_is_held_until_a_minute_after_the_last_input() {
        let (mut schedule, mut steps) = (Schedule::default(), Vec::new());
        for second in 0..400 {
            schedule.has_played = [10, 50, 200, 300].contains(&second);
            let step = schedule.step(Duration::from_secs(second), || second != 200);
            steps.extend(step.map(|step| (second, step)));
        }
        let (reminders, changes): (Vec<_>, Vec<_>) =
            steps.into_iter().partition(|(_, step)| *step == Step::Remind);
        let expected = [(10, Step::Begin), (110, Step::End), (300, Step::Begin), (360, Step::End)];
        assert_eq!(changes, expected);
        assert_eq!(reminders.len(), 99 + 59);
    }
}
