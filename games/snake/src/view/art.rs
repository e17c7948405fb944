//! The pictures that are made once and then drawn on every frame.

use std::cell::OnceCell;

use nibbit::Ease;
use nibbit::prelude::*;

use super::theme::SHADE;
use super::{Grid, backdrop, logo, sprites, swing};
use crate::effects::Effects;
use crate::rules::{Flavour, Map, Mode, Run};

/// Every sprite and backdrop.
pub struct Art {
    pub(super) cells: Sheet,
    pub(super) snacks: Sheet,
    pub(super) worm_heads: Sheet,
    pub(super) worm_parts: Sheet,
    pub(super) exit: Sheet,
    pub(super) props: Sheet,
    pub(super) wall: Image,
    pub(super) small_apple: Image,
    pub(super) logo: [Image; 5],
    // A backdrop is drawn when it is first shown, so the game starts at once.
    title: OnceCell<Image>,
    versus: OnceCell<Image>,
    classic: OnceCell<Image>,
    glide: OnceCell<Image>,
    rounds: [OnceCell<Image>; Map::ALL.len()],
}

impl Art {
    pub fn new() -> nibbit::Result<Self> {
        let sheet = |rows: &str, side: i32| Sheet::new(&Image::from_hex(rows)?, (side, side));
        Ok(Self {
            cells: sheet(sprites::CELLS, 8)?,
            snacks: sheet(sprites::SNACKS, 16)?,
            worm_heads: sheet(sprites::WORM_HEADS, 16)?,
            worm_parts: sheet(sprites::WORM_PARTS, 16)?,
            exit: sheet(sprites::EXIT, 16)?,
            props: sheet(sprites::PROPS, 16)?,
            wall: Image::from_hex(sprites::WALL)?,
            small_apple: Image::from_hex(sprites::SMALL_APPLE)?,
            logo: logo::letters(),
            title: OnceCell::new(),
            versus: OnceCell::new(),
            classic: OnceCell::new(),
            glide: OnceCell::new(),
            rounds: Default::default(),
        })
    }

    pub(super) fn title_backdrop(&self) -> &Image {
        self.title.get_or_init(backdrop::title)
    }

    pub(super) fn versus_backdrop(&self) -> &Image {
        self.versus.get_or_init(backdrop::versus)
    }

    /// All that never moves in a run's present board.
    pub(super) fn backdrop(&self, run: &Run) -> &Image {
        let size = run.arena().size();
        match run.campaign().map(|campaign| campaign.round()) {
            Some(round) => self.rounds[round].get_or_init(|| backdrop::round(self, round)),
            None if run.mode() == Mode::Classic => {
                self.classic.get_or_init(|| backdrop::classic(size))
            }
            None => self.glide.get_or_init(|| backdrop::glide(self, size)),
        }
    }

    /// Draws a snack, which swells into being and then bobs over its shadow.
    pub(super) fn draw_snack(
        &self,
        canvas: &mut Canvas,
        flavour: Flavour,
        grid: Grid,
        cell: Point,
        effects: &Effects,
    ) {
        let at = grid.centre(cell);
        let size = effects.since_meal().map_or(1.0, |ticks| Ease::Out.at(ticks, 10));
        canvas.fill_ellipse((at.x - 6, at.y + 3, 12, 5), SHADE);
        let snack = self.snacks.frame(flavour as usize).centred().scale(size);
        canvas.sprite(snack, at + (0, swing(effects.now(), 60, 1.2) - 1));
    }
}
