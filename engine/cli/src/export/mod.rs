//! What `web` and `bundle` share: building for a target, and all that goes out beside the program.

pub mod archive;
pub mod assets;
pub mod licences;
pub mod toolchain;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::status;

/// A page has this in its head, and a zip as its comment.
const MARK: &str = r#"<meta name="generator" content="nibbit">"#;

/// Whether a file is a page or a zip that this tool made.
pub fn is_export(file: &[u8]) -> bool {
    file.windows(MARK.len()).any(|part| part == MARK.as_bytes())
}

/// Fails if writing to a path would replace anything but an earlier export.
pub fn check_free(file: &Path) -> Result<()> {
    let is_free = fs::read(file).map_or(!file.exists(), |old| is_export(&old));
    ensure!(is_free, "{} is not an earlier export; move it, or use --out", file.display());
    Ok(())
}

pub fn write(file: &Path, content: &[u8]) -> Result<()> {
    fs::create_dir_all(file.with_file_name(""))
        .and_then(|()| fs::write(file, content))
        .with_context(|| format!("cannot write {}", file.display()))?;
    status("Wrote", format_args!("{} ({} kB)", file.display(), content.len().div_ceil(1000)));
    Ok(())
}
