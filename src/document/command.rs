//! Everything that a user can do to a board.

use super::{Document, Speed, Transform};
use crate::error::Result;
use crate::life::{Bitmap, Point, Rect, Rule, Soup};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    RunOrPause,
    /// Pauses; if already paused, goes on by some generations.
    Step(u64),
    StepBack,
    /// To the first generation, with any edits made there.
    Reset,
    GoTo(u64),
    /// Pauses, and gives up any generation that is being gone to.
    Stop,
    SetSpeed(Speed),
    Faster,
    Slower,
    SetRule(Rule),
    /// Goes on with an open board that can grow no further, as a bounded one.
    CloseEdges,
    Undo,
    Redo,
    /// The first cell of a stroke: it erases if that cell is alive, and draws otherwise.
    BeginStroke(Point),
    StrokeTo(Point),
    EndStroke,
    Select(Option<Rect>),
    SelectAll,
    ClearSelection,
    FillSelection(Soup),
    /// Fills an area as the screensaver does: it can be undone, but is nothing to save.
    Reseed(Rect, Soup),
    TransformSelection(Transform),
    /// Adds the live cells of a bitmap, and selects them.
    Place(Bitmap),
}

impl Document {
    /// Carries out a command, or starts to: [`Self::work`] does whatever takes generations.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        match command {
            Command::RunOrPause | Command::Step(_) if self.is_running() => self.stop(),
            Command::RunOrPause => self.run(),
            Command::Step(generations) => self.step(generations),
            Command::StepBack => {
                self.go_to(self.heading_for().generation.saturating_sub(1).max(self.history.first_generation()))?
            }
            Command::Reset => self.go_to(self.history.first_generation())?,
            Command::GoTo(generation) => self.go_to(generation)?,
            Command::Stop => self.stop(),
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::Faster => self.set_speed(self.speed.faster()),
            Command::Slower => self.set_speed(self.speed.slower()),
            Command::SetRule(rule) => self.set_rule(rule)?,
            Command::CloseEdges => self.close_edges()?,
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::BeginStroke(cell) => self.begin_stroke(cell)?,
            Command::StrokeTo(cell) => self.stroke_to(cell)?,
            Command::EndStroke => self.stroke = None,
            Command::Select(area) => self.selection = area.and_then(|area: Rect| self.on_board(area)),
            Command::SelectAll => self.selection = self.universe.census()?.bounds,
            Command::ClearSelection => self.fill_selection(Soup::new(0.0, 0))?,
            Command::FillSelection(soup) => self.fill_selection(soup)?,
            Command::TransformSelection(transform) => self.transform_selection(transform)?,
            Command::Reseed(area, soup) => self.reseed(area, soup)?,
            Command::Place(cells) => self.place(&cells)?,
        }
        Ok(())
    }
}
