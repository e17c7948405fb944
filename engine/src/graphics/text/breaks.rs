//! Where a line may break, by the rules of Unicode's Annex 14.
//!
//! The classes cover Latin, Greek, Cyrillic, Chinese, Japanese, Korean and their punctuation, in a
//! tenth of the room that Unicode's whole table takes. Other scripts break as letters do. Small kana
//! never start a line, as in the strict style of Japanese.

use Class::*;

use crate::graphics::font::unicode::is_attached;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Digit,
    Ideograph,
    Space,
    ZeroWidthSpace,
    /// A mark or an invisible character, which takes the class of what it follows.
    Attached,
    Joiner,
    Glue,
    Open,
    WideOpen,
    Close,
    Parenthesis,
    Quote,
    Exclamation,
    Separator,
    Slash,
    NonStarter,
    Ellipsis,
    Hyphen,
    Dash,
    BreakAfter,
    BreakBefore,
    Prefix,
    Postfix,
}

const MEMBERS: &[(Class, &str)] = &[
    (Separator, ",.:;"),
    (Exclamation, "!?！？"),
    (Hyphen, "-"),
    (Parenthesis, ")]"),
    (Quote, "\"'«»‘’‛“”‟‹›"),
    (Open, "([{¡¿‚„"),
    (Close, "}、。〉》」』】〕〗〙〛〞〟），．］｝｠｡｣､"),
    (WideOpen, "〈《「『【〔〖〘〚〝（［｛｟｢"),
    (Slash, "/"),
    (Ellipsis, "․‥…"),
    (Dash, "—"),
    (BreakAfter, "\t|\u{ad}‐‒–‧"),
    (BreakBefore, "´"),
    (ZeroWidthSpace, "\u{200b}"),
    (Joiner, "\u{2060}\u{feff}"),
    (Glue, "\u{a0}\u{2007}\u{2011}\u{202f}"),
    (Prefix, "$+\\£¤¥±€₩₴₹₺₽№−＄￡￥￦"),
    (Postfix, "%¢°‰‱′″‴‵‶‷℃℉％￠"),
    (NonStarter, "‼‽⁇⁈⁉々〜〻〼゛゜ゝゞ゠・ーヽヾ：；･ﾞﾟ"),
    (NonStarter, "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"),
];

#[inline(never)]
fn class(character: char) -> Class {
    match character {
        ' ' => return Space,
        '0'..='9' => return Digit,
        'A'..='Z' | 'a'..='z' | 'À'..='ʯ' | 'Ά'..='ҁ' | '←'..='⇿' | '■'..='⛿' => {
            return Letter;
        }
        '\u{3400}'..='\u{9fff}' | '가'..='힣' => return Ideograph,
        _ => {}
    }
    if let Some(&(class, _)) = MEMBERS.iter().find(|(_, all)| all.chars().any(|it| it == character))
    {
        return class;
    }
    match character as u32 {
        _ if character.is_control() || is_attached(character) => Attached,
        _ if character.is_whitespace() => BreakAfter,
        0x1f3fb..=0x1f3ff => Attached,
        0x31f0..=0x31ff | 0xff67..=0xff70 => NonStarter,
        0x1100..=0x115e | 0x2e80..=0x33ff | 0xf900..=0xfaff | 0xff00..=0xffe7 => Ideograph,
        // An icon, emoji, and the rarer ideographs.
        0xfffc | 0x1f000..=0x3ffff => Ideograph,
        _ => Letter,
    }
}

/// Whether a line should not start with a character, even where a word has to be split.
pub(super) fn clings(character: char) -> bool {
    matches!(
        class(character),
        Attached | Close | Parenthesis | Exclamation | Separator | NonStarter | Ellipsis
    )
}

/// Whether a line that holds `before` may end there, if `next` follows it.
pub(super) fn allows(before: &str, next: char) -> bool {
    let next = class(next);
    let (mut classes, mut is_spaced) = (before.chars().rev().map(class), false);
    if next == Space || (next == Attached && !before.ends_with([' ', '\u{200b}'])) {
        return false;
    }
    let last = loop {
        match classes.next() {
            Some(Space) => is_spaced = true,
            Some(Attached) => {}
            Some(class) => break class,
            None => return false,
        }
    };
    match (last, next) {
        (_, ZeroWidthSpace) => false,
        (ZeroWidthSpace, _) => true,
        (_, Joiner | Close | Parenthesis | Exclamation | Separator | Slash)
        | (Open | WideOpen, _)
        | (Quote, Open | WideOpen)
        | (Close | Parenthesis, NonStarter)
        | (Dash, Dash) => false,
        _ if is_spaced => true,
        (BreakAfter | Hyphen, Glue) => true,
        (Joiner | Glue | Quote | BreakBefore, _)
        | (_, Glue | Quote | BreakAfter | Hyphen | NonStarter | Ellipsis)
        | (Letter | Digit | Parenthesis, Letter | Digit | Prefix | Postfix)
        | (Letter | Digit, Open)
        | (Prefix | Postfix, Letter | Digit | Open | WideOpen)
        | (Prefix, Ideograph)
        | (Ideograph, Postfix)
        | (Close, Prefix | Postfix)
        | (Hyphen | Separator | Slash, Digit)
        | (Separator, Letter) => false,
        _ => true,
    }
}
