//! What a game remembers between runs, as plain state.
//!
//! A [`Save`] knows nothing of disks: the host stores it. `json` turns a value into text and back,
//! `format` joins those texts into a file, and `kept` bounds the list of replaced values.

mod format;
mod json;
mod kept;
mod mirror;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};
use kept::Member;
pub(crate) use mirror::Mirror;

/// The most bytes of text in a save's values. Its kept values have a separate limit of the same
/// size.
pub(crate) const MAX_BYTES: usize = 16 << 20;

/// Values that persist between runs, each under a key. Any type with serde's traits can be saved.
///
/// When a game runs in a window, `ctx.save` starts with the values that it set in earlier runs.
///
/// ```
/// # let mut save = nibbit::Save::default();
/// let best: u32 = save.get("best").unwrap_or(0);
/// save.set("best", best.max(12));
/// save.set("name", "Ada");
/// assert_eq!(save.get("best"), Some(12));
/// ```
#[derive(Debug, Default)]
pub struct Save {
    contents: Arc<Contents>,
    understood: RefCell<Option<Arc<Understood>>>,
    /// Whether the game has made any call, even for a key that has no value.
    used: Cell<bool>,
    /// Where changes are copied for the host to find after a panic. A clone has no mirror.
    pub(crate) mirror: Option<Mirror>,
}

/// For each key that this run has used, whether it has read or written the whole value.
type Understood = BTreeMap<Arc<str>, bool>;

/// The JSON under each key. It is parsed only when it is asked for.
type Values = BTreeMap<Arc<str>, Arc<str>>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Contents {
    values: Values,
    kept: Vec<Member>,
}

impl Save {
    /// The value under a key, or `None` if there is none of this type.
    ///
    /// An earlier run's value is not lost if it has another type, or fields that this type lacks:
    /// a later [`set`](Self::set) moves it to the `kept` part of the file.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.try_get(key).ok().flatten()
    }

    /// Like [`get`](Self::get), but a value of another type is an error that says what is there.
    pub fn try_get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.used.set(true);
        let Some((key, json)) = self.contents.values.get_key_value(key) else { return Ok(None) };
        let (value, whole) = json::read(json);
        self.note_use(key, whole && value.is_ok());
        value.map(Some).map_err(|error| {
            Error::new(format_args!("the saved value {key:?} cannot be read: {error}"))
        })
    }

    /// Stores a value. Setting one that has not changed allocates nothing and writes nothing.
    ///
    /// # Panics
    ///
    /// If the value is nested over 300 deep, or its own `Serialize` fails.
    #[track_caller]
    pub fn set(&mut self, key: &str, value: impl Serialize) {
        self.used.set(true);
        if self.contents.values.get(key).is_some_and(|old| has_json(&value, old)) {
            return;
        }
        let mut json = Vec::new();
        if let Err(error) = json::write(&mut json, &value) {
            panic!("the value for {key:?} cannot be saved: {error}");
        }
        self.insert(key.into(), String::from_utf8_lossy(&json).into());
    }

    /// Forgets the value under a key, if there is one.
    pub fn remove(&mut self, key: &str) {
        if self.contents.values.contains_key(key) {
            self.change(|contents| _ = contents.values.remove(key));
        }
    }

    /// Every key that has a value, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.used.set(true);
        self.contents.values.keys().map(|key| &**key)
    }

    fn insert(&mut self, key: Arc<str>, json: Arc<str>) {
        let was_misread = self.is_understood(&key) == Some(false);
        self.note_use(&key, true);
        self.change(|contents| {
            if let Some(old) = contents.values.insert(key.clone(), json).filter(|_| was_misread) {
                kept::extend(&mut contents.kept, [(key, old)]);
            }
        });
    }

    fn note_use(&self, key: &Arc<str>, whole: bool) {
        if self.is_understood(key) < Some(whole) {
            let mut understood = self.understood.borrow_mut();
            Arc::make_mut(understood.get_or_insert_default()).insert(key.clone(), whole);
        }
    }

    fn is_understood(&self, key: &str) -> Option<bool> {
        self.understood.borrow().as_ref()?.get(key).copied()
    }

    fn holding(contents: Arc<Contents>) -> Self {
        Self { contents, understood: RefCell::new(None), used: Cell::new(false), mirror: None }
    }

    fn change(&mut self, change: impl FnOnce(&mut Contents)) {
        // Release the mirror's reference first, or each change would have to copy the contents.
        self.mirror.iter().for_each(|mirror| _ = mirror.replace(None));
        change(Arc::make_mut(&mut self.contents));
        self.mirror.iter().for_each(|mirror| _ = mirror.replace(Some(self.contents.clone())));
    }

    /// The same values, as a new run finds them.
    pub(crate) fn reopened(&self) -> Self {
        Self::holding(self.contents.clone())
    }
}

/// What the host needs in order to store saves and to compare them.
impl Save {
    pub(crate) fn is_used(&self) -> bool {
        self.used.get()
    }

    /// Whether a game would find no difference between the two.
    pub(crate) fn has_values_of(&self, other: &Self) -> bool {
        self.contents.values == other.contents.values
    }

    /// Each key whose value is different or missing in the other save, with its JSON in this one.
    pub(crate) fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let differs = |(key, json): &(_, _)| other.contents.values.get(*key) != Some(*json);
        self.contents.values.iter().filter(differs).map(|(key, json)| (&**key, &**json))
    }

    /// A copy of this save whose kept values also include the kept values of the `replaced` saves,
    /// and the values of the `rejected` ones.
    pub(crate) fn keeping<'a>(
        &self,
        replaced: impl Iterator<Item = &'a Self>,
        rejected: &'a [Self],
    ) -> Self {
        let mut more: Vec<_> =
            replaced.chain(rejected).flat_map(|old| old.contents.kept.clone()).collect();
        let values = rejected.iter().flat_map(|old| old.differences(self));
        more.extend(values.map(|(key, json)| (key.into(), json.into())));
        let mut save = self.reopened();
        save.change(|contents| kept::extend(&mut contents.kept, more));
        save
    }

    /// The keys of the values that this save keeps and an earlier one did not.
    pub(crate) fn newly_kept<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a str> {
        let (ours, theirs) = (&self.contents.kept, &earlier.contents.kept);
        let compared = if ours == theirs { &[] } else { &ours[..] };
        compared.iter().filter(|member| !theirs.contains(member)).map(|(key, _)| &**key)
    }

    /// The approximate length of the values' text.
    pub(crate) fn size(&self) -> usize {
        self.contents.values.iter().map(|(key, json)| key.len() + json.len()).sum()
    }
}

impl Clone for Save {
    fn clone(&self) -> Self {
        Self { understood: self.understood.clone(), used: self.used.clone(), ..self.reopened() }
    }
}

impl PartialEq for Save {
    fn eq(&self, other: &Self) -> bool {
        self.contents == other.contents
    }
}

impl Eq for Save {}

/// Whether a value's JSON is this text, found without allocating.
fn has_json(value: &impl Serialize, json: &str) -> bool {
    /// The text that is still to come, or `None` once it has differed.
    struct Expected<'a>(Option<&'a [u8]>);

    impl io::Write for Expected<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.and_then(|rest| rest.strip_prefix(bytes));
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut expected = Expected(Some(json.as_bytes()));
    json::write(&mut expected, value).is_ok() && expected.0 == Some(&[])
}
