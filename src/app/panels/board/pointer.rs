//! What the pointer does on the board.

use egui::{CursorIcon, PointerButton, Pos2, Response, Ui};

use crate::app::input::{Action, Gesture, Tool};
use crate::app::session::Workbench;
use crate::document::Command;
use crate::life::{Point, Rect};
use crate::view::PlacedCamera;

/// What the primary button is doing.
#[derive(Clone, Copy)]
enum Drag {
    Drawing,
    Panning,
    /// It is dragging out a selection from this cell.
    Selecting(Point),
    /// The selection, last by this cell.
    Carrying(Point),
}

#[derive(Default)]
pub struct Pointer {
    /// The cell under it, or under the cursor if the keys have moved that.
    pub cell: Option<Point>,
    hovered: Option<Point>,
    drag: Option<Drag>,
    /// Where it last was, while it pans.
    grip: Option<Pos2>,
}

impl Pointer {
    pub fn is_on_board(&self) -> bool {
        self.hovered.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn follow(
        &mut self,
        ui: &Ui,
        response: &Response,
        minimap: Option<egui::Rect>,
        placed: PlacedCamera,
        workbench: &mut Workbench,
    ) {
        let cell_at = |position: Pos2| -> Point { placed.camera.cell_at(placed.pixel(position)) };
        let hover = response.hover_pos().or(response.interact_pointer_pos());
        let tools = &mut workbench.ui_state.tools;
        match (std::mem::replace(&mut self.hovered, hover.map(cell_at)), self.hovered) {
            // The keys may have moved the cursor since, and only a pointer that moves takes it back.
            (before, Some(cell))
                if before != Some(cell) && (!tools.is_by_keys || ui.input(|input| input.pointer.is_moving())) =>
            {
                tools.point_at(cell)
            }
            _ if !placed.camera.visible().contains(tools.cursor) => tools.cursor = placed.camera.visible().centre(),
            _ => {}
        }
        self.cell = if tools.is_by_keys { Some(tools.cursor) } else { self.hovered };
        if workbench.ambient.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::None);
            if response.drag_stopped() {
                workbench.act(Action::ToggleAmbient);
            }
            return;
        }
        if response.hovered() {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
            let factor = f64::from(pinch) * (f64::from(scroll) / 120.0).exp2();
            if factor != 1.0 {
                workbench.viewport.navigation.zoom(hover.map(|position| placed.pixel(position)), factor);
            }
            let is_over_selection = self.hovered.is_some_and(|cell| is_selected(cell, workbench));
            ui.ctx().set_cursor_icon(match (workbench.ui_state.tools.tool, &workbench.ui_state.tools.floating) {
                (Tool::Move, None) => CursorIcon::Grab,
                (Tool::Select, None) if is_over_selection => CursorIcon::Move,
                _ => CursorIcon::Crosshair,
            });
        }

        // Every event is followed, not only the last position: a frame may span a whole stroke.
        let is_ours = |position: Pos2| -> bool {
            let on_minimap = minimap.is_some_and(|frame| frame.contains(position));
            // The rim belongs to the handles that resize the panels.
            let rim = ui.style().interaction.resize_grab_radius_side;
            response.rect.shrink(rim).contains(position)
                && !on_minimap
                && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        let free =
            workbench.ui_state.dialog.is_none() && !workbench.is_occupied() && !egui::Popup::is_any_open(ui.ctx());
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
                let moved = (position - std::mem::replace(last, position)) * placed.density;
                workbench.viewport.navigation.steer().pan([moved.x.into(), moved.y.into()]);
            }
            match button {
                Some((PointerButton::Primary, pressed)) => {
                    self.follow_primary(cell_at(position), Some(pressed), workbench);
                    self.grip = matches!(self.drag, Some(Drag::Panning)).then_some(position);
                }
                Some((_, pressed)) => self.grip = pressed.then_some(position),
                None => self.follow_primary(cell_at(position), None, workbench),
            }
        }
        // The button may have been let go while a dialog covered the board.
        if self.is_dragging() && !ui.input(|input| input.pointer.primary_down()) {
            self.follow_primary(workbench.ui_state.tools.cursor, Some(false), workbench);
        }
        self.grip = self.grip.filter(|_| ui.input(|input| input.pointer.any_down()));
    }

    /// The primary button went down or up at a cell, or (`None`) the pointer moved there.
    fn follow_primary(&mut self, cell: Point, pressed: Option<bool>, workbench: &mut Workbench) {
        let tools = &mut workbench.ui_state.tools;
        let (drag, command): (Option<Drag>, Option<Command>) = match (pressed, self.drag, tools.tool) {
            (Some(true), ..) if tools.floating.is_some() => {
                // A paste that has been nudged lands where it is shown.
                tools.cursor = if tools.is_by_keys { tools.cursor } else { cell };
                workbench.act(Action::Hand(Gesture::Click));
                return;
            }
            (Some(true), _, Tool::Draw) => (
                Some(Drag::Drawing),
                Some(Command::BeginStroke(cell, tools.pen(workbench.tab.document.universe().rule()))),
            ),
            (Some(true), _, Tool::Select) if is_selected(cell, workbench) => (Some(Drag::Carrying(cell)), None),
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
        command.map(|command| workbench.act(Action::Do(command)));
    }
}

fn is_selected(cell: Point, workbench: &Workbench) -> bool {
    workbench.tab.document.selection().is_some_and(|area| area.contains(cell))
}
