//! What a game remembers between runs, as plain state.
//!
//! [`Save`] knows nothing of disks. `format` is its stored text, and `ledger` decides what a host
//! should write and where, so that nothing that is already stored is lost.

mod format;
#[cfg(feature = "window")]
pub(crate) mod ledger;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, Result};

/// Values that outlast the game, each under a key. Any type that serde can write as JSON will do.
///
/// A game in a window finds in `ctx.save` what it set in earlier runs.
///
/// ```
/// # let mut save = nibbit::Save::default();
/// let best: u32 = save.get("best").unwrap_or(0);
/// save.set("best", best.max(12));
/// save.set("name", "Ada");
/// assert_eq!(save.get("best"), Some(12));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Save {
    contents: Arc<Contents>,
    /// The keys whose values were asked for as a type that they are not.
    misread: RefCell<BTreeSet<Arc<str>>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Contents {
    values: BTreeMap<Arc<str>, Arc<Entry>>,
    /// Values that were replaced by a game that could not read them.
    kept: BTreeMap<String, Vec<Value>>,
}

#[derive(Debug)]
struct Entry {
    value: Value,
    /// The JSON that `set` last made of it, to tell without allocating that nothing has changed.
    json: String,
}

impl Save {
    /// The value under a key, or `None` if there is none of this type.
    ///
    /// A value of another type is not lost: a later [`set`](Self::set) moves it to the `kept`
    /// part of the file.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.try_get(key).ok().flatten()
    }

    /// Like [`get`](Self::get), but a value of another type is an error that says what is there.
    pub fn try_get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let Some((key, entry)) = self.contents.values.get_key_value(key) else { return Ok(None) };
        T::deserialize(&entry.value).map(Some).map_err(|error| {
            self.misread.borrow_mut().insert(key.clone());
            Error::new(format_args!("the saved value {key:?} cannot be read: {error}"))
        })
    }

    /// Stores a value. Setting one that has not changed allocates nothing and writes nothing.
    ///
    /// # Panics
    ///
    /// If JSON cannot hold it, as with a map whose keys are tuples. Store a list of pairs instead.
    #[track_caller]
    pub fn set(&mut self, key: &str, value: impl Serialize) {
        let old = self.contents.values.get(key);
        if old.is_some_and(|old| is_spelt(&value, &old.json)) {
            return;
        }
        let entry = match Entry::new(&value) {
            Ok(entry) => entry,
            Err(error) => panic!("the value for {key:?} cannot be saved: {error}"),
        };
        let contents = Arc::make_mut(&mut self.contents);
        let old = contents.values.insert(key.into(), Arc::new(entry));
        if self.misread.get_mut().remove(key)
            && let Some(old) = old
        {
            contents.keep(key, &old.value);
        }
    }

    /// Forgets the value under a key, if there is one.
    pub fn remove(&mut self, key: &str) {
        if self.contents.values.contains_key(key) {
            Arc::make_mut(&mut self.contents).values.remove(key);
            self.misread.get_mut().remove(key);
        }
    }

    /// Every key that has a value, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.contents.values.keys().map(|key| &**key)
    }
}

impl PartialEq for Save {
    fn eq(&self, other: &Self) -> bool {
        self.contents == other.contents
    }
}

// With `Eq`, an `Arc` compares pointers first. JSON has no NaN, so it holds.
impl Eq for Save {}
impl Eq for Contents {}
impl Eq for Entry {}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Contents {
    fn keep(&mut self, key: &str, value: &Value) {
        let kept = self.kept.entry(key.into()).or_default();
        if !kept.contains(value) {
            kept.push(value.clone());
        }
    }
}

impl Entry {
    /// Goes through the text, so that this run reads just what the next one will.
    fn new(value: &impl Serialize) -> serde_json::Result<Self> {
        let json = serde_json::to_string(value)?;
        // The parser limits nesting, and the file puts up to three levels around a value.
        let [[[value]]]: [[[Value; 1]; 1]; 1] = serde_json::from_str(&format!("[[[{json}]]]"))?;
        Ok(Self { value, json })
    }
}

/// Whether a value's JSON is this text.
fn is_spelt(value: &impl Serialize, json: &str) -> bool {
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
    serde_json::to_writer(&mut expected, value).is_ok() && expected.0 == Some(&[])
}
