//! TrueType fonts, which these tests write themselves.

use super::*;

/// The glyphs of `H`, `I` and `J`. Their last row is below the baseline.
const GLYPHS: [&str; 3] = ["8.8 8.8 888 8.8 ...", "888 .8. .8. 888 ...", "..8 ... ..8 ..8 88."];

fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u16).to_be_bytes()).collect()
}

/// A font of 1,000 units to the em, whose glyphs are for the characters from `H` on. A glyph is a
/// list of quadrilaterals.
fn font(advance: i32, glyphs: &[Vec<[[i32; 2]; 4]>]) -> Vec<u8> {
    let (count, mut glyf, mut loca) = (glyphs.len() as i32, Vec::new(), vec![0, 0]);
    for shapes in glyphs {
        let ends = Vec::from_iter((0..shapes.len() as i32).map(|n| n * 4 + 3));
        glyf.extend(words(&[&[shapes.len() as i32, 0, 0, 999, 999], &ends[..], &[0]].concat()));
        glyf.extend(vec![1; shapes.len() * 4]);
        for axis in [0, 1] {
            let all = Vec::from_iter(
                [0].into_iter().chain(shapes.as_flattened().iter().map(|at| at[axis])),
            );
            glyf.extend(words(&Vec::from_iter(all.windows(2).map(|pair| pair[1] - pair[0]))));
        }
        loca.push(glyf.len() as i32 / 2);
    }
    let characters =
        [&[0, 1, 0, 3, 0, 12, 6, 10 + 2 * count, 0, 72, count][..], &Vec::from_iter(1..=count)];
    let tables = [
        (b"cmap", words(&characters.concat())),
        (b"glyf", glyf),
        (b"head", words(&[&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000][..], &[0; 17]].concat())),
        (b"hhea", words(&[&[1, 0, 1, -1][..], &[0; 13], &[count + 1]].concat())),
        (b"hmtx", words(&[advance, 0].repeat(glyphs.len() + 1))),
        (b"loca", words(&loca)),
        (b"maxp", words(&[0, 0x5000, count + 1])),
    ];
    let (mut file, mut offset) = (words(&[1, 0, 7, 0, 0, 0]), 12 + 16 * 7);
    for (tag, table) in &tables {
        file.extend(tag.iter().copied().chain(words(&[0, 0, 0, offset, 0, table.len() as i32])));
        offset += table.len() as i32;
    }
    file.into_iter().chain(tables.into_iter().flat_map(|(_, table)| table)).collect()
}

/// A font whose pixels are squares of this many units, all moved by `shift`.
pub fn pixel_font(unit: i32, shift: i32) -> Vec<u8> {
    font(4 * unit, &squares(unit, shift))
}

fn squares(unit: i32, shift: i32) -> [Vec<[[i32; 2]; 4]>; 3] {
    let glyph = |rows: &str| {
        let (image, all) = (art(rows), (0..15).map(|n| (n % 3, n / 3)));
        let square = |(x, y): (i32, i32)| {
            [(0, 0), (0, 1), (1, 1), (1, 0)]
                .map(|(dx, dy)| [x + dx, 3 - y + dy].map(|n| n * unit + shift))
        };
        Vec::from_iter(all.filter(|&at| image.get(at).is_some()).map(square))
    };
    GLYPHS.map(glyph)
}

fn expected() -> Image {
    art("8.8.888...8. 8.8..8...... 888..8....8. 8.8.888...8. ........88..")
}

#[test]
fn a_pixel_font_is_crisp_whatever_its_grid() {
    for (unit, shift) in
        [(250, 0), (125, 0), (100, 0), (96, 0), (83, -33), (62, 28), (31, 0), (16, 0)]
    {
        let font = files([("a.ttf", &pixel_font(unit, shift))]).font("a.ttf").unwrap();
        assert_eq!(written(&font, "HIJ"), expected(), "{unit}");
        assert!(font.has('J') && !font.has('K'));
    }
}

#[test]
fn a_pixel_font_is_crisp_whatever_its_side_bearings() {
    let mut glyphs = squares(100, 0);
    for (glyph, bearing) in glyphs.iter_mut().zip([-30, 0, 30]) {
        glyph.as_flattened_mut().iter_mut().for_each(|at| at[0] += bearing);
    }
    let font = files([("a.ttf", &font(400, &glyphs))]).font("a.ttf").unwrap();
    assert_eq!(written(&font, "HIJ"), expected());
}

#[test]
fn any_size_can_be_asked_for() {
    let assets = files([("a.ttf", &pixel_font(125, 0))]);
    let at = |size| written(&assets.sized_font("a.ttf", size).unwrap(), "HIJ");
    assert_eq!(at(8), expected());
    assert_eq!(at(24), Image::from_fn(36, 15, |at| expected().get((at.x / 3, at.y / 3))));
    assert_eq!([1, 12, 255, 256].map(|size| at(size).width()), [3, 18, 384, 384]);
}

#[test]
fn a_stroke_thinner_than_a_pixel_stays_whole() {
    let slash = vec![[[0, 0], [250, 500], [275, 500], [25, 0]]];
    let font = files([("a.ttf", &font(312, &[slash]))]).font("a.ttf").unwrap();
    assert_eq!(written(&font, "H"), art("...8. ...8. ..8.. ..8.. .8... .8... 8.... 8.... ....."));
}

#[test]
fn damage_is_named() {
    let whole = pixel_font(125, 0);
    for length in 4..whole.len() {
        assert_error(files([("a.ttf", &&whole[..length])]).font("a.ttf"), &["a.ttf", "damaged"]);
    }
    let empty = font(500, &[vec![]]);
    assert_error(files([("a.ttf", &empty)]).font("a.ttf"), &["none of its glyphs"]);
}
