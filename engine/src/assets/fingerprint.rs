//! A number that tells whether two machines have the same assets.

use std::hash::Hasher;

use twox_hash::XxHash64;

use super::Assets;
use super::name::ANY_ENDING;

impl Assets {
    /// A hash of all the files. It is the same on disk and embedded, and whatever a system or Git has
    /// done to line endings and to the spelling of names.
    pub(crate) fn fingerprint(&self) -> u64 {
        let hashes = self.folder.list(ANY_ENDING).into_iter().map(|(name, _)| {
            let mut hasher = XxHash64::with_seed(0);
            // An accent can be stored in two ways, and the tables to tell them apart are large.
            if name.as_str().is_ascii() {
                hasher.write(name.as_str().to_ascii_lowercase().as_bytes());
            }
            let content = self.folder.read(&name).unwrap_or_default();
            content.split(|&byte| byte == b'\r').for_each(|part| hasher.write(part));
            hasher.finish()
        });
        hashes.fold(0, u64::wrapping_add)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_a_real_change_to_the_files_changes_it() {
        let dir = tempfile::tempdir().unwrap();
        fs::create_dir(dir.path().join("Maps")).unwrap();
        for (name, text) in [("Maps/a.TXT", "1\r\n2"), ("story", "3"), (".DS_Store", "4")] {
            fs::write(dir.path().join(name), text).unwrap();
        }
        let on_disk = Assets::from_dir(dir.path()).fingerprint();
        let is_same = |files| Assets::embedded(files).fingerprint() == on_disk;
        assert!(is_same(&[("maps/a.txt", b"1\n2"), ("story", b"3")]));
        assert!(!is_same(&[("maps/a.txt", b"1\n2"), ("story", b"4")]));
        assert!(!is_same(&[("maps/a.txt", b"3"), ("story", b"1\n2")]));
        assert!(!is_same(&[("maps/a.txt", b"1\n2")]));
    }
}
