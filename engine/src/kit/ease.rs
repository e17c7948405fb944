//! Curves for movements that start or stop gently.

/// The way that a movement gets from 0 to 1.
///
/// ```
/// # use nibbit::{Ease, prelude::*};
/// let (from, to) = (Vec2::new(160.0, -20.0), Vec2::new(160.0, 100.0));
/// let place = |ticks| from.lerp(to, Ease::Out.at(ticks, 30));
/// assert_eq!([0, 15, 30, 99].map(|ticks| place(ticks).y), [-20.0, 70.0, 100.0, 100.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "tween", alias = "easing")]
pub enum Ease {
    /// It starts slowly.
    In,
    /// It starts fast, and settles.
    Out,
    /// It starts and ends slowly.
    InOut,
    /// It goes a tenth too far, and comes back.
    Overshoot,
    /// It falls, and bounces twice.
    Bounce,
}

impl Ease {
    /// How far a movement that lasts `duration` ticks has got after some ticks. It is exactly 0 at
    /// the start, and exactly 1 from the end on.
    pub fn at(self, ticks: u32, duration: u32) -> f32 {
        if ticks >= duration {
            return 1.0;
        }
        let time = ticks as f32 / duration as f32;
        let left = 1.0 - time;
        match self {
            Self::In => time * time,
            Self::Out => 1.0 - left * left,
            Self::InOut => time * time * (3.0 - 2.0 * time),
            Self::Overshoot => 1.0 - left * left * (1.0 - 2.7 * time),
            Self::Bounce => {
                // Three arcs under one gravity, each given by its middle and half its length.
                let arcs = [(0.0, 0.4), (0.6, 0.2), (0.9, 0.1_f32)];
                let height = |(middle, half): (f32, f32)| {
                    (half * half - (time - middle) * (time - middle)) / (0.4 * 0.4)
                };
                1.0 - arcs.map(height).into_iter().fold(0.0, f32::max)
            }
        }
    }
}
