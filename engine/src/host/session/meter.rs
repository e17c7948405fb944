//! Measures the frame rate, and where each frame's time goes.

use std::time::Duration;

/// How long figures are gathered before they are shown.
const PERIOD: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) enum Stage {
    Update,
    Draw,
    Present,
}

/// The time that one kind of work takes in a frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub mean: Duration,
    pub worst: Duration,
}

#[derive(Default)]
pub(super) struct FrameMeter {
    /// Over the last whole period, or the time so far within the first.
    pub fps: u32,
    pub costs: [Cost; 3],
    settled: bool,
    began: Option<Duration>,
    frames: u32,
    totals: [Duration; 3],
    worst: [Duration; 3],
}

impl FrameMeter {
    /// A frame began at this time.
    pub fn frame(&mut self, now: Duration) {
        let elapsed = now - *self.began.get_or_insert(now);
        if !elapsed.is_zero() && (elapsed >= PERIOD || !self.settled) {
            self.fps = libm::round(f64::from(self.frames) / elapsed.as_secs_f64()) as u32;
            self.costs = [0, 1, 2].map(|work| Cost {
                mean: self.totals[work] / self.frames,
                worst: self.worst[work],
            });
        }
        if elapsed >= PERIOD {
            let (fps, costs) = (self.fps, self.costs);
            *self = Self { fps, costs, settled: true, began: Some(now), ..Self::default() };
        }
        self.frames += 1;
    }

    pub fn add(&mut self, work: Stage, time: Duration) {
        self.totals[work as usize] += time;
        self.worst[work as usize] = self.worst[work as usize].max(time);
    }
}
