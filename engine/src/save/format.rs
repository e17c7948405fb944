//! The stored text of a save: JSON with a version, and one line for each key.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value, from_value};

use super::{Contents, Entry, Save};
use crate::{Error, Result};

const VERSION: u64 = 1;

impl Save {
    /// The text that is stored for this save, which docs/saves.md describes.
    pub fn to_text(&self) -> String {
        let Contents { values, kept } = &*self.contents;
        let values = values.iter().map(|(key, entry)| (&**key, entry.value.to_string()));
        let mut text =
            format!("{{\n  \"nibbit_save\": {VERSION},\n  \"values\": {}", object(values));
        if !kept.is_empty() {
            let kept = kept.iter().map(|(key, old)| (&**key, Value::from(&old[..]).to_string()));
            text += &format!(",\n  \"kept\": {}", object(kept));
        }
        text + "\n}\n"
    }

    /// A save from its stored text. It is an error if that is damaged or in a newer format.
    pub fn from_text(text: &str) -> Result<Self> {
        let mut file: Map<String, Value> =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)?;
        match file.remove("nibbit_save").as_ref().and_then(Value::as_u64) {
            Some(VERSION) => {}
            Some(newer @ VERSION..) => {
                return Err(Error::new(format_args!(
                    "the save is in format {newer}, and this version of the game reads {VERSION}"
                )));
            }
            _ => return Err(damaged("it has no \"nibbit_save\" version")),
        }
        let Some(Value::Object(values)) = file.remove("values") else {
            return Err(damaged("it has no \"values\" object"));
        };
        let kept = file.remove("kept").map_or(Ok(BTreeMap::new()), from_value).map_err(damaged)?;
        if let Some(unknown) = file.keys().next() {
            return Err(damaged(format_args!("{unknown:?} is outside \"values\"")));
        }
        let entry = |value| Arc::new(Entry { value, json: String::new() });
        let values = values.into_iter().map(|(key, value)| (key.into(), entry(value))).collect();
        Ok(Self { contents: Arc::new(Contents { values, kept }), ..Self::default() })
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format_args!("the save is damaged: {cause}"))
}

/// A JSON object, from its keys and the JSON of their values.
fn object<'a>(members: impl Iterator<Item = (&'a str, String)>) -> String {
    let lines: Vec<_> =
        members.map(|(key, json)| format!("\n    {}: {json}", Value::from(key))).collect();
    format!("{{{}\n  }}", lines.join(","))
}
