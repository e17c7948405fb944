//! The old values that a save keeps after they have been replaced, so that they can be recovered.

use std::collections::HashMap;
use std::sync::Arc;

use super::MAX_BYTES;

/// A key and its JSON.
pub(super) type Member = (Arc<str>, Arc<str>);

/// How many of a key's most recent old values are kept, in addition to its first.
const LATEST: usize = 3;

/// What each value adds to the text of a save, besides its key and its JSON.
const OVERHEAD: usize = 16;

/// Appends the values that the list does not have yet, and trims it to its limits. The list runs
/// from old to new.
pub(super) fn extend(kept: &mut Vec<Member>, values: impl IntoIterator<Item = Member>) {
    kept.extend(values);
    let mut places = HashMap::<&str, Vec<usize>>::new();
    for (place, (key, _)) in kept.iter().enumerate() {
        places.entry(key).or_default().push(place);
    }
    let mut stays = vec![false; kept.len()];
    for group in places.values() {
        let mut chosen = vec![group[0]];
        for &place in group.iter().rev() {
            if chosen.len() <= LATEST && chosen.iter().all(|&other| kept[other] != kept[place]) {
                chosen.push(place);
            }
        }
        chosen.into_iter().for_each(|place| stays[place] = true);
    }
    let mut stays = stays.into_iter();
    kept.retain(|_| stays.next() == Some(true));

    let size = |(key, json): &Member| super::format::quoted(key).len() + json.len() + OVERHEAD;
    let mut total: usize = kept.iter().map(size).sum();
    kept.retain(|member| {
        let fits = total <= MAX_BYTES;
        total -= size(member);
        fits
    });
}
