//! Real pixel fonts, compared with FreeType's monochrome rendering through ImageMagick.

use std::process::Command;

use super::*;

/// The part of a picture that has ink.
fn trimmed(image: &Image) -> Image {
    let all = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    let (xs, ys): (Vec<i32>, Vec<i32>) = all.filter(|&at| image.get(at).is_some()).unzip();
    let [x, y] = [&xs, &ys].map(|all| *all.iter().min().unwrap());
    image.crop((x, y, xs.iter().max().unwrap() + 1 - x, ys.iter().max().unwrap() + 1 - y))
}

#[test]
#[ignore = "needs imagemagick, fonts-misaki and fonts-unifont"]
fn pixel_fonts_match_freetype() {
    let text = "Quick jigs, 0123! 勇者の剣。Жук";
    for (name, size) in
        [("truetype/misaki/misaki_gothic.ttf", "8"), ("opentype/unifont/unifont.otf", "16")]
    {
        let path = format!("/usr/share/fonts/{name}");
        let output = Command::new("convert")
            .args(["-size", "400x40", "xc:black", "+antialias", "-fill", "white", "-font", &path])
            .args(["-pointsize", size, "-annotate", "+4+24", text, "-depth", "8", "gray:-"])
            .output()
            .unwrap();
        let is_ink = |x: i32, y: i32| output.stdout[(y * 400 + x) as usize] > 127;
        let theirs = Image::from_fn(400, 40, |at| is_ink(at.x, at.y).then_some(Colour::RED));
        let ours = written(&Assets::from_dir("/usr/share/fonts").font(name).unwrap(), text);
        assert_eq!(trimmed(&ours), trimmed(&theirs), "{name}");
    }
}
