//! Palette files: Lospec .hex, GIMP .gpl, JASC and RIFF .pal, and Paint.NET .txt.

use super::picture::{Rgb, Rgba};
use super::picture_file::refuse_other_formats;
use crate::Result;
use crate::assets::import::binary::{Reader, riff_chunks};
use crate::assets::import::text::{excerpt, hex_colour, lines};
use crate::assets::{Name, Within};

/// The most entries in a file.
const MAX_ENTRIES: usize = 1 << 16;

/// The file's entries in order, without the padding that fills some files to a fixed length.
pub(super) fn read(name: &Name, bytes: &[u8]) -> Result<Vec<Rgb>> {
    let is_riff = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"PAL ");
    let mut entries = if is_riff { riff(bytes)? } else { text(name, bytes)? };
    // Editors reserve an entry for transparency. It is kept if there is room, so that the other
    // colours keep their slots.
    if entries.len() > 16 && entries.iter().any(|entry| entry[3] > 0) {
        entries.retain(|entry| entry[3] > 0);
    }
    let mut colours: Vec<Rgb> = entries.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    if let [.., before, last] = colours[..]
        && before == last
        && colours.len() > 16
    {
        // The padding may start with a real entry, so keep as much of it as fits.
        let start = colours.iter().rposition(|&colour| colour != last).map_or(0, |end| end + 1);
        colours.truncate(start.max(16));
    }
    Ok(colours)
}

fn riff(bytes: &[u8]) -> Result<Vec<Rgba>> {
    let Some(chunk) = riff_chunks(bytes, b"PAL ")?.find(|chunk| &chunk.id == b"data") else {
        bail!("it is damaged: it has no colour table");
    };
    let mut reader = Reader::new(chunk.body);
    let count = reader.skip(2)?.u16()?;
    (0..count).map(|_| reader.array().map(|[r, g, b, _flags]| [r, g, b, 255])).collect()
}

fn text(name: &Name, bytes: &[u8]) -> Result<Vec<Rgba>> {
    let mut lines = lines(bytes)?.peekable();
    // A text file has no control characters except white space and the DOS end-of-file mark.
    if bytes.iter().any(|&byte| byte < b' ' && !byte.is_ascii_whitespace() && byte != 0x1a) {
        refuse_other_formats(bytes)?;
        bail!(
            "it is in a binary format that is not supported; \
             save a picture as PNG, or a palette as .hex or .gpl"
        );
    }
    let mut header =
        |text: &str| lines.next_if(|line| line.1.eq_ignore_ascii_case(text.as_bytes()));
    let (gimp, jasc) = (header("GIMP Palette").is_some(), header("JASC-PAL").is_some());
    let mut declared: Option<usize> = None;
    if jasc {
        let count = lines.nth(1).and_then(|(_, count)| str::from_utf8(count).ok()?.parse().ok());
        declared = Some(count.ok_or("the number of colours is missing").within("its header")?);
    }
    // Paint.NET writes alpha first, and .hex files have it last.
    let alpha_first = !name.has_extension("hex");

    // In GIMP's format, what follows a colour is its name, unless a header says otherwise.
    let mut has_alpha = jasc;

    let colours_have_hash = (bytes.split(u8::is_ascii_whitespace)).any(|word| {
        word.starts_with(b"#") && str::from_utf8(word).ok().and_then(hex_colour).is_some()
    });

    let mut colours = Vec::new();
    for (number, line) in lines {
        let line = String::from_utf8_lossy(line);
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let colour = if gimp || jasc { decimal(line, has_alpha) } else { hex(line, alpha_first) };
        match colour {
            Some(_) if colours.len() == MAX_ENTRIES => bail!("it has over {MAX_ENTRIES} entries"),
            Some(colour) => colours.push(colour),
            None if is_comment(line, gimp, colours_have_hash) => {
                has_alpha |= line.starts_with("Channels") && line.ends_with("RGBA");
            }
            None if line.starts_with('#') => bail!(
                "line {number}: {} is neither a colour such as {} nor clearly a comment; \
                 correct it, or start a comment with {}",
                excerpt(line),
                if gimp || jasc { "255 0 77" } else { "#ff004d" },
                if gimp { "`#` and a space" } else { "`;`" },
            ),
            None if gimp || jasc => {
                bail!("line {number}: {} is not three numbers from 0 to 255", excerpt(line))
            }
            None => bail!("line {number}: {} is not a colour such as ff004d", excerpt(line)),
        }
    }
    match declared {
        Some(count) if colours.len() != count => {
            bail!("it declares {count} colours but has {}", colours.len())
        }
        _ => Ok(colours),
    }
}

fn is_comment(line: &str, gimp: bool, colours_have_hash: bool) -> bool {
    let is_key = |key: &str| ["name", "columns", "channels"].contains(&&*key.to_ascii_lowercase());
    match line.strip_prefix('#') {
        // GIMP's format has no hex colours, so one that was pasted in would be lost.
        Some(_) if gimp => hex(line, true).is_none(),
        Some(rest) => !may_be_colour(rest, colours_have_hash),
        None if gimp => {
            line.is_empty() || line.split_once(':').is_some_and(|(key, _)| is_key(key.trim()))
        }
        None => line.is_empty() || line.starts_with(';') || line.starts_with("//"),
    }
}

/// Whether the text after a `#` could be a mistyped colour. Taking that for a comment would move
/// every later colour to another slot.
fn may_be_colour(text: &str, colours_have_hash: bool) -> bool {
    let mut words = words(text);
    let Some(word) = words.next() else { return false };
    let (length, is_alone) = (word.chars().count(), words.next().is_none());
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    if !text.starts_with(word) {
        return hex_colour(word).is_some() && (is_alone || (has_digit && length == 6));
    }
    // The more a word is shaped like a colour, the more non-hex letters it needs to count as a
    // comment. O, I and l do not count, since they are common typos for 0 and 1.
    let others = word.chars().filter(|&c| !c.is_ascii_hexdigit() && !"oOIl".contains(c)).count();
    match length {
        6 if is_alone && colours_have_hash => true,
        _ if has_digit => others < 3,
        6..=8 => others < 2,
        _ => others < 1,
    }
}

/// The runs of letters and digits.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn decimal(line: &str, has_alpha: bool) -> Option<Rgba> {
    let mut levels = line.split_whitespace().map(|word| word.parse().ok());
    let [r, g, b] = [levels.next()??, levels.next()??, levels.next()??];
    Some([r, g, b, levels.next().flatten().filter(|_| has_alpha).unwrap_or(255)])
}

fn hex(line: &str, alpha_first: bool) -> Option<Rgba> {
    let line = line.strip_prefix('#').unwrap_or(line);
    let (word, rest) =
        line.split_at(line.find(|c: char| !c.is_alphanumeric()).unwrap_or(line.len()));
    // Punctuation, a name or a comment may follow a colour, but a second colour would be lost.
    let is_colour = |text: &str| words(text).next().and_then(hex_colour).is_some();
    let (name, comment) = rest.split_at(rest.find([';', '/']).unwrap_or(rest.len()));
    if name.split(['#', ',']).any(is_colour)
        || (is_colour(comment) && words(comment).all(is_colour))
    {
        return None;
    }
    // Eight digits are read as if alpha came first.
    match hex_colour(word)? {
        [g, b, alpha, r] if !alpha_first && word.trim_start_matches("0x").len() >= 8 => {
            Some([r, g, b, alpha])
        }
        colour => Some(colour),
    }
}
