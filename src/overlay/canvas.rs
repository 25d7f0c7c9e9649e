//! Lets egui draw on a frame of a film, as it draws over the board in the window.

use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};

use super::fonts::add_system_fonts;
use super::placed::draw_shapes;
use crate::device::{Gpu, PICTURE_FORMAT};
use crate::error::Result;

pub struct EguiOverlay {
    gpu: Gpu,
    pub context: egui::Context,
    renderer: Renderer,
}

impl EguiOverlay {
    pub fn new(gpu: &Gpu) -> Self {
        let options = RendererOptions { dithering: false, ..Default::default() };
        let context = egui::Context::default();
        add_system_fonts(&context);
        Self { gpu: gpu.clone(), context, renderer: Renderer::new(&gpu.device, PICTURE_FORMAT, options) }
    }

    /// `density` is the pixels a point.
    pub fn draw(
        &mut self,
        picture: &wgpu::TextureView,
        density: f32,
        mut paint: impl FnMut(&mut egui::Ui),
    ) -> Result<()> {
        let size_in_pixels = [picture.texture().width(), picture.texture().height()];
        let whole = egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::Vec2::from(size_in_pixels.map(|pixels| pixels as f32 / density)),
        );
        let max_texture_side = Some(self.gpu.device.limits().max_texture_dimension_2d.min(4096) as usize);
        let mut input = egui::RawInput { screen_rect: Some(whole), max_texture_side, ..Default::default() };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point = Some(density);
        let mut output = self.context.run_ui(input, |ui| paint(ui));
        let Gpu { device, queue, .. } = &self.gpu;
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas.iter() {
                self.renderer.update_texture(device, queue, id, delta);
            }
        }
        for id in output.textures_delta.free.drain() {
            self.renderer.free_texture(&id);
        }
        let shapes = self.context.tessellate(output.shapes, density);
        let screen = ScreenDescriptor { size_in_pixels, pixels_per_point: density };
        draw_shapes(&self.gpu, &mut self.renderer, picture, &shapes, &screen, wgpu::LoadOp::Load)
    }
}
