//! One track of a sound that is playing, and how it fades.

use super::Sound;

/// It stays in its slot when it ends, until the slot is needed.
#[derive(Clone, Debug)]
pub(super) struct Voice {
    pub sound: Sound,
    pub track: u8,
    pub role: Role,
    /// The tick on which it started, by its role's clock. The music's clock stops while it is
    /// paused.
    pub start: u64,
    pub end: u64,
    pub fade: Fade,
}

/// Why a voice is playing, in order of priority. A voice can replace one of equal or lower
/// priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Once,
    Repeat,
    Music,
}

impl Voice {
    /// Whether it belongs to the current song, and not to one that is fading out.
    pub fn is_current_music(&self) -> bool {
        self.role == Role::Music && self.end == u64::MAX
    }

    /// Whether it is the same voice as on an earlier tick.
    pub fn continues(&self, old: &Self) -> bool {
        (old.track, old.role, old.start) == (self.track, self.role, self.start)
            && old.sound.is(&self.sound)
    }
}

/// A level that moves steadily until it reaches 0 or 1. Times are the seconds that the voice has
/// played for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fade {
    start: f64,
    from: f32,
    per_second: f32,
}

impl Fade {
    pub const FULL: Self = Self { start: 0.0, from: 1.0, per_second: 0.0 };
    pub const SILENT: Self = Self { from: 0.0, ..Self::FULL };

    /// A fade that takes over from this one at `now`, and reaches `level` after `seconds`.
    pub fn to(self, level: f32, now: f64, seconds: f32) -> Self {
        let from = if seconds > 0.0 { self.level(now) } else { level };
        Self { start: now, from, per_second: (level - from) / seconds.max(0.001) }
    }

    /// The same fade, some seconds later in the life of its voice.
    #[cfg(any(test, feature = "online"))]
    pub fn later(self, seconds: f64) -> Self {
        Self { start: self.start + seconds, ..self }
    }

    pub fn level(self, now: f64) -> f32 {
        (self.from + self.per_second * (now - self.start).max(0.0) as f32).clamp(0.0, 1.0)
    }

    /// The level as a factor. The curve keeps the loudness of a cross-fade about even.
    pub fn gain(self, now: f64) -> f32 {
        let level = self.level(now);
        level * (2.0 - level)
    }
}
