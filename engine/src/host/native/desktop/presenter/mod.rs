//! Delivers a frame to a window, through the graphics card or else by the processor.

#[cfg(feature = "gpu")]
mod gpu;
mod software;

use std::sync::Arc;

use winit::window::Window;

#[cfg(feature = "gpu")]
use crate::host::native::log;
use crate::host::native::options::Backend;
use crate::host::session::output::Frame;
use crate::{Error, Result};
#[cfg(feature = "gpu")]
use gpu::Gpu;
use software::Software;

pub(super) struct Presenter {
    #[cfg(feature = "gpu")]
    gpu: Option<Gpu>,
    /// It draws whenever there is no graphics card, or that has failed.
    software: Software,
}

impl Presenter {
    /// The presenter that was chosen, or else the graphics card if there is a real one.
    pub fn new(window: &Arc<Window>, choice: Option<Backend>) -> Result<Self> {
        if cfg!(not(feature = "gpu")) && choice == Some(Backend::Gpu) {
            return Err(Error::new("NIBBIT_PRESENTER=gpu needs nibbit's `gpu` feature"));
        }
        Ok(Self {
            #[cfg(feature = "gpu")]
            gpu: match choice {
                Some(Backend::Gpu) => Some(Gpu::on_any_card(window)?),
                Some(Backend::Software) => None,
                None => Gpu::on_hardware(window),
            },
            software: Software::new(window.clone()),
        })
    }

    /// Shows a frame in a window that is not empty. It never waits for the display.
    pub fn present(&mut self, frame: &Frame) -> Result<()> {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &mut self.gpu {
            let Err(error) = gpu.present(frame) else { return Ok(()) };
            log(format_args!("{error}; drawing in software from now on"));
            self.gpu = None;
        }
        let failure = |cause| Error::new(format_args!("cannot draw in the window: {cause}"));
        self.software.present(frame).map_err(failure)
    }

    /// The window has lost its content.
    pub fn invalidate(&mut self) {
        self.software.invalidate();
    }
}
