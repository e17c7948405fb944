//! The readers for file formats.
//!
//! There is a folder for each kind of asset, whose `mod.rs` has the loaders that games call.
//! `binary`, `text` and `element` take files apart for all of them, and `readers` decides which
//! readers a program links.

mod art;
mod binary;
mod element;
mod fonts;
mod json;
mod maps;
mod readers;
mod sounds;
mod text;

pub(super) use art::matching::Matching;
pub use readers::Readers;
