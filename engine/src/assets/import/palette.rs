//! Palette files: Lospec .hex, GIMP .gpl, JASC and RIFF .pal, and Paint.NET .txt.

use super::binary::{Reader, riff_chunks};
use super::picture::Rgb;
use super::{excerpt, lines};
use crate::Result;
use crate::assets::{Name, Within};

/// The most entries in a file.
const MAX_ENTRIES: usize = 1 << 16;

/// The file's entries in order, without the padding that fills some files to a fixed length.
pub(super) fn read(name: &Name, bytes: &[u8]) -> Result<Vec<Rgb>> {
    let mut colours = if bytes.starts_with(b"RIFF") { riff(bytes)? } else { text(name, bytes)? };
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

fn riff(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let Some(chunk) = riff_chunks(bytes, b"PAL ")?.find(|chunk| &chunk.id == b"data") else {
        bail!("it is damaged: it has no colour table");
    };
    let mut reader = Reader::new(chunk.body);
    let count = reader.skip(2)?.u16()?;
    (0..count).map(|_| reader.array().map(|[r, g, b, _flags]| [r, g, b])).collect()
}

fn text(name: &Name, bytes: &[u8]) -> Result<Vec<Rgb>> {
    let mut lines = lines(bytes)?.peekable();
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

    let mut colours = Vec::new();
    for (number, line) in lines {
        let line = String::from_utf8_lossy(line);
        let colour = if gimp || jasc { decimal(&line) } else { hex(&line, alpha_first) };
        match colour {
            Some(_) if colours.len() == MAX_ENTRIES => bail!("it has over {MAX_ENTRIES} entries"),
            Some(colour) => colours.push(colour),
            None if is_comment(&line, gimp) => {}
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

fn decimal(line: &str) -> Option<Rgb> {
    let mut levels = line.split_whitespace().map(|word| word.parse().ok());
    Some([levels.next()??, levels.next()??, levels.next()??])
}

fn hex(line: &str, alpha_first: bool) -> Option<Rgb> {
    let (word, rest) = line.split_at(line.find([' ', '\t', ';']).unwrap_or(line.len()));
    // A name may follow a colour, but a second colour would be lost.
    if rest.split_whitespace().next().and_then(hex_digits).is_some() {
        return None;
    }
    match hex_digits(word)? {
        ([r, g, b, _], 8) if !alpha_first => Some([r, g, b]),
        ([_, r, g, b], _) => Some([r, g, b]),
    }
}

/// The bytes of six or eight hex digits, and the number of digits.
pub(super) fn hex_digits(word: &str) -> Option<([u8; 4], usize)> {
    let digits = word.strip_prefix('#').or(word.strip_prefix("0x")).unwrap_or(word);
    let valid = matches!(digits.len(), 6 | 8) && !digits.starts_with('+');
    Some((u32::from_str_radix(digits, 16).ok().filter(|_| valid)?.to_be_bytes(), digits.len()))
}
