//! A folder of files that a game loads by name.
//!
//! `name` normalises names and resolves references between files, `folder` finds the bytes on disk
//! or in the program, and `import` turns them into pictures, maps, fonts and sounds. `art_palette`
//! holds the colours of a game that chose none.

/// Returns an error with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format_args!($($message)*)))
    };
}

mod art_palette;
mod embedded;
#[cfg(any(test, feature = "online"))]
mod fingerprint;
mod folder;
#[cfg(feature = "import")]
mod import;
mod listings;
mod name;

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::path::Path;

use crate::{Colour, Error, Palette, Result};
use art_palette::SomeColours;
pub(crate) use art_palette::{ArtPalette, SharedArtPalette};
use embedded::{Contents, Embedded};
use folder::AssetFolder;
#[cfg(feature = "import")]
pub use import::Readers;
use name::Name;

/// The [`Assets`] in a folder beside the calling package's `Cargo.toml`.
///
/// A debug build reads the files from disk, whatever the working directory. Release and web builds
/// embed them in the program.
///
/// ```no_run
/// # use nibbit::Config;
/// let config = Config::new("Hop").assets(nibbit::assets!("assets"));
/// ```
#[macro_export]
macro_rules! assets {
    ($folder:literal) => {{
        #[cfg(all(debug_assertions, not(target_family = "wasm")))]
        let assets = $crate::Assets::from_dir(
            ::std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join($folder),
        );
        #[cfg(not(all(debug_assertions, not(target_family = "wasm"))))]
        let assets = $crate::embed!($folder);
        assets
    }};
}

/// The [`Assets`] in a folder of the calling package, embedded in the program in every build.
#[doc(hidden)]
#[macro_export]
macro_rules! embed {
    ($folder:literal) => {{
        mod engine {
            pub use $crate::*;
        }
        $crate::with_clutter!([$crate::embed_except!] $folder)
    }};
}

/// A folder of art, maps, fonts and sounds, and the palette that the art is matched to.
///
/// Names are paths inside the folder. Their letter case, the direction of their slashes and the way
/// their accents are stored do not matter, on any platform. Each call reads its file again, so load
/// once and keep the result. Clones are cheap.
#[derive(Clone, Default)]
pub struct Assets {
    folder: AssetFolder,
    /// The chosen palette. There is none if `art` is set.
    pub(crate) palette: Option<Palette>,
    pub(crate) art: Option<SharedArtPalette>,
    pins: SomeColours,
    #[cfg(feature = "import")]
    colour_key: Option<[u8; 3]>,
    #[cfg(feature = "import")]
    matching: import::Matching,
    #[cfg(feature = "import")]
    readers: Readers,
}

impl Assets {
    /// The files in a folder on disk, in every build. For files that ship with the game, use
    /// [`assets!`](crate::assets!).
    pub fn from_dir(folder: impl AsRef<Path>) -> Self {
        let assets = Self { folder: AssetFolder::on_disk(folder.as_ref()), ..Self::default() };
        #[cfg(feature = "import")]
        let assets = assets.with_readers(Readers::ALL);
        assets
    }

    /// What `assets!` expands to, with the files sorted by name.
    #[doc(hidden)]
    pub fn embedded(files: Contents) -> Self {
        Self { folder: AssetFolder::new(Embedded::new::<false>(files)), ..Self::default() }
    }

    /// What `assets!` adds if a name among the files is not ASCII.
    #[doc(hidden)]
    #[must_use]
    pub fn with_accented_names(self, files: Contents) -> Self {
        Self { folder: AssetFolder::new(Embedded::new::<true>(files)), ..self }
    }

    /// What `assets!` adds for the formats that may be among the files.
    #[doc(hidden)]
    #[cfg(feature = "import")]
    #[must_use]
    pub fn with_readers(self, readers: Readers) -> Self {
        Self { readers, ..self }
    }

    /// The same files, with their art matched to another palette.
    #[must_use]
    pub fn with_palette(&self, palette: Palette) -> Self {
        Self { palette: Some(palette), art: None, ..self.clone() }
    }

    /// The same files, with a palette that follows the art that is loaded from them or their clones.
    ///
    /// `ctx.assets` does this by itself in a game that chose no palette. Call it to load art before
    /// the game starts, and then give the result to [`Config::assets`](crate::Config::assets).
    /// From then on, only what `ctx.assets` loads brings its colours to the screen.
    #[must_use]
    pub fn with_art_palette(&self) -> Self {
        let art = Some(SharedArtPalette::new(self.art_palette()));
        Self { palette: None, art, ..self.clone() }
    }

    /// The same files, with a slot kept for a colour of the game's interface in every palette that
    /// is worked out from them: the one that follows the art, and those from the palette calls.
    ///
    /// Pin colours before you load any art, since a slot that art has taken keeps its colour. A
    /// palette that you have chosen is left as it is.
    #[must_use]
    pub fn pin(&self, slot: Colour, rgb: [u8; 3]) -> Self {
        let mut pinned = self.clone();
        pinned.pins[usize::from(slot.index())] = Some(rgb);
        pinned
    }

    /// The palette that art is matched to: the chosen one, or else the one that the art loaded so
    /// far has made. It is what to fade from, since changes to `ctx.palette` do not affect it.
    pub fn current_palette(&self) -> Palette {
        self.palette.unwrap_or_else(|| self.art_palette().palette)
    }

    /// The content of any file.
    pub fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        self.load(name, |_, bytes| Ok(bytes.into_owned()))
    }

    /// The content of a UTF-8 text file, with no byte order mark and `\n` at the end of lines.
    pub fn text(&self, name: &str) -> Result<String> {
        self.load(name, |_, bytes| Ok(utf8(&bytes)?.replace("\r\n", "\n")))
    }

    /// What a game that starts with these assets loads from. Each start gets an art palette of its
    /// own, unless a palette was chosen.
    pub(crate) fn for_new_game(&self) -> Self {
        match self.palette {
            Some(palette) => self.with_palette(palette),
            None => self.with_art_palette(),
        }
    }

    /// The state of the palette that follows the art, with the pinned slots taken.
    pub(crate) fn art_palette(&self) -> ArtPalette {
        let mut state = self.art.as_ref().map(|art| art.lock().state).unwrap_or_default();
        state.pin(&self.pins);
        state
    }

    /// Whether any file that this value or a clone has tried to load has been modified, created or
    /// removed. Each change is reported once. It costs one `stat` for each such file, and one for
    /// each folder that had to be searched.
    #[cfg_attr(
        any(not(feature = "window"), target_arch = "wasm32"),
        allow(dead_code, reason = "only a window watches its files")
    )]
    pub(crate) fn changed(&self) -> bool {
        self.folder.changed()
    }

    /// Reads the file that a game names, and prefixes any error with that name.
    fn load<T>(&self, name: &str, parse: impl FnOnce(&Name, Bytes) -> Result<T>) -> Result<T> {
        self.open(&Name::new(name)?, parse)
    }

    /// Reads a file, and prefixes any error with its name.
    fn open<T>(&self, name: &Name, parse: impl FnOnce(&Name, Bytes) -> Result<T>) -> Result<T> {
        let bytes = self.folder.read(name).within(name)?;
        if bytes.starts_with(b"version https://git-lfs") {
            bail!("{name}: it is a Git LFS pointer; fetch the file with `git lfs pull`");
        }
        parse(name, bytes).within(name)
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Assets({})", self.folder)
    }
}

/// The content of a file.
type Bytes = Cow<'static, [u8]>;

/// Adds context to an error, to say where it arose.
trait Within<T> {
    fn within(self, place: impl Display) -> Result<T>;
}

impl<T, E: Display> Within<T> for Result<T, E> {
    fn within(self, place: impl Display) -> Result<T> {
        #[cold]
        #[inline(never)]
        fn join(place: &dyn Display, cause: &dyn Display) -> Error {
            Error::new(format_args!("{place}: {cause}"))
        }
        self.map_err(|cause| join(&place, &cause))
    }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    refuse_utf16(bytes)?;
    let text = str::from_utf8(bytes).within("it is not UTF-8 text; save it as UTF-8")?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// Rejects UTF-16, which Windows tools call "Unicode", with an error that names it. It is
/// recognised by its byte order mark, or by the zero byte beside each ASCII character.
fn refuse_utf16(bytes: &[u8]) -> Result<()> {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let pairs = || bytes.as_chunks::<2>().0.iter().take(8);
    let has_zeros_at = |side: usize| pairs().all(|pair| pair[side] == 0 && is_text(pair[1 - side]));
    let is_marked = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    if is_marked || (bytes.len() >= 4 && (has_zeros_at(0) || has_zeros_at(1))) {
        bail!("it is UTF-16 text; save it as UTF-8");
    }
    Ok(())
}
