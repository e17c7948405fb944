//! Holds the screen on Wayland with an idle inhibitor, and on X11 by resetting the screen saver.

use wayland_client::backend::{Backend, ObjectId};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, delegate_noop};
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use winit::raw_window_handle::{
    HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle,
};
use winit::window::Window;
use x11rb::connection::Connection as _;
use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};
use x11rb::rust_connection::RustConnection;

pub(super) enum Hold {
    Wayland(ZwpIdleInhibitorV1, Connection),
    X11(Box<RustConnection>),
}

impl Hold {
    /// `None` if the desktop has no way to do it. The hold must not outlive the window.
    pub fn begin(window: &Window) -> Option<Self> {
        let handles =
            (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw());
        let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(surface)) = handles
        else {
            return Some(Self::X11(Box::new(RustConnection::connect(None).ok()?.0)));
        };
        #[expect(unsafe_code, reason = "winit gives its Wayland objects only as pointers")]
        // SAFETY: they are a live `wl_display` and `wl_surface`, and the window outlives the hold.
        let (backend, surface) = unsafe {
            let surface =
                ObjectId::from_ptr(WlSurface::interface(), surface.surface.as_ptr().cast());
            (Backend::from_foreign_display(display.display.as_ptr().cast()), surface.ok()?)
        };
        let connection = Connection::from_backend(backend);
        let surface = WlSurface::from_id(&connection, surface).ok()?;
        let (globals, queue) = registry_queue_init::<NoEvents>(&connection).ok()?;
        let manager: ZwpIdleInhibitManagerV1 = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
        let inhibitor = manager.create_inhibitor(&surface, &queue.handle(), ());
        manager.destroy();
        Some(Self::Wayland(inhibitor, connection))
    }

    pub fn remind(&self) {
        match self {
            Self::Wayland(..) => {}
            Self::X11(connection) => {
                _ = connection.force_screen_saver(ScreenSaver::RESET);
                _ = connection.flush();
            }
        }
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if let Self::Wayland(inhibitor, connection) = self {
            inhibitor.destroy();
            _ = connection.flush();
        }
    }
}

/// The state of a queue whose events are of no interest.
struct NoEvents;

impl Dispatch<WlRegistry, GlobalListContents> for NoEvents {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(NoEvents: ZwpIdleInhibitManagerV1);
delegate_noop!(NoEvents: ZwpIdleInhibitorV1);
