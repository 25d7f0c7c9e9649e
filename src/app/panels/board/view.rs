//! Draws the picture of the board, and the aids that lie over it.

use egui::{Color32, CursorIcon, Painter, Sense, Shape, Stroke, TextureId, Ui, Vec2, pos2};

use super::area::BoardArea;
use super::overlays;
use super::pointer::Pointer;
use crate::app::input::{Tool, ToolState};
use crate::app::modes::Mode;
use crate::app::panels::context::BoardOnShow;
use crate::app::session::Tab;
use crate::app::storage::Settings;
use crate::app::viewing::{COUNTED_FROM, Question, Viewport};
use crate::document::Document;
use crate::life::{Fate, FateFinder, Rect};
use crate::overlay::{MOST_COUNTED_RANGE, PlacedCamera, colour, draw_fate, draw_scale_bar, ink};
use crate::tour::{Facts, TourPainter};
use crate::view::{Scene, Theme};

const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
/// The cell under the pointer is explained once cells are this many points wide.
const EXPLAINED_FROM: f32 = 8.0;
const NAMED_FROM: f32 = 2.0;

#[derive(Default)]
pub struct BoardView {
    /// These are egui's ids for the main picture and the minimap.
    pub textures: [TextureId; 2],
    pub pointer: Pointer,
    /// Says what the cell under the pointer is part of, and why it will live or die.
    pub explanation: Option<String>,
    /// A legend or some tools covered this many points at the bottom in the last frame.
    pub covered: f32,
}

impl BoardView {
    /// Draws the picture of the board, with its bold lines, its tour's words and its scale bar.
    pub fn show_picture(&mut self, ui: &Ui, area: &BoardArea, board: BoardOnShow<'_>, tab: &Tab, mode: &Mode) {
        let BoardOnShow { document, viewport, settings } = board;
        let placed = area.place(viewport.navigation.camera);
        let scene = viewport.scenes(document, settings).0;
        let theme = scene.theme;
        let painter = ui.painter_at(area.response.rect);
        // The last picture is moved and stretched to fit the camera, so that the view answers input at once, even while
        // the next picture waits for the GPU.
        let frame = viewport.pictures.main.camera().map(|shown| placed.frame_of(&shown));
        if !frame.is_some_and(|frame| frame.expand(0.1).contains_rect(area.whole)) {
            painter.rect_filled(area.whole, 0.0, colour(theme.background));
        }
        if let Some(frame) = frame {
            painter.image(self.textures[0], frame, WHOLE_TEXTURE, Color32::WHITE);
        }

        self.explanation = None;
        let bold_every = tab.tour.script().and_then(|script| script.bold_every).unwrap_or(overlays::BOLD_EVERY);
        if settings.bold_lines && !mode.is_ambient() && theme.has_lines && bold_every > 0 {
            overlays::bold_lines(&painter, placed, document.universe().grid().area(), bold_every as i64, &scene);
        }
        if !mode.is_quiet() {
            show_tour(&painter, placed, &scene, board, tab, self.covered.max(24.0));
            draw_scale_bar(&painter, placed, &scene);
        }
    }

    /// Draws the neighbour counts, the selection and the tool, and explains the cell under the pointer.
    pub fn show_aids(
        &mut self,
        ui: &Ui,
        area: &BoardArea,
        document: &Document,
        viewport: &mut Viewport,
        settings: &Settings,
        tools: &ToolState,
    ) {
        let placed = area.place(viewport.navigation.camera);
        let theme = viewport.theme(settings);
        let painter = ui.painter_at(area.response.rect);
        let fate = self.show_fates(&painter, placed, document, viewport, settings);
        self.explanation = fate.filter(|_| tools.floating.is_none());
        let pointed = self.pointer.cell.filter(|_| placed.points_a_cell() >= NAMED_FROM && !self.pointer.is_dragging());
        if let Some(species) = viewport.hover.look_at(pointed, document) {
            self.explanation =
                Some(format!("{species}\n{}", self.explanation.take().unwrap_or_default()).trim_end().to_owned());
        }
        if let Some(area) = document.selection() {
            overlays::selection(&painter, placed, area, theme);
        }
        self.show_tool(&painter, placed, tools, theme);
    }

    fn show_tool(&self, painter: &Painter, placed: PlacedCamera, tools: &ToolState, theme: &Theme) {
        if let Some(floating) = &tools.floating {
            overlays::floating(painter, placed, floating, tools.cursor, theme);
        } else if tools.is_by_keys {
            let corners = placed.corners(Rect::spanning(tools.cursor, tools.cursor));
            painter.add(Shape::closed_line(corners, Stroke::new(2.0, ink(theme))));
        } else if self.pointer.cell.is_some() && tools.tool == Tool::Draw && placed.camera.scale() >= 6.0 {
            let tint = colour(theme.hot).gamma_multiply(0.7);
            painter.circle_filled(placed.middle_of(tools.cursor), 0.22 * placed.points_a_cell(), tint);
        }
    }

    /// Asks the board for the cells under the pointer or in view, and draws the neighbour counts of those that have
    /// arrived. Gives the reason why the cell under the pointer will live or die.
    fn show_fates(
        &self,
        painter: &Painter,
        placed: PlacedCamera,
        document: &Document,
        viewport: &mut Viewport,
        settings: &Settings,
    ) -> Option<String> {
        let universe = document.universe();
        let side = placed.points_a_cell();
        let rule = universe.rule();
        let counts = settings.neighbour_counts;
        let explains =
            side >= EXPLAINED_FROM && rule.range() <= MOST_COUNTED_RANGE && (counts || !document.is_running());
        let counts = counts && explains && side >= COUNTED_FROM;
        let pointed = self.pointer.cell.map(|cell| Rect::spanning(cell, cell));
        let subject =
            if counts { Some(placed.camera.visible()) } else { pointed.filter(|_| explains || rule.states() > 2) };
        let range = if explains { rule.range() } else { 0 };
        viewport.nearby.question = subject.map(|subject| Question::around(subject, range, universe.grid()));

        let (question, cells) = viewport.nearby.answer().filter(|_| explains)?;
        let area = question.subject.intersection(universe.grid().area())?;
        let judge = FateFinder::new(rule, universe.grid(), universe.generation())?;
        let mut explanation: Option<String> = None;
        for (cell, (count, fate)) in area.points().zip(judge.fates(cells, area)) {
            if counts {
                draw_fate(painter, placed.middle_of(cell), side, (count, fate), viewport.theme(settings));
            }
            if Some(cell) == self.pointer.cell && (count, fate) != (0, Fate::StaysDead) {
                explanation = Some(judge.explain(count, fate));
            }
        }
        explanation
    }

    pub fn show_minimap(&self, ui: &Ui, frame: egui::Rect, viewport: &mut Viewport, theme: &Theme) {
        let Some(camera) = viewport.pictures.minimap.camera() else { return };
        let placed = PlacedCamera { camera, corner: frame.min, density: viewport.navigation.density };
        let response =
            ui.interact(frame, egui::Id::unique("minimap"), Sense::drag()).on_hover_cursor(CursorIcon::PointingHand);
        if let Some(position) = response.interact_pointer_pos() {
            let (cell, offset) = camera.place_at(placed.pixel(frame.clamp(position)));
            viewport.navigation.steer().look_at(cell, offset);
        }
        let outline = ui.visuals().window_stroke;
        ui.painter().rect(frame.expand(3.0), 5.0, colour(theme.outside), outline, egui::StrokeKind::Outside);
        let painter = ui.painter_at(frame);
        painter.image(self.textures[1], frame, WHOLE_TEXTURE, Color32::WHITE);
        let view = placed.frame_of(&viewport.navigation.camera);
        let view = egui::Rect::from_center_size(view.center(), view.size().max(Vec2::splat(4.0)));
        painter.rect_stroke(view, 0.0, Stroke::new(1.5, ink(theme)), egui::StrokeKind::Middle);
    }
}

fn show_tour(
    painter: &Painter,
    placed: PlacedCamera,
    scene: &Scene,
    board: BoardOnShow<'_>,
    tab: &Tab,
    clearance: f32,
) {
    let Some(player) = &tab.tour.player else { return };
    let universe = board.document.universe();
    let population = board.viewport.summary().population;
    let generation = board.viewport.pictures.generation;
    let facts = Facts { notes: universe.notes(), rule: universe.rule().clone(), generation, population };
    let generation = player.stage().generation;
    let Scene { theme, density, .. } = *scene;
    let overlay = TourPainter { painter, placed, density, script: &player.tour.script, theme, facts, generation };
    overlay.draw_annotations();
    if let Some(message) = player.message() {
        overlay.draw_message(message, clearance);
    }
}
