//! Which frame to show at a tick.

use std::sync::Arc;

/// A list of frame numbers, each shown for some ticks. It loops unless told otherwise.
///
/// An animation has no clock of its own, so one serves any number of actors: ask it for the frame at
/// the number of ticks since an actor started it.
///
/// ```
/// let walk = nibbit::Animation::new(4..7, 10).ping_pong();
/// assert_eq!([0, 10, 20, 30, 40].map(|tick| walk.frame(tick)), [4, 5, 6, 5, 4]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Animation {
    /// Each frame, and the tick at which it ends.
    steps: Arc<[(usize, u32)]>,
    loops: bool,
    /// The frame that is shown after the animation has ended.
    last: usize,
}

impl Animation {
    /// Shows each frame for the same number of ticks.
    pub fn new(frames: impl IntoIterator<Item = usize>, ticks_each: u32) -> Self {
        Self::timed(frames.into_iter().map(|frame| (frame, ticks_each)))
    }

    /// Shows each frame for its own number of ticks, given as `(frame, ticks)`.
    pub fn timed(frames: impl IntoIterator<Item = (usize, u32)>) -> Self {
        let mut end = 0_u32;
        let steps = frames.into_iter().map(|(frame, ticks)| {
            end = end.saturating_add(ticks);
            (frame, end)
        });
        Self::looping(steps.collect())
    }

    /// From `(frame, milliseconds)`. Each frame ends on the nearest tick, so rounding never adds up.
    pub(crate) fn from_millis(frames: impl IntoIterator<Item = (usize, u32)>, fps: u32) -> Self {
        let mut millis = 0_u64;
        let steps = frames.into_iter().map(|(frame, duration)| {
            millis += u64::from(duration);
            let end = millis.saturating_mul(fps.into()).saturating_add(500) / 1000;
            (frame, u32::try_from(end).unwrap_or(u32::MAX))
        });
        Self::looping(steps.collect())
    }

    fn looping(steps: Arc<[(usize, u32)]>) -> Self {
        Self { loops: true, last: steps.last().map_or(0, |&(frame, _)| frame), steps }
    }

    /// Sets the frame that it stays on if it is played once.
    pub(super) fn ending_on(self, last: usize) -> Self {
        Self { last, ..self }
    }

    /// Plays once, and then stays on the last frame; a ping-pong stays on its first.
    pub fn once(self) -> Self {
        Self { loops: false, ..self }
    }

    /// Plays forwards and then backwards, without showing either end twice in a row.
    pub fn ping_pong(self) -> Self {
        let step = |n: usize| {
            let start = n.checked_sub(1).map_or(0, |before| self.steps[before].1);
            (self.steps[n].0, self.steps[n].1 - start)
        };
        let there_and_back = (0..self.steps.len()).chain((1..self.steps.len().max(1) - 1).rev());
        let last = self.steps.first().map_or(0, |&(frame, _)| frame);
        Self { loops: self.loops, last, ..Self::timed(there_and_back.map(step)) }
    }

    /// The ticks that it takes to play once.
    pub fn duration(&self) -> u32 {
        self.steps.last().map_or(0, |&(_, end)| end)
    }

    /// Whether it has ended, this many ticks after it started. A loop never does.
    pub fn is_finished(&self, tick: u32) -> bool {
        !self.loops && tick >= self.duration()
    }

    /// The frame to show this many ticks after it started. With no frames at all, that is 0.
    pub fn frame(&self, tick: u32) -> usize {
        match tick.checked_rem(self.duration()) {
            Some(within) if !self.is_finished(tick) => {
                self.steps[self.steps.partition_point(|&(_, end)| end <= within)].0
            }
            _ => self.last,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(animation: &Animation) -> Vec<usize> {
        (0..9).map(|tick| animation.frame(tick)).collect()
    }

    #[test]
    fn each_mode_plays_its_frames() {
        let timed = Animation::timed([(5, 1), (9, 0), (6, 2), (7, 1)]);
        assert_eq!(frames(&timed), [5, 6, 6, 7, 5, 6, 6, 7, 5]);
        assert_eq!(frames(&timed.clone().ping_pong()), [5, 6, 6, 7, 6, 6, 5, 6, 6]);
        let once = timed.once();
        assert_eq!(frames(&once), [5, 6, 6, 7, 7, 7, 7, 7, 7]);
        assert!(!once.is_finished(3) && once.is_finished(4));
    }

    #[test]
    fn a_ping_pong_that_plays_once_ends_where_it_began() {
        let expected = [0, 1, 2, 1, 0, 0, 0, 0, 0];
        assert_eq!(frames(&Animation::new(0..3, 1).ping_pong().once()), expected);
        assert_eq!(frames(&Animation::new(0..3, 1).once().ping_pong()), expected);
    }

    #[test]
    fn empty_and_endless_animations_are_safe() {
        assert_eq!(Animation::new([], 4).ping_pong().frame(7), 0);
        assert_eq!(Animation::new([3], 0).ping_pong().frame(7), 3);
        assert_eq!(Animation::new(0..3, u32::MAX).ping_pong().frame(7), 0);
    }

    #[test]
    fn milliseconds_do_not_drift() {
        assert_eq!(Animation::from_millis((0..100).map(|frame| (frame, 50)), 30).duration(), 150);
    }
}
