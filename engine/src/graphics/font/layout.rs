//! Measures text and breaks it into lines.

use std::iter;

use super::Font;

impl Font {
    /// How far one line of text moves the pen.
    #[inline]
    pub(crate) fn width(&self, line: &str) -> i64 {
        let mut width = 0;
        self.for_each_block::<false>(line, |block| width += i64::from(block.advance));
        width
    }

    /// The lines of a text: it breaks at each newline, and between words to keep within `limit`.
    #[inline]
    pub(crate) fn lines<'t>(
        &self,
        text: &'t str,
        limit: Option<i64>,
    ) -> impl Iterator<Item = &'t str> {
        let (mut paragraphs, mut unfinished) = (text.split('\n'), None);
        iter::from_fn(move || {
            let paragraph = unfinished.take().or_else(|| paragraphs.next())?;
            let Some(limit) = limit else { return Some(paragraph) };
            let (line, rest) = paragraph.split_at(self.first_break(paragraph, limit));
            let is_gap = |character: char| matches!(character, ' ' | '\t' | '\r');
            unfinished = Some(rest.trim_start_matches(is_gap)).filter(|rest| !rest.is_empty());
            Some(line.trim_end_matches(is_gap))
        })
    }

    /// Where the first line ends: after the last word that fits, or else within a word that is too
    /// long. A line has at least one character.
    fn first_break(&self, paragraph: &str, limit: i64) -> usize {
        let (mut width, mut last_gap, mut has_word) = (0, None, false);
        for (at, character) in paragraph.char_indices() {
            if matches!(character, ' ' | '\t') {
                last_gap = has_word.then_some(at);
            } else {
                has_word = true;
            }
            width += self.width(&paragraph[at..at + character.len_utf8()]);
            if width > limit && at > 0 {
                return last_gap.unwrap_or(at);
            }
        }
        paragraph.len()
    }
}
