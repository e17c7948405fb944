//! Runs a session in a desktop window.
//!
//! The loop sleeps until the next tick is due. It never waits for the display, whose pace varies
//! and which stops for a hidden window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::awake::Awake;
use super::capture_files::CaptureFiles;
use super::events::Events;
use super::layout;
#[cfg(windows)]
use super::modal_waker::ModalWaker;
use super::opening::Opening;
use super::pads::Pads;
use super::platform::Desktop;
use super::presenter::Presenter;
use super::speaker::Speaker;
use super::storage::DiskStorage;
use crate::host::native::options::Backend;
use crate::host::native::{Launch, Session, WITHOUT_A_WINDOW};
use crate::host::session::Platform;
use crate::host::session::viewport::Viewport;
use crate::{Error, Result};

/// How often the game's files are checked for changes.
const WATCH_INTERVAL: Duration = Duration::from_millis(25);

/// A new window is reported as unfocused until the desktop gets round to it. That must not pause
/// a game as it starts, so it counts only if it lasts this long.
const FOCUS_GRACE: Duration = Duration::from_millis(500);

pub(in crate::host::native) fn run(launch: Launch) -> Result<()> {
    let event_loop = connect()?;
    let (backend, resumes) = (launch.options.backend, launch.resumed.is_some());
    let opened = launch.playback.is_none().then(|| DiskStorage::open(&launch.config));
    let (storage, save) = opened.map(|(storage, save)| (Box::new(storage) as _, save)).unzip();
    launch.play(save.unwrap_or_default(), storage, |session, outputs| {
        let captures = CaptureFiles::new(session.timeline().config());
        let mut desktop =
            Desktop { epoch: Instant::now(), outputs, speaker: None, pads: None, captures };
        if resumes {
            session.stop_saving(&mut desktop);
        }
        #[cfg(feature = "online")]
        if let Some(online) = session.timeline().config().online.as_deref() {
            session.go_online(super::network::from_env(online)?)?;
        }
        let mut app = App {
            session,
            desktop,
            backend,
            view: None,
            events: Events::default(),
            watched: Duration::ZERO,
            awaiting_focus: true,
            #[cfg(windows)]
            waker: ModalWaker::start(event_loop.create_proxy()),
            outcome: Ok(()),
        };
        event_loop.run_app(&mut app).map_err(Error::new)?;
        app.outcome.clone().and(app.session.outcome())
    })
}

fn connect() -> Result<EventLoop<()>> {
    let failure = |cause: &str| Error::new(format_args!("{cause}. {WITHOUT_A_WINDOW}"));
    // Without this library winit panics.
    #[cfg(target_os = "linux")]
    {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let on_x11 = is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
        if on_x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            return Err(failure("a window needs the library libxkbcommon-x11; install it"));
        }
    }
    EventLoop::new().map_err(|error| match error {
        winit::error::EventLoopError::RecreationAttempt => {
            Error::new("a program can run only one game in a window")
        }
        // winit starts its message with a place in its own source.
        _ => failure(&format!(
            "cannot open a display ({})",
            error.to_string().rsplit(": ").next().unwrap_or_default().trim_end_matches('.')
        )),
    })
}

struct App<'a> {
    session: &'a mut Session,
    desktop: Desktop<'a>,
    backend: Option<Backend>,
    view: Option<View>,
    events: Events,
    /// When the game's files were last checked.
    watched: Duration,
    awaiting_focus: bool,
    #[cfg(windows)]
    waker: ModalWaker,
    outcome: Result<()>,
}

struct View {
    presenter: Presenter,
    awake: Awake,
    window: Arc<Window>,
    opening: Opening,
    viewport: Viewport,
    hidden: bool,
}

impl View {
    /// Does what a window needs on each frame besides its picture.
    fn tend(&mut self, now: Duration) {
        self.awake.update(now);
        if let Some(size) = self.opening.correct_size(&self.window, now) {
            self.viewport = Viewport::new(size.width, size.height);
        }
    }
}

impl App<'_> {
    fn open(&self, event_loop: &ActiveEventLoop) -> Result<View> {
        let config = self.session.timeline().config();
        let opening = Opening::new(config, event_loop);
        let window = event_loop.create_window(opening.attributes(config));
        let window =
            window.map_err(|cause| Error::new(format_args!("cannot open a window: {cause}")))?;
        window.set_cursor_visible(!config.hide_pointer);
        let (size, window) = (window.inner_size(), Arc::new(window));
        let presenter = Presenter::new(&window, self.backend)?;
        Ok(View {
            presenter,
            awake: Awake::new(window.clone()),
            window,
            opening,
            viewport: Viewport::new(size.width, size.height),
            hidden: false,
        })
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(pads) = &mut self.desktop.pads {
            pads.poll(|slot, pad| {
                self.view.iter_mut().for_each(|view| view.awake.note_play());
                self.session.latch().pad(slot, pad);
            });
        }
        self.view.iter_mut().for_each(|view| view.tend(self.desktop.now()));
        if self.awaiting_focus && self.desktop.now() >= FOCUS_GRACE {
            self.awaiting_focus = false;
            self.session.focus(self.view.as_ref().is_some_and(|view| view.window.has_focus()));
        }
        if let Some(news) = self.desktop.captures.news() {
            self.session.notify(news);
        }
        if self.session.frame(&mut self.desktop) {
            self.present(event_loop);
        }
        self.desktop.speaker.get_or_insert_with(Speaker::open);
        self.desktop.pads.get_or_insert_with(Pads::open);
        if self.session.console().has_quit() {
            event_loop.exit();
        } else if cfg!(debug_assertions) || self.session.timeline().config().developer_keys {
            self.watch_files();
        }
    }

    fn watch_files(&mut self) {
        if self.desktop.now() - self.watched >= WATCH_INTERVAL && !self.session.is_online() {
            self.watched = self.desktop.now();
            if self.session.timeline().config().assets.changed() {
                self.session.reload(&mut self.desktop);
            }
        }
    }

    fn present(&mut self, event_loop: &ActiveEventLoop) {
        let Some(view) = &mut self.view else { return };
        if view.hidden || view.viewport.window.is_empty() {
            return;
        }
        let start = Instant::now();
        match view.presenter.present(&self.session.output(view.viewport)) {
            Ok(()) => self.session.presented(start.elapsed()),
            Err(error) => self.fail(error, event_loop),
        }
    }

    fn fail(&mut self, error: Error, event_loop: &ActiveEventLoop) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.view.is_none() {
            match self.open(event_loop) {
                Ok(view) => {
                    layout::read(&view.window, &mut self.session.devices);
                    self.view = Some(view);
                }
                Err(error) => self.fail(error, event_loop),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(view) = &mut self.view else { return };
        if matches!(event, WindowEvent::KeyboardInput { is_synthetic: false, .. }) {
            view.awake.note_play();
        }
        match event {
            WindowEvent::RedrawRequested => {
                view.presenter.invalidate();
                // Until the first frame, there is no picture.
                if self.desktop.pads.is_some() {
                    self.present(event_loop);
                }
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => view.viewport = Viewport::new(size.width, size.height),
            WindowEvent::Focused(focused) if self.awaiting_focus => self.awaiting_focus = !focused,
            WindowEvent::Occluded(hidden) => {
                view.hidden = hidden;
                view.presenter.invalidate();
            }
            _ => self.events.handle(&event, &view.window, &view.viewport, self.session),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.view.is_none() || event_loop.exiting() {
            return;
        }
        if self.desktop.now() >= self.session.deadline() {
            self.frame(event_loop);
        }
        let deadline = self.desktop.epoch + self.session.deadline();
        event_loop.set_control_flow(ControlFlow::WaitUntil(deadline));
        #[cfg(windows)]
        self.waker.expect_frame_at(deadline);
    }

    /// Only the waker sends one, while Windows keeps the loop from coming to `about_to_wait`.
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.about_to_wait(event_loop);
    }

    /// All is finished here, because macOS ends the process straight afterwards on Command+Q.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.session.finish_saving(&mut self.desktop);
        self.desktop.captures.finish();
        self.outcome = self.outcome.clone().and(self.desktop.outputs.finish(self.session));
        // The presenter must not outlive the connection to the display.
        self.view = None;
        self.desktop.speaker = None;
    }
}
