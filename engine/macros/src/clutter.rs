/// Whether a file or folder is hidden, or is an editor's backup: no build of a game can load it.
pub(crate) fn is_clutter(name: &str) -> bool {
    const ENDINGS: [&str; 8] =
        ["~", ".bak", ".orig", ".swp", ".tmp", ".tiled-session", "thumbs.db", "desktop.ini"];
    let name = name.to_ascii_lowercase();
    name.starts_with('.')
        || (name.starts_with('#') && name.ends_with('#'))
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}
