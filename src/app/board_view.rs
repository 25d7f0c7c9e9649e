//! The board's place in the window: its picture, and what lies over it.

use super::actions::Tool;
use super::hand::Hand;
use super::navigation::MINIMAP_POINTS;
use super::overlays::{self, Placed};
use super::pointer::Pointer;
use super::probe::Question;
use super::style::{colour, ink};
use super::workbench::Workbench;
use crate::life::{Fate, Judge, Point, Rect};
use crate::simulation::Universe;
use crate::view::{Camera, Theme};
use egui::{Color32, CursorIcon, Response, Sense, Shape, Stroke, TextureId, Ui, Vec2, pos2};

const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
/// The points a cell from which neighbour counts are drawn, and from which a cell is explained.
pub const COUNTED_FROM: f32 = 16.0;
const EXPLAINED_FROM: f32 = 8.0;
const NAMED_FROM: f32 = 2.0;
const MOST_EXPLAINED_RANGE: i64 = 20;

#[derive(Default)]
pub struct BoardView {
    /// The main picture and the minimap, as egui knows them.
    pub textures: [TextureId; 2],
    pub pointer: Pointer,
    /// What the cell under the pointer is part of, and why it will live or die.
    pub explanation: Option<String>,
    has_opened: bool,
}

impl BoardView {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let density: f32 = ui.ctx().pixels_per_point();
        let free: egui::Rect = egui::emath::GuiRounding::round_to_pixels(ui.max_rect(), density);
        // In full screen the controls come and go, and the cells must not move when they do.
        let whole: egui::Rect = if bench.desk.is_full_screen { ui.ctx().content_rect() } else { free };
        let response: Response = ui.allocate_rect(free, Sense::drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Board"));
        let largest: f32 = bench.engine.gpu.device.limits().max_texture_dimension_2d as f32;
        bench.viewport.navigation.camera.size =
            [whole.width(), whole.height()].map(|points: f32| (points * density).round().clamp(1.0, largest) as u32);
        bench.viewport.navigation.density = density;
        if !std::mem::replace(&mut self.has_opened, true) && !bench.viewport.navigation.wants_fit {
            bench.viewport.navigation.zoom(None, density.round().into());
        }

        let place = |camera: Camera| -> Placed { Placed { camera, corner: whole.min, density } };
        let minimap: Option<egui::Rect> = minimap_is_shown(bench).then(|| minimap_frame(free));
        self.pointer.follow(ui, &response, minimap, place(bench.viewport.navigation.camera), bench);
        let (placed, theme): (Placed, &Theme) = (place(bench.viewport.navigation.camera), bench.settings.theme());
        let painter: egui::Painter = ui.painter_at(free);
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

        self.explanation = None;
        if bench.ambient.is_some() {
            return bench.viewport.nearby.question = None;
        }
        if bench.settings.bold_lines {
            overlays::bold_lines(&painter, placed, bench.tab.document.universe().grid().area(), theme);
        }
        self.teach(&painter, placed, bench);
        let pointed: Option<Point> =
            self.pointer.cell.filter(|_| placed.points_a_cell() >= NAMED_FROM && !self.pointer.is_dragging());
        if let Some(species) = bench.viewport.lens.look_at(pointed, &bench.tab.document) {
            self.explanation =
                Some(format!("{species}\n{}", self.explanation.take().unwrap_or_default()).trim_end().to_owned());
        }
        bench.tab.document.selection().inspect(|&area: &Rect| overlays::selection(&painter, placed, area, theme));
        self.show_hand(&painter, placed, &bench.desk.hand, theme);
        self.show_minimap(ui, free, bench);
    }

    fn show_hand(&self, painter: &egui::Painter, placed: Placed, hand: &Hand, theme: &Theme) {
        if let Some(floating) = &hand.floating {
            overlays::floating(painter, placed, floating, hand.cursor, theme);
        } else if hand.is_by_keys {
            painter.add(Shape::closed_line(
                placed.corners(Rect::spanning(hand.cursor, hand.cursor)),
                Stroke::new(2.0, ink(theme)),
            ));
        } else if self.pointer.cell.is_some() && hand.tool == Tool::Draw && placed.camera.scale() >= 6.0 {
            painter.circle_filled(
                placed.middle_of(hand.cursor),
                0.22 * placed.points_a_cell(),
                colour(theme.hot).gamma_multiply(0.7),
            );
        }
    }

    /// Asks for the cells that there is something to say about, and says it of those that have come.
    fn teach(&mut self, painter: &egui::Painter, placed: Placed, bench: &mut Workbench) {
        let (universe, side): (&Universe, f32) = (bench.tab.document.universe(), placed.points_a_cell());
        let (rule, counts): (_, bool) = (universe.rule(), bench.settings.neighbour_counts);
        let explains: bool = side >= EXPLAINED_FROM
            && rule.range() <= MOST_EXPLAINED_RANGE
            && (counts || !bench.tab.document.is_running());
        let counts: bool = counts && explains && side >= COUNTED_FROM;
        let pointed: Option<Rect> = self.pointer.cell.map(|cell: Point| Rect::spanning(cell, cell));
        let subject: Option<Rect> =
            if counts { Some(placed.camera.visible()) } else { pointed.filter(|_| explains || rule.states() > 2) };
        let range: i64 = if explains { rule.range() } else { 0 };
        bench.viewport.nearby.question = subject.map(|subject: Rect| Question::around(subject, range, universe.grid()));

        let Some((question, cells)) = bench.viewport.nearby.answer().filter(|_| explains) else { return };
        let Some(area) = question.subject.intersection(universe.grid().area()) else { return };
        let Some(judge) = Judge::new(rule, universe.grid(), universe.generation()) else { return };
        for (cell, (count, fate)) in area.points().zip(judge.fates(cells, area)) {
            if counts {
                overlays::fate(painter, placed.middle_of(cell), side, (count, fate), bench.settings.theme());
            }
            if Some(cell) == self.pointer.cell
                && (count, fate) != (0, Fate::StaysDead)
                && bench.desk.hand.floating.is_none()
            {
                self.explanation = Some(judge.explain(count, fate));
            }
        }
    }

    fn show_minimap(&self, ui: &mut Ui, whole: egui::Rect, bench: &mut Workbench) {
        let Some(camera) = bench.viewport.pictures.minimap.camera().filter(|_| minimap_is_shown(bench)) else {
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

fn minimap_is_shown(bench: &Workbench) -> bool {
    bench.viewport.scenes(&bench.tab.document, &bench.settings).1.is_some()
}

fn minimap_frame(board: egui::Rect) -> egui::Rect {
    egui::Rect::from_min_size(board.max - Vec2::splat(MINIMAP_POINTS + 14.0), Vec2::splat(MINIMAP_POINTS))
}
