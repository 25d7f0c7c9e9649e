//! The board's place in the window: its picture, what lies over it, and the pointer.

use super::actions::{Action, Tool};
use super::navigation::MINIMAP_POINTS;
use super::style::{colour, ink};
use super::workbench::Workbench;
use crate::document::Command;
use crate::life::{Piece, Point, Rect, Size};
use crate::view::{Camera, Theme};
use egui::{Color32, CursorIcon, PointerButton, Pos2, Response, Sense, Shape, Stroke, TextureId, Ui, Vec2, pos2, vec2};
use std::ops::ControlFlow;

/// A paste with more stretches of live cells than this is previewed as its outline only.
const MOST_PREVIEW_RUNS: usize = 20_000;
const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// A camera's picture, placed in the window.
#[derive(Clone, Copy)]
struct Placed {
    camera: Camera,
    corner: Pos2,
    density: f32,
}

impl Placed {
    fn pixel(&self, position: Pos2) -> [f64; 2] {
        let offset: Vec2 = (position - self.corner) * self.density;
        [offset.x.into(), offset.y.into()]
    }

    /// Far-off positions are drawn in, where `f32` and the tessellator can cope with them.
    fn position(&self, pixel: [f64; 2]) -> Pos2 {
        let [x, y]: [f32; 2] = pixel.map(|pixels: f64| pixels.clamp(-1e5, 1e5) as f32);
        self.corner + vec2(x, y) / self.density
    }

    fn corners(&self, area: Rect) -> Vec<Pos2> {
        let (width, height): (f64, f64) = (area.width as f64, area.height as f64);
        let offsets: [[f64; 2]; 4] = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        offsets.map(|offset: [f64; 2]| self.position(self.camera.pixel_of(area.corner(), offset))).to_vec()
    }

    /// Where the picture of another camera lies in this one.
    fn frame_of(&self, other: &Camera) -> egui::Rect {
        let corners: [egui::Pos2; 2] = [[0.0; 2], other.size.map(f64::from)]
            .map(|pixel: [f64; 2]| self.position(other.pixel_in(&self.camera, pixel)));
        egui::Rect::from_min_max(corners[0], corners[1])
    }
}

#[derive(Default)]
pub struct BoardView {
    /// The main picture and the minimap, as egui knows them.
    pub textures: [TextureId; 2],
    pub cell_under_pointer: Option<Point>,
    /// What the primary button is doing, and the cell where it went down.
    drag: Option<(Tool, Point)>,
    /// Where the pointer last was, while it pans.
    grip: Option<Pos2>,
    has_opened: bool,
}

impl BoardView {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let density: f32 = ui.ctx().pixels_per_point();
        let whole: egui::Rect = egui::emath::GuiRounding::round_to_pixels(ui.max_rect(), density);
        let response: Response = ui.allocate_rect(whole, Sense::drag());
        let largest: f32 = bench.engine.gpu.device.limits().max_texture_dimension_2d as f32;
        bench.viewport.navigation.camera.size =
            [whole.width(), whole.height()].map(|points: f32| (points * density).round().clamp(1.0, largest) as u32);
        bench.viewport.navigation.density = density;
        if !std::mem::replace(&mut self.has_opened, true) && !bench.viewport.navigation.wants_fit {
            bench.viewport.navigation.zoom(None, density.round().into());
        }

        let place = |camera: Camera| -> Placed { Placed { camera, corner: whole.min, density } };
        self.handle_pointer(ui, &response, place(bench.viewport.navigation.camera), bench);
        let (placed, theme): (Placed, &Theme) = (place(bench.viewport.navigation.camera), bench.settings.theme());
        let painter: egui::Painter = ui.painter_at(whole);
        // The last picture is moved and stretched to the camera, which answers input at once even
        // while the next one waits for the GPU.
        let frame: Option<egui::Rect> =
            bench.viewport.pictures.main.camera().map(|shown: Camera| placed.frame_of(&shown));
        if !frame.is_some_and(|frame: egui::Rect| frame.expand(0.1).contains_rect(whole)) {
            painter.rect_filled(whole, 0.0, colour(theme.background));
        }
        if let Some(frame) = frame {
            painter.image(self.textures[0], frame, WHOLE_TEXTURE, Color32::WHITE);
        }

        if let Some(selection) = bench.document.selection() {
            let outline: Stroke = Stroke::new(1.5, colour(theme.hot));
            painter.add(Shape::convex_polygon(
                placed.corners(selection),
                colour(theme.hot).gamma_multiply(0.12),
                outline,
            ));
        }
        match (&bench.desk.floating, self.cell_under_pointer) {
            (Some(piece), cell) => {
                preview(&painter, placed, piece, cell.unwrap_or(placed.camera.cell_at(placed.camera.middle())), theme)
            }
            (None, Some(cell)) if bench.desk.tool == Tool::Draw && placed.camera.scale() >= 6.0 => {
                let centre: Pos2 = placed.position(placed.camera.pixel_of(cell, [0.5; 2]));
                painter.circle_filled(
                    centre,
                    0.22 * placed.camera.scale() as f32 / density,
                    colour(theme.hot).gamma_multiply(0.7),
                );
            }
            _ => {}
        }
        self.show_minimap(ui, whole, bench);
    }

    fn handle_pointer(&mut self, ui: &Ui, response: &Response, placed: Placed, bench: &mut Workbench) {
        let cell_at = |position: Pos2| -> Point { placed.camera.cell_at(placed.pixel(position)) };
        let hover: Option<Pos2> = response.hover_pos().or(response.interact_pointer_pos());
        self.cell_under_pointer = hover.map(cell_at);
        bench.viewport.probe.target = self.cell_under_pointer.filter(|_| bench.document.universe().rule().states() > 2);
        if response.hovered() {
            let (scroll, pinch): (f32, f32) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
            let factor: f64 = f64::from(pinch) * (f64::from(scroll) / 120.0).exp2();
            if factor != 1.0 {
                bench.viewport.navigation.zoom(hover.map(|position: Pos2| placed.pixel(position)), factor);
            }
            let moving: bool = bench.desk.tool == Tool::Move && bench.desk.floating.is_none();
            ui.ctx().set_cursor_icon(if moving { CursorIcon::Grab } else { CursorIcon::Crosshair });
        }

        // Every event is followed, not only the last position: a frame may span a whole stroke.
        let is_ours = |position: Pos2| -> bool {
            let on_minimap: bool = bench.minimap_is_shown() && minimap_frame(response.rect).contains(position);
            // The rim belongs to the handles that resize the panels.
            let rim: f32 = ui.style().interaction.resize_grab_radius_side;
            response.rect.shrink(rim).contains(position)
                && !on_minimap
                && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        let free: bool = bench.desk.dialog.is_none() && !bench.is_occupied() && !egui::Popup::is_any_open(ui.ctx());
        let events: Vec<(Pos2, Option<(PointerButton, bool)>)> = ui
            .input(|input| input.events.clone())
            .into_iter()
            .filter_map(|event| match event {
                egui::Event::PointerMoved(position) => Some((position, None)),
                egui::Event::PointerButton { pos, button, pressed, .. } if !pressed || free && is_ours(pos) => {
                    Some((pos, Some((button, pressed))))
                }
                _ => None,
            })
            .collect();
        for (position, button) in events {
            if let Some(last) = self.grip.as_mut().filter(|last| **last != position) {
                let moved: Vec2 = (position - std::mem::replace(last, position)) * placed.density;
                bench.viewport.navigation.steer().pan([moved.x.into(), moved.y.into()]);
            }
            match button {
                Some((PointerButton::Primary, pressed)) => {
                    self.follow_primary(cell_at(position), Some(pressed), bench);
                    self.grip = matches!(self.drag, Some((Tool::Move, _))).then_some(position);
                }
                Some((_, pressed)) => self.grip = pressed.then_some(position),
                None => self.follow_primary(cell_at(position), None, bench),
            }
        }
        self.grip = self.grip.filter(|_| ui.input(|input| input.pointer.any_down()));
    }

    /// The primary button went down or up at a cell, or (`None`) the pointer moved there.
    fn follow_primary(&mut self, cell: Point, pressed: Option<bool>, bench: &mut Workbench) {
        let command: Command = match (pressed, self.drag, &bench.desk.floating) {
            (Some(true), _, Some(piece)) => {
                if bench.act(Action::Do(Command::Place(piece.moved(cell - piece.area.centre())))) {
                    bench.desk.floating = None;
                }
                return;
            }
            (Some(true), _, None) => {
                self.drag = Some((bench.desk.tool, cell));
                match bench.desk.tool {
                    Tool::Draw => Command::BeginStroke(cell, bench.desk.pen(bench.document.universe().rule())),
                    Tool::Select => Command::Select(None),
                    Tool::Move => return,
                }
            }
            (Some(false), ..) => match self.drag.take() {
                Some((Tool::Draw, _)) => Command::EndStroke,
                _ => return,
            },
            (None, Some((Tool::Draw, _)), _) => Command::StrokeTo(cell),
            (None, Some((Tool::Select, anchor)), _) => Command::Select(Some(Rect::spanning(anchor, cell))),
            (None, ..) => return,
        };
        bench.act(Action::Do(command));
    }

    fn show_minimap(&self, ui: &mut Ui, whole: egui::Rect, bench: &mut Workbench) {
        let Some(camera) = bench.viewport.pictures.minimap.camera().filter(|_| bench.minimap_is_shown()) else {
            return;
        };
        let (frame, theme): (egui::Rect, &Theme) = (minimap_frame(whole), bench.settings.theme());
        let placed: Placed = Placed { camera, corner: frame.min, density: bench.viewport.navigation.density };
        let response: Response =
            ui.interact(frame, egui::Id::unique("minimap"), Sense::drag()).on_hover_cursor(CursorIcon::PointingHand);
        if let Some(position) = response.interact_pointer_pos() {
            let (cell, offset): (Point, [f64; 2]) = camera.place_at(placed.pixel(frame.clamp(position)));
            bench.viewport.navigation.steer().look_at(cell, offset);
        }
        ui.painter().rect(
            frame.expand(3.0),
            5.0,
            colour(theme.outside),
            ui.visuals().window_stroke,
            egui::StrokeKind::Outside,
        );
        let painter: egui::Painter = ui.painter_at(frame);
        painter.image(self.textures[1], frame, WHOLE_TEXTURE, Color32::WHITE);
        let view: egui::Rect = placed.frame_of(&bench.viewport.navigation.camera);
        let view: egui::Rect = egui::Rect::from_center_size(view.center(), view.size().max(Vec2::splat(4.0)));
        painter.rect_stroke(view, 0.0, Stroke::new(1.5, ink(theme)), egui::StrokeKind::Middle);
    }
}

fn minimap_frame(board: egui::Rect) -> egui::Rect {
    egui::Rect::from_min_size(board.max - Vec2::splat(MINIMAP_POINTS + 14.0), Vec2::splat(MINIMAP_POINTS))
}

/// Draws floating cells with their middle on `at`.
fn preview(painter: &egui::Painter, placed: Placed, piece: &Piece, at: Point, theme: &Theme) {
    let (offset, tint): (Point, Color32) = (at - piece.area.centre(), colour(theme.hot));
    painter.add(Shape::convex_polygon(
        placed.corners(piece.area.moved(offset)),
        tint.gamma_multiply(0.08),
        Stroke::new(1.0, tint),
    ));
    let mut runs: Vec<Rect> = Vec::new();
    let listed: ControlFlow<()> = piece.cells.try_for_each_run(|start: Point, length: i64, _| {
        runs.push(Size::new(length, 1).at(start));
        if runs.len() > MOST_PREVIEW_RUNS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if listed.is_continue() {
        let mut mesh: egui::Mesh = egui::Mesh::default();
        for run in runs {
            let first: u32 = mesh.vertices.len() as u32;
            placed
                .corners(run.moved(offset))
                .into_iter()
                .for_each(|corner: Pos2| mesh.colored_vertex(corner, tint.gamma_multiply(0.8)));
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner: u32| first + corner));
        }
        painter.add(mesh);
    }
}
