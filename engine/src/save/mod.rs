//! What a game remembers between runs, as plain state.
//!
//! [`Save`] knows nothing of disks. `format` is its stored text, and `ledger` decides what a host
//! should write and where, so that nothing that is already stored is lost.

mod floats;
mod format;
#[cfg(any(feature = "window", target_arch = "wasm32"))]
pub(crate) mod ledger;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};
use floats::Floats;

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
    /// The values that were asked for as a type that they are not, or that holds only part of them.
    misread: RefCell<Values>,
}

/// The JSON under each key. It is parsed only when it is asked for.
type Values = BTreeMap<Arc<str>, Arc<str>>;

/// A key and its JSON.
type Member = (Arc<str>, Arc<str>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Contents {
    values: Values,
    /// Each value that was replaced by a game that could not read it.
    kept: Vec<Member>,
}

impl Save {
    /// The value under a key, or `None` if there is none of this type.
    ///
    /// A value of another type, or with fields that this type lacks, is not lost: a later
    /// [`set`](Self::set) moves it to the `kept` part of the file.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.try_get(key).ok().flatten()
    }

    /// Like [`get`](Self::get), but a value of another type is an error that says what is there.
    pub fn try_get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let Some((key, json)) = self.contents.values.get_key_value(key) else { return Ok(None) };
        let (mut parser, mut whole) = (serde_json::Deserializer::from_str(json), true);
        let value = serde_ignored::deserialize(Floats(&mut parser), |_| whole = false);
        if value.is_err() || !whole {
            self.misread.borrow_mut().insert(key.clone(), json.clone());
        }
        value.map(Some).map_err(|error| {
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
        let value = Floats(&value);
        if self.contents.values.get(key).is_some_and(|old| is_spelt(&value, old)) {
            return;
        }
        let json = match serde_json::to_string(&value) {
            Ok(json) => json,
            Err(error) => panic!("the value for {key:?} cannot be saved: {error}"),
        };
        let contents = Arc::make_mut(&mut self.contents);
        contents.values.insert(key.into(), json.into());
        if let Some(old) = self.misread.get_mut().remove_entry(key) {
            contents.keep(old);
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

impl Eq for Save {}

impl Contents {
    fn keep(&mut self, old: Member) {
        if !self.kept.contains(&old) {
            self.kept.push(old);
        }
    }
}

/// Whether a value's JSON is this text, found without allocating.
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
