//! The board's place in the window: its picture, and what lies over it.

use egui::{Color32, CursorIcon, Sense, Shape, Stroke, TextureId, Ui, Vec2, pos2};

use super::overlays;
use super::pointer::Pointer;
use crate::app::input::{Tool, ToolState};
use crate::app::session::Workbench;
use crate::app::viewing::{COUNTED_FROM, MINIMAP_POINTS, Question};
use crate::life::{Fate, FateFinder, Rect};
use crate::tour::{Facts, TourPainter};
use crate::view::{Camera, PlacedCamera, Theme, colour, ink};

const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
/// The points a cell from which a cell is explained.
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
    /// The points at the bottom that were covered by a legend or by tools in the last frame.
    pub covered: f32,
    has_opened: bool,
}

impl BoardView {
    pub fn show(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let density = ui.ctx().pixels_per_point();
        let free = egui::emath::GuiRounding::round_to_pixels(ui.max_rect(), density);
        // In full screen the controls come and go, and the cells must not move when they do.
        let whole = if workbench.ui_state.is_full_screen { ui.ctx().content_rect() } else { free };
        let response = ui.allocate_rect(free, Sense::drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Board"));
        let largest = workbench.gpu_context.gpu.device.limits().max_texture_dimension_2d as f32;
        workbench.viewport.navigation.camera.size =
            [whole.width(), whole.height()].map(|points| (points * density).round().clamp(1.0, largest) as u32);
        workbench.viewport.navigation.density = density;
        if !std::mem::replace(&mut self.has_opened, true)
            && workbench.tab.soup.is_some()
            && !workbench.viewport.navigation.wants_fit
            && workbench.tab.tour.player.is_none()
        {
            workbench.viewport.navigation.zoom(None, density.round().into());
        }

        let place = |camera: Camera| -> PlacedCamera { PlacedCamera { camera, corner: whole.min, density } };
        let minimap = minimap_is_shown(workbench).then(|| minimap_frame(free));
        self.pointer.follow(ui, &response, minimap, place(workbench.viewport.navigation.camera), workbench);
        let placed = place(workbench.viewport.navigation.camera);
        let theme = workbench.viewport.theme(&workbench.settings);
        let painter = ui.painter_at(free);
        // The last picture is moved and stretched to the camera, which answers input at once even
        // while the next one waits for the GPU.
        let frame = workbench.viewport.pictures.main.camera().map(|shown| placed.frame_of(&shown));
        if !frame.is_some_and(|frame| frame.expand(0.1).contains_rect(whole)) {
            painter.rect_filled(whole, 0.0, colour(theme.background));
        }
        if let Some(frame) = frame {
            painter.image(self.textures[0], frame, WHOLE_TEXTURE, Color32::WHITE);
        }

        self.explanation = None;
        let bold_every =
            workbench.tab.tour.script().and_then(|script| script.bold_every).unwrap_or(overlays::BOLD_EVERY);
        if workbench.settings.bold_lines && workbench.ambient.is_none() && theme.has_lines && bold_every > 0 {
            overlays::bold_lines(
                &painter,
                placed,
                workbench.tab.document.universe().grid().area(),
                bold_every as i64,
                theme,
            );
        }
        show_tour(&painter, placed, workbench, theme, self.covered.max(24.0));
        if workbench.ambient.is_some() {
            return workbench.viewport.nearby.question = None;
        }
        self.teach(&painter, placed, workbench);
        let pointed = self.pointer.cell.filter(|_| placed.points_a_cell() >= NAMED_FROM && !self.pointer.is_dragging());
        if let Some(species) = workbench.viewport.hover.look_at(pointed, &workbench.tab.document) {
            self.explanation =
                Some(format!("{species}\n{}", self.explanation.take().unwrap_or_default()).trim_end().to_owned());
        }
        if let Some(area) = workbench.tab.document.selection() {
            overlays::selection(&painter, placed, area, theme);
        }
        self.show_hand(&painter, placed, &workbench.ui_state.tools, theme);
        self.show_minimap(ui, free, workbench);
    }

    fn show_hand(&self, painter: &egui::Painter, placed: PlacedCamera, tools: &ToolState, theme: &Theme) {
        if let Some(floating) = &tools.floating {
            overlays::floating(painter, placed, floating, tools.cursor, theme);
        } else if tools.is_by_keys {
            painter.add(Shape::closed_line(
                placed.corners(Rect::spanning(tools.cursor, tools.cursor)),
                Stroke::new(2.0, ink(theme)),
            ));
        } else if self.pointer.cell.is_some() && tools.tool == Tool::Draw && placed.camera.scale() >= 6.0 {
            painter.circle_filled(
                placed.middle_of(tools.cursor),
                0.22 * placed.points_a_cell(),
                colour(theme.hot).gamma_multiply(0.7),
            );
        }
    }

    /// Asks for the cells that there is something to say about, and says it of those that have come.
    fn teach(&mut self, painter: &egui::Painter, placed: PlacedCamera, workbench: &mut Workbench) {
        let universe = workbench.tab.document.universe();
        let side = placed.points_a_cell();
        let rule = universe.rule();
        let counts = workbench.settings.neighbour_counts;
        let explains = side >= EXPLAINED_FROM
            && rule.range() <= MOST_EXPLAINED_RANGE
            && (counts || !workbench.tab.document.is_running());
        let counts = counts && explains && side >= COUNTED_FROM;
        let pointed = self.pointer.cell.map(|cell| Rect::spanning(cell, cell));
        let subject =
            if counts { Some(placed.camera.visible()) } else { pointed.filter(|_| explains || rule.states() > 2) };
        let range = if explains { rule.range() } else { 0 };
        workbench.viewport.nearby.question = subject.map(|subject| Question::around(subject, range, universe.grid()));

        let Some((question, cells)) = workbench.viewport.nearby.answer().filter(|_| explains) else { return };
        let Some(area) = question.subject.intersection(universe.grid().area()) else { return };
        let Some(judge) = FateFinder::new(rule, universe.grid(), universe.generation()) else { return };
        for (cell, (count, fate)) in area.points().zip(judge.fates(cells, area)) {
            if counts {
                overlays::fate(
                    painter,
                    placed.middle_of(cell),
                    side,
                    (count, fate),
                    workbench.viewport.theme(&workbench.settings),
                );
            }
            if Some(cell) == self.pointer.cell
                && (count, fate) != (0, Fate::StaysDead)
                && workbench.ui_state.tools.floating.is_none()
            {
                self.explanation = Some(judge.explain(count, fate));
            }
        }
    }

    fn show_minimap(&self, ui: &mut Ui, whole: egui::Rect, workbench: &mut Workbench) {
        let Some(camera) = workbench.viewport.pictures.minimap.camera().filter(|_| minimap_is_shown(workbench)) else {
            return;
        };
        let frame = minimap_frame(whole);
        let theme = workbench.settings.theme();
        let placed = PlacedCamera { camera, corner: frame.min, density: workbench.viewport.navigation.density };
        let response =
            ui.interact(frame, egui::Id::unique("minimap"), Sense::drag()).on_hover_cursor(CursorIcon::PointingHand);
        if let Some(position) = response.interact_pointer_pos() {
            let (cell, offset) = camera.place_at(placed.pixel(frame.clamp(position)));
            workbench.viewport.navigation.steer().look_at(cell, offset);
        }
        ui.painter().rect(
            frame.expand(3.0),
            5.0,
            colour(theme.outside),
            ui.visuals().window_stroke,
            egui::StrokeKind::Outside,
        );
        let painter = ui.painter_at(frame);
        painter.image(self.textures[1], frame, WHOLE_TEXTURE, Color32::WHITE);
        let view = placed.frame_of(&workbench.viewport.navigation.camera);
        let view = egui::Rect::from_center_size(view.center(), view.size().max(Vec2::splat(4.0)));
        painter.rect_stroke(view, 0.0, Stroke::new(1.5, ink(theme)), egui::StrokeKind::Middle);
    }
}

fn show_tour(painter: &egui::Painter, placed: PlacedCamera, workbench: &Workbench, theme: &Theme, clearance: f32) {
    let Some(player) = &workbench.tab.tour.player else { return };
    let board = workbench.tab.document.universe();
    let pictures = &workbench.viewport.pictures;
    let population = pictures.survey.summary.population;
    let facts = Facts { notes: board.notes(), rule: board.rule(), generation: pictures.generation, population };
    let overlay = TourPainter {
        painter,
        placed,
        script: &player.tour.script,
        theme,
        facts,
        generation: player.stage().generation,
    };
    overlay.draw_annotations();
    if let Some(message) = player.message() {
        overlay.draw_message(message, clearance);
    }
}

pub fn minimap_is_shown(workbench: &Workbench) -> bool {
    workbench.viewport.scenes(&workbench.tab.document, &workbench.settings).1.is_some()
}

fn minimap_frame(board: egui::Rect) -> egui::Rect {
    egui::Rect::from_min_size(board.max - Vec2::splat(MINIMAP_POINTS + 14.0), Vec2::splat(MINIMAP_POINTS))
}
