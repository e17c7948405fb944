//! Finds which of the engine's optional readers a folder needs.

use std::path::PathBuf;
use std::{fs, io};

struct File<'a> {
    /// Its name in lower case.
    name: &'a str,
    bytes: &'a [u8],
    /// Its content if that is UTF-8, and otherwise nothing.
    text: &'a str,
}

type Test = fn(&File) -> bool;

/// Each reader's name in the engine, and a test that every file that needs it must pass.
const READERS: &[(&str, Test)] = &[
    // Art
    ("aseprite", |file| file.bytes.get(4..6) == Some(&[0xe0, 0xa5])),
    ("atlas", |file| file.text.contains("\"frames\"")),
    ("gif", |file| file.bytes.starts_with(b"GIF8")),
    // Fonts
    ("charsets", |file| {
        String::from_utf8_lossy(file.bytes).split("STARTFONT").skip(1).any(needs_tables)
    }),
    ("truetype", |file| {
        matches!(file.bytes.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf"))
    }),
    ("bmfont", |file| {
        let start = String::from_utf8_lossy(&file.bytes[..file.bytes.len().min(4096)]);
        let start = start.to_ascii_lowercase();
        start.starts_with("bmf") || start.contains("lineheight") || start.contains("<char ")
    }),
    // Maps
    ("ldtk", |file| file.text.contains("jsonVersion")),
    ("tiled", |file| file.text.contains("tilewidth")),
    ("patterns", |file| file.text.contains("\"regexp\"")),
    ("classes", |file| file.name.ends_with(".tiled-project")),
    ("zstd", |file| file.text.contains("zstd")),
    // Sounds
    ("wav", |file| file.bytes.starts_with(b"RIFF") || file.bytes.starts_with(b"RF64")),
    ("vorbis", |file| {
        let is_tagged = || file.bytes.windows(6).any(|it| it == b"OggS\0\x02");
        file.bytes.starts_with(b"OggS") || file.bytes.starts_with(b"ID3") && is_tagged()
    }),
    ("mp3", |file| {
        matches!(file.bytes, [b'I', b'D', b'3', ..] | [0xff, 0xe2..=0xfd, ..])
            || file.name.ends_with(".mp3")
    }),
    ("protracker", |file| {
        file.name.ends_with(".mod") || file.bytes.get(1080..1084) == Some(b"M.K.")
    }),
    ("fasttracker", |file| file.bytes.starts_with(b"Extended Module:")),
    ("scream_tracker", |file| file.bytes.get(44..48) == Some(b"SCRM")),
    ("impulse_tracker", |file| file.bytes.starts_with(b"IMPM")),
];

/// The names of the readers that any of the files may need.
pub fn needed(files: &[(String, PathBuf)]) -> io::Result<Vec<&'static str>> {
    let mut found = Vec::new();
    for (name, path) in files {
        let (name, bytes) = (name.to_lowercase(), fs::read(path)?);
        let text = str::from_utf8(&bytes).unwrap_or_default();
        let file = File { name: &name, bytes: &bytes, text };
        for (reader, test) in READERS {
            if !found.contains(reader) && test(&file) {
                found.push(reader);
            }
        }
    }
    Ok(found)
}

/// Whether a BDF font names a character set other than Unicode, Latin-1 and code page 437.
fn needs_tables(font: &str) -> bool {
    let value = |keyword: &str| {
        let lines = font.split(['\n', '\r']).filter_map(|line| line.trim().split_once([' ', '\t']));
        let mut values = lines.filter(|&(key, _)| key == keyword);
        values.next().map_or("", |(_, value)| value.trim().trim_matches('"'))
    };
    let name = match value("CHARSET_REGISTRY") {
        "" => value("FONT").splitn(14, '-').nth(13).unwrap_or_default().to_lowercase(),
        registry => format!("{registry}-{}", value("CHARSET_ENCODING")).to_lowercase(),
    };
    let is_built_in =
        ["10646", "unicode", "fontspecific", "437"].iter().any(|it| name.contains(it));
    !(is_built_in || name.is_empty() || name.ends_with("8859-1"))
}
