//! A folder whose files are embedded in the program.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use super::folder::{Files, check_size, only};
use super::name::{fold_case, fold_case_and_accents, has_any_ending};
use super::{Bytes, Name};
use crate::Result;

/// The name and the content of each file, in order of name.
pub(super) type Contents = &'static [(&'static str, &'static [u8])];

pub(super) struct Embedded {
    files: Contents,
    fold: fn(&str) -> String,
    /// The indices in `files` for each folded name. It is built the first time that a name has no
    /// exact match.
    by_folded_name: OnceLock<BTreeMap<String, Vec<usize>>>,
}

impl Embedded {
    /// The Unicode tables are linked only if `ACCENTS` is true. ASCII names do not need them.
    pub fn new<const ACCENTS: bool>(files: Contents) -> Self {
        let fold = const { if ACCENTS { fold_case_and_accents } else { fold_case } };
        Self { files, fold, by_folded_name: OnceLock::new() }
    }

    fn other_spellings(&self, name: &Name) -> &[usize] {
        let by_folded_name = self.by_folded_name.get_or_init(|| {
            let mut by_folded_name = BTreeMap::<String, Vec<usize>>::new();
            for (place, (name, _)) in self.files.iter().enumerate() {
                by_folded_name.entry((self.fold)(name)).or_default().push(place);
            }
            by_folded_name
        });
        by_folded_name.get(&(self.fold)(name.as_str())).map_or(&[], Vec::as_slice)
    }
}

impl Files for Embedded {
    fn read(&self, name: &Name) -> Result<Bytes> {
        let place = match self.files.binary_search_by_key(&name.as_str(), |file| file.0) {
            Ok(place) => place,
            Err(_) => *only(self.other_spellings(name), self)?,
        };
        let (_, bytes) = self.files[place];
        check_size(bytes.len() as u64)?;
        Ok(bytes.into())
    }

    fn search(&self, folder: &str, ending: &'static str) -> Vec<String> {
        let mut found = Vec::new();
        for (path, _) in self.files {
            let tail = &path.as_bytes()[path.len().saturating_sub(ending.len())..];
            if tail.eq_ignore_ascii_case(ending.as_bytes()) {
                let (own, name) = path.rsplit_once('/').unwrap_or(("", path));
                found.extend(((self.fold)(own) == (self.fold)(folder)).then(|| name.to_owned()));
            }
        }
        found
    }

    fn list(&self, endings: &'static str) -> Vec<(String, u64)> {
        let files = self.files.iter().filter(|(name, _)| has_any_ending(name, endings));
        files.map(|&(name, bytes)| (name.to_owned(), bytes.len() as u64)).collect()
    }

    fn changed(&self) -> bool {
        false
    }
}

impl fmt::Display for Embedded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the embedded assets folder")
    }
}
