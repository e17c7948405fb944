//! Fills in the `{{name}}` placeholders of a text.

use anyhow::{Context, Result};

/// Replaces each placeholder with what `value` returns for its name. Placeholders inside those
/// values are not expanded.
pub fn fill(template: &str, value: impl Fn(&str) -> Result<String>) -> Result<String> {
    let mut parts = template.split("{{");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once("}}").context("a template has an open mark")?;
        text += &value(name)?;
        text += rest;
    }
    Ok(text)
}
