//! The frame durations and tags from a sheet's file, and the animations that are built from them.

use std::ops::Range;

use super::names::listed;
use super::{Animation, Sheet, passes};
use crate::{Error, Result};

/// How long a frame shows if its file does not say.
pub(crate) const USUAL_MILLIS: u32 = 100;

/// A named run of frames, as Aseprite saves it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    /// What the artist called it.
    pub name: String,
    /// The frames that it spans.
    pub frames: Range<usize>,
    /// The order in which they play.
    pub direction: TagDirection,
    /// How many passes it makes, or 0 to loop for ever. Each direction of a ping-pong is one pass.
    pub repeat: u16,
}

/// The order in which a [`Tag`]'s frames play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TagDirection {
    /// First to last.
    Forward,
    /// Last to first.
    Reverse,
    /// First to last, and back.
    PingPong,
    /// Last to first, and back.
    PingPongReverse,
}

impl Sheet {
    /// Adds a duration for every frame, and tags whose frames all lie in the sheet.
    #[cfg(any(test, feature = "import"))]
    pub(crate) fn with_timing(mut self, durations: Vec<u32>, tags: Vec<Tag>) -> Self {
        (self.durations, self.tags) = (durations.into(), tags.into());
        self
    }

    /// The milliseconds for which each frame shows, if the sheet's file gave them.
    pub fn durations(&self) -> &[u32] {
        &self.durations
    }

    /// The named runs of frames that the sheet's file gave.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// The animation that a tag describes, in a game that runs at `fps` ticks a second. Tags inside
    /// it play in their own direction and repeat, as in Aseprite.
    ///
    /// If there is no such tag, it loops the frames that have this name and a number, such as
    /// `walk_01.png` and `walk_02.png` for `"walk"`.
    pub fn animation(&self, tag: &str, fps: u32) -> Result<Animation> {
        let Some(tag) = self.tags.iter().find(|known| known.name == tag) else {
            let series = self.series(tag);
            if !series.is_empty() {
                return Ok(self.timed(series, fps));
            }
            let known = listed(self.tags.iter().map(|known| known.name.as_str()));
            return Err(Error::new(format_args!(
                "the sheet has no tag {tag:?}; it has {known}. `whole_animation` plays every frame"
            )));
        };
        let frames = passes::frames(tag, &self.tags);
        let (first, animation) = (frames[0], self.timed(frames, fps));
        Ok(match tag.direction {
            _ if tag.repeat > 0 => animation.once(),
            TagDirection::PingPong | TagDirection::PingPongReverse => animation.ending_on(first),
            _ => animation,
        })
    }

    /// A loop of every frame in order, whatever the tags, in a game that runs at `fps` ticks a
    /// second. Each frame shows for its own duration, or for 100 ms if the file gave none.
    pub fn whole_animation(&self, fps: u32) -> Animation {
        self.timed(0..self.len(), fps)
    }

    fn timed(&self, frames: impl IntoIterator<Item = usize>, fps: u32) -> Animation {
        let timed = |frame: usize| (frame, *self.durations.get(frame).unwrap_or(&USUAL_MILLIS));
        Animation::from_millis(frames.into_iter().map(timed), fps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Image;

    #[test]
    fn tags_play_in_their_direction() {
        let play = |direction: TagDirection, repeat: u16| -> Vec<usize> {
            let tags = vec![Tag { name: "run".into(), frames: 1..4, direction, repeat }];
            let sheet =
                Sheet::new(&Image::new(4, 1), (1, 1)).unwrap().with_timing(vec![100; 4], tags);
            let animation = sheet.animation("run", 10).unwrap();
            (0..8).map(|tick| animation.frame(tick)).collect()
        };
        assert_eq!(play(TagDirection::Reverse, 0), [3, 2, 1, 3, 2, 1, 3, 2]);
        assert_eq!(play(TagDirection::Forward, 2), [1, 2, 3, 1, 2, 3, 3, 3]);
        assert_eq!(play(TagDirection::PingPongReverse, 0), [3, 2, 1, 2, 3, 2, 1, 2]);
        assert_eq!(play(TagDirection::PingPong, 2), [1, 2, 3, 2, 1, 1, 1, 1]);
    }

    /// The frames, as digits, of one cycle of the first tag in a sheet of 7.
    fn cycle(tags: &[(Range<usize>, TagDirection, u16)]) -> String {
        let tag = |(n, (frames, direction, repeat))| Tag {
            name: format!("{n}"),
            frames,
            direction,
            repeat,
        };
        let tags = tags.iter().cloned().enumerate().map(tag).collect();
        let sheet = Sheet::new(&Image::new(7, 1), (1, 1)).unwrap().with_timing(vec![100; 7], tags);
        let animation = sheet.animation("0", 10).unwrap();
        (0..animation.duration()).map(|tick| animation.frame(tick).to_string()).collect()
    }

    #[test]
    fn inner_tags_play_as_in_aseprite() {
        use TagDirection::{Forward, PingPong, Reverse};
        assert_eq!(cycle(&[(0..4, Forward, 0), (1..3, Forward, 2)]), "012123");
        assert_eq!(cycle(&[(0..4, Forward, 0), (1..3, Forward, 0)]), "0123");
        assert_eq!(cycle(&[(0..4, Forward, 0), (1..2, PingPong, 0)]), "01123");
        assert_eq!(cycle(&[(0..5, Forward, 2), (1..4, PingPong, 0)]), "01232140123214");
        assert_eq!(cycle(&[(0..5, PingPong, 2), (1..4, Reverse, 2)]), "032132141231230");
        assert_eq!(cycle(&[(0..5, PingPong, 0), (3..5, Forward, 2)]), "012343421");
        assert_eq!(
            cycle(&[(0..7, Reverse, 1), (1..6, Reverse, 1), (3..4, Forward, 3)]),
            "612333450"
        );
        assert_eq!(
            cycle(&[(0..6, Forward, 1), (1..4, Forward, 1), (2..5, Forward, 1)]),
            "01232345"
        );
    }

    #[test]
    fn tags_that_are_not_inside_a_tag_do_not_affect_it() {
        use TagDirection::{Forward, Reverse};
        let others = [(1..4, Reverse, 2), (0..7, Reverse, 2), (3..6, Forward, 2)];
        assert_eq!(cycle(&[&[(1..4, Forward, 0)], &others[..]].concat()), "123");
    }

    #[test]
    fn endless_nesting_is_cut_short() {
        let tag = |n| Tag {
            name: "a".into(),
            frames: n..1000 - n,
            direction: TagDirection::PingPong,
            repeat: u16::MAX,
        };
        let sheet = Sheet::new(&Image::new(1000, 1), (1, 1)).unwrap();
        let sheet = sheet.with_timing(Vec::new(), (0..500).map(tag).collect());
        assert_eq!(sheet.animation("a", 10).unwrap().duration(), 1 << 20);
    }

    #[test]
    fn a_sheet_plays_whole_with_or_without_durations() {
        let sheet = Sheet::new(&Image::new(3, 1), (1, 1)).unwrap();
        assert_eq!(sheet.whole_animation(30), Animation::new(0..3, 3));
        let timed = sheet.with_timing(vec![100, 300, 200], Vec::new());
        assert_eq!(timed.whole_animation(10), Animation::timed([(0, 1), (1, 3), (2, 2)]));
    }

    #[test]
    fn a_ping_pong_tag_that_is_played_once_ends_where_it_began() {
        let tags = vec![Tag {
            name: "a".into(),
            frames: 0..3,
            direction: TagDirection::PingPong,
            repeat: 0,
        }];
        let sheet = Sheet::new(&Image::new(3, 1), (1, 1)).unwrap().with_timing(Vec::new(), tags);
        assert_eq!(sheet.animation("a", 10).unwrap(), Animation::new(0..3, 1).ping_pong());
    }
}
