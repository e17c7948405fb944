//! Fills in the `{{name}}` marks of a text.

use anyhow::{Context, Result};

/// Replaces each mark with what `value` gives for its name. Marks within values stay as they are.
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
