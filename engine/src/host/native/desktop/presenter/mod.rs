//! Puts a picture in a window, scaled by the graphics card or else by the processor.

#[cfg(feature = "gpu")]
mod gpu;
mod software;

use std::sync::Arc;

use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

#[cfg(feature = "gpu")]
use crate::host::native::log;
use crate::host::native::options::Backend;
use crate::host::session::viewport::Viewport;
use crate::{Error, Image, Palette, Result};
#[cfg(feature = "gpu")]
use gpu::Gpu;
use software::Software;

pub(super) enum Presenter {
    #[cfg(feature = "gpu")]
    Gpu {
        gpu: Box<Gpu>,
        /// The window for software to take over, should the card fail.
        fallback: Option<Arc<Window>>,
    },
    Software(Box<Software>),
}

impl Presenter {
    /// The presenter that was chosen, or else the graphics card if there is a real one.
    #[cfg_attr(not(feature = "gpu"), expect(unused_variables))]
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        choice: Option<Backend>,
    ) -> Result<Self> {
        match choice {
            #[cfg(feature = "gpu")]
            Some(Backend::Gpu) => {
                Ok(Self::Gpu { gpu: Box::new(Gpu::new(event_loop, window)?), fallback: None })
            }
            #[cfg(not(feature = "gpu"))]
            Some(Backend::Gpu) => {
                Err(Error::new("NIBBIT_PRESENTER=gpu needs nibbit's `gpu` feature"))
            }
            #[cfg(feature = "gpu")]
            None => match Gpu::on_hardware(event_loop, window) {
                Some(gpu) => Ok(Self::Gpu { gpu: Box::new(gpu), fallback: Some(window.clone()) }),
                None => Ok(Self::software(window)),
            },
            _ => Ok(Self::software(window)),
        }
    }

    fn software(window: &Arc<Window>) -> Self {
        Self::Software(Box::new(Software::new(window.clone())))
    }

    /// Shows a picture in a window that is not empty.
    pub fn present(&mut self, image: &Image, palette: &Palette, viewport: &Viewport) -> Result<()> {
        match self {
            #[cfg(feature = "gpu")]
            Self::Gpu { gpu, fallback } => {
                match (gpu.present(image, palette, viewport), fallback) {
                    (Err(error), Some(window)) => {
                        log(format_args!("{error}; drawing in software from now on"));
                        *self = Self::software(&window.clone());
                        Ok(())
                    }
                    (outcome, _) => outcome,
                }
            }
            Self::Software(software) => software
                .present(image, palette, viewport)
                .map_err(|cause| Error::new(format_args!("cannot draw in the window: {cause}"))),
        }
    }

    /// The window has lost its content.
    pub fn invalidate(&mut self) {
        match self {
            #[cfg(feature = "gpu")]
            Self::Gpu { .. } => {}
            Self::Software(software) => software.invalidate(),
        }
    }
}
