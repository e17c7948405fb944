//! Compares pictures with PNG files that are kept beside the tests.

use std::error::Error;
use std::io::{BufReader, ErrorKind};
use std::path::Path;
use std::{env, fs, iter};

use crate::{Colour, Console, Game, Image, Palette};

/// The environment variable that makes tests rewrite their reference images.
const UPDATE: &str = "NIBBIT_UPDATE";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Asserts that a console shows the picture in a PNG file, as [`assert_image`] does for an image.
#[track_caller]
pub fn assert_screen(console: &Console<impl Game>, reference: impl AsRef<Path>) {
    assert_image(&console.screenshot(), &console.context().palette, reference);
}

/// Asserts that an image looks like a PNG file. Under `cargo test`, a relative path starts at the
/// package's folder.
///
/// With `NIBBIT_UPDATE=1` set, a missing or different file is written instead.
///
/// # Panics
///
/// If the file differs or is missing. For `title.png` it first writes `title.actual.png`, and
/// `title.diff.png` with the differing pixels in red.
#[track_caller]
pub fn assert_image(image: &Image, palette: &Palette, reference: impl AsRef<Path>) {
    let reference = reference.as_ref();
    let update = env::var_os(UPDATE).is_some_and(|value| !value.is_empty() && value != "0");
    if let Err(cause) = check(image, palette, reference, update) {
        panic!("{}: {cause}", reference.display());
    }
}

fn check(image: &Image, palette: &Palette, reference: &Path, update: bool) -> Result<()> {
    let [actual, diff] = ["actual.png", "diff.png"].map(|end| reference.with_extension(end));
    for stale in [&actual, &diff] {
        _ = fs::remove_file(stale);
    }
    let problem = match differences(image, palette, reference) {
        Ok(wrong) if !wrong.contains(&true) => return Ok(()),
        _ if update => return write(image, palette, reference),
        Ok(wrong) => write_diff(image, palette, &wrong, &diff)?,
        Err(cause) => cause.to_string(),
    };
    write(image, palette, &actual)?;
    let remedy = format!("If {} is right, run again with {UPDATE}=1 to keep it", actual.display());
    Err(format!("{problem}\n{remedy}.").into())
}

/// Whether each pixel differs from the file's.
fn differences(image: &Image, palette: &Palette, reference: &Path) -> Result<Vec<bool>> {
    let file = match fs::File::open(reference) {
        Err(error) if error.kind() == ErrorKind::NotFound => Err("there is no such reference yet")?,
        file => file?,
    };
    let mut decoder = png::Decoder::new(BufReader::new(file));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let ((width, height), size) = (reader.info().size(), (image.width(), image.height()));
    if (width as i32, height as i32) != size {
        Err(format!("it is {width}x{height}, and the picture is {}x{}", size.0, size.1))?;
    }
    let channels = reader.output_color_type().0.samples();
    let mut expected = vec![0; image.bytes().len() * channels];
    reader.next_frame(&mut expected)?;
    let expected = expected.chunks(channels).map(|pixel| match *pixel {
        [grey, alpha] if alpha >= 128 => Some([grey; 3]),
        [red, green, blue, alpha] if alpha >= 128 => Some([red, green, blue]),
        _ => None,
    });
    Ok(iter::zip(colours(image, palette), expected).map(|(ours, theirs)| ours != theirs).collect())
}

/// The red, green and blue of each pixel that is not transparent.
fn colours(image: &Image, palette: &Palette) -> impl Iterator<Item = Option<[u8; 3]>> {
    image.pixels().map(|pixel| pixel.map(|colour| palette.rgb(colour)))
}

/// Writes a dim copy of the picture with the wrong pixels in red, and says where they are.
fn write_diff(image: &Image, palette: &Palette, wrong: &[bool], path: &Path) -> Result<String> {
    let mut dim = Palette::new(std::array::from_fn(|slot| [slot as u8 * 8; 3]));
    dim.set(Colour::PEACH, [255, 0, 0]);
    let at = |index: usize| (index as i32 % image.width(), index as i32 / image.width());
    let mut diff = Image::new(image.width(), image.height());
    let mut canvas = diff.canvas();
    for (index, rgb) in colours(image, palette).enumerate() {
        let brightness = rgb.unwrap_or_default().map(u32::from).iter().sum::<u32>() / 52;
        canvas.pixel(
            at(index),
            if wrong[index] { Colour::PEACH } else { Colour::wrapping(brightness) },
        );
    }
    write(&diff, &dim, path)?;
    let first = at(wrong.iter().take_while(|&&wrong| !wrong).count());
    let count = wrong.iter().filter(|&&wrong| wrong).count();
    Ok(format!("{count} pixels differ, the first at {first:?}; {} shows them", path.display()))
}

fn write(image: &Image, palette: &Palette, path: &Path) -> Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(path, image.to_png(palette)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_is_made_only_on_request_and_then_holds() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pictures/title.png");
        let [actual, diff] = ["actual.png", "diff.png"].map(|end| path.with_extension(end));
        let run = |rows: &str, palette, update| {
            let outcome = check(&Image::from_hex(rows).unwrap(), &palette, &path, update);
            outcome.err().map_or("passes".into(), |error| error.to_string())
        };
        let default = Palette::DEFAULT;
        assert!(run("12.\n456", default, false).contains("NIBBIT_UPDATE=1"));
        assert!(actual.exists() && !path.exists());
        assert_eq!(run("12.\n456", default, true), "passes");

        assert!(
            run("120\n45f", default, false).starts_with("2 pixels differ, the first at (2, 0)")
        );
        let red = Image::from_hex("..8\n..8").unwrap();
        let marks = differences(&red, &Palette::new([[255, 0, 0]; 16]), &diff).unwrap();
        assert_eq!(marks, [true, true, false, true, true, false]);

        assert!(run("12.\n456", Palette::CGA, false).starts_with("5 pixels differ"));
        assert!(run("12.", default, false).starts_with("it is 3x2, and the picture is 3x1"));
        assert_eq!(run("12.\n456", default, false), "passes");
        assert!(!actual.exists() && !diff.exists());
    }
}
