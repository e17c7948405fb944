//! Draws a frame's pixels in a window with wgpu, and enlarges them if they are not at full size.

use std::sync::{Arc, OnceLock};

use pollster::block_on;
use wgpu::CurrentSurfaceTexture as Next;
use winit::window::Window;

use super::failure;
use crate::host::session::output::{self, Frame, Painter, ROW, ROWS};
use crate::{Rect, Result};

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

/// A card that can draw in a window, and is not yet open.
pub(super) struct Found {
    surface: wgpu::Surface<'static>,
    adapter: wgpu::Adapter,
}

impl Found {
    /// macOS allows this only on the main thread.
    pub fn for_window(window: &Arc<Window>) -> Result<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(window.clone()).map_err(failure)?;
        let wanted = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            ..Default::default()
        };
        let adapter = block_on(instance.request_adapter(&wanted)).map_err(failure)?;
        Ok(Self { surface, adapter })
    }

    pub fn is_emulated(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }
}

pub(super) struct Card {
    surface: wgpu::Surface<'static>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    format: wgpu::TextureFormat,
    pipeline: wgpu::RenderPipeline,
    /// The window that the surface is set up for, unless it must be set up again.
    window: Option<Rect>,
    texture: Option<(wgpu::Texture, wgpu::BindGroup)>,
    painter: Painter,
    pixels: Vec<u32>,
    /// The card's first error. Left to itself, wgpu panics.
    error: Arc<OnceLock<String>>,
}

impl Card {
    pub fn open(Found { surface, adapter }: Found) -> Result<Self> {
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = block_on(adapter.request_device(&wanted)).map_err(failure)?;
        let error = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (error.clone(), error.clone());
        device.on_uncaptured_error(Arc::new(move |it| _ = on_error.set(it.to_string())));
        device.set_device_lost_callback(move |_, cause| _ = on_loss.set(cause));

        use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
        let offered = surface.get_capabilities(&adapter).formats;
        let format = [Bgra8UnormSrgb, Rgba8UnormSrgb, Bgra8Unorm, Rgba8Unorm]
            .into_iter()
            .find(|format| offered.contains(format))
            .ok_or_else(|| failure("it has no format with 8 bits a channel"))?;
        Ok(Self {
            pipeline: pipeline(&device, format),
            surface,
            device,
            queue,
            format,
            window: None,
            texture: None,
            painter: Painter::new(output::rgba),
            pixels: Vec::new(),
            error,
        })
    }

    /// Waits until the display has room for a frame. `None` means that it wants none just now.
    pub fn wait_for_target(&mut self, window: Rect) -> Result<Option<wgpu::SurfaceTexture>> {
        if self.window.replace(window) != Some(window) {
            let configuration = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: self.format,
                width: window.width as u32,
                height: window.height as u32,
                // Every card has this mode, and it never tears.
                present_mode: wgpu::PresentMode::Fifo,
                desired_maximum_frame_latency: 1,
                alpha_mode: wgpu::CompositeAlphaMode::Auto,
                view_formats: Vec::new(),
            };
            self.surface.configure(&self.device, &configuration);
        }
        self.check()?;
        let (target, is_outdated) = match self.surface.get_current_texture() {
            Next::Success(target) => (Some(target), false),
            Next::Suboptimal(target) => (Some(target), true),
            Next::Outdated => (None, true),
            Next::Timeout | Next::Occluded => (None, false),
            Next::Lost | Next::Validation => {
                return self.check().and(Err(failure("it has lost the window")));
            }
        };
        self.window.take_if(|_| is_outdated);
        Ok(target)
    }

    pub fn show(&mut self, frame: &Frame, target: wgpu::SurfaceTexture) -> Result<()> {
        let picture = self.upload(frame);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let load = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        let Rect { x, y, width, height } = frame.viewport.picture;
        pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &picture, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.check()?;
        target.present();
        Ok(())
    }

    /// Paints a frame, and sends it to the card.
    fn upload(&mut self, frame: &Frame) -> wgpu::BindGroup {
        let scale = self.painter.paint_whole(frame, &mut self.pixels);
        let [width, height] = [ROW, ROWS].map(|side| (side * scale) as u32);
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let kept = self.texture.take().filter(|(texture, _)| texture.size() == size);
        let (texture, binding) =
            self.texture.insert(kept.unwrap_or_else(|| self.new_texture(size)));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
        let bytes = bytemuck::cast_slice(&self.pixels);
        self.queue.write_texture(texture.as_image_copy(), bytes, layout, size);
        binding.clone()
    }

    fn new_texture(&self, size: wgpu::Extent3d) -> (wgpu::Texture, wgpu::BindGroup) {
        use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            // It is of the same kind as the window's, so that each byte arrives unchanged.
            format: if self.format.is_srgb() { Rgba8UnormSrgb } else { Rgba8Unorm },
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = texture.create_view(&Default::default());
        let resource = wgpu::BindingResource::TextureView(&view);
        let binding = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        (texture, binding)
    }

    fn check(&self) -> Result<()> {
        // wgpu spreads a message over several lines.
        let in_one_line = |error: &String| error.split_whitespace().collect::<Vec<_>>().join(" ");
        self.error.get().map_or(Ok(()), |error| Err(failure(in_one_line(error))))
    }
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
