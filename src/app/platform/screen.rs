//! Owns the window's surface, and puts egui's output on it.

use std::sync::Arc;

use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use wgpu::{CurrentSurfaceTexture as Acquired, Instance, Surface};
use winit::window::Window;

use crate::device::Gpu;
use crate::error::{Error, Result};
use crate::overlay::draw_shapes;
use crate::platform::if_ready;

/// A new window's surface may refuse to be configured this many times, which takes about five seconds.
const MOST_FIRST_REFUSALS: u32 = 25;

pub struct Screen {
    pub window: Arc<Window>,
    instance: Instance,
    gpu: Gpu,
    /// The surface is `None` only while a lost one is being replaced.
    surface: Option<Surface<'static>>,
    format: wgpu::TextureFormat,
    /// The surface is configured for this size. With `None` it must be configured again.
    configured: Option<[u32; 2]>,
    refusals: Refusals,
    renderer: Renderer,
    /// Pairs each of the board's pictures with egui's id for it.
    pictures: Vec<(wgpu::TextureView, egui::TextureId)>,
}

/// A surface that has worked once is tried for ever: it may refuse for as long as an export keeps the queue busy.
#[derive(Default)]
struct Refusals {
    count: u32,
    has_worked: bool,
}

impl Refusals {
    /// Notes how configuring went, and says whether to give up.
    fn are_final(&mut self, refused: bool) -> bool {
        self.has_worked |= !refused;
        self.count = self.count.saturating_add(refused.into());
        !self.has_worked && self.count >= MOST_FIRST_REFUSALS
    }
}

fn cannot_draw(gpu: &Gpu, detail: &str) -> Error {
    Error::Window(format!("{} cannot draw to this display ({detail}); choose another with --adapter", gpu.name()))
}

pub fn create_surface(instance: &Instance, window: &Arc<Window>) -> Result<Surface<'static>> {
    instance.create_surface(Arc::clone(window)).map_err(|error| {
        // If there is no driver at all, that is the more useful error.
        if_ready(crate::device::adapters(instance))
            .and_then(Result::err)
            .unwrap_or_else(|| Error::Window(format!("cannot draw to the window: {error}")))
    })
}

impl Screen {
    pub fn new(window: Arc<Window>, instance: Instance, surface: Surface<'static>, gpu: &Gpu) -> Result<Self> {
        // An sRGB surface would convert egui's colours a second time.
        let format = egui_wgpu::preferred_framebuffer_format(&surface.get_capabilities(&gpu.adapter).formats)
            .map_err(|_| cannot_draw(gpu, "they share no pixel format"))?;
        let renderer = Renderer::new(&gpu.device, format, RendererOptions { dithering: false, ..Default::default() });
        Ok(Self {
            window,
            instance,
            gpu: gpu.clone(),
            surface: Some(surface),
            format,
            configured: None,
            refusals: Refusals::default(),
            renderer,
            pictures: Vec::new(),
        })
    }

    /// Gives egui's id for the picture in a slot.
    pub fn texture_id(&mut self, slot: usize, picture: &wgpu::TextureView) -> egui::TextureId {
        let device = &self.gpu.device;
        let filter = wgpu::FilterMode::Nearest;
        match self.pictures.get_mut(slot) {
            Some((known, _)) if known == picture => {}
            Some((known, id)) => {
                self.renderer.update_egui_texture_from_wgpu_texture(device, picture, filter, *id);
                *known = picture.clone();
            }
            None => {
                self.pictures.push((picture.clone(), self.renderer.register_native_texture(device, picture, filter)))
            }
        }
        self.pictures[slot].1
    }

    /// Returns false if the surface was not ready, and the frame should be tried again.
    pub fn present(
        &mut self,
        shapes: &[egui::ClippedPrimitive],
        textures: &mut egui::TexturesDelta,
        pixels_per_point: f32,
    ) -> Result<bool> {
        for (id, deltas) in textures.set.drain() {
            for delta in deltas.iter() {
                self.renderer.update_texture(&self.gpu.device, &self.gpu.queue, id, delta);
            }
        }
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(largest));
        let screen = ScreenDescriptor { size_in_pixels: size, pixels_per_point };
        // A minimised window has no size, and nothing to show.
        let shown = if size.contains(&0) { Ok(true) } else { self.draw(shapes, screen) };
        for id in textures.free.drain() {
            self.renderer.free_texture(&id);
        }
        shown
    }

    fn draw(&mut self, shapes: &[egui::ClippedPrimitive], screen: ScreenDescriptor) -> Result<bool> {
        let Some(surface) = self.configured_surface(screen.size_in_pixels)? else { return Ok(false) };
        let frame = match surface.get_current_texture() {
            Acquired::Success(frame) => frame,
            Acquired::Suboptimal(frame) => {
                self.configured = None;
                frame
            }
            Acquired::Occluded => return Ok(true),
            Acquired::Timeout => return Ok(false),
            Acquired::Outdated | Acquired::Validation => {
                self.configured = None;
                self.gpu.check()?;
                return Ok(false);
            }
            Acquired::Lost => {
                self.surface = None;
                self.configured = None;
                return Ok(false);
            }
        };
        let view = frame.texture.create_view(&Default::default());
        draw_shapes(&self.gpu, &mut self.renderer, &view, shapes, &screen, wgpu::LoadOp::default())?;
        self.window.pre_present_notify();
        self.gpu.queue.present(frame);
        Ok(true)
    }

    fn configured_surface(&mut self, size: [u32; 2]) -> Result<Option<&Surface<'static>>> {
        self.gpu.check()?;
        let surface = self.surface.take().map_or_else(|| create_surface(&self.instance, &self.window), Ok)?;
        if self.configured != Some(size) {
            let usual = (surface.get_default_config(&self.gpu.adapter, size[0], size[1]))
                .ok_or_else(|| Error::Window("the display can no longer be drawn to".to_owned()))?;
            let wanted =
                wgpu::SurfaceConfiguration { format: self.format, present_mode: wgpu::PresentMode::AutoVsync, ..usual };
            // Configuring can fail for a moment, in a resize or while another thread submits work.
            let scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            surface.configure(&self.gpu.device, &wanted);
            let refused = if_ready(scope.pop()).flatten().is_some();
            if self.refusals.are_final(refused) {
                return Err(cannot_draw(&self.gpu, "its driver refuses the window's surface"));
            }
            self.configured = (!refused).then_some(size);
        }
        Ok(self.configured.and(Some(self.surface.insert(surface))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_surface_that_never_worked_is_given_up() {
        let mut never = Refusals::default();
        assert!((1..MOST_FIRST_REFUSALS).all(|_| !never.are_final(true)));
        assert!(never.are_final(true));

        let mut once = Refusals::default();
        assert!(!once.are_final(true) && !once.are_final(false));
        assert!((0..10 * MOST_FIRST_REFUSALS).all(|_| !once.are_final(true)));
    }
}
