//! Draws a frame's pixels in a window through `pixels`, and enlarges them if they are not at full size.
//!
//! The scaler of `pixels` loses a column in a window of odd width, so a small pipeline here does that.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

use super::failure;
use super::target::{self, Target};
use crate::host::session::output::{self, Filter, Frame, Painter, ROW, ROWS};
use crate::host::session::viewport::Viewport;
use crate::{Image, Palette, Rect, Result};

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

pub(super) struct Card {
    pixels: Pixels<'static>,
    target: Arc<dyn Target>,
    pipeline: wgpu::RenderPipeline,
    /// The window that the surface is set up for.
    window: Rect,
    painter: Painter,
    painted: Vec<u32>,
}

impl Card {
    /// macOS allows this only on the main thread. The outer error says that there is no card, and the
    /// inner one that it has failed.
    pub fn open(window: &Arc<Window>) -> Result<Result<Self>> {
        let (target, size) = (target::inside(window)?, window.inner_size());
        let window = Rect::new(0, 0, size.width.max(1) as i32, size.height.max(1) as i32);
        target.resize(window)?;
        let surface =
            SurfaceTexture::new(window.width as u32, window.height as u32, target.clone());
        // Unlike Vulkan, Direct3D and Metal accept a frame for a window that has just been resized.
        let backends = if cfg!(windows) { wgpu::Backends::DX12 } else { wgpu::Backends::PRIMARY };
        let builder = PixelsBuilder::new(ROW as u32, ROWS as u32, surface)
            .wgpu_backend(backends.with_env())
            // Every card has this mode, and it never tears.
            .present_mode(wgpu::PresentMode::Fifo);
        // No error handler can be set before this, so wgpu panics if the card fails. That is no crash.
        let report = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let built = catching_failures(|| Ok(builder.build()));
        panic::set_hook(report);
        let pixels = match built {
            Ok(found) => found.map_err(failure)?,
            Err(failed) => return Ok(Err(failed)),
        };
        // Unwinding is the only way out of a frame that `pixels` keeps retrying.
        let unwind = |error: wgpu::Error| panic::resume_unwind(Box::new(error.to_string()));
        pixels.device().on_uncaptured_error(Arc::new(unwind));
        Ok(catching_failures(|| {
            let pipeline = pipeline(pixels.device(), pixels.render_texture_format());
            Ok(Self {
                pixels,
                target,
                pipeline,
                window,
                painter: Painter::new(output::rgba),
                painted: Vec::new(),
            })
        }))
    }

    pub fn is_emulated(&self) -> bool {
        self.pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Waits until the display has room for a frame, and only then asks `due` for its picture. That
    /// is not asked if the display wants no frame just now.
    pub fn show<'a>(
        &mut self,
        viewport: Viewport,
        filter: Filter,
        due: impl FnOnce() -> Option<(&'a Image, &'a Palette)>,
    ) -> Result<()> {
        catching_failures(|| {
            self.fit(viewport.window, filter.least_scale(viewport))?;
            let Self { pixels, pipeline, painter, painted, .. } = self;
            let rendered = pixels.render_with(|encoder, target, context| {
                let (image, palette) = due().ok_or("the presenter has ended")?;
                painter.paint_whole(&Frame { image, palette, viewport, filter }, painted);
                let (texture, size) = (context.texture.as_image_copy(), context.texture_extent);
                let layout = wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * size.width),
                    ..Default::default()
                };
                context.queue.write_texture(texture, bytemuck::cast_slice(painted), layout, size);
                draw(encoder, target, pipeline, &binding(pixels, pipeline), viewport.picture);
                Ok(())
            });
            rendered.map_err(failure)
        })
    }

    /// Gives the surface and the texture the sizes that a frame needs.
    fn fit(&mut self, window: Rect, scale: usize) -> Result<()> {
        if std::mem::replace(&mut self.window, window) != window {
            self.target.resize(window)?;
            self.pixels
                .resize_surface(window.width as u32, window.height as u32)
                .map_err(failure)?;
        }
        let [width, height] = [ROW, ROWS].map(|side| (side * scale) as u32);
        if self.pixels.texture().width() != width {
            self.pixels.resize_buffer(width, height).map_err(failure)?;
        }
        Ok(())
    }
}

/// wgpu reports a card's failure by unwinding.
fn catching_failures<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| {
        let cause = cause.downcast_ref::<String>().map_or("its driver has failed", String::as_str);
        // wgpu spreads a message over several lines.
        Err(failure(cause.split_whitespace().collect::<Vec<_>>().join(" ")))
    })
}

fn draw(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    pipeline: &wgpu::RenderPipeline,
    picture: &wgpu::BindGroup,
    area: Rect,
) {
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
    pass.set_viewport(
        area.x as f32,
        area.y as f32,
        area.width as f32,
        area.height as f32,
        0.0,
        1.0,
    );
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, picture, &[]);
    pass.draw(0..3, 0..1);
}

fn binding(pixels: &Pixels, pipeline: &wgpu::RenderPipeline) -> wgpu::BindGroup {
    let view = pixels.texture().create_view(&Default::default());
    let resource = wgpu::BindingResource::TextureView(&view);
    pixels.device().create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
    })
}

fn pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
