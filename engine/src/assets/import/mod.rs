//! The file formats.

/// What becomes of a colour that the palette lacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Matching;
