//! A game's own folder, and the files in it.

use std::env;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{self, Path, PathBuf};

use directories::BaseDirs;

use crate::save::ledger::{MAX_BYTES, Shelf, too_large};
use crate::{Error, Result};

/// It has no path on a system where the user has no home.
pub(super) struct Folder(pub Option<PathBuf>);

impl Folder {
    pub fn of_game(id: &str) -> Self {
        let root = match env::var_os("NIBBIT_DATA_DIR").filter(|root| !root.is_empty()) {
            Some(root) => path::absolute(root).ok(),
            None => BaseDirs::new().map(|dirs| dirs.data_dir().join("nibbit")),
        };
        Self(root.map(|root| root.join(name(id))))
    }

    /// Waits for other copies of the game, and keeps them out until the file is dropped.
    pub fn lock(&self) -> Result<File> {
        let folder = self.path()?;
        fs::create_dir_all(folder).map_err(Error::new)?;
        let mut options = File::options();
        let file =
            options.create(true).write(true).open(folder.join("lock")).map_err(Error::new)?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(Error::new(error)),
            _ => Ok(file),
        }
    }

    fn path(&self) -> Result<&Path> {
        self.0.as_deref().ok_or_else(|| Error::new("there is no home folder; set NIBBIT_DATA_DIR"))
    }
}

impl Shelf for Folder {
    fn read(&self, slot: u32) -> Result<Option<String>> {
        let file = match File::open(self.path()?.join(file_name(slot))) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file.map_err(Error::new)?,
        };
        let mut text = String::new();
        let read = file.take(MAX_BYTES as u64 + 1).read_to_string(&mut text).map_err(Error::new)?;
        if read > MAX_BYTES { Err(too_large()) } else { Ok(Some(text)) }
    }

    fn write(&self, slot: u32, text: &str) -> Result<()> {
        // The lock makes one name enough, so games that are killed leave no pile of drafts.
        let folder = self.path()?;
        let draft = folder.join("draft");
        let replace = || -> io::Result<()> {
            let mut file = File::create(&draft)?;
            file.write_all(text.as_bytes())?;
            file.sync_all()?;
            drop(file);
            fs::rename(&draft, folder.join(file_name(slot)))
        };
        if let Err(error) = replace() {
            let _ = fs::remove_file(&draft);
            return Err(Error::new(error));
        }
        // This makes the new name outlast a power cut. Windows cannot open a folder to do so.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn warn(&self, slot: Option<u32>, message: &str) {
        let mut place = self.0.clone().unwrap_or_else(|| "saves".into());
        place.extend(slot.map(file_name));
        // Unlike `eprintln!`, this does not panic where the terminal is gone or the disk is full.
        let _ = writeln!(io::stderr(), "nibbit: {}: {message}", place.display());
    }
}

fn file_name(slot: u32) -> String {
    if slot == 0 { "save.json".into() } else { format!("save-{}.json", slot + 1) }
}

/// A folder name that is safe on every system: the id's plain words, and its FNV-1a hash.
///
/// The hash keeps ids apart that differ only in case or signs, and avoids names such as `con`.
pub(super) fn name(id: &str) -> String {
    let words = id.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: String = words.map(|word| word.to_ascii_lowercase() + "-").collect();
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{words:.40}{:016x}", id.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}
