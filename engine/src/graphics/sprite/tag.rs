//! The frame durations and tags from a sheet's file, and the animations that are built from them.

use std::ops::Range;

use super::{Animation, Sheet};
use crate::{Error, Result};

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

    /// The animation that a tag describes, in a game that runs at `fps` ticks a second.
    pub fn animation(&self, tag: &str, fps: u32) -> Result<Animation> {
        use TagDirection::{PingPong, PingPongReverse, Reverse};
        let Some(tag) = self.tags.iter().find(|known| known.name == tag) else {
            let known: Vec<&str> = self.tags.iter().map(|known| known.name.as_str()).collect();
            return Err(Error::new(format_args!("the sheet has no tag {tag:?}; it has {known:?}")));
        };
        let mut pass: Vec<usize> = tag.frames.clone().collect();
        if matches!(tag.direction, Reverse | PingPongReverse) {
            pass.reverse();
        }
        let bounces = matches!(tag.direction, PingPong | PingPongReverse) && pass.len() > 1;
        let mut frames = pass.clone();
        // More passes than this would outlast any game, and only cost memory.
        for _ in 1..usize::from(tag.repeat).min(1_000_000 / pass.len().max(1)) {
            if bounces {
                pass.reverse();
            }
            frames.extend(&pass[usize::from(bounces)..]);
        }
        let millis = frames.into_iter().map(|frame| (frame, self.durations[frame]));
        let animation = Animation::from_millis(millis, fps);
        Ok(match tag.repeat {
            0 if bounces => animation.ping_pong(),
            0 => animation,
            _ => animation.once(),
        })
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
}
