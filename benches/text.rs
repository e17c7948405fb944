//! Text in other alphabets, rich text, and fonts from files.
//!
//! The cases that load a real font need Debian's fonts-unifont, fonts-misaki and fonts-dejavu-core.

use std::fmt::Write;
use std::hint::black_box;

use divan::Bencher;
use nibbit::{Text, prelude::*};

fn main() {
    divan::Divan::default()
        .max_time(std::time::Duration::from_millis(200))
        .config_with_args()
        .main();
}

const STYLE: TextStyle = TextStyle::new(Colour::WHITE).font(Font::PROPORTIONAL).wrap(300);

const FONTS: [&str; 3] = [
    "opentype/unifont/unifont.otf",
    "truetype/misaki/misaki_gothic.ttf",
    "truetype/dejavu/DejaVuSans.ttf",
];

fn on_screen(bencher: Bencher, mut draw: impl FnMut(&mut Canvas)) {
    let mut screen = Image::new(WIDTH, HEIGHT);
    bencher.bench_local(|| draw(black_box(&mut screen.canvas())));
}

fn speech(sentences: usize) -> Text {
    let key = Image::from_fn(8, 8, |_| Colour::YELLOW);
    (0..sentences).fold(Text::default(), |text, _| {
        text.then("Take the ")
            .icon(&key)
            .coloured(" rusty key", Colour::YELLOW)
            .then(" downstairs. ")
    })
}

#[divan::bench(args = ["Mind the gap. ", "Příliš žluťoučký kůň. ", "Съешь ещё булок. ", "De\u{301}ja\u{300} vu. "])]
fn paragraph(bencher: Bencher, sentence: &str) {
    let text = sentence.repeat(20);
    on_screen(bencher, |screen| screen.text(&text, (8, 8), STYLE));
}

#[divan::bench(args = [1, 30])]
fn rich_text(bencher: Bencher, sentences: usize) {
    let text = speech(sentences);
    on_screen(bencher, |screen| screen.rich_text(&text, (8, 8), STYLE.reveal(text.len() - 1)));
}

#[divan::bench(args = [3, 3000])]
fn pages(bencher: Bencher, sentences: usize) {
    let text = speech(sentences);
    bencher.bench_local(|| text.pages((288, 30), STYLE));
}

fn installed_fonts() -> Vec<&'static str> {
    let (found, missing): (Vec<_>, Vec<_>) = FONTS
        .into_iter()
        .partition(|name| Assets::from_dir("/usr/share/fonts").bytes(name).is_ok());
    missing.iter().for_each(|name| eprintln!("{name} is not installed, so it is not timed."));
    found
}

/// Loads a font, and draws a first line with it.
#[divan::bench(args = installed_fonts())]
fn first_use_of_truetype(bencher: Bencher, name: &str) {
    let assets = Assets::from_dir("/usr/share/fonts");
    on_screen(bencher, |screen| {
        let font = assets.font(name).unwrap();
        screen.text("勇者よ、この鍵を持って地下へ行け。Take the key.", (8, 8), STYLE.font(&font));
    });
}

#[divan::bench(args = [100, 20_000])]
fn first_use_of_bmfont(bencher: Bencher, glyphs: u32) {
    let (folder, side) = (tempfile::tempdir().unwrap(), glyphs.isqrt() + 1);
    let mut list = "common lineHeight=16\n".to_owned();
    for n in 0..glyphs {
        let (id, x, y) = (0x4e00 + n, n % side * 16, n / side * 16);
        writeln!(
            list,
            "char id={id} x={x} y={y} width=16 height=16 xoffset=0 yoffset=0 xadvance=16"
        )
        .unwrap();
    }
    std::fs::write(folder.path().join("a.fnt"), list).unwrap();
    let (mut rng, mut page) = (Rng::new(1), Vec::new());
    let rows = Vec::from_iter((0..side * side * 64).map(|_| [[0; 4], [255; 4]][rng.range(0..2)]));
    let pixels = Vec::from_iter(rows.iter().flat_map(|&pixel| [pixel; 4]));
    let mut encoder = png::Encoder::new(&mut page, side * 16, side * 16);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    std::fs::write(folder.path().join("a.png"), page).unwrap();
    let assets = Assets::from_dir(folder.path());
    on_screen(bencher, |screen| {
        screen.text("一丁七", (8, 8), STYLE.font(&assets.font("a.fnt").unwrap()))
    });
}
