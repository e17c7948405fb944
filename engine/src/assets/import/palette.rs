//! Palette files: Lospec .hex, GIMP .gpl, JASC and RIFF .pal, and Paint.NET .txt.

use super::binary::{Reader, riff_chunks};
use super::picture::{Rgb, Rgba, refuse_other_formats};
use super::text::{excerpt, hex_colour, lines};
use crate::Result;
use crate::assets::{Name, Within};

/// The most entries in a file.
const MAX_ENTRIES: usize = 1 << 16;

/// The file's entries in order, without the padding that fills some files to a fixed length.
pub(super) fn read(name: &Name, bytes: &[u8]) -> Result<Vec<Rgb>> {
    let is_riff = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"PAL ");
    let mut entries = if is_riff { riff(bytes)? } else { text(name, bytes)? };
    // Editors keep a slot for transparency. It stays if it fits, so that the others keep theirs.
    if entries.len() > 16 && entries.iter().any(|entry| entry[3] > 0) {
        entries.retain(|entry| entry[3] > 0);
    }
    let mut colours: Vec<Rgb> = entries.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    if let [.., before, last] = colours[..]
        && before == last
        && colours.len() > 16
    {
        // One of the run may be a real entry, so as much stays as fits.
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
    // Of the control characters, text has only white space and the end-of-file mark of DOS.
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

    let mut colours = Vec::new();
    for (number, line) in lines {
        let line = String::from_utf8_lossy(line);
        let colour = if gimp || jasc { decimal(&line, has_alpha) } else { hex(&line, alpha_first) };
        match colour {
            Some(_) if colours.len() == MAX_ENTRIES => bail!("it has over {MAX_ENTRIES} entries"),
            Some(colour) => colours.push(colour),
            None if is_comment(&line, gimp) => {
                has_alpha |= line.starts_with("Channels") && line.ends_with("RGBA");
            }
            None if gimp || jasc => {
                bail!("line {number}: {} is not three numbers from 0 to 255", excerpt(&line))
            }
            None => bail!("line {number}: {} is not a colour such as ff004d", excerpt(&line)),
        }
    }
    match declared {
        Some(count) if colours.len() != count => {
            bail!("it declares {count} colours but has {}", colours.len())
        }
        _ => Ok(colours),
    }
}

fn is_comment(line: &str, gimp: bool) -> bool {
    if gimp {
        let is_key =
            |key: &str| ["name", "columns", "channels"].contains(&&*key.to_ascii_lowercase());
        line.starts_with('#') || line.split_once(':').is_some_and(|(key, _)| is_key(key.trim()))
    } else {
        // `#ff004` is a mistyped colour, and not a comment.
        let is_remark =
            |rest: &str| rest.is_empty() || !rest.bytes().all(|c| c.is_ascii_hexdigit());
        line.starts_with(';')
            || line.starts_with("//")
            || line.strip_prefix('#').is_some_and(is_remark)
    }
}

fn decimal(line: &str, has_alpha: bool) -> Option<Rgba> {
    let mut levels = line.split_whitespace().map(|word| word.parse().ok());
    let [r, g, b] = [levels.next()??, levels.next()??, levels.next()??];
    Some([r, g, b, levels.next().flatten().filter(|_| has_alpha).unwrap_or(255)])
}

fn hex(line: &str, alpha_first: bool) -> Option<Rgba> {
    let (word, rest) = line.split_at(line.find([' ', '\t', ';']).unwrap_or(line.len()));
    // A name may follow a colour, but a second colour would be lost.
    if rest.split_whitespace().next().and_then(hex_colour).is_some() {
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
