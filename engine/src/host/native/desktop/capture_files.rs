//! Writes the capture keys' files from other threads, each under a name that is still free.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::{env, fs};

use directories::UserDirs;

use super::slug::slug;
use crate::host::native::log;
use crate::host::session::KeyCapture;
use crate::{Config, Result};

/// Dropping it waits for the files that are being written.
pub(super) struct CaptureFiles {
    stem: String,
    is_for_developer: bool,
    jobs: Vec<JoinHandle<String>>,
}

impl CaptureFiles {
    pub fn new(config: &Config) -> Self {
        let stem = slug(&config.title, |character| character.is_alphanumeric());
        let stem = if stem.is_empty() { "nibbit".into() } else { format!("{stem:.40}") };
        Self { stem, is_for_developer: config.developer_keys, jobs: Vec::new() }
    }

    pub fn start(&mut self, capture: KeyCapture) {
        let (stem, is_for_developer) = (self.stem.clone(), self.is_for_developer);
        self.jobs.push(thread::spawn(move || {
            let news = match save(capture, &stem, is_for_developer) {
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

    /// Waits for the files that are being written.
    pub fn finish(&mut self) {
        self.jobs.drain(..).for_each(|job| _ = job.join());
    }
}

impl Drop for CaptureFiles {
    fn drop(&mut self) {
        self.finish();
    }
}

/// A developer's files go in the working folder, if it can be written. All others go with the
/// user's pictures.
fn save(capture: KeyCapture, stem: &str, is_for_developer: bool) -> Result<PathBuf> {
    let (extension, content) = match capture {
        KeyCapture::Png(image, palette) => ("png", image.to_png(&palette)?),
        KeyCapture::Gif(clip) => ("gif", clip.into_gif()),
        #[cfg(any(test, feature = "online"))]
        KeyCapture::Replay(file) => ("replay", file),
    };
    let write_in = |folder: &Path| write_new(folder, stem, extension, &content);
    if is_for_developer && let Ok(path) = env::current_dir().and_then(|folder| write_in(&folder)) {
        return Ok(path);
    }
    let user = UserDirs::new().ok_or("there is no home folder")?;
    let (home, usual) = (user.home_dir(), user.home_dir().join("Pictures"));
    let pictures = user.picture_dir().into_iter().chain([&*usual]).find(|folder| folder.is_dir());
    Ok(write_in(pictures.unwrap_or(home))?)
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
