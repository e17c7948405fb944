//! Keeps a context's palette in step with the art that its game loads.
//!
//! Only `Config::assets` names this code, so a game that has no assets does not link it.

use crate::{Colour, Context};

/// The points at which the machine looks at the art.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    BeforeNew,
    AfterNew,
    AroundTick,
}

pub(crate) type FollowArt = fn(&mut Context, Moment);

/// Shows the colours of the art that has been loaded since the last call.
pub(super) fn follow(ctx: &mut Context, moment: Moment) {
    if moment == Moment::BeforeNew {
        ctx.assets = ctx.assets.for_new_game();
        (ctx.art, ctx.palette) = (ctx.assets.art_palette(), ctx.assets.current_palette());
    }
    let Some(shared) = &ctx.assets.art else { return };
    let before = ctx.art.palette;
    shared.agree_with(&mut ctx.art);
    for slot in Colour::ALL {
        let (old, new) = (before.rgb(slot), ctx.art.palette.rgb(slot));
        // Once the game is running, a slot that it has changed itself, as in a fade, is left to it.
        if new != old && (moment == Moment::AfterNew || ctx.palette.rgb(slot) == old) {
            ctx.palette.set(slot, new);
        }
    }
}
