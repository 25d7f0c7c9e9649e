//! A tab's tour: reading it from the comments whenever they change, and adding to it.

use std::sync::Arc;
use std::time::Instant;

use crate::app::input::{Action, TourRequest};
use crate::app::modes::TourPlayer;
use crate::app::viewing::Viewport;
use crate::document::{Command, Document, Speed};
use crate::error::Result;
use crate::formats::script_origin;
use crate::life::{Point, Rect};
use crate::tour::{Script, Shot, Tour, USUAL_RATE, label_line, move_origin, waypoint_line};

pub struct TabTour {
    pub player: Option<TourPlayer>,
    /// Whether the user has added to it here, so that the board is saved from its start.
    pub is_authored: bool,
    pub first_generation: u64,
    /// The cell that the script's X and Y count from.
    origin: Point,
    /// The live cells at the first generation, when that was last seen.
    first_bounds: Option<Rect>,
    /// The document's count of changes to its notes, when they were read.
    read_at: Option<usize>,
}

impl TabTour {
    pub fn new(document: &Document, origin: Point, first_bounds: Option<Rect>) -> Self {
        let first_generation = document.generation();
        let mut tour = Self { player: None, is_authored: false, first_generation, origin, first_bounds, read_at: None };
        tour.read(document);
        tour
    }

    fn read(&mut self, document: &Document) {
        let board = document.universe();
        if self.read_at.replace(document.rewordings()) != self.read_at {
            let tour = Tour::of(board, self.origin, self.first_generation);
            self.player = tour.map(|tour| TourPlayer::new(tour, board.grid(), self.first_bounds));
        }
    }

    /// It is now, if the comments have changed since they were read.
    pub fn next_reading(&self, document: &Document) -> Option<Instant> {
        (self.read_at != Some(document.rewordings())).then(Instant::now)
    }

    pub fn has_first_cells(&self) -> bool {
        self.first_bounds.is_some()
    }

    pub fn script(&self) -> Option<&Script> {
        self.player.as_ref().map(|player| &player.tour.script)
    }

    /// Lets it play for a moment, and gives the generation that the board must not run past.
    pub fn work(&mut self, document: &mut Document, viewport: &mut Viewport) -> Result<u64> {
        if viewport.pictures.main.shown.is_some_and(|(_, (generation, _))| generation == self.first_generation) {
            self.first_bounds = viewport.pictures.survey.summary.bounds;
        }
        // The origin and the comments change together, so the two must not be read apart.
        if document.is_settled() {
            self.read(document);
        }
        viewport.tour_theme = self.player.as_ref().map(|player| Arc::clone(&player.tour));
        viewport.navigation.is_directed &= self.player.is_some();
        let Some(player) = &mut self.player else { return Ok(u64::MAX) };
        player.tick(document, viewport).map(|()| player.limit)
    }

    /// Carries out what the user asks, and gives what the board must do for it.
    pub fn take(&mut self, request: TourRequest, document: &Document, viewport: &mut Viewport) -> Result<Vec<Command>> {
        self.read(document);
        let shot = Shot::of(&viewport.navigation.camera, viewport.navigation.density.into());
        Ok(match (request, &mut self.player) {
            (TourRequest::AddWaypoint, _) => {
                let rate = match document.speed() {
                    Speed::PerSecond(rate) => rate,
                    Speed::Max => viewport.rate().map_or(USUAL_RATE, |rate| rate as u64).max(1),
                };
                let elapsed = document.generation().saturating_sub(self.first_generation);
                let line = waypoint_line(self.script(), shot, self.origin, elapsed, rate)?;
                viewport.navigation.steer();
                vec![self.rewritten(document, Some(line))]
            }
            (TourRequest::AddLabel(cell, text), _) => {
                vec![self.rewritten(document, Some(label_line(cell, shot.zoom, &text)))]
            }
            (TourRequest::Play, Some(player)) => {
                player.take_camera(&mut viewport.navigation);
                player.rewind(true)
            }
            (TourRequest::Resume, Some(player)) => {
                player.take_camera(&mut viewport.navigation);
                Vec::new()
            }
            (TourRequest::NextPoint(step), Some(player)) => player.visit(step, document, viewport),
            (_, None) => Vec::new(),
        })
    }

    /// New comments with any line added, whose X and Y count from where they will in a file of the first generation.
    pub fn rewritten(&mut self, document: &Document, line: Option<String>) -> Command {
        let mut notes = document.universe().notes().clone();
        notes.comments.extend(line);
        let origin = script_origin(document.universe().grid(), self.first_bounds.unwrap_or_default().size());
        move_origin(&mut notes.comments, std::mem::replace(&mut self.origin, origin), origin);
        self.is_authored = true;
        Command::SetNotes(notes)
    }

    /// What starts the tour of a board that has just been opened.
    pub fn opening_actions(&mut self, may_run: bool) -> Vec<Action> {
        let Some(player) = &mut self.player else { return Vec::new() };
        let script = &Arc::clone(&player.tour).script;
        let point = script.opening_point.map(|index| Action::OnTour(TourRequest::NextPoint(index as isize + 1)));
        player.rewind(may_run && script.starts_itself).into_iter().map(Action::Do).chain(point).collect()
    }
}
