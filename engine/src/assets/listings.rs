//! Caches the listings of folders on disk, so that a name that differs in case or accent encoding
//! is found without reading its folder again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, mem};

use super::name::{fold_case_and_accents, has_any_ending, is_clutter};

#[derive(Default)]
pub(super) struct Listings {
    folders: BTreeMap<PathBuf, Listing>,
    /// Whether a folder has been read again since the last call of `changed`.
    reread: bool,
}

struct Listing {
    /// The names of the entries, by their folded form.
    names: BTreeMap<String, Vec<String>>,
    modified: Option<SystemTime>,
    /// Whether it was read so soon after a change that another change could have the same
    /// timestamp.
    may_be_stale: bool,
}

impl Listings {
    /// Everything under `root` that matches this path, ignoring case and accent encoding.
    pub fn find(&mut self, root: &Path, path: &str) -> Vec<PathBuf> {
        let mut found = vec![root.to_owned()];
        for part in path.split_terminator('/').map(fold_case_and_accents) {
            for folder in mem::take(&mut found) {
                let names = self.current(&folder).names.get(&part);
                found.extend(names.into_iter().flatten().map(|name| folder.join(name)));
            }
        }
        found
    }

    /// The names of the files directly in `folder` that end in `ending`, ignoring case.
    pub fn search(&mut self, root: &Path, folder: &str, ending: &str) -> Vec<String> {
        let mut found = Vec::new();
        for folder in self.find(root, folder) {
            let names = self.current(&folder).names.iter().filter(|(key, _)| key.ends_with(ending));
            let is_asset = |name: &&String| !is_clutter(name) && folder.join(name).is_file();
            found.extend(names.flat_map(|(_, names)| names).filter(is_asset).cloned());
        }
        found
    }

    /// The paths from `root` of the files at any depth that have one of some endings.
    pub fn list(&mut self, root: &Path, endings: &str) -> Vec<String> {
        let mut found = Vec::new();
        self.list_below(root, "", endings, &mut Vec::new(), &mut found);
        found
    }

    fn list_below(
        &mut self,
        folder: &Path,
        prefix: &str,
        endings: &str,
        above: &mut Vec<PathBuf>,
        found: &mut Vec<String>,
    ) {
        // A link to a folder above this one would never end.
        let Some(real) = folder.canonicalize().ok().filter(|it| !above.contains(it)) else {
            return;
        };
        above.push(real);
        let names: Vec<String> = self.current(folder).names.values().flatten().cloned().collect();
        for name in names.iter().filter(|name| !is_clutter(name)) {
            let path = folder.join(name);
            if path.is_dir() {
                self.list_below(&path, &format!("{prefix}{name}/"), endings, above, found);
            } else if has_any_ending(name, endings) && path.is_file() {
                found.push(format!("{prefix}{name}"));
            }
        }
        above.pop();
    }

    /// Whether the entries of any folder may have changed since the last call. It costs one `stat`
    /// for each folder.
    pub fn changed(&mut self) -> bool {
        let count = self.folders.len();
        self.folders.retain(|folder, listing| listing.is_current(folder));
        mem::take(&mut self.reread) || self.folders.len() < count
    }

    fn current(&mut self, folder: &Path) -> &Listing {
        let listing = self.folders.entry(folder.to_owned());
        let listing = listing.and_modify(|listing| {
            if !listing.is_current(folder) {
                *listing = Listing::read(folder);
                self.reread = true;
            }
        });
        listing.or_insert_with(|| Listing::read(folder))
    }
}

impl Listing {
    fn read(folder: &Path) -> Self {
        let modified = modified(folder);
        let may_be_stale = modified.is_some_and(|time| {
            time.elapsed().unwrap_or_else(|ahead| ahead.duration()) < timestamp_step(time)
        });
        let mut names = BTreeMap::<String, Vec<String>>::new();
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        for name in entries.filter_map(|entry| entry.file_name().into_string().ok()) {
            names.entry(fold_case_and_accents(&name)).or_default().push(name);
        }
        Self { names, modified, may_be_stale }
    }

    fn is_current(&self, folder: &Path) -> bool {
        !self.may_be_stale && modified(folder) == self.modified
    }
}

fn modified(folder: &Path) -> Option<SystemTime> {
    folder.metadata().ok()?.modified().ok()
}

/// The resolution of the file system's timestamps, judged from one of them. Some file systems keep
/// whole seconds, and the others follow the system's timer.
pub(super) fn timestamp_step(time: SystemTime) -> Duration {
    let since_epoch = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    Duration::from_millis(if since_epoch.subsec_nanos() == 0 { 2000 } else { 20 })
}
