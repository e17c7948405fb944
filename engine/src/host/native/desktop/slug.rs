//! Turns a title into a name that is safe for a file. `cargo nibbit` compiles this file too.

/// The words of a text in lower case, joined by hyphens. A word is a run of `is_letter` characters.
pub fn slug(text: &str, is_letter: fn(&char) -> bool) -> String {
    let words = text.split(|character| !is_letter(&character)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}
