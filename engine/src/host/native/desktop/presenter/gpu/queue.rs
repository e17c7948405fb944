//! The frames that wait for the display.
//!
//! The game and the display each keep their own time. If the display always took the newest frame,
//! then while the two are nearly in step, jitter would repeat and drop frames by turns. So frames are
//! taken in order, and one is dropped only when the next has been ready for longer than jitter explains.

use std::collections::VecDeque;
use std::time::Duration;

/// A frame replaces the one before it once it has waited this long.
const MARGIN: Duration = Duration::from_millis(5);

/// The most frames that wait for a display that has stopped.
const CAPACITY: usize = 4;

pub(super) struct FrameQueue<T> {
    /// The oldest first, each with the time when it came.
    waiting: VecDeque<(T, Duration)>,
    /// Frames that are done with, so that their memory serves again.
    spare: Vec<T>,
}

impl<T> FrameQueue<T> {
    pub fn new() -> Self {
        Self { waiting: VecDeque::with_capacity(CAPACITY), spare: Vec::with_capacity(CAPACITY + 1) }
    }

    pub fn push(&mut self, frame: T, now: Duration) {
        if self.waiting.len() == CAPACITY {
            self.drop_oldest();
        }
        self.waiting.push_back((frame, now));
    }

    pub fn newest(&self) -> Option<&T> {
        self.waiting.back().map(|(frame, _)| frame)
    }

    /// The frame for a display that has room for one now.
    pub fn take(&mut self, now: Duration) -> Option<T> {
        while self.waiting.get(1).is_some_and(|&(_, came)| came + MARGIN <= now) {
            self.drop_oldest();
        }
        self.waiting.pop_front().map(|(frame, _)| frame)
    }

    pub fn give_back(&mut self, frame: T) {
        self.spare.push(frame);
    }

    pub fn reuse(&mut self) -> Option<T> {
        self.spare.pop()
    }

    fn drop_oldest(&mut self) {
        self.spare.extend(self.waiting.pop_front().map(|(frame, _)| frame));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::machine::timer::Timer;

    const SECONDS: f64 = 200.0;
    /// The game wakes up to this late, and the display refreshes up to a quarter of it early or late.
    const JITTER: f64 = 0.002;

    /// The tick that each refresh shows, and the longest that any took to get there. The card has
    /// room for two frames beside the one on show, as `pixels` asks of it.
    fn shown(fps: u32, hertz: f64, phase: f64) -> (Vec<u32>, f64) {
        let (mut timer, mut queue, mut rng) = (Timer::new(fps), FrameQueue::new(), Rng::new(9));
        let (mut ticks, mut wakes, mut slowest) = (0, 0.0, 0.0_f64);
        let (mut on_show, mut in_card, mut shown) = (0, VecDeque::new(), Vec::new());
        for refresh in 1..=(SECONDS * hertz) as u32 {
            let refresh = phase + f64::from(refresh) / hertz + rng.range(-JITTER..JITTER) / 4.0;
            while wakes < refresh {
                let now = Duration::from_secs_f64(wakes);
                ticks += timer.advance(now);
                queue.push((ticks, wakes), now);
                if in_card.len() < 2 {
                    in_card.extend(queue.take(now));
                }
                wakes = timer.deadline().as_secs_f64() + rng.range(0.0..JITTER);
            }
            if let Some((tick, made)) = in_card.pop_front() {
                (on_show, slowest) = (tick, slowest.max(refresh - made));
            }
            in_card.extend(queue.take(Duration::from_secs_f64(refresh)));
            shown.push(on_show);
        }
        (shown, slowest)
    }

    #[test]
    fn no_more_frames_repeat_or_drop_than_the_two_rates_force() {
        for (fps, hertz) in
            [(60, 59.94), (60, 60.0), (60, 60.06), (60, 144.0), (30, 60.0), (60, 50.0)]
        {
            for phase in (0..17).map(|part| f64::from(part) / 17.0 / hertz) {
                let (shown, slowest) = shown(fps, hertz, phase);
                let steps = || shown.windows(2).map(|pair| pair[1] - pair[0]);
                let repeats = steps().filter(|&step| step == 0).count() as f64;
                let drops = f64::from(steps().map(|step| step.saturating_sub(1)).sum::<u32>());
                // One more of the kind that is forced may fall at either end of the run.
                let spare = (hertz - f64::from(fps)) * SECONDS;
                let case = format!("{fps} on {hertz} at {phase}: {repeats} repeats, {drops} drops");
                assert!(repeats <= if spare < 0.0 { 0.0 } else { spare + 1.5 }, "{case}");
                assert!(drops <= if spare >= 0.0 { 0.0 } else { 1.5 - spare }, "{case}");
                assert!(slowest < 3.0 / hertz + 0.008, "{case}, and {slowest} s to show one");
            }
        }
    }

    #[test]
    fn a_display_that_has_stopped_goes_on_with_the_newest_frame() {
        let mut queue = FrameQueue::new();
        for frame in 0..1000 {
            queue.reuse();
            queue.push(frame, Duration::from_millis(frame * 16));
            assert!(queue.waiting.len() + queue.spare.len() <= CAPACITY + 1);
        }
        assert_eq!(queue.take(Duration::from_secs(16)), Some(999));
    }
}
