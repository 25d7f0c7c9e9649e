//! Follows the pointer on the board, and turns its drags into actions.

use egui::{CursorIcon, Event, PointerButton, Pos2, Response, TouchPhase, Ui};

use crate::app::input::{Action, Gesture, Tool, ToolState};
use crate::app::viewing::Navigation;
use crate::document::{Command, Document};
use crate::life::{Point, Rect};
use crate::overlay::PlacedCamera;

/// Holds a position of the pointer, and any button that went down (`true`) or up there.
pub type PointerEvent = (Pos2, Option<(PointerButton, bool)>);

/// A finger that has moved less than this many points is still resting.
const FINGER_SLACK: f32 = 8.0;

/// Says what a drag with the primary button is doing.
#[derive(Clone, Copy)]
enum Drag {
    Drawing,
    Panning,
    /// The pointer is dragging out a selection from this cell.
    Selecting(Point),
    /// The pointer is moving the selection, and was last at this cell.
    Carrying(Point),
}

#[derive(Default)]
pub struct Pointer {
    /// This cell is under the pointer, or under the cursor if the keys moved that last.
    pub cell: Option<Point>,
    hovered: Option<Point>,
    drag: Option<Drag>,
    /// While the pointer pans the view, this is its last position.
    grip: Option<Pos2>,
    /// A finger came down here. It counts only once it moves or lifts, since a second finger may follow for a pinch.
    resting: Option<Pos2>,
}

impl Pointer {
    pub fn is_on_board(&self) -> bool {
        self.hovered.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Finds the cell under the pointer, and moves the tools' cursor there.
    pub fn track(&mut self, ui: &Ui, response: &Response, placed: PlacedCamera, tools: &mut ToolState) {
        let cell_at = |position: Pos2| -> Point { placed.camera.cell_at(placed.pixel(position)) };
        let hover = response.hover_pos().or(response.interact_pointer_pos());
        match (std::mem::replace(&mut self.hovered, hover.map(cell_at)), self.hovered) {
            // After the keys have moved the cursor, only a pointer that really moves takes it back.
            (before, Some(cell))
                if before != Some(cell) && (!tools.is_by_keys || ui.input(|input| input.pointer.is_moving())) =>
            {
                tools.point_at(cell)
            }
            _ if !placed.camera.visible().contains(tools.cursor) => tools.cursor = placed.camera.visible().centre(),
            _ => {}
        }
        self.cell = if tools.is_by_keys { Some(tools.cursor) } else { self.hovered };
    }

    /// Chooses the pointer's shape, which shows what a drag would do.
    pub fn icon(&self, tools: &ToolState, document: &Document) -> CursorIcon {
        match (tools.tool, &tools.floating) {
            (Tool::Move, None) => CursorIcon::Grab,
            (Tool::Select, None) if self.hovered.is_some_and(|cell| is_selected(cell, document)) => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        }
    }

    /// Lists every event of the frame, which may span a whole stroke. A press counts only where `takes_press` says so.
    pub fn events(&mut self, ui: &Ui, takes_press: impl Fn(Pos2) -> bool) -> Vec<PointerEvent> {
        let mut events: Vec<PointerEvent> = Vec::new();
        let mut is_finger = false;
        let press = |position: Pos2| (position, Some((PointerButton::Primary, true)));
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Touch { phase: TouchPhase::Start, .. } => {
                    is_finger = true;
                    self.resting = None;
                }
                Event::Touch { phase: TouchPhase::Cancel, .. } => self.resting = None,
                Event::PointerMoved(position) => match self.resting {
                    Some(start) if start.distance(position) < FINGER_SLACK => {}
                    _ => events.extend(self.resting.take().map(press).into_iter().chain([(position, None)])),
                },
                Event::PointerButton { pos, pressed: true, .. } if !takes_press(pos) => {}
                Event::PointerButton { pos, pressed: true, .. } if is_finger => self.resting = Some(pos),
                Event::PointerButton { pos, button, pressed, .. } => {
                    events.extend(self.resting.take().map(press));
                    events.push((pos, Some((button, pressed))));
                }
                _ => {}
            }
        }
        events
    }

    /// Ends whatever the pointer is doing, because more fingers have taken over.
    pub fn let_go(&mut self, tools: &mut ToolState, document: &Document) -> Option<Action> {
        (self.resting, self.grip) = (None, None);
        self.follow_primary(tools.cursor, Some(false), tools, document)
    }

    /// Follows one event, and gives the action that must be carried out before the next.
    pub fn follow(
        &mut self,
        (position, button): PointerEvent,
        placed: PlacedCamera,
        navigation: &mut Navigation,
        tools: &mut ToolState,
        document: &Document,
    ) -> Option<Action> {
        if let Some(last) = self.grip.as_mut().filter(|last| **last != position) {
            let moved = (position - std::mem::replace(last, position)) * placed.density;
            navigation.steer().pan([moved.x.into(), moved.y.into()]);
        }
        let cell = placed.camera.cell_at(placed.pixel(position));
        let Some((button, pressed)) = button else { return self.follow_primary(cell, None, tools, document) };
        if button != PointerButton::Primary {
            self.grip = pressed.then_some(position);
            return None;
        }
        let action = self.follow_primary(cell, Some(pressed), tools, document);
        self.grip = matches!(self.drag, Some(Drag::Panning)).then_some(position);
        action
    }

    /// Ends any drag whose button is up, since that may have been let go while a dialog covered the board.
    pub fn end_lost_drag(&mut self, ui: &Ui, tools: &mut ToolState, document: &Document) -> Option<Action> {
        self.grip = self.grip.filter(|_| ui.input(|input| input.pointer.any_down()));
        if ui.input(|input| input.pointer.primary_down()) {
            return None;
        }
        self.follow_primary(tools.cursor, Some(false), tools, document)
    }

    /// Follows the primary button going down or up at a cell, or with `None` the pointer moving there.
    fn follow_primary(
        &mut self,
        cell: Point,
        pressed: Option<bool>,
        tools: &mut ToolState,
        document: &Document,
    ) -> Option<Action> {
        let pen = tools.pen(document.universe().rule());
        let (drag, command): (Option<Drag>, Option<Command>) = match (pressed, self.drag, tools.tool) {
            (Some(true), ..) if tools.floating.is_some() => {
                // A paste that has been nudged lands where it is shown.
                tools.cursor = if tools.is_by_keys { tools.cursor } else { cell };
                return Some(Action::Edit(Gesture::Click));
            }
            (Some(true), _, Tool::Draw) => (Some(Drag::Drawing), Some(Command::BeginStroke(cell, pen))),
            (Some(true), _, Tool::Select) if is_selected(cell, document) => (Some(Drag::Carrying(cell)), None),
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
            (None, ..) => return None,
        };
        self.drag = drag;
        command.map(Action::Do)
    }
}

fn is_selected(cell: Point, document: &Document) -> bool {
    document.selection().is_some_and(|area| area.contains(cell))
}
