//! Reads a tab's tour from the comments whenever they change, and adds to it.

use std::sync::Arc;

use crate::app::contents::TourPlace;
use crate::app::input::{Action, TourRequest};
use crate::app::modes::TourPlayer;
use crate::app::viewing::Viewport;
use crate::document::{Command, Document, Speed};
use crate::error::Result;
use crate::life::{Point, Rect};
use crate::platform::Instant;
use crate::tour::{Anchor, Script, Shot, Tour, USUAL_RATE, label_line, waypoint_line};

pub struct TabTour {
    pub player: Option<TourPlayer>,
    pub place: TourPlace,
    /// These were the bounds of the live cells when the first generation was last on show.
    first_bounds: Option<Rect>,
    /// The notes had been changed this many times when the script was last read.
    read_at: Option<usize>,
}

impl TabTour {
    /// The document's board must have been set up for its tour.
    pub fn new(document: &Document, anchor: Anchor, first_bounds: Option<Rect>) -> Self {
        let place = TourPlace { anchor, ..TourPlace::default() };
        let mut tour = Self { player: None, place, first_bounds, read_at: Some(document.rewordings()) };
        tour.player = tour.new_player(document);
        tour
    }

    fn new_player(&self, document: &Document) -> Option<TourPlayer> {
        let board = document.universe();
        Tour::of(board, self.place.anchor).map(|tour| TourPlayer::new(tour, board.grid(), self.first_bounds))
    }

    /// Reads the script again if the comments have changed, and has the board follow any change to its pastes.
    pub fn read(&mut self, document: &mut Document) -> Result<()> {
        if !document.is_settled() || self.read_at.replace(document.rewordings()) == self.read_at {
            return Ok(());
        }
        let old = std::mem::take(&mut self.player).map(|player| player.tour);
        self.player = self.new_player(document);
        let pastes = self.player.as_ref().map(|player| Arc::clone(&player.tour.pastes)).unwrap_or_default();
        document.set_pastes(&pastes);
        // The first generation's pastes have already been made, so any new ones there are made as edits.
        let start = self.place.anchor.earliest;
        let made = old.as_ref().map(|tour| tour.pastes.due_at(tour.anchor.earliest)).unwrap_or_default();
        let mut new = pastes.due_at(start).into_iter().filter(|due| !made.contains(due)).peekable();
        if new.peek().is_some() {
            document.apply(Command::GoTo(start))?;
        }
        for (paste, offset) in new {
            document.apply(Command::MakePaste(paste.clone(), offset))?;
        }
        Ok(())
    }

    /// Whether a file of the present generation would lack the cells that the script starts from.
    pub fn is_past_its_start(&self, document: &Document) -> bool {
        self.script().is_some_and(Script::is_timed) && document.heading() != self.place.anchor.earliest
    }

    /// Whether saving over the tour's file would replace the cells that the tour starts from with later ones.
    pub fn is_lost_by_saving(&self, document: &Document) -> bool {
        self.is_past_its_start(document) && (!self.place.is_authored || self.place.scripted_notes(document).is_err())
    }

    /// Has the tour start from the present cells, which get the number `generation`.
    pub fn restart_at(&mut self, generation: u64) {
        let Anchor { first_generation, earliest, .. } = self.place.anchor;
        let elapsed = if self.script().is_some_and(Script::is_timed) { earliest - first_generation } else { 0 };
        self.place.anchor.first_generation = generation.saturating_sub(elapsed);
        self.place.anchor.earliest = generation;
        self.read_at = None;
    }

    /// Writes the edits since the start into the script of a tour that is being made. Playing would lose them.
    pub fn script_edits(&mut self, document: &mut Document) -> Result<()> {
        if self.place.is_authored {
            let (notes, last) = self.place.scripted_notes(document)?;
            if std::mem::replace(&mut self.place.last_scripted, last) != last {
                document.apply(Command::SetNotes(notes))?;
            }
        }
        Ok(())
    }

    /// Gives the present time if the comments have changed since the script was read.
    pub fn next_reading(&self, document: &Document) -> Option<Instant> {
        (self.read_at != Some(document.rewordings())).then(Instant::now)
    }

    pub fn first_bounds(&self) -> Option<Rect> {
        self.first_bounds
    }

    pub fn script(&self) -> Option<&Script> {
        self.player.as_ref().map(|player| &player.tour.script)
    }

    /// Plays the tour for a moment, and gives the generation that the board must not run past.
    pub fn work(&mut self, document: &mut Document, viewport: &mut Viewport) -> Result<u64> {
        if viewport.pictures.main.shown.is_some_and(|(_, (generation, _))| generation == self.place.anchor.earliest) {
            self.first_bounds = viewport.summary().bounds;
        }
        self.read(document)?;
        viewport.tour_theme = self.player.as_ref().map(|player| Arc::clone(&player.tour));
        viewport.navigation.is_directed &= self.player.is_some();
        let Some(player) = &mut self.player else { return Ok(u64::MAX) };
        player.tick(document, viewport)?;
        Ok(player.limit)
    }

    /// Carries out a request about the tour, and gives the commands that the board must follow.
    pub fn take(
        &mut self,
        request: TourRequest,
        document: &mut Document,
        viewport: &mut Viewport,
    ) -> Result<Vec<Command>> {
        self.read(document)?;
        if request == TourRequest::Play {
            self.script_edits(document)?;
        }
        let offset = self.script().map_or(Point::ZERO, |script| script.offset);
        let shot = Shot::of(&viewport.navigation.camera);
        Ok(match (request, &mut self.player) {
            (TourRequest::AddWaypoint(caption), _) => {
                let rate = match document.speed() {
                    Speed::PerSecond(rate) => rate,
                    Speed::Max | Speed::PerFrame(_) => viewport.rate().map_or(USUAL_RATE, |rate| rate as u64).max(1),
                };
                // The tour starts at its first waypoint, or at a new waypoint that is earlier than its start.
                let starts_here = self.script().is_none_or(|script| {
                    !script.is_timed() && (!script.has_view() || document.generation() < self.place.anchor.earliest)
                });
                if starts_here {
                    self.restart_at(document.generation());
                }
                let Anchor { origin, first_generation, .. } = self.place.anchor;
                let elapsed = document.generation().saturating_sub(first_generation);
                let line = waypoint_line(self.script(), shot, origin - offset, elapsed, rate, &caption)?;
                viewport.navigation.steer();
                self.place.is_authored = true;
                vec![with_line(document, line)]
            }
            (TourRequest::AddLabel(cell, text), _) => {
                self.place.is_authored |= self.script().is_some_and(Script::is_timed);
                vec![with_line(document, label_line(cell + offset, shot.zoom, &text))]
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

    /// Gives the actions that start the tour of a board that has just been opened.
    pub fn opening_actions(&mut self, may_run: bool) -> Vec<Action> {
        let Some(player) = &mut self.player else { return Vec::new() };
        let script = &Arc::clone(&player.tour).script;
        let point = script.opening_point.map(|index| Action::OnTour(TourRequest::NextPoint(index as isize + 1)));
        player.rewind(may_run && script.starts_itself).into_iter().map(Action::Do).chain(point).collect()
    }
}

fn with_line(document: &Document, line: String) -> Command {
    let mut notes = document.universe().notes().clone();
    notes.comments.push(line);
    Command::SetNotes(notes)
}
