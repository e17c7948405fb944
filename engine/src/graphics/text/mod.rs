//! Lays text out in lines, and paints it.
//!
//! `layout` breaks any `Content` into lines, at the places that `breaks` allows, and `paint` draws
//! them in a `style`. The content is a plain string, or a `rich` text with colours and icons. Those
//! are held beside the characters and never among them, so no string can act as markup. A `dialogue`
//! shows a rich text page by page.

mod breaks;
mod dialogue;
mod layout;
mod paint;
mod rich;
mod style;
#[cfg(test)]
mod tests;

pub use dialogue::Dialogue;
pub use rich::Text;
pub use style::TextStyle;
pub(super) use style::with_str;
