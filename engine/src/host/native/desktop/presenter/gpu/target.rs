//! The window that `pixels` draws in.
//!
//! `Pixels::render_with` retries for ever while a Vulkan surface is not the size that it was last
//! told. Wayland takes its size from the frames, but an X11 window can be resized at any moment. So
//! on X11 the target is a child window, which only the presenter's thread resizes.

use std::sync::Arc;

use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

use crate::{Rect, Result};

pub(super) trait Target: HasWindowHandle + HasDisplayHandle + Send + Sync {
    /// Takes the size of the game's window, before the next frame is drawn.
    fn resize(&self, _window: Rect) -> Result<()> {
        Ok(())
    }
}

impl Target for Window {}

pub(super) fn inside(window: &Arc<Window>) -> Result<Arc<dyn Target>> {
    #[cfg(target_os = "linux")]
    if let Some(child) = x11::Child::of(window).map_err(super::failure)? {
        return Ok(Arc::new(child));
    }
    Ok(window.clone())
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::error::Error;
    use std::sync::Arc;

    use winit::raw_window_handle::{
        DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, RawWindowHandle,
        WindowHandle, XlibWindowHandle,
    };
    use winit::window::Window;
    use x11rb::connection::Connection;
    use x11rb::protocol::shape::{ConnectionExt as _, SK, SO};
    use x11rb::protocol::xproto::{
        ClipOrdering, ConfigureWindowAux, ConnectionExt as _, WindowClass,
    };
    use x11rb::rust_connection::RustConnection;

    use super::super::failure;
    use crate::Rect;

    /// It covers its parent, and lets all input through to it. It goes when its connection closes.
    pub struct Child {
        x11: RustConnection,
        id: u32,
        parent: Arc<Window>,
    }

    impl Child {
        /// It is `None` on Wayland.
        pub fn of(parent: &Arc<Window>) -> Result<Option<Self>, Box<dyn Error>> {
            let RawWindowHandle::Xlib(handle) = parent.window_handle()?.as_raw() else {
                return Ok(None);
            };
            let (x11, _) = x11rb::connect(None)?;
            let (id, class) = (x11.generate_id()?, WindowClass::INPUT_OUTPUT);
            x11.create_window(
                0,
                id,
                handle.window as u32,
                0,
                0,
                1,
                1,
                0,
                class,
                0,
                &Default::default(),
            )?
            .check()?;
            x11.shape_rectangles(SO::SET, SK::INPUT, ClipOrdering::UNSORTED, id, 0, 0, &[])?;
            x11.map_window(id)?.check()?;
            Ok(Some(Self { x11, id, parent: parent.clone() }))
        }
    }

    impl super::Target for Child {
        fn resize(&self, window: Rect) -> crate::Result<()> {
            let size =
                ConfigureWindowAux::new().width(window.width as u32).height(window.height as u32);
            self.x11.configure_window(self.id, &size).map_err(failure)?.check().map_err(failure)
        }
    }

    impl HasWindowHandle for Child {
        #[expect(unsafe_code, reason = "a surface takes a window only as a raw handle")]
        fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
            // SAFETY: an X11 handle is only a number, and the window lasts as long as `self`.
            Ok(unsafe { WindowHandle::borrow_raw(XlibWindowHandle::new(self.id.into()).into()) })
        }
    }

    impl HasDisplayHandle for Child {
        fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
            self.parent.display_handle()
        }
    }
}
