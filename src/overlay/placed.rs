//! A picture and its colours, in egui's terms.

use egui::{Color32, Pos2, vec2};
use egui_wgpu::{Renderer, ScreenDescriptor};

use crate::device::Gpu;
use crate::error::Result;
use crate::life::{Point, Rect};
use crate::view::{Camera, Rgb, Theme};

pub fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The colour that stands out against the theme's background.
pub fn ink(theme: &Theme) -> Color32 {
    if theme.is_dark { Color32::WHITE } else { Color32::BLACK }
}

/// Submits a render pass that draws egui's shapes on a texture.
pub fn draw_shapes(
    gpu: &Gpu,
    renderer: &mut Renderer,
    view: &wgpu::TextureView,
    shapes: &[egui::ClippedPrimitive],
    screen: &ScreenDescriptor,
    load: wgpu::LoadOp<wgpu::Color>,
) -> Result<()> {
    let mut encoder = gpu.encoder();
    renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, shapes, screen);
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    let descriptor = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
    renderer.render(&mut encoder.begin_render_pass(&descriptor).forget_lifetime(), shapes, screen);
    gpu.submit(encoder)
}

/// A camera's picture, placed in the window.
#[derive(Clone, Copy)]
pub struct PlacedCamera {
    pub camera: Camera,
    pub corner: Pos2,
    pub density: f32,
}

impl PlacedCamera {
    pub fn points_a_cell(&self) -> f32 {
        self.camera.scale() as f32 / self.density
    }

    pub fn middle_of(&self, cell: Point) -> Pos2 {
        self.position(self.camera.pixel_of(cell, [0.5; 2]))
    }

    pub fn pixel(&self, position: Pos2) -> [f64; 2] {
        let offset = (position - self.corner) * self.density;
        [offset.x.into(), offset.y.into()]
    }

    /// Far-off positions are drawn in, where `f32` and the tessellator can cope with them.
    pub fn position(&self, pixel: [f64; 2]) -> Pos2 {
        let [x, y] = pixel.map(|pixels| pixels.clamp(-1e5, 1e5) as f32);
        self.corner + vec2(x, y) / self.density
    }

    pub fn corners(&self, area: Rect) -> Vec<Pos2> {
        let width = area.width as f64;
        let height = area.height as f64;
        let offsets: [[f64; 2]; 4] = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        offsets.map(|offset| self.position(self.camera.pixel_of(area.corner(), offset))).to_vec()
    }

    /// Where the picture of another camera lies in this one.
    pub fn frame_of(&self, other: &Camera) -> egui::Rect {
        let corners =
            [[0.0; 2], other.size.map(f64::from)].map(|pixel| self.position(other.pixel_in(&self.camera, pixel)));
        egui::Rect::from_min_max(corners[0], corners[1])
    }
}
