//! The folder embedding behind `nibbit::assets!`, and the fingerprint behind `nibbit::online!`.
//! Games use those macros, and not this crate.
//!
//! Cargo rebuilds a crate when a file that it includes changes, but a macro has no stable way to
//! say that it depends on a folder's list of files. So a crate that embeds a folder is compiled on
//! every build, unless its build script watches the folder and says so in `NIBBIT_WATCHED`.

mod readers;
mod source;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use proc_macro::{Span, TokenStream};

/// A folder that is nested deeper than this is assumed to be a loop of symbolic links.
const MAX_DEPTH: usize = 32;

/// Cargo sets this variable for the compiler but does not have it in its own environment, so it
/// always seems to have changed since the last build.
const ALWAYS_STALE: &str = r#"const _: Option<&str> = option_env!("CARGO_MAKEFLAGS");"#;

/// Expands to an `Assets` value that embeds a folder of the calling package. The engine must be in
/// scope under the name `engine`.
///
/// It takes two strings: the folder, and the patterns of the names to leave out. The patterns are
/// in lower case with spaces between them, and each has one `*`.
#[proc_macro]
pub fn embed_except(arguments: TokenStream) -> TokenStream {
    let arguments: Vec<String> = arguments.into_iter().map(|token| token.to_string()).collect();
    let code = match &arguments[..] {
        [folder, _comma, clutter] => expand(folder, clutter.trim_matches('"')),
        _ => Err("give a folder, and the patterns to leave out".to_owned()),
    };
    let code = code.unwrap_or_else(|cause| format!("compile_error!({cause:?})"));
    code.parse().expect("every string in the code is escaped")
}

/// Expands to a `u64` that is the same for two builds of the calling package only if they have the
/// same source.
#[proc_macro]
pub fn hash_source(_: TokenStream) -> TokenStream {
    let code = source::fingerprint(Span::call_site().local_file()).unwrap_or_else(|cause| {
        format!("compile_error!({:?})", format!("online! cannot read the source: {cause}"))
    });
    code.parse().expect("every string in the code is escaped")
}

fn expand(literal: &str, clutter: &str) -> Result<String, String> {
    let folder = literal
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|folder| !folder.contains('\\'))
        .ok_or("name the folder with a plain string and forward slashes, as in \"art/small\"")?;
    let package = env::var_os("CARGO_MANIFEST_DIR").ok_or("assets! needs a build by Cargo")?;
    let root = Path::new(&package).join(folder);

    let mut files = Vec::new();
    let readers = list(&root, "", clutter, &mut files).and_then(|()| readers::needed(&files));
    let readers =
        readers.map_err(|cause| format!("cannot embed the folder {}: {cause}", root.display()))?;
    files.sort();
    let entries: String = files
        .iter()
        .map(|(name, path)| format!("({name:?}, include_bytes!({:?})),", path.to_string_lossy()))
        .collect();

    let watched = env::var("NIBBIT_WATCHED")
        .is_ok_and(|folders| folders.split(',').any(|watched| watched == folder));
    let rebuild = if watched { "" } else { ALWAYS_STALE };
    let is_ascii = files.iter().all(|(name, _)| name.is_ascii());
    let names = if is_ascii { "" } else { ".with_accented_names(FILES)" };
    let calls: String = readers.iter().map(|reader| format!(".{reader}()")).collect();
    let readers = match cfg!(feature = "import") {
        true => format!(".with_readers(const {{ engine::Readers::NONE{calls} }})"),
        false => String::new(),
    };
    Ok(format!(
        "{{ {rebuild} static FILES: &[(&str, &[u8])] = &[{entries}];
        engine::Assets::embedded(FILES){names}{readers} }}"
    ))
}

fn list(
    folder: &Path,
    prefix: &str,
    clutter: &str,
    files: &mut Vec<(String, PathBuf)>,
) -> io::Result<()> {
    if prefix.matches('/').count() > MAX_DEPTH {
        return Err(io::Error::other(format!("{prefix} is in a loop of links")));
    }
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().and_then(|name| name.to_str());
        let Some(name) = name.filter(|name| !is_left_out(name, clutter)) else { continue };
        if path.is_dir() {
            list(&path, &format!("{prefix}{name}/"), clutter, files)?;
        } else if path.is_file() {
            files.push((format!("{prefix}{name}"), path));
        }
    }
    Ok(())
}

fn is_left_out(name: &str, patterns: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let mut patterns = patterns.split(' ').filter_map(|pattern| pattern.split_once('*'));
    patterns.any(|(start, end)| name.starts_with(start) && name.ends_with(end))
}
