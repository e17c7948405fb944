//! The stored text of a save: JSON with a version, and one line for each key.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Contents, Save, Values};
use crate::{Error, Result};

const VERSION: u32 = 1;

impl Save {
    /// The text that is stored for this save, which docs/saves.md describes.
    pub fn to_text(&self) -> String {
        let Contents { values, kept } = &*self.contents;
        let values = lines(values.iter().map(|(key, json)| member(key, json)));
        let mut text = format!("{{\n  \"nibbit_save\": {VERSION},\n  \"values\": {{{values}}}");
        if !kept.is_empty() {
            let kept = lines(kept.iter().map(|(key, json)| format!("{{{}}}", member(key, json))));
            text += &format!(",\n  \"kept\": [{kept}]");
        }
        text + "\n}\n"
    }

    /// A save from its stored text. It is an error if that is damaged or in a newer format.
    pub fn from_text(text: &str) -> Result<Self> {
        let mut file = object(text.trim_start_matches('\u{feff}'))?;
        match file.remove("nibbit_save").and_then(|version| version.parse().ok()) {
            Some(VERSION) => {}
            Some(newer @ VERSION..) => {
                return Err(Error::new(format_args!(
                    "the save is in format {newer}, and this version of the game reads {VERSION}"
                )));
            }
            _ => return Err(damaged("it has no \"nibbit_save\" version")),
        }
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
        Ok(Self { contents: Arc::new(contents), ..Self::default() })
    }
}

fn member(key: &str, json: &str) -> String {
    format!("{}: {json}", serde_json::to_string(key).expect("any string can be JSON"))
}

fn lines(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("\n    {item}")).collect::<Vec<_>>().join(",") + "\n  "
}

fn damaged(cause: impl fmt::Display) -> Error {
    Error::new(format_args!("the save is damaged: {cause}"))
}

/// The members of a JSON object. A key that is there twice is an error, since one would be lost.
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
