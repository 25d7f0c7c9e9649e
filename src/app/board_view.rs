//! The board's place in the window: its picture, what lies over it, and the pointer.

use super::actions::{Action, Gesture, Tool};
use super::hand::Hand;
use super::navigation::MINIMAP_POINTS;
use super::overlays::{self, Placed};
use super::probe::Question;
use super::style::{colour, ink};
use super::workbench::Workbench;
use crate::document::Command;
use crate::life::{Fate, Judge, Point, Rect};
use crate::simulation::Universe;
use crate::view::{Camera, Theme};
use egui::{Color32, CursorIcon, PointerButton, Pos2, Response, Sense, Shape, Stroke, TextureId, Ui, Vec2, pos2};

const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
/// The points a cell from which neighbour counts are drawn, and from which a cell is explained.
pub const COUNTED_FROM: f32 = 16.0;
const EXPLAINED_FROM: f32 = 8.0;
const NAMED_FROM: f32 = 2.0;
const MOST_EXPLAINED_RANGE: i64 = 20;

/// What the primary button is doing.
#[derive(Clone, Copy)]
enum Drag {
    Drawing,
    Panning,
    /// From this cell.
    Selecting(Point),
    /// The selection, last by this cell.
    Carrying(Point),
}

#[derive(Default)]
pub struct BoardView {
    /// The main picture and the minimap, as egui knows them.
    pub textures: [TextureId; 2],
    /// Or under the cursor, if the keys have moved that.
    pub cell_under_pointer: Option<Point>,
    hovered: Option<Point>,
    /// What that cell is part of, and why it will live or die.
    pub explanation: Option<String>,
    drag: Option<Drag>,
    /// Where the pointer last was, while it pans.
    grip: Option<Pos2>,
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
        self.handle_pointer(ui, &response, place(bench.viewport.navigation.camera), bench);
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
            self.cell_under_pointer.filter(|_| placed.points_a_cell() >= NAMED_FROM && self.drag.is_none());
        if let Some(species) = bench.viewport.lens.look_at(pointed, &bench.tab.document) {
            self.explanation =
                Some(format!("{species}\n{}", self.explanation.take().unwrap_or_default()).trim_end().to_owned());
        }
        bench.tab.document.selection().inspect(|&area: &Rect| overlays::selection(&painter, placed, area, theme));
        self.show_hand(&painter, placed, &bench.desk.hand, theme);
        self.show_minimap(ui, free, bench);
    }

    pub fn is_hovered(&self) -> bool {
        self.hovered.is_some()
    }

    fn show_hand(&self, painter: &egui::Painter, placed: Placed, hand: &Hand, theme: &Theme) {
        if let Some(floating) = &hand.floating {
            overlays::floating(painter, placed, floating, hand.cursor, theme);
        } else if hand.is_by_keys {
            painter.add(Shape::closed_line(
                placed.corners(Rect::spanning(hand.cursor, hand.cursor)),
                Stroke::new(2.0, ink(theme)),
            ));
        } else if self.cell_under_pointer.is_some() && hand.tool == Tool::Draw && placed.camera.scale() >= 6.0 {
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
        let pointed: Option<Rect> = self.cell_under_pointer.map(|cell: Point| Rect::spanning(cell, cell));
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
            if Some(cell) == self.cell_under_pointer
                && (count, fate) != (0, Fate::StaysDead)
                && bench.desk.hand.floating.is_none()
            {
                self.explanation = Some(judge.explain(count, fate));
            }
        }
    }

    fn handle_pointer(&mut self, ui: &Ui, response: &Response, placed: Placed, bench: &mut Workbench) {
        let cell_at = |position: Pos2| -> Point { placed.camera.cell_at(placed.pixel(position)) };
        let hover: Option<Pos2> = response.hover_pos().or(response.interact_pointer_pos());
        let hand: &mut Hand = &mut bench.desk.hand;
        match (std::mem::replace(&mut self.hovered, hover.map(cell_at)), self.hovered) {
            // The keys may have moved the cursor since, and only a pointer that moves takes it back.
            (before, Some(cell))
                if before != Some(cell) && (!hand.is_by_keys || ui.input(|input| input.pointer.is_moving())) =>
            {
                hand.point_at(cell)
            }
            _ if !placed.camera.visible().contains(hand.cursor) => hand.cursor = placed.camera.visible().centre(),
            _ => {}
        }
        self.cell_under_pointer = if hand.is_by_keys { Some(hand.cursor) } else { self.hovered };
        if bench.ambient.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::None);
            response.drag_stopped().then(|| bench.act(Action::ToggleAmbient));
            return;
        }
        if response.hovered() {
            let (scroll, pinch): (f32, f32) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
            let factor: f64 = f64::from(pinch) * (f64::from(scroll) / 120.0).exp2();
            if factor != 1.0 {
                bench.viewport.navigation.zoom(hover.map(|position: Pos2| placed.pixel(position)), factor);
            }
            let is_over_selection: bool = self.hovered.is_some_and(|cell: Point| is_selected(cell, bench));
            ui.ctx().set_cursor_icon(match (bench.desk.hand.tool, &bench.desk.hand.floating) {
                (Tool::Move, None) => CursorIcon::Grab,
                (Tool::Select, None) if is_over_selection => CursorIcon::Move,
                _ => CursorIcon::Crosshair,
            });
        }

        // Every event is followed, not only the last position: a frame may span a whole stroke.
        let is_ours = |position: Pos2| -> bool {
            let on_minimap: bool = minimap_is_shown(bench) && minimap_frame(response.rect).contains(position);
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
                    self.grip = matches!(self.drag, Some(Drag::Panning)).then_some(position);
                }
                Some((_, pressed)) => self.grip = pressed.then_some(position),
                None => self.follow_primary(cell_at(position), None, bench),
            }
        }
        self.grip = self.grip.filter(|_| ui.input(|input| input.pointer.any_down()));
    }

    /// The primary button went down or up at a cell, or (`None`) the pointer moved there.
    fn follow_primary(&mut self, cell: Point, pressed: Option<bool>, bench: &mut Workbench) {
        let hand: &mut Hand = &mut bench.desk.hand;
        let (drag, command): (Option<Drag>, Option<Command>) = match (pressed, self.drag, hand.tool) {
            (Some(true), ..) if hand.floating.is_some() => {
                // A paste that has been nudged lands where it is shown.
                hand.cursor = if hand.is_by_keys { hand.cursor } else { cell };
                bench.act(Action::Hand(Gesture::Click));
                return;
            }
            (Some(true), _, Tool::Draw) => {
                (Some(Drag::Drawing), Some(Command::BeginStroke(cell, hand.pen(bench.tab.document.universe().rule()))))
            }
            (Some(true), _, Tool::Select) if is_selected(cell, bench) => (Some(Drag::Carrying(cell)), None),
            (Some(true), _, Tool::Select) => (Some(Drag::Selecting(cell)), Some(Command::Select(None))),
            (Some(true), _, Tool::Move) => (Some(Drag::Panning), None),
            (Some(false), drag, _) => (None, matches!(drag, Some(Drag::Drawing)).then_some(Command::EndStroke)),
            (None, Some(Drag::Drawing), _) => (self.drag, Some(Command::StrokeTo(cell))),
            (None, Some(Drag::Selecting(anchor)), _) => {
                (self.drag, Some(Command::Select(Some(Rect::spanning(anchor, cell)))))
            }
            (None, Some(Drag::Carrying(last)), _) if last != cell => {
                (Some(Drag::Carrying(cell)), Some(Command::MoveSelection(cell - last)))
            }
            (None, ..) => return,
        };
        self.drag = drag;
        command.map(|command: Command| bench.act(Action::Do(command)));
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

fn is_selected(cell: Point, bench: &Workbench) -> bool {
    bench.tab.document.selection().is_some_and(|area: Rect| area.contains(cell))
}
