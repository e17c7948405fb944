//! Recolours the pixels that are already on a surface.
//!
//! A rectangle is recoloured directly. Any other shape is first drawn on a stage, which then serves
//! as a stencil, so a pixel is recoloured once however often the shape covers it.

use fearless_simd::prelude::*;

use super::dispatch::with_lanes;
use super::lanes::{Lanes, small, span};
use super::stage::Draw;
use super::{Area, Pattern, Recolouring, Source, Surface, TRANSPARENT, to_byte};
use crate::values::Coat;

/// The byte that each pixel becomes.
#[derive(Clone, Copy)]
pub struct Table {
    opaque: Recolouring,
    transparent: u8,
}

impl From<Coat> for Table {
    #[inline]
    fn from(coat: Coat) -> Self {
        match coat {
            Coat::Flat(ink) => Self { opaque: [to_byte(ink); 16], transparent: to_byte(ink) },
            Coat::Tint(to) => Self { opaque: to.colours().map(to_byte), transparent: TRANSPARENT },
        }
    }
}

impl Table {
    /// The table as [`recoloured`] takes it, in vectors like `zero`.
    #[inline(always)]
    pub(super) fn in_lanes<S: Simd, V: Lanes<S>>(&self, zero: V) -> (V, V) {
        (V::table(zero.token(), &self.opaque), zero | self.transparent)
    }
}

/// Some pixels after a table, except for the lanes in `skip`.
#[inline(always)]
pub(super) fn recoloured<S: Simd, V: Lanes<S>>(
    old: V,
    (opaque, transparent): (V, V),
    skip: V,
) -> V {
    let new = old.simd_ge(TRANSPARENT).select(transparent, opaque.look_up(old));
    skip.simd_ge(TRANSPARENT).select(old, new)
}

impl Surface<'_> {
    /// Recolours the visible part of an area.
    pub fn tint(&mut self, area: Area, table: &Table) {
        let Some(mut surface) = self.crop(area) else { return };
        let area = surface.area();
        match surface.zoom {
            None => surface.recolour(None, table),
            Some(zoom) if surface.pattern.is_solid() => {
                let (mut base, area) = surface.into_base(zoom, area);
                base.tint(area, table);
            }
            Some(_) => surface.tint_where(area, table, &mut |stencil| stencil.fill(area, 0)),
        }
    }

    /// Recolours the pixels of an area that a call makes opaque.
    pub fn tint_where(&mut self, area: Area, table: &Table, draw: Draw) {
        let Some(area) = self.area().intersection(area) else { return };
        let Some(zoom) = self.zoom else {
            return self.staged(area, Pattern::SOLID, draw, |surface, stencil, part| {
                surface.clip(part).recolour(Some(stencil), table);
            });
        };
        // The stencil is enlarged, and not the result, so finer detail under it is kept.
        let pattern = self.pattern;
        let (mut base, under) = self.reborrow().into_base(zoom, area);
        base.tint_where(under, table, &mut |stencil| {
            stencil.scroll(-under.x, -under.y);
            let mut stencil = Surface { pattern, ..stencil.reborrow().zoom(zoom.factor) };
            stencil.scroll(area.x, area.y);
            draw(&mut stencil);
        });
    }

    fn recolour(&mut self, stencil: Option<&Source>, table: &Table) {
        with_lanes!(self.level, self.width, zero => match stencil {
            None => recolour::<_, _, false>(zero, self.reborrow(), &[], table),
            Some(stencil) => recolour::<_, _, true>(zero, self.reborrow(), stencil.pixels, table),
        });
    }
}

/// The stencil has the surface's size, and packed rows.
#[inline(always)]
fn recolour<S: Simd, V: Lanes<S>, const STENCIL: bool>(
    zero: V,
    surface: Surface,
    stencil: &[u8],
    table: &Table,
) {
    let Surface { pixels, stride, mut width, mut height, left, top, pattern, .. } = surface;
    if V::IS_WIDEST && width == stride && pattern.is_solid() {
        (width, height) = (width * height, 1);
    }
    let (simd, table) = (zero.token(), table.in_lanes(zero));
    let whole = if V::IS_WIDEST { small(width - 1) / V::LEN * V::LEN } else { 0 };
    let edge = V::beyond(simd, width - whole);
    for y in 0..height {
        let holes: V = pattern.holes(simd, left, top + y as i64);
        let row = &mut pixels[span(y * stride, whole + V::LEN)];
        let stencil = if STENCIL { &stencil[span(y * width, whole + V::LEN)] } else { stencil };
        let mut apply = {
            #[inline(always)]
            |x: usize, mut skip: V| {
                if STENCIL {
                    skip |= V::load(simd, stencil, x);
                }
                recoloured(V::load(simd, row, x), table, skip).store(row, x);
            }
        };
        for n in 0..whole / V::LEN {
            apply(n * V::LEN, holes);
        }
        apply(whole, holes | edge);
    }
}
