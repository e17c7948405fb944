//! The source of a file's bytes: a folder on disk, or files embedded in the program.
//!
//! Both look for the exact name first, and then for the one file whose name differs only in letter
//! case or in how its accents are stored. They are behind a trait so that a program that embeds its
//! folder holds no code for the disk.

use std::collections::BTreeMap;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::{fmt, fs, path};

use super::listings::Listings;
#[cfg(feature = "import")]
use super::name::fold_case;
use super::{Bytes, Name, Within};
use crate::Result;

/// The largest file, in bytes.
const MAX_SIZE: u64 = 64 << 20;

#[derive(Clone, Default)]
pub(super) struct AssetFolder(Option<Arc<dyn Files>>);

/// A source of files. Its `Display` text is how error messages refer to it.
#[cfg_attr(not(feature = "import"), allow(dead_code))]
pub(super) trait Files: fmt::Display + Send + Sync + RefUnwindSafe {
    fn read(&self, name: &Name) -> Result<Bytes>;

    /// The names of the files directly in a folder that end in `ending`, which must be in lower
    /// case.
    fn search(&self, folder: &str, ending: &'static str) -> Vec<String>;

    /// The name and size of every file, at any depth, that has one of some endings. Those are in
    /// lower case with spaces between them.
    fn list(&self, endings: &'static str) -> Vec<(String, u64)>;

    /// Whether any requested file has changed since it was requested, or since the last call.
    fn changed(&self) -> bool;
}

pub(super) struct Disk {
    root: PathBuf,
    seen: Mutex<WatchList>,
}

/// Every file and search that has been requested so far, with its last known state.
#[derive(Default)]
struct WatchList {
    files: BTreeMap<Name, WatchedFile>,
    /// The names that were found for each folder and ending.
    searches: BTreeMap<(String, &'static str), Vec<String>>,
    /// The names that were listed for each set of endings.
    lists: BTreeMap<&'static str, Vec<String>>,
    listings: Listings,
}

/// A file's path, or its expected path if it is missing, and its last known version.
#[derive(PartialEq)]
struct WatchedFile {
    path: PathBuf,
    version: Option<FileVersion>,
}

/// A file's modification time and size.
type FileVersion = (SystemTime, u64);

impl AssetFolder {
    pub fn new(files: impl Files + 'static) -> Self {
        Self(Some(Arc::new(files)))
    }

    pub fn on_disk(root: &Path) -> Self {
        let root = path::absolute(root).unwrap_or_else(|_| root.to_owned());
        Self::new(Disk { root, seen: Mutex::default() })
    }

    pub fn read(&self, name: &Name) -> Result<Bytes> {
        let Some(files) = &self.0 else {
            bail!(
                "the game has no assets folder; give it one with \
                 `Config::assets(nibbit::assets!(\"assets\"))`"
            )
        };
        files.read(name)
    }

    /// The files that end in `ending` and are in the same folder as `file`. If there are none, it
    /// searches each parent folder in turn.
    #[cfg(feature = "import")]
    pub fn nearest(&self, file: &Name, ending: &'static str) -> Vec<Name> {
        let Some(files) = &self.0 else { return Vec::new() };
        let mut folder = file.as_str();
        loop {
            folder = folder.rsplit_once('/').map_or("", |(above, _)| above);
            let names = files.search(folder, ending);
            let found: Vec<Name> =
                names.iter().flat_map(|name| Name::new(&format!("./{folder}/{name}"))).collect();
            if !found.is_empty() || folder.is_empty() {
                return found;
            }
        }
    }

    /// The name and size of every file that has one of some endings, in order of name.
    #[cfg(any(test, feature = "import", feature = "online"))]
    pub fn list(&self, endings: &'static str) -> Vec<(Name, u64)> {
        let files = self.0.iter().flat_map(|files| files.list(endings));
        let mut files: Vec<_> =
            files.filter_map(|(name, size)| Some((Name::new(&name).ok()?, size))).collect();
        files.sort();
        files
    }

    /// The names in that list which start with `prefix`, in any letter case.
    #[cfg(feature = "import")]
    pub fn list_under(&self, prefix: &str, endings: &'static str) -> Vec<Name> {
        let (names, prefix) =
            (self.list(endings).into_iter().map(|(name, _)| name), fold_case(prefix));
        names.filter(|name| fold_case(name.as_str()).starts_with(&prefix)).collect()
    }

    pub fn changed(&self) -> bool {
        self.0.as_ref().is_some_and(|files| files.changed())
    }
}

impl fmt::Display for AssetFolder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(files) => files.fmt(f),
            None => f.write_str("no folder"),
        }
    }
}

impl Files for Disk {
    fn read(&self, name: &Name) -> Result<Bytes> {
        let mut seen = self.seen();
        let found = self.find(name, &mut seen.listings);
        seen.files.entry(name.clone()).or_insert_with(|| self.sight(name, &found));
        drop(seen);
        let path = only(&found, self)?;
        check_size(path.metadata().within("cannot read it")?.len())?;
        Ok(fs::read(path).within("cannot read it")?.into())
    }

    fn search(&self, folder: &str, ending: &'static str) -> Vec<String> {
        let WatchList { searches, listings, .. } = &mut *self.seen();
        let found = listings.search(&self.root, folder, ending);
        searches.entry((folder.to_owned(), ending)).or_insert_with(|| found.clone());
        found
    }

    fn list(&self, endings: &'static str) -> Vec<(String, u64)> {
        let WatchList { lists, listings, .. } = &mut *self.seen();
        let found = listings.list(&self.root, endings);
        lists.entry(endings).or_insert_with(|| found.clone());
        let sized = |name: String| Some((self.root.join(&name).metadata().ok()?.len(), name));
        found.into_iter().filter_map(sized).map(|(size, name)| (name, size)).collect()
    }

    fn changed(&self) -> bool {
        let WatchList { files, searches, lists, listings } = &mut *self.seen();
        // A name can only resolve to a different file when a folder's entries change.
        let entries_changed = listings.changed();
        let mut changed = false;
        for (name, last) in files {
            if entries_changed || file_version(&last.path) != last.version {
                let now = self.sight(name, &self.find(name, listings));
                changed |= now != *last;
                *last = now;
            }
        }
        for ((folder, ending), last) in searches.iter_mut().filter(|_| entries_changed) {
            let now = listings.search(&self.root, folder, ending);
            changed |= now != *last;
            *last = now;
        }
        for (endings, last) in lists.iter_mut().filter(|_| entries_changed) {
            let now = listings.list(&self.root, endings);
            changed |= now != *last;
            *last = now;
        }
        changed
    }
}

impl fmt::Display for Disk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root.display().fmt(f)
    }
}

impl Disk {
    fn seen(&self) -> MutexGuard<'_, WatchList> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn sight(&self, name: &Name, found: &[PathBuf]) -> WatchedFile {
        let path = found.first().cloned().unwrap_or_else(|| self.root.join(name.as_str()));
        WatchedFile { version: file_version(&path), path }
    }

    /// The file with exactly this name, or else every file whose name differs only in case or
    /// accent encoding.
    fn find(&self, name: &Name, listings: &mut Listings) -> Vec<PathBuf> {
        let exact = self.root.join(name.as_str());
        if exact.is_file() {
            return vec![exact];
        }
        let mut found = listings.find(&self.root, name.as_str());
        found.retain(|path| path.is_file());
        found
    }
}

fn file_version(path: &Path) -> Option<FileVersion> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The only match for a name. It is an error if there are none or several.
pub(super) fn only<'a, T>(found: &'a [T], place: &dyn Files) -> Result<&'a T> {
    match found {
        [] => bail!("there is no such file in {place}"),
        [one] => Ok(one),
        _ => bail!(
            "{} files have this name in other letter cases or forms of accents; \
             use the exact name of one, or rename the others",
            found.len()
        ),
    }
}

pub(super) fn check_size(bytes: u64) -> Result<()> {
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

    #[test]
    fn a_file_is_followed_from_one_spelling_to_another() {
        let dir = tempfile::tempdir().unwrap();
        let assets = Assets::from_dir(dir.path());
        assets.text("art/é.txt").unwrap_err();
        fs::create_dir(dir.path().join("Art")).unwrap();
        assert!(!assets.changed());

        let [first, second] = ["Art/E\u{301}.TXT", "Art/É.txt"].map(|name| dir.path().join(name));
        fs::write(&first, "one").unwrap();
        assert_eq!(assets.text("art/é.txt").unwrap(), "one");
        assert!(assets.changed() && !assets.changed());
        fs::remove_file(first).unwrap();
        assert!(assets.changed() && !assets.changed());
        fs::write(second, "two").unwrap();
        assert!(assets.changed() && !assets.changed());
        assert_eq!(assets.text("art/é.txt").unwrap(), "two");
    }

    /// Reading a folder allocates for each entry, so allocations count the work on any machine.
    #[test]
    fn other_spellings_and_missing_files_cost_no_more_to_poll_than_exact_names() {
        const FILES: u64 = 500;
        let dir = tempfile::tempdir().unwrap();
        (0..FILES).for_each(|n| fs::write(dir.path().join(format!("{n}.PNG")), "").unwrap());
        std::thread::sleep(crate::assets::listings::timestamp_step(
            file_version(dir.path()).unwrap().0,
        ));
        let [exact, other, missing] = ["PNG", "png", "gif"].map(|extension| {
            let assets = Assets::from_dir(dir.path());
            let load = |n: &u64| assets.bytes(&format!("{n}.{extension}")).is_ok();
            let loading = allocation_counter::measure(|| {
                assert_eq!((0..FILES).filter(load).count() == 0, extension == "gif");
            });
            assert!(loading.count_total < 50 * FILES, "{extension}: {loading:?}");
            allocation_counter::measure(|| assert!(!assets.changed())).count_total
        });
        assert!(other.max(missing) <= exact + 2, "{exact}, {other}, {missing}");
    }

    #[test]
    #[cfg(feature = "import")]
    fn a_new_file_of_a_kind_that_was_listed_is_a_change() {
        let dir = tempfile::tempdir().unwrap();
        let save = |name: &str| fs::write(dir.path().join(name), "").unwrap();
        fs::create_dir(dir.path().join("art")).unwrap();
        let assets = Assets::from_dir(dir.path());
        assert_eq!(assets.folder.list("hex gpl"), []);
        save("art/a.png");
        assert!(!assets.changed());
        save("art/a.GPL");
        assert!(assets.changed() && !assets.changed());
        assert_eq!(assets.folder.list("hex gpl"), [(Name::new("art/a.GPL").unwrap(), 0)]);
    }

    #[test]
    #[cfg(feature = "import")]
    fn making_saving_or_removing_a_tiled_project_is_a_change() {
        let dir = tempfile::tempdir().unwrap();
        let save = |name: &str, text: &str| fs::write(dir.path().join(name), text).unwrap();
        fs::create_dir(dir.path().join("maps")).unwrap();
        let map =
            "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'/>";
        save("maps/a.tmx", map);
        let assets = Assets::from_dir(dir.path());
        let reloads = || {
            let changed = assets.changed();
            assets.map("maps/a.tmx").unwrap();
            changed
        };
        assert!(!reloads());
        save("maps/a.tiled-session", "{}");
        save("._a.tiled-project", "");
        assert!(!reloads());
        for (name, text) in
            [("a.tiled-project", "{}"), ("a.tiled-project", "{ }"), ("maps/b.tiled-project", "{}")]
        {
            save(name, text);
            assert!(reloads() && !reloads(), "{name}");
        }
        fs::remove_file(dir.path().join("maps/b.tiled-project")).unwrap();
        assert!(reloads() && !reloads());
    }
}
