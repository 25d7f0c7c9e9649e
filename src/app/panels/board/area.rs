//! Lays out the part of the window that the board and its minimap take.

use egui::{Pos2, Rect, Response, Sense, Ui, Vec2};

use crate::app::viewing::{MINIMAP_POINTS, Navigation};
use crate::overlay::PlacedCamera;
use crate::view::Camera;

pub struct BoardArea {
    /// The response covers the part of the board that no panel hides.
    pub response: Response,
    /// The picture fills this frame, which in full screen reaches under the panels.
    pub whole: Rect,
    density: f32,
}

impl BoardArea {
    /// Takes the room that the panels have left, and gives the camera that size, up to `largest` pixels a side.
    pub fn allocate(ui: &mut Ui, navigation: &mut Navigation, is_full_screen: bool, largest: u32) -> Self {
        let density = ui.ctx().pixels_per_point();
        let free = egui::emath::GuiRounding::round_to_pixels(ui.max_rect(), density);
        // In full screen the controls come and go, and the cells must not move when they do.
        let whole = if is_full_screen { ui.ctx().content_rect() } else { free };
        let response = ui.allocate_rect(free, Sense::drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Board"));
        let pixels = |points: f32| -> u32 { (points * density).round().clamp(1.0, largest as f32) as u32 };
        navigation.resize([whole.width(), whole.height()].map(pixels));
        navigation.density = density;
        Self { response, whole, density }
    }

    pub fn place(&self, camera: Camera) -> PlacedCamera {
        PlacedCamera { camera, corner: self.whole.min, density: self.density }
    }

    pub fn minimap_frame(&self) -> Rect {
        Rect::from_min_size(self.response.rect.max - Vec2::splat(MINIMAP_POINTS + 14.0), Vec2::splat(MINIMAP_POINTS))
    }

    /// Whether a press at `position` is on the cells, and not on anything that lies over them.
    pub fn is_on_cells(&self, ui: &Ui, position: Pos2, has_minimap: bool) -> bool {
        // The rim belongs to the handles that resize the panels.
        let rim = ui.style().interaction.resize_grab_radius_side;
        self.response.rect.shrink(rim).contains(position)
            && !(has_minimap && self.minimap_frame().contains(position))
            && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
    }

    /// Pans and zooms, so that the cells stay under two or more fingers.
    pub fn follow_fingers(&self, fingers: egui::MultiTouchInfo, navigation: &mut Navigation) {
        let moved = fingers.translation_delta * self.density;
        navigation.steer().pan([moved.x.into(), moved.y.into()]);
        navigation.zoom(Some(self.place(navigation.camera).pixel(fingers.center_pos)), fingers.zoom_delta.into());
    }

    /// Zooms at the pointer by the wheel or a pinch.
    pub fn zoom(&self, ui: &Ui, navigation: &mut Navigation) {
        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
        let factor = f64::from(pinch) * (f64::from(scroll) / 120.0).exp2();
        if factor != 1.0 {
            let hover = self.response.hover_pos().or(self.response.interact_pointer_pos());
            navigation.zoom(hover.map(|position| self.place(navigation.camera).pixel(position)), factor);
        }
    }
}
