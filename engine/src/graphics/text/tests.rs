use unicode_linebreak::linebreaks;
use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::{Canvas, Colour, Font, Image, Point, Rect, Rng, Sheet};

const WHITE: TextStyle = TextStyle::new(Colour::WHITE);
const BUILT_IN: [&Font; 3] = [Font::DEFAULT, Font::PROPORTIONAL, Font::TINY];

fn picture(draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut image = Image::new(100, 80);
    draw(&mut image.canvas().camera((-10, -10)));
    image
}

fn drawn(text: &str, style: TextStyle) -> Image {
    picture(|canvas| canvas.text(text, (0, 0), style))
}

fn art(rows: &str) -> Image {
    Image::from_hex(rows).unwrap()
}

/// The lines of a text in the default font, with `|` between them.
fn wrapped(text: &str, columns: i32) -> String {
    Text::new(text).pages((columns * 6, 1000), WHITE)[0].to_string().replace('\n', "|")
}

fn alphabets() -> impl Iterator<Item = char> {
    let greek = ('Ά'..='ώ').filter(|letter| letter.is_alphabetic());
    ('!'..='~').chain('®'..='ſ').chain('Ș'..='ț').chain(greek).chain('Ѐ'..='џ').chain(['Ґ', 'ґ'])
}

#[test]
fn text_wraps_between_words() {
    assert_eq!(wrapped("the quick brown fox", 9), "the quick|brown fox");
    assert_eq!(wrapped("one   two\r\n\r\n  three", 7), "one|two||  three");
    assert_eq!(wrapped("a unbreakable b", 5), "a|unbre|akabl|e b");
    assert_eq!(wrapped("at 10\u{a0}km on", 6), "at|10\u{a0}km|on");
    assert_eq!(wrapped("éé", -1), "é|é");
    assert_eq!(wrapped("a well-lit room", 8), "a well-|lit room");
    assert_eq!(wrapped("Ah bon ?", 7), "Ah|bon ?");
    assert_eq!(wrapped("ab\u{200b}cde", 4), "ab\u{200b}|cde");
}

#[test]
fn japanese_never_starts_a_line_with_closing_punctuation() {
    assert_eq!(wrapped("これは鍵です。「あっ」と", 6), "これは鍵で|す。「あっ」|と");
    assert_eq!(wrapped("ABCDEF。", 6), "ABCDE|F。");
    for columns in 3..20 {
        let lines = wrapped("勇者よ、「ちょっと」待て。ゲームオーバーだ！", columns);
        assert!(
            lines.split('|').all(|line| !line.starts_with(['。', '、', '」', 'ー', '！'])),
            "{lines}"
        );
    }
}

#[test]
fn a_soft_hyphen_shows_only_at_a_break_that_has_room_for_it() {
    let word = "Schatz\u{ad}kis\u{ad}te";
    assert_eq!(drawn(word, WHITE), drawn("Schatzkiste", WHITE));
    assert_eq!(drawn(word, WHITE.wrap(54)), drawn("Schatz-\nkiste", WHITE));
    assert_eq!(wrapped(word, 10), "Schatz\u{ad}kis-|te");
}

#[test]
fn breaks_are_those_of_unicode() {
    let all =
        alphabets().chain('\u{a0}'..='®').chain('、'..='〡').chain('ぁ'..='ヿ').chain('！'..='～');
    let all = Vec::from_iter(all.filter(|it| !matches!(it, '\u{3097}' | '\u{3098}')));
    let common = Vec::from_iter("   aя1語한🙂-—–…“”„€№\u{301}\u{200b}\u{2060}\u{202f}\t".chars());
    let mut rng = Rng::new(1);
    for _ in 0..20_000 {
        let mut pick = |_| {
            let from = if rng.chance(0.6) { &common } else { &all };
            *rng.pick(from).unwrap()
        };
        let text = String::from_iter(['a'].into_iter().chain((0..4).map(&mut pick)));
        // Unicode takes an accent on nothing for a letter.
        if [' ', '\u{200b}']
            .iter()
            .any(|it| text.split(*it).any(|it| it.starts_with(['\u{301}', '\u{3099}', '\u{309a}'])))
        {
            continue;
        }
        // The reference leaves out the rule that a word may end before a wide bracket.
        let is_compared =
            |&at: &usize| !text[at..].starts_with(|it| "〈《「『【〔〖〘〚〝（［｛".contains(it));
        let allowed = text.char_indices().filter(|&(at, next)| breaks::allows(&text[..at], next));
        let ours = allowed.map(|(at, _)| at).chain([text.len()]).filter(is_compared);
        assert!(ours.eq(linebreaks(&text).map(|(at, _)| at).filter(is_compared)), "{text:?}");
    }
}

#[test]
fn built_in_fonts_have_every_letter_however_its_accents_are_stored() {
    for font in BUILT_IN {
        let style = WHITE.font(font);
        for letter in alphabets() {
            assert!(font.has(letter), "{letter}");
            let (composed, decomposed) = (format!("{letter}a"), format!("{}a", letter.nfd()));
            assert_eq!(drawn(&decomposed, style), drawn(&composed, style), "{letter}");
        }
    }
}

#[test]
fn the_letters_of_an_alphabet_can_be_told_apart() {
    for alphabet in [
        "aąbcćdeęlłnńoósśzźżAĄCĆEĘLŁNŃOÓSŚZŹŻ",
        "aácčdďeéěiínňoórřsštťuúůyýzžÁČĎÉĚÍŇÓŘŠŤÚŮÝŽ",
        "aăâiîsștțAĂÂIÎSȘTȚ",
        "oóöőuúüűOÓÖŐUÚÜŰ",
        "cçgğıisşCÇGĞIİSŞ",
        "абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя",
        "АБВГҐДЕЁЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
        "αάβγδεέζηήθιίϊΐκλμνξοόπρσςτυύϋΰφχψωώ",
        "ΑΆΒΓΔΕΈΖΗΉΘΙΊΚΛΜΝΞΟΌΠΡΣΤΥΎΦΧΨΩΏ",
    ] {
        for font in BUILT_IN {
            let glyph = |letter: char| (letter, drawn(&letter.to_string(), WHITE.font(font)));
            let glyphs = Vec::from_iter(alphabet.chars().map(glyph));
            for (n, (letter, image)) in glyphs.iter().enumerate() {
                let twin = glyphs[..n].iter().find(|other| other.1 == *image).map(|other| other.0);
                assert_eq!(twin, None, "{letter} in {font:?}");
            }
        }
    }
}

#[test]
fn any_font_composes_what_it_has_and_drops_the_accents_that_it_lacks() {
    let sheet = Sheet::new(&art("1..1.1111. .1.1..1.1."), (2, 2)).unwrap();
    let font = Font::monospaced(&sheet, "eệが한x").unwrap();
    let style = WHITE.font(&font);
    assert_eq!(drawn(&"ệが한x".nfd().to_string(), style), drawn("ệが한x", style));
    assert_eq!(drawn("e\u{301}x\u{302}x", style), drawn("exx", style));
}

#[test]
fn invisible_characters_take_no_room() {
    let text = "\u{feff}a\u{200b}b\u{200d}\u{200e}♥\u{fe0f}\u{2066}\u{e0041}\0\u{7f}c";
    for style in BUILT_IN.map(|font| WHITE.font(font).centred()) {
        assert_eq!(drawn(text, style), drawn("ab♥c", style));
        assert_eq!(style.bounds(text, (0, 0)), style.bounds("ab♥c", (0, 0)));
    }
    assert_eq!(drawn("a\u{202f}b\u{2011}c", WHITE), drawn("a b-c", WHITE));
}

#[test]
fn a_fallback_shares_the_baseline() {
    let tall = Sheet::new(&Image::from_fn(4, 12, |_| Colour::RED), (2, 12)).unwrap();
    let font = Font::DEFAULT.with_fallback(&Font::monospaced(&tall, "H語").unwrap());
    assert_eq!((font.line_height(), font.has('語'), font.has('本')), (15, true, false));
    let expected = picture(|canvas| {
        canvas.text("Hяg本", (2, 5), WHITE);
        canvas.fill_rect((0, 0, 2, 12), Colour::WHITE);
    });
    assert_eq!(drawn("語Hяg本", WHITE.font(&font)), expected);
}

#[test]
fn revealed_characters_are_where_they_end_up() {
    let text = "Un cafe\u{301} tre\u{300}s\u{200b} chaud";
    for style in [WHITE.wrap(50), WHITE.wrap(50).centred(), WHITE.wrap(50).middle()] {
        let (whole, mut before) = (drawn(text, style), 0);
        for (count, last) in (1..).zip("Un café très chaud".chars()) {
            let part = drawn(text, style.reveal(count));
            assert!(
                part.pixels()
                    .zip(whole.pixels())
                    .all(|(part, whole)| part.is_none() || part == whole)
            );
            let ink = part.pixels().flatten().count();
            assert!(ink > before || last == ' ' || style.halves_left > 0, "{count}");
            before = ink;
        }
        assert_eq!(drawn(text, style.reveal(Text::new(text).len())), whole);
        assert_eq!(drawn(text, style.reveal(0)), drawn("", style));
    }
    assert_eq!(drawn(text, WHITE.reveal(7)), drawn("Un café", WHITE));
}

#[test]
fn spans_and_icons_are_drawn_in_line() {
    let icon = art("8.8 .8. 8.8");
    let text = Text::new("a").coloured("b", Colour::BLUE).icon(&icon).then('c');
    let expected = picture(|canvas| {
        canvas.text('a', (0, 0), WHITE);
        canvas.text('b', (6, 0), Colour::BLUE);
        canvas.sprite(&icon, (12, 2));
        canvas.text('c', (16, 0), WHITE);
    });
    assert_eq!(picture(|canvas| canvas.rich_text(&text, (0, 0), WHITE)), expected);
    assert_eq!((text.len(), text.bounds((0, 0), WHITE.scale(2))), (4, Rect::new(0, 0, 44, 20)));

    let shadowed = picture(|canvas| canvas.rich_text(&text, (0, 0), WHITE.shadow(Colour::NAVY)));
    assert_eq!([(17, 17), (25, 15)].map(|at| shadowed.get(at)), [Some(Colour::NAVY); 2]);
    let tall = Text::new("a\n").icon(icon.sprite().scale(6.0)).then("\nb");
    assert_eq!(tall.bounds((0, 0), WHITE), Rect::new(0, 0, 19, 39));
}

#[test]
fn no_typed_text_acts_as_markup() {
    let typed = "[red]{0}<b>\\c\u{1b}[1m\u{fffc}\u{c}\u{e000}";
    let text = Text::new(typed).icon(&Image::new(0, 0)).then(' ');
    assert_eq!(
        picture(|canvas| canvas.rich_text(&text, (0, 0), WHITE.wrap(60))),
        drawn(typed, WHITE.wrap(60))
    );
    assert_eq!(text.pages((300, 100), WHITE).len(), 1);
}

#[test]
fn pages_fit_their_box_and_lose_nothing() {
    let (mut rng, icon) = (Rng::new(2), Image::new(9, 14));
    let words =
        ["a", "longer", " ", " ", "\n", "é", "e\u{301}", "語。", "!", "x\u{ad}", "\u{200d}"];
    for _ in 0..300 {
        let text = (0..rng.range(0..60)).fold(Text::default(), |text, _| match rng.range(0..20) {
            0 => text.icon(&icon),
            1 => text.new_page(),
            2..6 => text.coloured(rng.pick(&words).unwrap(), Colour::RED),
            _ => text.then(rng.pick(&words).unwrap()),
        });
        let (size, style) =
            (Point::new(rng.range(20..200), rng.range(30..90)), WHITE.scale(rng.range(1..3)));
        let pages = text.pages(size, style);
        for page in &pages {
            let bounds = page.bounds((0, 0), style);
            assert!(bounds.width <= size.x && bounds.height <= size.y, "{page:?} in {size:?}");
        }
        let ink = |text: &Text| text.to_string().replace([' ', '\n', '-', '\u{ad}'], "");
        assert_eq!(String::from_iter(pages.iter().map(ink)), ink(&text));
    }
    let text = Text::new("a b\n\n").coloured("c d", Colour::RED).new_page().then('e');
    let expected = [
        Text::new("a\nb"),
        Text::default().coloured('c', Colour::RED).then('\n').coloured('d', Colour::RED),
        Text::new('e'),
    ];
    assert_eq!(text.pages((6, 30), WHITE), expected);
}

#[test]
fn a_dialogue_types_waits_and_turns_its_pages() {
    let mut talk = Dialogue::new("Hi you there", (0, 0, 36, 10), WHITE);
    let shown = |talk: &Dialogue| picture(|canvas| canvas.dialogue(talk));
    assert_eq!([(); 4].map(|()| talk.update(false)), [false, true, false, true]);
    assert_eq!((shown(&talk), talk.is_waiting()), (drawn("Hi", WHITE), false));
    talk.update(true);
    assert_eq!((shown(&talk), talk.is_waiting()), (drawn("Hi you", WHITE), true));
    assert!(!talk.update(false) && !talk.update(true));
    talk = talk.speed(f32::NAN);
    talk.update(false);
    assert_eq!((shown(&talk), talk.is_finished()), (drawn("there", WHITE), false));
    talk.update(true);
    assert_eq!((shown(&talk), talk.is_finished()), (drawn("", WHITE), true));
    assert!(Dialogue::default().is_finished());
}

#[test]
fn extreme_boxes_and_styles_do_not_panic() {
    let text = Text::new("a b").icon(Image::new(4, 4).sprite().scale(1e9)).then("\u{ad}c");
    for n in [i32::MIN, -1, 0, 1, i32::MAX] {
        let font = Font::TINY.with_line_height(n);
        let style = WHITE.font(&font).middle().scale(n).outline(Colour::RED);
        let mut talk = Dialogue::new(text.clone(), (n, n, n, n), style);
        talk.update(true);
        assert!(talk.is_waiting());
        picture(|canvas| canvas.dialogue(&talk));
    }
}
