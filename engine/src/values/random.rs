//! Seeded random numbers that are the same on every platform.

use std::any::Any;
use std::ops::{Bound, RangeBounds};

use rand::distr::uniform::{SampleRange, SampleUniform};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng as _, RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::{Colour, Point, Rect, Vec2};

/// A seeded random generator. One seed gives the same numbers on every platform. One that is kept
/// in a [`Save`](crate::Save) goes on from where it was.
///
/// ```
/// let mut rng = nibbit::Rng::new(7);
/// let die = rng.range(1..=6);
/// let speed = rng.range(0.5..2.0);
/// let loot = rng.pick(&["sword", "shield"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Saved")]
pub struct Rng(Xoshiro256PlusPlus);

/// A generator's state, as `rand` writes it.
#[derive(Deserialize)]
#[serde(rename = "Rng")]
struct Saved(State);

#[derive(Deserialize)]
struct State {
    s: [u64; 4],
}

/// Seeding mends a state of all zeros, which would give only zeros.
impl From<Saved> for Rng {
    fn from(Saved(State { s }): Saved) -> Self {
        Self(Xoshiro256PlusPlus::from_seed(bytemuck::cast(s.map(u64::to_le_bytes))))
    }
}

impl Rng {
    /// A generator that starts from a seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 random bits, such as a seed for another generator.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniformly distributed integer or float from a range. It never returns an end that the
    /// range excludes, even when floats round. A range whose ends are equal returns that number, so
    /// `-shake..shake` works when `shake` is 0.
    ///
    /// # Panics
    ///
    /// If the range runs backwards, or an end of it is not finite.
    #[inline]
    #[track_caller]
    pub fn range<T: SampleUniform + PartialEq + Copy + 'static>(
        &mut self,
        range: impl SampleRange<T> + RangeBounds<T>,
    ) -> T {
        let (start, end, includes_end) = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(&start), Bound::Excluded(&end)) if start == end => return start,
            (Bound::Included(&start), Bound::Excluded(&end)) => (start, end, false),
            (Bound::Included(&start), Bound::Included(&end)) => (start, end, true),
            _ => return self.0.random_range(range),
        };
        // For floats, `rand` may round up to the end, and refuses a range whose length overflows.
        macro_rules! return_if_float {
            ($float:ty) => {
                if let Some([start, end]) = cast::<[$float; 2]>(&[start, end]) {
                    let scale = if (end - start).is_finite() { 1.0 } else { 2.0 };
                    let drawn = self.0.random_range(start / scale..=end / scale) * scale;
                    let last = if includes_end { end } else { end.next_down() };
                    return cast(&drawn.clamp(start, last)).expect("it has the type of the ends");
                }
            };
        }
        return_if_float!(f32);
        return_if_float!(f64);
        self.0.random_range(range)
    }

    /// A random pixel of a rectangle, or its corner if it is empty.
    pub fn point_in(&mut self, rect: impl Into<Rect>) -> Point {
        let rect = rect.into();
        rect.position() + (self.range(0..rect.width.max(0)), self.range(0..rect.height.max(0)))
    }

    /// A vector of length 1, at a random angle.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.range(0.0..360.0))
    }

    /// True with a probability: never at 0 or less, and always at 1 or more.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    /// One of the 16 colours, at random.
    #[inline]
    pub fn colour(&mut self) -> Colour {
        Colour::wrapping((self.bits() >> 60) as u32)
    }

    /// One of the items at random, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.choose(&mut self.0)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}

/// The value, if it has this type. The check is resolved at compile time, so it costs nothing.
#[inline]
fn cast<T: Copy + 'static>(value: &dyn Any) -> Option<T> {
    value.downcast_ref().copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replays depend on these numbers, so an update of `rand` must not change them.
    #[test]
    fn a_seed_gives_known_numbers() {
        let mut rng = Rng::new(0);
        assert_eq!(rng.bits(), 0x5317_5d61_490b_23df);
        let mut order = [1, 2, 3, 4, 5];
        rng.shuffle(&mut order);
        let drawn = (
            rng.range(-50..50),
            rng.range(0..1000_usize),
            rng.range(0.0..1.0_f32),
            rng.chance(0.5),
            rng.colour().index(),
            rng.pick(&order).copied(),
            order,
        );
        assert_eq!(drawn, (-15, 11, 0.49527, true, 13, Some(5), [3, 1, 2, 4, 5]));
    }

    /// Saves depend on this form, so an update of `rand` must not change it.
    #[test]
    fn a_saved_generator_goes_on_from_where_it_was() {
        let text = r#"{"s":[1,2,3,18446744073709551615]}"#;
        assert_eq!(
            serde_json::to_string(&serde_json::from_str::<Rng>(text).unwrap()).unwrap(),
            text
        );
        let mut rng = Rng::new(5);
        rng.bits();
        let mut loaded: Rng = serde_json::from_str(&serde_json::to_string(&rng).unwrap()).unwrap();
        assert_eq!(loaded.bits(), rng.bits());
        assert_ne!(serde_json::from_str::<Rng>(r#"{"s":[0,0,0,0]}"#).unwrap().bits(), 0);
    }

    #[test]
    fn an_empty_range_gives_its_start() {
        let mut rng = Rng::new(1);
        assert_eq!((rng.range(3..3), rng.range(-0.0..0.0)), (3, 0.0));
        assert_eq!(rng.point_in((4, 5, 0, -9)), Point::new(4, 5));
        assert!((0..99).all(|_| Rect::new(-3, 2, 2, 3).contains(rng.point_in((-3, 2, 2, 3)))));
    }

    #[test]
    fn chance_takes_any_probability() {
        let mut rng = Rng::new(1);
        for _ in 0..100 {
            assert!(rng.chance(1.0) && rng.chance(7.0));
            assert!(!rng.chance(0.0) && !rng.chance(-1.0) && !rng.chance(f32::NAN));
        }
    }

    #[test]
    fn only_a_float_that_rounds_to_the_excluded_end_differs_from_rand() {
        let (mut rng, mut plain, mut ends) = (Rng::new(1), Rng::new(1).0, 0);
        for _ in 0..300_000 {
            let expected = plain.random_range(1000.0_f32..1001.0);
            ends += u32::from(expected == 1001.0);
            assert_eq!(rng.range(1000.0_f32..1001.0), expected.min(1001_f32.next_down()));
            assert_eq!(rng.range(-0.3..=7.1_f64), plain.random_range(-0.3..=7.1));
        }
        assert!(ends > 0);
        assert_eq!(rng.0, plain);
    }

    #[test]
    fn the_narrowest_and_widest_ranges_of_floats_work() {
        let mut rng = Rng::new(1);
        let mut negatives = 0;
        for _ in 0..1000 {
            assert_eq!(rng.range(1.0..1_f32.next_up()), 1.0);
            assert_eq!(rng.range(1.0..1_f64.next_up()), 1.0);
            assert!((f32::MIN..f32::MAX).contains(&rng.range(f32::MIN..f32::MAX)));
            assert!((f64::MIN..f64::MAX).contains(&rng.range(f64::MIN..f64::MAX)));
            assert!(rng.range(f64::MIN..=f64::MAX).is_finite());
            negatives += u32::from(rng.range(f32::MIN..=f32::MAX) < 0.0);
        }
        assert!((450..550).contains(&negatives), "{negatives}");
    }

    #[test]
    fn a_backward_or_endless_range_of_floats_panics() {
        for range in [2.0..1.0, f32::MAX..f32::MIN, 0.0..f32::INFINITY, f32::NAN..1.0] {
            assert!(std::panic::catch_unwind(|| Rng::new(1).range(range)).is_err());
        }
    }
}
