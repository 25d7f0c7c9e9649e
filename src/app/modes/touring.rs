//! Plays a tour in the window: it sets the board's speed, keeps a clock in step with the board, and moves the camera.

use std::sync::Arc;
use std::time::Duration;

use crate::app::viewing::{Navigation, Viewport};
use crate::document::{Command, Document, Speed};
use crate::error::Result;
use crate::life::{Grid, Rect};
use crate::platform::Instant;
use crate::tour::{Director, Endings, PointOfInterest, Shot, Sight, Stage, Tour, TourEnding};
use crate::view::Camera;

const TICK: Duration = Duration::from_millis(15);

pub struct TourPlayer {
    pub tour: Arc<Tour>,
    director: Director,
    seconds: f64,
    last_tick: Instant,
    /// Counts the generations from the tour's start to the last tick.
    elapsed: u64,
    /// The board has been given the speed of this waypoint.
    heading_for: Option<usize>,
    /// The user has chosen this point of interest.
    point: Option<usize>,
    /// Whether the board has been paused at a stop. The user may then run it on.
    has_stopped: bool,
    /// Whether the next tick would change something, even if the board does not.
    is_moving: bool,
    /// The board must not run past this generation until the next tick.
    pub limit: u64,
}

impl TourPlayer {
    pub fn new(tour: Tour, grid: Grid, bounds: Option<Rect>) -> Self {
        Self {
            limit: tour.anchor.earliest,
            tour: Arc::new(tour),
            director: Director::new(grid, bounds),
            seconds: 0.0,
            last_tick: Instant::now(),
            elapsed: 0,
            heading_for: None,
            point: None,
            has_stopped: false,
            is_moving: true,
        }
    }

    pub fn stage(&self) -> Stage {
        self.tour.schedule.stage_at(self.seconds)
    }

    fn chosen_point(&self) -> Option<&PointOfInterest> {
        self.tour.script.points.get(self.point?)
    }

    fn endings(&self) -> Endings {
        self.chosen_point().map(|point| point.endings).unwrap_or_default().or(self.tour.script.endings)
    }

    /// Gives the ending that lies ahead. If the user runs on from a stop, a later loop still holds.
    fn next_ending(&self) -> Option<TourEnding> {
        let Endings { stop, restart } = self.endings();
        let is_ahead = |&generation: &u64| self.elapsed <= generation;
        Endings { stop: stop.filter(|_| !self.has_stopped).filter(is_ahead), restart: restart.filter(is_ahead) }.first()
    }

    fn has_reached(&self, ending: Option<TourEnding>) -> bool {
        self.tour.schedule.end(ending).is_some_and(|end| self.seconds >= end)
    }

    pub fn message(&self) -> Option<&str> {
        self.chosen_point().map_or(self.tour.script.message_at(self.stage().waypoint), |point| point.message.as_deref())
    }

    /// Whether the tour has an end, and has reached it.
    pub fn is_over(&self) -> bool {
        self.has_reached(self.endings().first())
    }

    /// Rewinds the tour, and gives the commands that take the board to its start.
    pub fn rewind(&mut self, runs: bool) -> Vec<Command> {
        let start = self.tour.script.start_from;
        self.seconds = self.tour.schedule.arrival(start);
        self.heading_for = None;
        self.point = None;
        self.has_stopped = false;
        let go = Command::GoTo(self.tour.anchor.first_generation.saturating_add(start));
        if runs { vec![go, Command::RunOrPause] } else { vec![go] }
    }

    pub fn take_camera(&mut self, navigation: &mut Navigation) {
        navigation.steer();
        navigation.is_directed = true;
        self.point = None;
        self.is_moving = true;
    }

    /// Flies `step` points of interest forward or back, and gives the commands that the new point asks for.
    pub fn visit(&mut self, step: isize, document: &Document, viewport: &mut Viewport) -> Vec<Command> {
        let script = &self.tour.script;
        let before = self.point.map_or(-isize::from(step > 0), |point| point as isize);
        let Some(index) = (before + step).checked_rem_euclid(script.points.len() as isize) else { return Vec::new() };
        let point = &script.points[*self.point.insert(index as usize)];
        let sight = sight(viewport, f64::INFINITY);
        let shot = Shot::of(&sight.camera).reframed(point.framing, self.director.follow_fit(script, sight));
        viewport.navigation.fly_to_shot(shot.through(sight.camera), point.flight_seconds);
        let speed = point.rate.map(|rate| Command::SetSpeed(Speed::PerSecond(rate)));
        let journey = point.generation.map(|generation| {
            Command::GoTo(self.tour.anchor.first_generation.saturating_add(generation).max(self.tour.anchor.earliest))
        });
        let runs = point.runs.unwrap_or(document.is_running());
        speed.into_iter().chain([Command::Stop]).chain(journey).chain(runs.then_some(Command::RunOrPause)).collect()
    }

    /// Gives the time of the next tick, if the tour would change even while the board does not.
    pub fn next_tick(&self) -> Option<Instant> {
        self.is_moving.then_some(self.last_tick + TICK)
    }

    /// Whether the board must wait for the tour's clock.
    pub fn holds(&self, document: &Document) -> bool {
        document.is_running() && document.is_settled() && document.generation() == self.limit
    }

    pub fn tick(&mut self, document: &mut Document, viewport: &mut Viewport) -> Result<()> {
        let passed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed().as_secs_f64().min(0.25);
        if document.is_settled() {
            self.keep_time(document, passed);
            self.drive(document)?;
        }
        // A board that is on its way to another generation needs one more tick once it has arrived.
        self.is_moving = document.is_running() && !self.is_over() || !document.is_settled();
        if viewport.navigation.is_directed {
            let sight = sight(viewport, passed);
            let camera = self.director.shot(&self.tour.script, self.stage(), sight).through(sight.camera);
            self.is_moving |= std::mem::replace(&mut viewport.navigation.camera, camera) != camera;
        }
        Ok(())
    }

    /// Aims the camera at cells that are about to be drawn, which may have moved far since the last tick.
    pub fn aim(&mut self, camera: Camera, bounds: Option<Rect>) -> Camera {
        let sight = Sight { camera, bounds, seconds_passed: 0.0 };
        self.director.shot(&self.tour.script, self.stage(), sight).through(camera)
    }

    /// Gives the camera that a film with the frame of `camera` would have now.
    pub fn as_filmed(&self, camera: Camera, bounds: Option<Rect>) -> Camera {
        let sight = Sight { camera, bounds, seconds_passed: f64::INFINITY };
        self.director.clone().shot(&self.tour.script, self.stage(), sight).through(camera)
    }

    /// Advances the tour's clock, which runs between generations but follows the board wherever the user takes it.
    fn keep_time(&mut self, document: &Document, passed: f64) {
        let schedule = &self.tour.schedule;
        let elapsed = document.generation().saturating_sub(self.tour.anchor.first_generation);
        if elapsed < std::mem::replace(&mut self.elapsed, elapsed) {
            self.seconds = 0.0;
            self.has_stopped = false;
        }
        let ahead = elapsed.saturating_add(1 + self.stage().rate / 8).min(schedule.waypoint_after(elapsed));
        let seconds = self.seconds + if document.is_running() { passed } else { 0.0 };
        self.seconds = seconds.min(schedule.arrival(ahead)).max(schedule.arrival(elapsed));
    }

    fn drive(&mut self, document: &mut Document) -> Result<()> {
        let stage = self.stage();
        if self.heading_for.replace(stage.waypoint) != Some(stage.waypoint) && self.point.is_none() {
            document.apply(Command::SetSpeed(Speed::PerSecond(stage.rate)))?;
        }
        let ending = self.next_ending();
        let last = ending.map_or(u64::MAX, TourEnding::generation);
        self.limit =
            self.tour.anchor.first_generation.saturating_add(last.min(self.tour.schedule.next_change(self.seconds)));
        if self.elapsed == last && self.has_reached(ending) && document.is_running() {
            self.has_stopped = true;
            let Some(TourEnding::Loop(_)) = ending else { return document.apply(Command::Stop) };
            document.apply(Command::GoTo(self.tour.anchor.earliest))?;
            document.apply(Command::RunOrPause)?;
        }
        Ok(())
    }
}

fn sight(viewport: &Viewport, seconds_passed: f64) -> Sight {
    // Until this board has been drawn once, the survey is of the previous board.
    let bounds = viewport.pictures.main.shown.and(viewport.summary().bounds);
    Sight { camera: viewport.navigation.camera, bounds, seconds_passed }
}
