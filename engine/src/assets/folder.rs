//! Where the bytes come from: a folder on disk, or files held in the program.
//!
//! Both look for the exact name first, and then for the one file whose name differs only in case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::{fmt, fs, path};

use super::{Bytes, Name, Within};
use crate::Result;

/// The largest file, in bytes.
const MAX_SIZE: u64 = 64 << 20;

#[derive(Clone, Default)]
pub(super) enum Folder {
    #[default]
    Unset,
    Disk(Arc<Disk>),
    Embedded(&'static [(&'static str, &'static [u8])]),
}

pub(super) struct Disk {
    root: PathBuf,
    /// Every file asked for so far, as it was last seen.
    seen: Mutex<BTreeMap<Name, Option<Stamp>>>,
}

/// When a file was saved, and its size.
type Stamp = (SystemTime, u64);

impl Folder {
    pub fn on_disk(root: &Path) -> Self {
        let root = path::absolute(root).unwrap_or_else(|_| root.to_owned());
        Self::Disk(Arc::new(Disk { root, seen: Mutex::default() }))
    }

    pub fn read(&self, name: &Name) -> Result<Bytes> {
        match self {
            Self::Unset => bail!(
                "the game has no assets folder; give it one with \
                 `Config::assets(nibbit::assets!(\"assets\"))`"
            ),
            Self::Disk(disk) => {
                disk.seen().entry(name.clone()).or_insert_with(|| disk.stamp(name));
                let path = self.only(disk.find(name))?;
                check_size(path.metadata().within("cannot read it")?.len())?;
                Ok(fs::read(path).within("cannot read it")?.into())
            }
            Self::Embedded(files) => {
                let (_, bytes) = match files.binary_search_by_key(&name.as_str(), |file| file.0) {
                    Ok(index) => &files[index],
                    Err(_) => self
                        .only(files.iter().filter(|file| alike(file.0, name.as_str())).collect())?,
                };
                check_size(bytes.len() as u64)?;
                Ok((*bytes).into())
            }
        }
    }

    pub fn changed(&self) -> bool {
        let Self::Disk(disk) = self else { return false };
        let mut changed = false;
        for (name, stamp) in disk.seen().iter_mut() {
            let now = disk.stamp(name);
            changed |= now != *stamp;
            *stamp = now;
        }
        changed
    }

    fn only<T>(&self, mut found: Vec<T>) -> Result<T> {
        match found.len() {
            0 => bail!("there is no such file in {self}"),
            1 => Ok(found.remove(0)),
            count => bail!("{count} files have this name in other letter cases; use one's own"),
        }
    }
}

impl fmt::Display for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.write_str("no folder"),
            Self::Disk(disk) => disk.root.display().fmt(f),
            Self::Embedded(_) => f.write_str("the embedded assets folder"),
        }
    }
}

impl Disk {
    fn seen(&self) -> MutexGuard<'_, BTreeMap<Name, Option<Stamp>>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stamp(&self, name: &Name) -> Option<Stamp> {
        let metadata = self.find(name).first()?.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    /// The file with exactly this name, or else all that have it in another case.
    fn find(&self, name: &Name) -> Vec<PathBuf> {
        let exact = self.root.join(name.as_str());
        if exact.is_file() {
            return vec![exact];
        }
        let mut found = vec![self.root.clone()];
        for part in name.as_str().split('/') {
            let entries = found.iter().flat_map(fs::read_dir).flatten().flatten();
            found = entries
                .filter(|entry| entry.file_name().to_str().is_some_and(|name| alike(name, part)))
                .map(|entry| entry.path())
                .collect();
        }
        found.retain(|path| path.is_file());
        found
    }
}

fn alike(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_SIZE {
        bail!("it has {} MiB, and the limit is {} MiB", bytes.div_ceil(1 << 20), MAX_SIZE >> 20);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Assets;

    #[test]
    fn a_change_to_a_file_that_was_asked_for_is_reported_once() {
        let dir = tempfile::tempdir().unwrap();
        let save = |name: &str, text: &str| fs::write(dir.path().join(name), text).unwrap();
        save("Song.mml", "c");
        let assets = Assets::from_dir(dir.path());
        assets.clone().text("song.mml").unwrap();
        assets.text("missing.txt").unwrap_err();

        save("unused.txt", "");
        assert!(!assets.changed());
        save("Song.mml", "cde");
        assets.text("song.mml").unwrap();
        assert!(assets.changed() && !assets.changed());
        save("missing.txt", "");
        assert!(assets.changed() && !assets.changed());
    }
}
