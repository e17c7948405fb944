//! The fingerprint of a package's source, by which two builds of an online game know each other.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// An expression that gives the fingerprint of the package's `src` and of the calling file. It also
/// includes each of those files, so that Cargo expands it again when one changes.
pub fn fingerprint(caller: Option<PathBuf>) -> io::Result<String> {
    let package = env::var_os("CARGO_MANIFEST_DIR");
    let package = package.ok_or_else(|| io::Error::other("it needs a build by Cargo"))?;
    let (folder, mut files) = (Path::new(&package).join("src"), Vec::new());
    if folder.is_dir() {
        super::list(&folder, "", ".*", &mut files)?;
    }
    let paths = files.into_iter().map(|(_, path)| path).chain(caller);
    let paths = paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs"));
    let paths: BTreeSet<PathBuf> = paths.flat_map(fs::canonicalize).collect();

    let (mut sum, mut included) = (0_u64, String::new());
    for path in paths {
        sum = sum.wrapping_add(hash(&fs::read(&path)?));
        included += &format!("const _: &[u8] = include_bytes!({:?});", path.to_string_lossy());
    }
    Ok(format!("{{ {included} {sum}_u64 }}"))
}

/// FNV-1a, without the carriage returns that Git adds on Windows.
fn hash(text: &[u8]) -> u64 {
    let bytes = text.iter().filter(|&&byte| byte != b'\r');
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
