//! The zip that is uploaded. The same files always give the same bytes.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{System, ZipWriter};

use super::MARK;

/// A file of up to this size gets level 10, which is Zopfli. That is slow, and saves a page about 1%.
const SMALL: usize = 1 << 20;

/// A file in an archive.
pub struct Entry {
    /// It has forward slashes.
    pub path: String,
    pub content: Vec<u8>,
    pub is_program: bool,
}

impl Entry {
    pub fn file(path: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), content: content.into(), is_program: false }
    }

    pub fn program(path: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        Self { is_program: true, ..Self::file(path, content) }
    }
}

pub fn zip(entries: &[Entry]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(MARK)?;
    for entry in entries {
        // The run bit counts only in an archive that says it is from Unix.
        let options = SimpleFileOptions::default()
            .compression_level(Some(if entry.content.len() <= SMALL { 10 } else { 9 }))
            .with_zopfli_buffer(Some(SMALL))
            .system(System::Unix)
            .unix_permissions(if entry.is_program { 0o755 } else { 0o644 });
        zip.start_file(&entry.path, options)?;
        zip.write_all(&entry.content)?;
    }
    Ok(zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::is_export;

    #[test]
    fn only_a_program_has_the_run_bit_and_the_zip_is_known_again() {
        let zip =
            zip(&[Entry::program("Ö.app/hop", "code"), Entry::file("notes", "text")]).unwrap();
        assert!(is_export(&zip) && !is_export(b"<p>My blog</p>"));
        let mut archive = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
        for (path, mode, content) in [("Ö.app/hop", 0o755, "code"), ("notes", 0o644, "text")] {
            let file = archive.by_name(path).unwrap();
            assert_eq!(file.unix_mode().unwrap() & 0o777, mode);
            assert_eq!(std::io::read_to_string(file).unwrap(), content);
        }
    }
}
