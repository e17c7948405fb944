//! The old values that a save keeps after they have been replaced, so that they can be recovered.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::MAX_BYTES;

/// A key and its JSON.
pub(super) type Member = (Arc<str>, Arc<str>);

/// Of one key's old values, the first is kept, and this many of the latest.
const LATEST: usize = 3;

/// What each value adds to the text of a save, besides its key and its JSON.
const OVERHEAD: usize = 16;

/// Adds the values that are new to a list, which runs from old to new, and keeps it within bounds.
pub(super) fn extend(kept: &mut Vec<Member>, values: impl IntoIterator<Item = Member>) {
    kept.extend(values);
    let (mut seen, mut counts) = (BTreeSet::new(), BTreeMap::new());
    kept.retain(|member| seen.insert(member.clone()));
    for (key, _) in &*kept {
        counts.entry(key.clone()).or_insert((0, 0)).1 += 1;
    }
    kept.retain(|(key, _)| {
        let (place, count) = counts.get_mut(key).expect("every key has been counted");
        *place += 1;
        *place == 1 || *count - *place < LATEST
    });

    let size = |(key, json): &Member| super::format::quoted(key).len() + json.len() + OVERHEAD;
    let mut total: usize = kept.iter().map(size).sum();
    kept.retain(|member| {
        let fits = total <= MAX_BYTES;
        total -= size(member);
        fits
    });
}
