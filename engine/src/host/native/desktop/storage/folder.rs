//! A game's own folder, and the files in it.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{self, Path, PathBuf};
use std::{env, fmt};

use directories::BaseDirs;
use fnv::FnvHasher;

use crate::host::native::desktop::slug::slug;
use crate::host::session::saves::{MAX_FILE_BYTES, Slot, Store};
use crate::{Error, Result};

/// More links in a row than this are taken for a loop.
const MAX_LINKS: usize = 40;

/// It has no path on a system where the user has no home.
pub(super) struct SaveFolder(pub Option<PathBuf>);

impl SaveFolder {
    pub fn of_game(id: &str) -> Self {
        let root = match env::var_os("NIBBIT_DATA_DIR").filter(|root| !root.is_empty()) {
            Some(root) => path::absolute(root).ok(),
            None => BaseDirs::new().map(|dirs| dirs.data_dir().join("nibbit")),
        };
        Self(root.map(|root| root.join(name(id))))
    }

    fn path(&self) -> Result<&Path> {
        self.0.as_deref().ok_or_else(|| Error::new("there is no home folder; set NIBBIT_DATA_DIR"))
    }

    fn file(&self, slot: Slot) -> Result<PathBuf> {
        Ok(self.path()?.join(file_name(slot)))
    }
}

impl Store for SaveFolder {
    type Lock = File;

    fn lock(&self) -> Result<File> {
        let folder = self.path()?;
        fs::create_dir_all(folder)?;
        let file =
            File::options().create(true).truncate(false).write(true).open(folder.join("lock"))?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(error.into()),
            _ => Ok(file),
        }
    }

    fn read(&self, slot: Slot) -> Result<Option<Vec<u8>>> {
        let (path, mut bytes) = (self.file(slot)?, Vec::new());
        match File::open(&path) {
            // A link to a folder that is gone, such as an unplugged disk, is not a free slot.
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let is_cut_off =
                    path.is_symlink() && !behind_links(path).with_file_name("").is_dir();
                if is_cut_off { Err(error.into()) } else { Ok(None) }
            }
            file => {
                file?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
                Ok(Some(bytes))
            }
        }
    }

    fn write(&self, slot: Slot, text: &str) -> Result<()> {
        // The lock makes one name enough, so games that are killed leave no pile of drafts.
        let file = behind_links(self.file(slot)?);
        let draft = file.with_file_name(".nibbit-draft");
        // Every other file is as private as the player has made the main one.
        let model =
            [self.file(Slot::Main(0))?, file.clone()].into_iter().find_map(|it| it.metadata().ok());
        let model = file.metadata().ok().filter(|_| slot != Slot::Backup).or(model);
        let replace = || -> io::Result<()> {
            _ = fs::remove_file(&draft);
            let mut out = File::create_new(&draft)?;
            // Some file systems have no permissions to set.
            _ = model
                .filter(fs::Metadata::is_file)
                .map(|model| out.set_permissions(model.permissions()));
            out.write_all(text.as_bytes())?;
            out.sync_all()?;
            drop(out);
            fs::rename(&draft, &file)
        };
        replace().inspect_err(|_| _ = fs::remove_file(&draft))?;
        // This makes the new name outlast a power cut. Windows cannot open a folder to do so.
        _ = File::open(file.with_file_name("")).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn remove(&self, slot: Slot) -> Result<()> {
        Ok(fs::remove_file(self.file(slot)?)?)
    }

    fn probe(&self) -> Result<()> {
        let file = behind_links(self.file(Slot::Main(0))?);
        let existing = file.ancestors().skip(1).find(|folder| folder.exists());
        let mut trial = tempfile::tempfile_in(existing.unwrap_or(&file))?;
        Ok(trial.write_all(&[0; 4096])?)
    }

    fn name(&self, slot: Slot) -> impl fmt::Display {
        self.file(slot).map_or_else(|_| file_name(slot), |file| file.display().to_string())
    }
}

fn file_name(slot: Slot) -> String {
    match slot {
        Slot::Main(0) => "save.json".into(),
        Slot::Main(n) => format!("save-{}.json", n + 1),
        Slot::Spare(n) => format!("other-{}.json", n + 1),
        Slot::Backup => "backup.json".into(),
    }
}

/// Where a path leads, whether or not there is a file there yet.
fn behind_links(mut path: PathBuf) -> PathBuf {
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.with_file_name("").join(target);
    }
    path
}

/// A folder name that is safe on every system: the id's plain words, and its FNV-1a hash.
///
/// The hash keeps ids apart that differ only in case or signs, and avoids names such as `con`.
pub(super) fn name(id: &str) -> String {
    let mut words = slug(id, char::is_ascii_alphanumeric);
    words += if words.is_empty() { "" } else { "-" };
    let mut hasher = FnvHasher::default();
    hasher.write(id.as_bytes());
    format!("{words:.40}{:016x}", hasher.finish())
}
