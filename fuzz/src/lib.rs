//! What the fuzz targets share: a folder in which the input is one file among some sound ones.
//!
//! A target fails if it panics, or if an error does not name its file.

use std::path::{Path, PathBuf};
use std::{env, fs};

use nibbit::{Assets, Result};

/// The folder that `.ci/fuzz` has filled with the files that an input may refer to.
fn folder() -> PathBuf {
    env::var_os("NIBBIT_FUZZ_FOLDER").expect("NIBBIT_FUZZ_FOLDER is set by .ci/fuzz").into()
}

/// The assets, with `input` saved under each of these names.
pub fn assets_with(names: &[&str], input: &[u8]) -> Assets {
    let folder = folder();
    for name in names {
        save(&folder.join(name), input);
    }
    Assets::from_dir(folder)
}

/// Some file systems wait for the disk when a file is overwritten, but not when it is replaced.
fn save(path: &Path, bytes: &[u8]) {
    fs::remove_file(path).ok();
    fs::write(path, bytes).expect("the folder can be written to");
}

/// What was loaded from the file `name`, if anything.
pub fn loaded<T>(name: &str, result: Result<T>) -> Option<T> {
    result.inspect_err(|error| assert!(error.to_string().starts_with(name), "{error}")).ok()
}
