//! Loads files through the public API.

mod art_palette;
mod aseprite;
mod atlases;
mod classes;
mod collision;
mod corpus;
mod damage;
mod fonts;
mod gifs;
mod ldtk;
mod messages;
mod modules;
mod names;
mod palettes;
mod pictures;
mod rebuild;
mod songs;
mod sounds;
mod tiled;
mod worlds;

use std::io::Write;

use nibbit::{Assets, Colour, Error, Image, Map, Palette, Rect, Sheet};

/// Files held in memory, as in a release build.
fn files<const N: usize>(files: [(&str, &dyn AsRef<[u8]>); N]) -> Assets {
    let hold = |(name, bytes): (&str, &dyn AsRef<[u8]>)| {
        (&*name.to_owned().leak(), &*bytes.as_ref().to_vec().leak())
    };
    let mut files = files.map(hold).to_vec();
    files.sort();
    let files = &*files.leak();
    Assets::embedded(files).with_accented_names(files).with_readers(nibbit::Readers::ALL)
}

/// Asserts an error that has each of some words.
#[track_caller]
fn assert_error<T>(result: Result<T, Error>, words: &[&str]) {
    let Err(error) = result else { panic!("it loaded, but should say {words:?}") };
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{words:?} in: {error}");
}

/// A picture written as rows of hex digits.
fn art(rows: &str) -> Image {
    Image::from_hex(rows).unwrap()
}

/// A pixel in the default palette.
fn rgba(pixel: Option<Colour>) -> [u8; 4] {
    let [r, g, b] = Palette::DEFAULT.rgb(pixel.unwrap_or_default());
    [r, g, b, if pixel.is_some() { 255 } else { 0 }]
}

fn rgba_png(width: i32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut file, width as u32, pixels.len() as u32 / width as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    file
}

/// The PNG file of a picture written as rows of hex digits.
fn png(rows: &str) -> Vec<u8> {
    let image = art(rows);
    rgba_png(image.width(), &image.pixels().map(rgba).collect::<Vec<_>>())
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The part of a map that lies in a rectangle.
fn draw(map: &Map, view: impl Into<Rect>) -> Image {
    let view = view.into();
    let mut image = Image::new(view.width, view.height);
    image.canvas().camera(view.position()).map(map);
    image
}

fn frame(sheet: &Sheet, number: usize) -> Image {
    let mut image = Image::new(sheet.cell_size().x, sheet.cell_size().y);
    image.canvas().sprite(sheet.frame(number), (0, 0));
    image
}
