//! Turns any serde value into JSON and back, including the values that JSON has no way to write.
//!
//! Those are written as strings that start with `$`:
//!
//! | Value | JSON |
//! | --- | --- |
//! | A float that is not finite | `"$inf"`, `"$-inf"`, `"$NaN"` |
//! | `Some(None)`, `Some(Some(()))` | `"$Some"`, `"$SomeSome"` |
//! | A map's key that is not a string | `$` and the key's JSON: `"$12"`, `"$[1,2]"` |
//! | A string that starts with `$` | Another `$` in front: `"$$5"` |

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

/// The deepest nesting of lists and objects. It keeps a value from overflowing the stack.
const MAX_DEPTH: u32 = 300;

const SOME: &str = "Some";

type Name = &'static str;

/// The byte offset of the `$` in each string that starts with one.
pub(super) fn dollars(json: &str) -> impl Iterator<Item = usize> {
    let quotes = json.match_indices("\"$").map(|(quote, _)| quote);
    quotes.filter(|&quote| !json[..quote].ends_with('\\')).map(|quote| quote + 1)
}
