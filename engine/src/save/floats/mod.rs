//! Carries infinity and NaN through JSON, which has no such numbers, as strings.
//!
//! Left alone they would be written as `null`, and one of them would make a whole saved struct
//! unreadable. [`Floats`] wraps each of serde's parts, and passes on everything but floats.

mod read;
mod write;

pub(super) struct Floats<T>(pub T);

const NAMES: [&str; 3] = ["Infinity", "-Infinity", "NaN"];

type Name = &'static str;
