//! Finds the frames of a sheet by the names that its file gave them.

use super::Sheet;
use crate::{Error, Result};

impl Sheet {
    /// Adds a name for every frame.
    #[cfg(feature = "import")]
    pub(crate) fn with_names(mut self, names: Vec<String>) -> Self {
        self.names = names.into();
        self
    }

    /// The name of each frame, if the sheet's file gave them.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The number of the frame with this name, for [`frame`](Self::frame). An ending such as `.png`
    /// may be left out.
    pub fn find(&self, name: &str) -> Result<usize> {
        let exact = self.names.iter().position(|own| own == name);
        exact.or_else(|| self.names.iter().position(|own| stem(own) == name)).ok_or_else(|| {
            let known = listed(self.names.iter().map(String::as_str));
            Error::new(format_args!("the sheet has no frame {name:?}; it has {known}"))
        })
    }

    /// The frames that are called `name` and a number, such as `walk_01.png`, in order of number.
    pub(super) fn series(&self, name: &str) -> Vec<usize> {
        let number = |own: &str| {
            let digits =
                stem(own).strip_prefix(name)?.trim_start_matches(['_', '-', ' ', '/', '.']);
            digits.parse::<u32>().ok()
        };
        let names = self.names.iter().enumerate();
        let mut series: Vec<_> = names.filter_map(|(n, own)| Some((number(own)?, n))).collect();
        series.sort_unstable();
        series.into_iter().map(|(_, frame)| frame).collect()
    }
}

/// A name without the ending of a file.
fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, ending)) if ending.bytes().all(|byte| byte.is_ascii_alphabetic()) => stem,
        _ => name,
    }
}

/// The first few of some names, for an error.
pub(super) fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const MOST: usize = 20;
    let (count, first) = (names.len(), Vec::from_iter(names.take(MOST)));
    match count.saturating_sub(MOST) {
        0 => format!("{first:?}"),
        more => format!("{first:?} and {more} more"),
    }
}
