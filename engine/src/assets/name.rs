//! The name of a file inside the folder.
//!
//! Names are resolved as text, never by the operating system, so that a folder on disk and an
//! embedded one accept the same names on every platform.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::Result;

/// Calls a function or a macro with an argument, and with the patterns of the files and folders
/// that are hidden or are backups. No build loads those, and none embeds them.
#[doc(hidden)]
#[macro_export]
macro_rules! with_clutter {
    ([$($callee:tt)*] $argument:tt) => {
        $($callee)*(
            $argument,
            ".* *~ #*# *.bak *.orig *.swp *.tmp *.tiled-session *thumbs.db *desktop.ini"
        )
    };
}

/// Whether a file or a folder is hidden, or is an editor's backup.
pub(super) fn is_clutter(name: &str) -> bool {
    fn fits_any(name: &str, patterns: &str) -> bool {
        let fits = |(start, end): (&str, &str)| name.starts_with(start) && name.ends_with(end);
        patterns.split(' ').any(|pattern| pattern.split_once('*').is_some_and(fits))
    }
    let name = &name.to_ascii_lowercase();
    with_clutter!([fits_any] name)
}

/// The endings that every name has.
pub(super) const ANY_ENDING: &str = "*";

/// Whether what follows the last dot of a name is among some endings, which have spaces between them.
pub(super) fn has_any_ending(name: &str, endings: &str) -> bool {
    let is_among = |own: &str| endings.split(' ').any(|ending| own.eq_ignore_ascii_case(ending));
    endings == ANY_ENDING || name.rsplit_once('.').is_some_and(|(_, own)| is_among(own))
}

/// A form of a name that is the same for every letter case.
pub(super) fn fold_case(name: &str) -> String {
    name.chars().flat_map(char::to_lowercase).collect()
}

/// Like [`fold_case`], and also the same for precomposed and decomposed accents.
pub(super) fn fold_case_and_accents(name: &str) -> String {
    fold_case(name).nfd().collect()
}

/// A path that stays inside the folder, with `/` between its parts and no `.` or `..` among them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Name(String);

impl Name {
    pub fn new(path: &str) -> Result<Self> {
        Self::resolve("", path)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn resolve(folder: &str, path: &str) -> Result<Self> {
        let mut parts: Vec<&str> = folder.split_terminator('/').collect();
        let mut outside = path.starts_with(['/', '\\']);
        for part in path.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => outside |= parts.pop().is_none(),
                _ => parts.push(part),
            }
        }
        // Windows treats a component such as `C:` as a drive, wherever it is in the path.
        if outside || parts.iter().any(|part| part.as_bytes().get(1) == Some(&b':')) {
            bail!(
                "{path}: it is outside the assets folder; move it inside, and name it from there"
            );
        }
        if parts.iter().any(|part| is_clutter(part)) {
            bail!("{path}: hidden files and backups are not assets; rename it");
        }
        if parts.is_empty() {
            bail!("{path:?} is not the name of a file");
        }
        Ok(Self(parts.join("/")))
    }
}

#[cfg(feature = "import")]
impl Name {
    /// The file that this one refers to by a relative path.
    pub fn sibling(&self, path: &str) -> Result<Self> {
        Self::resolve(self.0.rsplit_once('/').map_or("", |(folder, _)| folder), path)
    }

    /// The name by which a game can load a file that this one refers to. A path that cannot be an
    /// asset's is returned unchanged.
    pub fn refer_to(&self, path: &str) -> String {
        self.sibling(path).map_or_else(|_| path.to_owned(), |name| name.0)
    }

    /// The last part, without its extension.
    pub fn stem(&self) -> &str {
        let last = self.0.rsplit_once('/').map_or(&*self.0, |(_, last)| last);
        last.rsplit_once('.').map_or(last, |(stem, _)| stem)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.0.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
