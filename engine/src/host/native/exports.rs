//! Writes the capture keys' files from other threads, each under a name that is still free.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::{env, fs};

use directories::UserDirs;

use super::log;
use crate::host::session::Export;
use crate::{Error, Result};

/// Dropping it waits for the files that are being written.
pub(super) struct Exports {
    stem: String,
    jobs: Vec<JoinHandle<String>>,
}

impl Exports {
    pub fn new(title: &str) -> Self {
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.collect::<Vec<_>>().join("-").to_lowercase();
        let stem = if stem.is_empty() { "nibbit".into() } else { format!("{stem:.40}") };
        Self { stem, jobs: Vec::new() }
    }

    pub fn start(&mut self, export: Export) {
        let stem = self.stem.clone();
        self.jobs.push(thread::spawn(move || {
            let news = match save(export, &stem) {
                Ok(path) => format!("Saved {}", path.display()),
                Err(error) => format!("Cannot save the capture: {error}"),
            };
            log(&news);
            news
        }));
    }

    /// What to tell the player about a file that is done.
    pub fn news(&mut self) -> Option<String> {
        self.jobs.extract_if(.., |job| job.is_finished()).next()?.join().ok()
    }
}

impl Drop for Exports {
    fn drop(&mut self) {
        self.jobs.drain(..).for_each(|job| _ = job.join());
    }
}

/// Writes to the working folder or, where a launcher has made that read-only, to the user's pictures.
fn save(export: Export, stem: &str) -> Result<PathBuf> {
    let extension = export.extension();
    let content = export.encode()?;
    let write_in = |folder: &Path| write_new(folder, stem, extension, &content);
    let written = env::current_dir().and_then(|folder| write_in(&folder)).or_else(|error| {
        let user = UserDirs::new().ok_or(error)?;
        write_in(user.picture_dir().unwrap_or(user.home_dir()))
    });
    written.map_err(Error::new)
}

fn write_new(folder: &Path, stem: &str, extension: &str, content: &[u8]) -> io::Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("{stem}-{number:03}.{extension}"));
        match File::create_new(&path).map(|mut file| file.write_all(content)) {
            Ok(Ok(())) => return Ok(path),
            Ok(Err(error)) => return fs::remove_file(&path).and(Err(error)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
}
