//! What a tick's text holds besides letters, so that all that is typed keeps its order.
//!
//! As in a terminal, DEL erases, and the codes 1 to 26 are Ctrl with A to Z.

pub(crate) const ERASE: char = '\u{7f}';

/// How a typed character is held, if at all.
pub(crate) fn character(typed: char) -> Option<char> {
    if typed == '\u{8}' { Some(ERASE) } else { Some(typed).filter(|typed| !typed.is_control()) }
}

/// How Ctrl with a letter is held.
pub(crate) fn shortcut(letter: char) -> Option<char> {
    letter.is_ascii_alphabetic().then_some((letter as u8 & 0x1f).into())
}
