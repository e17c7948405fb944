//! The built-in fonts.
//!
//! A program holds them at a byte for each row of a glyph. A font is unpacked into static memory
//! when it is first used.

use std::slice;
use std::sync::OnceLock;

use super::art::Art;
use super::{Font, GlyphBlock, Glyphs, Metrics, Store};

/// The number of glyphs in each font's art. The last is the placeholder.
const COUNT: usize = 514;

const DEFAULT_ART: Art<COUNT, 9> = Art::read(include_bytes!("default.txt"), 5);
const TINY_ART: Art<COUNT, 7> = Art::read(include_bytes!("tiny.txt"), 3);

static CHARACTERS: [u16; COUNT] = DEFAULT_ART.characters;
static DEFAULT_ROWS: [[u8; 9]; COUNT] = DEFAULT_ART.rows;
static TINY_ROWS: [[u8; 7]; COUNT] = {
    let mut n = 0;
    while n < COUNT {
        assert!(TINY_ART.characters[n] == CHARACTERS[n], "the fonts have different characters");
        n += 1;
    }
    TINY_ART.rows
};

/// The first glyph that comes after the alphabets.
const FIRST_SYMBOL: usize = {
    let mut n = 0;
    while CHARACTERS[n] < 0x500 {
        n += 1;
    }
    n
};

/// Each accent, and the letters that take it. Each letter is followed by its accented form.
const ACCENTED: &[(char, &str)] = &[
    ('\u{300}', "AÀEÈIÌOÒUÙaàeèiìoòuùЕЀИЍеѐиѝ"),
    (
        '\u{301}',
        "AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕSŚsśZŹzź¨΅ΑΆΕΈΗΉΙΊΟΌΥΎΩΏϊΐαάεέηήιίϋΰοόυύωώГЃКЌгѓкќ",
    ),
    ('\u{302}', "AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝWŴwŵYŶyŷ"),
    ('\u{303}', "AÃNÑOÕaãnñoõIĨiĩUŨuũ"),
    ('\u{304}', "AĀaāEĒeēIĪiīOŌoōUŪuū"),
    ('\u{306}', "AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуў"),
    ('\u{307}', "CĊcċEĖeėGĠgġIİZŻzż"),
    ('\u{308}', "AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋЕЁІЇеёії"),
    ('\u{30a}', "AÅaåUŮuů"),
    ('\u{30b}', "OŐoőUŰuű"),
    ('\u{30c}', "CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzž"),
    ('\u{326}', "SȘsșTȚtț"),
    ('\u{327}', "CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţ"),
    ('\u{328}', "AĄaąEĘeęIĮiįUŲuų"),
];

struct Blocks {
    /// A block for each code below 256, and then one for each glyph of the art.
    all: [GlyphBlock; 256 + COUNT],
    /// Which block is for each code up to the end of Cyrillic, or 0 if none is.
    places: [u16; 0x500],
}

static BLOCKS: [OnceLock<Blocks>; 3] = [const { OnceLock::new() }; 3];

static DEFAULT_GLYPHS: BuiltIn = BuiltIn {
    rows: DEFAULT_ROWS.as_flattened(),
    width: 5,
    headroom: 0,
    is_proportional: false,
    blocks: &BLOCKS[0],
};
static PROPORTIONAL_GLYPHS: BuiltIn =
    BuiltIn { is_proportional: true, blocks: &BLOCKS[1], ..DEFAULT_GLYPHS };
static TINY_GLYPHS: BuiltIn = BuiltIn {
    rows: TINY_ROWS.as_flattened(),
    width: 3,
    headroom: 1,
    is_proportional: false,
    blocks: &BLOCKS[2],
};

pub static DEFAULT: Font = DEFAULT_GLYPHS.font(10, 7);
pub static PROPORTIONAL: Font = PROPORTIONAL_GLYPHS.font(10, 7);
pub static TINY: Font = TINY_GLYPHS.font(6, 5);

struct BuiltIn {
    rows: &'static [u8],
    width: i32,
    /// The rows of the art that are above the top of the line.
    headroom: usize,
    is_proportional: bool,
    blocks: &'static OnceLock<Blocks>,
}

impl BuiltIn {
    const fn font(&'static self, line_height: i32, baseline: i32) -> Font {
        let band_rows = self.rows.len() / COUNT - self.headroom;
        let ink = (-(self.headroom as i32), band_rows as i32);
        let (cap_top, band_top, is_kerned) = (0, 0, false);
        let metrics =
            Metrics { line_height, cap_top, baseline, ink, band_top, band_rows, is_kerned };
        Font { glyphs: Store::BuiltIn(self), metrics }
    }

    #[inline]
    fn blocks(&self) -> &Blocks {
        self.blocks.get_or_init(|| self.unpack())
    }

    #[cold]
    fn unpack(&self) -> Blocks {
        let mut blocks = Blocks { all: [GlyphBlock::BLANK; 256 + COUNT], places: [0; 0x500] };
        let space = &mut blocks.all[32];
        space.advance = if self.is_proportional { 3 } else { self.width + 1 };
        (space.is_quick, blocks.places[32]) = (true, 32);
        for (n, rows) in self.rows.chunks(self.rows.len() / COUNT).enumerate() {
            let code = CHARACTERS[n];
            let place = if code < 256 { code } else { 256 + n as u16 };
            blocks.all[usize::from(place)] = self.block(code, rows);
            if let Some(entry) = blocks.places.get_mut(usize::from(code)) {
                *entry = place;
            }
        }
        blocks
    }

    #[inline(never)]
    fn block(&self, code: u16, rows: &[u8]) -> GlyphBlock {
        let mut block = GlyphBlock { width: self.width, ..GlyphBlock::BLANK };
        let skipped = if rows[0] == 0 { self.headroom } else { 0 };
        block.y = skipped as i32 - self.headroom as i32;
        let mut ink = 0;
        for (bits, &row) in block.rows.iter_mut().zip(&rows[skipped..]) {
            (*bits, ink, block.height) = (row.into(), ink | row, block.height + 1);
        }
        if self.is_proportional && !(0x30..=0x39).contains(&code) {
            block.rows = block.rows.map(|row| row >> ink.trailing_zeros());
            block.width = (8 - ink.leading_zeros() - ink.trailing_zeros()) as i32;
        }
        (block.advance, block.is_quick) = (block.width + 1, block.y == 0);
        block
    }
}

impl Glyphs for BuiltIn {
    fn latin(&self) -> &[GlyphBlock; 256] {
        &self.blocks().all.as_chunks().0[0]
    }

    fn find(&self, character: char) -> Option<&[GlyphBlock]> {
        let Blocks { all, places } = self.blocks();
        let place = match places.get(character as usize) {
            Some(0) => return None,
            Some(&place) => place.into(),
            None => {
                let code = u16::try_from(character).ok()?;
                256 + FIRST_SYMBOL + CHARACTERS[FIRST_SYMBOL..].binary_search(&code).ok()?
            }
        };
        all.get(place).map(slice::from_ref)
    }

    fn placeholder(&self) -> &[GlyphBlock] {
        &self.blocks().all[256 + COUNT - 1..]
    }

    fn compose(&self, letter: char, mark: char) -> Option<char> {
        let mut letters = ACCENTED.iter().find(|(accent, _)| *accent == mark)?.1.chars();
        loop {
            let (plain, accented) = (letters.next()?, letters.next()?);
            if plain == letter {
                return Some(accented);
            }
        }
    }
}
