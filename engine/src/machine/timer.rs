//! Turns elapsed time into ticks.
//!
//! The timer reads no clock: each call is told the time, counted from any fixed moment. Tick `n`
//! is due at exactly `n / fps` seconds after the first, so errors never add up.

use std::time::Duration;

/// The most ticks in one frame. Time beyond that, as after a stall, is dropped.
const MAX_CATCH_UP: u32 = 5;

/// The length of a tick. Time is counted in nanoseconds multiplied by the tick rate, so this is
/// exact.
const TICK: i128 = 1_000_000_000;

/// A fixed-rate timer.
#[derive(Debug)]
pub(crate) struct Timer {
    fps: u32,
    /// When the next tick is due. The first is due at once.
    due: Option<i128>,
    /// The time of the last frame that ran a tick.
    ticked: i128,
}

impl Timer {
    pub fn new(fps: u32) -> Self {
        Self { fps, due: None, ticked: 0 }
    }

    /// How many ticks a frame at this time runs.
    pub fn advance(&mut self, now: Duration) -> u32 {
        let now = now.as_nanos() as i128 * i128::from(self.fps);
        let due = self.due.unwrap_or(now);
        let late = now - due;
        // When frames come at the tick rate and jitter around the ticks' deadlines, they would
        // alternate between no ticks and two. Instead each runs one, until the error is over a
        // tick.
        let in_step = (now - self.ticked - TICK).abs() < TICK / 8
            && (-TICK / 4..TICK + TICK / 4).contains(&late);
        let owed = if in_step { 1 } else { (late.div_euclid(TICK) + 1).max(0) };
        self.due = Some(due + owed * TICK);
        if owed > 0 {
            self.ticked = now;
        }
        owed.min(MAX_CATCH_UP.into()) as u32
    }

    /// When the next tick is due: the host sleeps until then.
    pub fn deadline(&self) -> Duration {
        let nanos = (self.due.unwrap_or(0) as u128).div_ceil(self.fps.into());
        Duration::from_nanos(nanos as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// The ticks of each frame on a display whose frames are up to `jitter` seconds off.
    fn frames(fps: u32, hertz: f64, seconds: f64, jitter: f64) -> Vec<u32> {
        let (mut timer, mut rng) = (Timer::new(fps), Rng::new(3));
        let time = |frame| 1.0 + f64::from(frame) / hertz + rng.range(-jitter..=jitter);
        let times = (0..(seconds * hertz) as u32).map(time);
        times.map(|time| timer.advance(Duration::from_secs_f64(time))).collect()
    }

    #[test]
    fn every_display_gives_the_same_speed() {
        for hertz in [30.0, 50.0, 59.94, 60.0, 60.1, 64.0, 90.0, 144.0, 240.0] {
            for (fps, seconds) in [(60, 10), (30, 10), (1, 10), (60, 1000)] {
                let ticks: u32 = frames(fps, hertz, seconds.into(), 0.0005).iter().sum();
                assert!(ticks.abs_diff(fps * seconds) <= 1, "{ticks} ticks at {hertz} Hz");
            }
        }
    }

    #[test]
    fn jitter_never_gives_no_tick_and_then_two() {
        assert!(frames(60, 60.0, 60.0, 0.0005).iter().all(|&ticks| ticks == 1));
        assert!(frames(30, 60.0, 60.0, 0.0005).chunks(2).all(|pair| pair == [1, 0]));
        for hertz in [59.94, 60.06] {
            let uneven = frames(60, hertz, 60.0, 0.0005).into_iter().filter(|&ticks| ticks != 1);
            assert!((2..=4).contains(&uneven.count()), "one slip in 1,000 frames is due");
        }
    }

    /// In a browser, frames come from the display.
    #[test]
    fn no_more_frames_repeat_or_drop_than_the_two_rates_force() {
        for hertz in [59.94, 60.0, 144.0] {
            let frames = frames(60, hertz, 200.0, 0.001);
            let repeats = frames.iter().filter(|&&ticks| ticks == 0).count() as f64;
            let drops = f64::from(frames.iter().map(|ticks| ticks.saturating_sub(1)).sum::<u32>());
            let spare = (hertz - 60.0) * 200.0;
            assert!(repeats <= libm::round(spare).max(0.0), "{repeats} repeats at {hertz} Hz");
            assert!(drops <= libm::round(-spare).max(0.0), "{drops} drops at {hertz} Hz");
        }
    }

    #[test]
    fn waking_late_never_drifts() {
        for fps in [1, 7, 60, 240] {
            let mut timer = Timer::new(fps);
            assert_eq!(timer.advance(Duration::ZERO), 1);
            for tick in 1..fps * 3600 {
                let now = timer.deadline() + Duration::from_micros((tick % 900).into());
                assert_eq!(timer.advance(now), 1);
                assert!(timer.deadline() > now, "there is time to sleep");
            }
            assert_eq!(timer.deadline(), Duration::from_secs(3600));
        }
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        let mut timer = Timer::new(50);
        let ticks = [0, 60, 3_600_000, 3_600_001, 3_600_020];
        assert_eq!(ticks.map(|ms| timer.advance(Duration::from_millis(ms))), [1, 3, 5, 0, 1]);
    }
}
