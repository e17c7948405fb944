//! How a window opens: its title, icon and first size.

use std::time::Duration;

use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{self, Fullscreen, Window, WindowAttributes};

use crate::host::icon::{self, Icon};
use crate::host::native::log;
use crate::host::session::viewport::Viewport;
use crate::{Config, HEIGHT, WIDTH};

/// A window learns its true density within this time of the game's start.
const SETTLING: Duration = Duration::from_secs(2);

/// The side of the icon that the desktop is given, and scales as it needs.
const ICON_SIDE: u32 = 64;

pub(super) struct Opening {
    /// The game's own choice of a scale.
    scale: Option<u32>,
    monitor: Option<PhysicalSize<u32>>,
    /// The physical pixels for each logical one that the window was last sized for.
    density: f64,
}

impl Opening {
    pub fn new(config: &Config, event_loop: &ActiveEventLoop) -> Self {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let density = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
        Self { scale: config.scale, monitor: monitor.map(|monitor| monitor.size()), density }
    }

    pub fn attributes(&self, config: &Config) -> WindowAttributes {
        let icon = window_icon(config);
        let attributes = Window::default_attributes()
            .with_title(config.title.replace('\0', ""))
            .with_window_icon(icon.clone())
            .with_inner_size(self.size(self.first_scale()))
            .with_min_inner_size(self.size(1.0))
            .with_fullscreen(config.fullscreen.then_some(Fullscreen::Borderless(None)));
        #[cfg(windows)]
        let attributes = winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(
            attributes, icon,
        );
        // This is Wayland's `app_id`, and also X11's `WM_CLASS`.
        #[cfg(target_os = "linux")]
        let attributes = {
            use winit::platform::wayland::WindowAttributesExtWayland;
            let name = super::slug::slug(&config.id, |letter| letter.is_alphanumeric());
            let name = if name.is_empty() { "nibbit" } else { &name };
            attributes.with_name(name, name)
        };
        attributes
    }

    /// Sizes a new window again if its density is not the monitor's. On Wayland at 125%, the
    /// monitor says 2, and only the window knows better. Returns the size if it has changed at once.
    pub fn correct_size(&mut self, window: &Window, now: Duration) -> Option<PhysicalSize<u32>> {
        if now > SETTLING || window.scale_factor() == self.density {
            return None;
        }
        self.density = window.scale_factor();
        window.set_min_inner_size(Some(self.size(1.0)));
        let is_free = window.fullscreen().is_none() && !window.is_maximized();
        is_free.then(|| window.request_inner_size(self.size(self.first_scale())))?
    }

    fn first_scale(&self) -> f64 {
        match (self.scale, self.monitor) {
            (Some(scale), _) => libm::round(f64::from(scale) * self.density).max(1.0),
            (None, Some(size)) => {
                let room = Viewport::new(size.width / 4 * 3, size.height / 4 * 3);
                (room.picture.width / WIDTH).max(1).into()
            }
            (None, None) => 2.0,
        }
    }

    /// The least size that holds the picture at a scale. Wayland takes only whole logical pixels.
    fn size(&self, scale: f64) -> LogicalSize<f64> {
        let side = |pixels: i32| (f64::from(pixels) * scale / self.density).ceil();
        LogicalSize::new(side(WIDTH), side(HEIGHT))
    }
}

fn window_icon(config: &Config) -> Option<window::Icon> {
    let own = config.assets.bytes(icon::FILE_NAME).ok().and_then(|file| {
        let complain = |cause: &_| log(format_args!("{}: {cause}", icon::FILE_NAME));
        Icon::from_png(&file).inspect_err(complain).ok()
    });
    window::Icon::from_rgba(own.unwrap_or_default().rgba(ICON_SIDE), ICON_SIDE, ICON_SIDE).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_any_density_the_window_holds_the_intended_picture() {
        for density in [1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.25] {
            let monitor = Some(PhysicalSize::new(1920, 1080));
            for (scale, intended) in [(None, 3.0), (Some(2), libm::round(2.0 * density))] {
                let opening = Opening { scale, monitor, density };
                let size = opening.size(opening.first_scale()).to_physical::<u32>(density);
                let Viewport { window, picture, .. } = Viewport::new(size.width, size.height);
                assert_eq!(picture.width, WIDTH * intended as i32, "at {density}");
                assert!(window.width - picture.width <= 2);
            }
        }
    }
}
