//! The order in which a tag plays its frames, with the tags that are nested in it.
//!
//! A tag is a list of parts, each a frame or an inner tag. A pass plays the parts in order, and an
//! inner tag makes all of its own passes whenever it is reached. Going backwards turns the inner
//! tags round too.

use std::cmp::Reverse;

use super::{Tag, TagDirection};

/// More frames than this would outlast any game, and only cost memory.
const MAX_FRAMES: usize = 1 << 20;

/// Tags that are nested more deeply than this are ignored.
const MAX_DEPTH: usize = 16;

enum Part<'a> {
    Frame(usize),
    Tag(&'a Tag, Vec<Part<'a>>),
}

/// The frames of all of a tag's passes, or of one cycle if it loops for ever.
pub(super) fn frames(tag: &Tag, all: &[Tag]) -> Vec<usize> {
    // A tag with exactly the same frames is another way to play them, and not a part of this one.
    let is_inner = |other: &&Tag| {
        let (own, other) = (&tag.frames, &other.frames);
        own != other && own.start <= other.start && other.end <= own.end
    };
    let mut inner: Vec<&Tag> = all.iter().filter(is_inner).collect();
    inner.sort_by_key(|tag| (tag.frames.start, Reverse(tag.frames.end)));
    let mut frames = Vec::new();
    play(tag, &parts(tag, &inner, MAX_DEPTH), false, tag.repeat == 0, &mut frames);
    frames
}

/// Divides a tag among the tags inside it, which are in order of their first frames.
fn parts<'a>(tag: &Tag, mut inner: &[&'a Tag], depth: usize) -> Vec<Part<'a>> {
    let (mut found, mut next) = (Vec::new(), tag.frames.start);
    let mut covered = 0;
    while let [child, rest @ ..] = inner
        && depth > 0
        // Tags that overlap each play whole, so they could hold the same frames very many times.
        && covered <= 2 * tag.frames.len()
    {
        let count = rest.iter().take_while(|other| other.frames.end <= child.frames.end).count();
        found.extend((next..child.frames.start).map(Part::Frame));
        found.push(Part::Tag(child, parts(child, &rest[..count], depth - 1)));
        (next, inner) = (child.frames.end, &rest[count..]);
        covered += child.frames.len();
    }
    found.extend((next..tag.frames.end).map(Part::Frame));
    found
}

fn play(tag: &Tag, parts: &[Part], is_turned: bool, loops: bool, frames: &mut Vec<usize>) {
    use TagDirection::{PingPong, PingPongReverse, Reverse};
    let is_ping_pong = matches!(tag.direction, PingPong | PingPongReverse);
    let bounces = is_ping_pong && tag.frames.len() > 1;
    let mut backwards = is_turned != matches!(tag.direction, Reverse | PingPongReverse);
    let passes = match tag.repeat {
        0 => 1 + u16::from(if loops { bounces } else { is_ping_pong }),
        repeat => repeat,
    };
    for pass in 0..passes {
        // A ping-pong does not play the part at which it turns twice in a row.
        let has_turned = bounces && pass > 0;
        for n in usize::from(has_turned)..parts.len() - usize::from(has_turned && loops) {
            match &parts[if backwards { parts.len() - 1 - n } else { n }] {
                _ if frames.len() >= MAX_FRAMES => return,
                Part::Frame(frame) => frames.push(*frame),
                Part::Tag(tag, parts) => play(tag, parts, backwards, false, frames),
            }
        }
        backwards ^= bounces;
        if bounces && parts.len() == 1 {
            return;
        }
    }
}
