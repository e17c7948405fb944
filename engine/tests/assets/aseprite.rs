//! Aseprite files, written here chunk by chunk.

use nibbit::TagDirection;

use super::*;

const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
const GROUP: u16 = 1;
const TILEMAP: u16 = 2;

/// The transparent index of every file here.
const CLEAR: u8 = 15;

fn words<const N: usize>(words: [u16; N]) -> Vec<u8> {
    words.map(u16::to_le_bytes).concat()
}

fn sized(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
}

/// An indexed file in the default palette, whose frames last 100, 200... milliseconds.
pub fn file(width: u16, height: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut bytes = words([
        0,
        0,
        0xa5e0,
        frames.len() as u16,
        width,
        height,
        8,
        1,
        0,
        0,
        0,
        0,
        0,
        0,
        CLEAR.into(),
    ]);
    bytes.resize(128, 0);
    let entries = Colour::ALL.map(|colour| [&[0, 0][..], &rgba(Some(colour))].concat()).concat();
    let palette = sized(0x2019, &[&words([16, 0, 0, 0, 15, 0, 0, 0, 0, 0]), &entries]);
    for (chunks, number) in frames.iter().zip(1..) {
        let header = words([chunks.len() as u16 + 1, 100 * number, 0, 0, 0]);
        bytes.extend(sized(0xf1fa, &[&header, &palette, &chunks.concat()]));
    }
    bytes
}

fn layer(flags: u16, kind: u16, depth: u16) -> Vec<u8> {
    sized(0x2004, &[&words([flags, kind, depth, 0, 0, 0, 255, 0, 1]), b"L", &[0; 4]])
}

fn blended(mode: u16, opacity: u16) -> Vec<u8> {
    sized(0x2004, &[&words([VISIBLE, 0, 0, 0, 0, mode, opacity, 0, 0])])
}

fn any_cel(layer: u16, x: i16, kind: u16, z_index: i16, body: &[u8]) -> Vec<u8> {
    sized(
        0x2005,
        &[&words([layer, x as u16, 0]), &[255], &words([kind, z_index as u16]), &[0; 5], body],
    )
}

fn indices(rows: &str) -> Vec<u8> {
    art(rows).pixels().map(|pixel| pixel.map_or(CLEAR, Colour::index)).collect()
}

fn raised_cel(layer: u16, x: i16, z_index: i16, rows: &str) -> Vec<u8> {
    let size = words([art(rows).width() as u16, art(rows).height() as u16]);
    any_cel(layer, x, 2, z_index, &[size, zlib(&indices(rows))].concat())
}

fn cel(layer: u16, x: i16, rows: &str) -> Vec<u8> {
    raised_cel(layer, x, 0, rows)
}

/// Tiles of 2x2, of which the first is empty.
fn tileset() -> Vec<u8> {
    let header = words([0, 0, 6, 0, 2, 0, 2, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    sized(0x2023, &[&header, &zlib(&indices(".. .. 12 34"))])
}

fn tiles(layer: u16, tiles: &[u32]) -> Vec<u8> {
    let masks = [0x1fff_ffff, 1_u32 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes).concat();
    let tiles: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let size = words([tiles.len() as u16 / 4, 1, 32]);
    any_cel(layer, 0, 3, 0, &[size, masks, vec![0; 10], zlib(&tiles)].concat())
}

fn tag(from: u16, to: u16, direction: u8, repeat: u16) -> Vec<u8> {
    let name = [&words([3])[..], b"run"].concat();
    sized(
        0x2018,
        &[&words([1, 0, 0, 0, 0, from, to]), &[direction], &words([repeat]), &[0; 10], &name],
    )
}

/// A file with a part of every kind.
pub fn sample() -> Vec<u8> {
    let raw = any_cel(0, 1, 0, 0, &[1, 0, 1, 0, 9]);
    let layers =
        [layer(VISIBLE, 0, 0), layer(VISIBLE, GROUP, 0), layer(VISIBLE, TILEMAP, 1)].to_vec();
    let first =
        [layers, vec![tileset(), tag(1, 9, 2, 3), cel(0, -1, "888 .88"), tiles(2, &[0, 1])]]
            .concat();
    file(4, 2, &[&first, &[any_cel(0, 1, 1, 0, &[0, 0])], &[raw]])
}

fn flatten(width: u16, height: u16, chunks: &[Vec<u8>]) -> Result<Image, Error> {
    files([("a.ase", &file(width, height, &[chunks]))]).image("a.ase")
}

#[test]
fn frames_have_their_cels_durations_and_tags() {
    let sheet = files([("a.aseprite", &sample())]).sheet("a.aseprite").unwrap();
    assert_eq!(
        [0, 1, 2].map(|n| frame(&sheet, n)),
        ["8812 8834", ".888 ..88", ".9.. ...."].map(art)
    );
    assert_eq!(sheet.durations(), [100, 200, 300]);
    let [tag] = sheet.tags() else { panic!("it has one tag") };
    assert_eq!(
        (&*tag.name, &tag.frames, tag.direction, tag.repeat),
        ("run", &(1..3), TagDirection::PingPong, 3)
    );
}

#[test]
fn only_what_aseprite_exports_is_drawn() {
    let layers = [
        layer(0, 0, 0),
        layer(0, GROUP, 0),
        layer(VISIBLE, GROUP, 1),
        layer(VISIBLE, 0, 2),
        layer(VISIBLE | REFERENCE, 0, 0),
        layer(VISIBLE, 0, 0),
    ];
    let cels = [cel(0, 0, "1"), cel(3, 1, "2"), cel(4, 2, "3"), cel(5, 3, "4")];
    assert_eq!(flatten(4, 1, &[&layers[..], &cels].concat()).unwrap(), art("...4"));
}

#[test]
fn the_transparent_index_is_opaque_in_the_background() {
    let chunks =
        [layer(VISIBLE | BACKGROUND, 0, 0), layer(VISIBLE, 0, 0), cel(0, 0, ".1"), cel(1, 0, "..")];
    assert_eq!(flatten(2, 1, &chunks).unwrap(), art("f1"));
}

#[test]
fn a_z_index_reorders_cels() {
    let layers = vec![layer(VISIBLE, 0, 0); 3];
    let cels = vec![raised_cel(0, 0, 1, "11"), cel(1, 0, "222"), cel(2, 0, "3")];
    assert_eq!(flatten(3, 1, &[layers, cels].concat()).unwrap(), art("312"));
}

#[test]
fn tiles_flip() {
    let row = tiles(0, &[1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 1 | 5 << 29, 77]);
    let image = flatten(12, 2, &[layer(VISIBLE, TILEMAP, 0), tileset(), row.clone()]);
    assert_eq!(image.unwrap(), art("1221341331.. 3443122442.."));
    assert_error(flatten(2, 2, &[layer(VISIBLE, TILEMAP, 0), row]), &["a.ase", "tileset"]);
}

#[test]
fn blending_gives_new_colours_and_never_shifts_them_silently() {
    let over_red =
        |top: Vec<u8>| flatten(1, 1, &[layer(VISIBLE, 0, 0), top, cel(0, 0, "8"), cel(1, 0, "c")]);
    assert_error(over_red(blended(0, 128)), &["#9456a6"]);
    assert_error(over_red(blended(1, 255)), &["#29004d"]);
    assert_error(over_red(blended(16, 255)), &["#ffadff"]);
    assert_error(over_red(blended(99, 255)), &["blend mode 99"]);
    assert_eq!(flatten(1, 1, &[blended(0, 127), cel(0, 0, "8")]).unwrap(), art("."));
}

#[test]
fn a_stray_colour_is_placed_by_frame() {
    let assets = files([("a.ase", &sample())]);
    let mut palette = Palette::DEFAULT;
    palette.set(Colour::ORANGE, [0; 3]);
    assert_error(assets.with_palette(palette).sheet("a.ase"), &["(1, 0) of frame 3", "#ffa300"]);
    assert_eq!(assets.palette("a.ase").unwrap(), Palette::DEFAULT);
}

#[test]
fn a_cel_cannot_link_to_itself() {
    assert_error(flatten(1, 1, &[layer(VISIBLE, 0, 0), any_cel(0, 0, 1, 0, &[0, 0])]), &["linked"]);
}

#[test]
fn an_index_is_kept_where_two_slots_hold_its_colour() {
    let mut bytes = file(3, 1, &[&[layer(VISIBLE, 0, 0), cel(0, 0, "98.")]]);
    let orange = bytes.windows(4).position(|entry| entry == rgba(Some(Colour::ORANGE))).unwrap();
    bytes[orange..][..4].copy_from_slice(&rgba(Some(Colour::RED)));
    let mut palette = Palette::DEFAULT;
    palette.set(Colour::ORANGE, Palette::DEFAULT.rgb(Colour::RED));
    let assets = files([("a.ase", &bytes)]).with_palette(palette);
    assert_eq!(assets.image("a.ase").unwrap(), art("98."));
}
