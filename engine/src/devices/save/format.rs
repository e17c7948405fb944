//! The stored text of a save: JSON with a version, and one line for each key.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Contents, Save, Values, json};
use crate::{Error, Result};

/// Format 2 differs from 1 only in that a string which starts with `$` is an escape. A save with no
/// such string is written as format 1, so that older games can read it.
const NEWEST: u32 = 2;

impl Save {
    /// The text that is stored for this save: a JSON object with the format's version in
    /// `nibbit_save`, the values in `values`, and any replaced values in `kept`.
    pub fn to_text(&self) -> String {
        let Contents { values, kept } = &*self.contents;
        let mut all = values.values().chain(kept.iter().map(|(_, json)| json));
        let version = if all.any(|json| json::dollars(json).next().is_some()) { NEWEST } else { 1 };
        let values = lines(values.iter().map(|(key, json)| member(key, json)));
        let mut text = format!("{{\n  \"nibbit_save\": {version},\n  \"values\": {{{values}}}");
        if !kept.is_empty() {
            let kept = lines(kept.iter().map(|(key, json)| format!("{{{}}}", member(key, json))));
            text += &format!(",\n  \"kept\": [{kept}]");
        }
        text + "\n}\n"
    }

    /// A save from its stored text. It is an error if that is damaged or in a newer format.
    pub fn from_text(text: &str) -> Result<Self> {
        let mut file = object(text.trim_start_matches('\u{feff}'))?;
        let version = match file.remove("nibbit_save").and_then(|version| version.parse().ok()) {
            Some(version @ 1..=NEWEST) => version,
            Some(newer) if newer > NEWEST => {
                return Err(Error::new(format_args!(
                    "the save is in format {newer}, and this version of the game reads up to {NEWEST}"
                )));
            }
            _ => return Err(damaged("it has no \"nibbit_save\" version")),
        };
        let values = file.remove("values").ok_or_else(|| damaged("it has no \"values\""))?;
        let mut contents = Contents { values: object(&values)?, kept: Vec::new() };
        if let Some(kept) = file.remove("kept") {
            for old in serde_json::from_str::<Vec<&RawValue>>(&kept).map_err(damaged)? {
                contents.kept.extend(object(old.get())?);
            }
        }
        if let Some(unknown) = file.keys().next() {
            return Err(damaged(format_args!("{unknown:?} is outside \"values\"")));
        }
        if version == 1 {
            let kept = contents.kept.iter_mut().map(|(_, json)| json);
            contents.values.values_mut().chain(kept).for_each(escape_dollars);
        }
        Ok(Self::holding(Arc::new(contents)))
    }
}

/// Turns a value of format 1 into one of format 2.
fn escape_dollars(json: &mut Arc<str>) {
    let (mut escaped, mut copied) = (String::new(), 0);
    for dollar in json::dollars(json) {
        escaped += &json[copied..=dollar];
        copied = dollar;
    }
    if copied > 0 {
        *json = (escaped + &json[copied..]).into();
    }
}

fn member(key: &str, json: &str) -> String {
    format!("{}: {json}", quoted(key))
}

pub(super) fn quoted(key: &str) -> String {
    serde_json::to_string(key).expect("any string can be JSON")
}

fn lines(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("\n    {item}")).collect::<Vec<_>>().join(",") + "\n  "
}

fn damaged(cause: impl fmt::Display) -> Error {
    Error::new(format_args!("the save is damaged: {cause}"))
}

/// The members of a JSON object. A duplicate key is an error, since one of its values would be
/// lost.
fn object(json: &str) -> Result<Values> {
    struct Members;

    impl<'a> Visitor<'a> for Members {
        type Value = Values;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Values, A::Error> {
            let mut values = Values::new();
            while let Some((key, json)) = map.next_entry::<String, &RawValue>()? {
                if values.insert(key.as_str().into(), json.get().into()).is_some() {
                    return Err(de::Error::custom(format_args!("{key:?} is there twice")));
                }
            }
            Ok(values)
        }
    }

    let mut parser = serde_json::Deserializer::from_str(json);
    let values = parser.deserialize_map(Members).map_err(damaged)?;
    parser.end().map_err(damaged)?;
    Ok(values)
}
