//! The palette of a game that chose none, which follows the art that the game loads.
//!
//! It starts as the default palette. Each picture takes the slots of its colours, and a colour that
//! the palette lacks repaints a slot that no picture has taken. Pictures that are already loaded
//! therefore never change. `import::art::adoption` chooses the slots.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Colour, Palette};

/// A colour for some of the slots.
pub(super) type SomeColours = [Option<[u8; 3]>; 16];

/// The state of the palette. It is a plain value, so that a snapshot of a game can hold it.
#[derive(Clone, Copy, Default)]
#[cfg_attr(not(feature = "import"), allow(dead_code))]
pub(crate) struct ArtPalette {
    pub palette: Palette,
    /// Whether each slot is pinned or is in a picture that has been loaded.
    pub(super) taken: [bool; 16],
    /// The colours that slots are kept for. It is made when the first slot has to be repainted.
    pub(super) plan: Option<SomeColours>,
}

impl ArtPalette {
    /// Gives a slot a colour for good.
    pub(super) fn take(&mut self, slot: Colour, rgb: [u8; 3]) {
        self.palette.set(slot, rgb);
        self.taken[usize::from(slot.index())] = true;
    }

    /// Takes each pinned slot that is still free.
    pub(super) fn pin(&mut self, pins: &SomeColours) {
        for ((slot, pin), is_taken) in Colour::ALL.into_iter().zip(pins).zip(self.taken) {
            if let Some(rgb) = pin.filter(|_| !is_taken) {
                self.take(slot, rgb);
            }
        }
    }
}

/// The state that a game's `Assets` and all its clones load into.
#[derive(Clone)]
pub(crate) struct SharedArtPalette(Arc<Mutex<Loading>>);

pub(super) struct Loading {
    pub state: ArtPalette,
    /// Whether art has been loaded since the machine last looked.
    pub is_new: bool,
}

impl SharedArtPalette {
    pub(super) fn new(state: ArtPalette) -> Self {
        Self(Arc::new(Mutex::new(Loading { state, is_new: false })))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Loading> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes this agree with a machine's own copy. What was loaded since the last call goes into
    /// the copy. Otherwise the copy wins, so a machine that was rewound forgets its later art.
    pub fn agree_with(&self, own: &mut ArtPalette) {
        let mut loading = self.lock();
        if std::mem::take(&mut loading.is_new) {
            *own = loading.state;
        } else {
            loading.state = *own;
        }
    }
}
