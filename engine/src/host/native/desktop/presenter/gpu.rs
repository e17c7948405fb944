//! Scales the picture on the graphics card, through `pixels`.
//!
//! `Pixels::render` retries for ever if its X11 window is not the size that it was last told. So
//! on X11 it draws in a child window, which nothing else resizes. Its own scaler loses a column
//! in a window of odd width, so a small pipeline here does the scaling.

use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use crate::host::session::viewport::Viewport;
use crate::{Error, HEIGHT, Image, Palette, Rect, Result, WIDTH};

/// One triangle that covers the viewport, and shows the nearest texel.
const SHADER: &str = "
    struct Corner { @builtin(position) position: vec4<f32>, @location(0) place: vec2<f32> }

    @group(0) @binding(0) var screen: texture_2d<f32>;

    @vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
        let place = vec2<f32>(f32(index & 1u) * 2.0, f32(index & 2u));
        return Corner(vec4<f32>(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0), place);
    }

    @fragment fn pixel(at: Corner) -> @location(0) vec4<f32> {
        return textureLoad(screen, vec2<i32>(at.place * vec2<f32>(textureDimensions(screen))), 0);
    }
";

pub(crate) struct Gpu {
    pixels: Pixels<'static>,
    pipeline: wgpu::RenderPipeline,
    texture: wgpu::BindGroup,
    child: Option<Arc<Window>>,
    size: PhysicalSize<u32>,
    /// The card's first error. Left to itself, wgpu panics.
    error: Arc<OnceLock<String>>,
}

impl Gpu {
    /// `None` unless there is a working card: one that is emulated is slower than software.
    pub fn on_hardware(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Option<Self> {
        // Loading drivers takes long, so look for a card's device first.
        let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].map(std::path::Path::new);
        if cfg!(target_os = "linux") && !devices.iter().any(|device| device.exists()) {
            return None;
        }
        let gpu = Self::new(event_loop, window).ok()?;
        (gpu.pixels.adapter().get_info().device_type != wgpu::DeviceType::Cpu).then_some(gpu)
    }

    pub fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Result<Self> {
        let size = window.inner_size();
        let size = PhysicalSize::new(size.width.max(1), size.height.max(1));
        let child = child_on_x11(event_loop, window, size)?;
        let target = child.as_ref().unwrap_or(window).clone();
        let surface = SurfaceTexture::new(size.width, size.height, target);
        let builder = PixelsBuilder::new(WIDTH as u32, HEIGHT as u32, surface);
        let mut pixels = builder.enable_vsync(false).build().map_err(failure)?;

        let error = Arc::new(OnceLock::new());
        let first = error.clone();
        pixels.device().on_uncaptured_error(Arc::new(move |it| _ = first.set(it.to_string())));
        // This mode neither waits for the display nor tears.
        if pixels.context().surface_capabilities.present_modes.contains(&wgpu::PresentMode::Mailbox)
        {
            pixels.set_present_mode(wgpu::PresentMode::Mailbox);
        }
        let (pipeline, texture) = scaler(&pixels);
        Ok(Self { pixels, pipeline, texture, child, size, error })
    }

    pub fn present(&mut self, image: &Image, palette: &Palette, viewport: &Viewport) -> Result<()> {
        let size = PhysicalSize::new(viewport.window.width as u32, viewport.window.height as u32);
        if std::mem::replace(&mut self.size, size) != size {
            if let Some(child) = &self.child {
                _ = child.request_inner_size(size);
            }
            self.pixels.resize_surface(size.width, size.height).map_err(failure)?;
        }
        self.check()?;
        image.write_rgba(palette, self.pixels.frame_mut());
        let rendered = self.pixels.render_with(|encoder, target, _| {
            self.draw(encoder, target, viewport.picture);
            Ok(())
        });
        self.check().and(rendered.map_err(failure))
    }

    fn check(&self) -> Result<()> {
        self.error.get().map_or(Ok(()), |error| Err(failure(error)))
    }

    fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView, area: Rect) {
        let load = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(|n| n as f32);
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.texture, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn failure(cause: impl Display) -> Error {
    Error::new(format_args!("cannot draw with the graphics card: {cause}"))
}

/// A window that covers its parent, and lets all input through to it.
fn child_on_x11(
    event_loop: &ActiveEventLoop,
    parent: &Window,
    size: PhysicalSize<u32>,
) -> Result<Option<Arc<Window>>> {
    let handle = parent.window_handle().map_err(failure)?.as_raw();
    if !matches!(handle, RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)) {
        return Ok(None);
    }
    let attributes = Window::default_attributes()
        .with_title("")
        .with_position(PhysicalPosition::new(0, 0))
        .with_inner_size(size)
        .with_decorations(false)
        .with_active(false);
    #[expect(unsafe_code, reason = "winit takes a parent only as a raw handle")]
    // SAFETY: the handle is of a live window, which outlives its presenter.
    let attributes = unsafe { attributes.with_parent_window(Some(handle)) };
    let child = event_loop.create_window(attributes).map_err(failure)?;
    child.set_cursor_hittest(false).map_err(failure)?;
    Ok(Some(Arc::new(child)))
}

fn scaler(pixels: &Pixels) -> (wgpu::RenderPipeline, wgpu::BindGroup) {
    let device = pixels.device();
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(pixels.render_texture_format().into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let view = pixels.texture().create_view(&Default::default());
    let texture = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry {
            binding: 0,
            resource: wgpu::BindingResource::TextureView(&view),
        }],
    });
    (pipeline, texture)
}
