//! Directs an unattended board: the camera drifts to what is lively, and a quiet board gives way to the next.

use std::time::Duration;

use crate::app::input::Action;
use crate::app::viewing::Viewport;
use crate::document::Document;
use crate::engines::Ticket;
use crate::error::Result;
use crate::life::{Point, Rect, Region, Size, Survey};
use crate::platform::Instant;
use crate::view::Camera;

/// An ambient soup covers a few screenfuls, which settle within minutes.
pub const BOARD: Size = Size::square(640);

const POINTS_A_CELL: f64 = 4.0;
/// The camera moves by at most this many points a second.
const FASTEST_DRIFT: f64 = 22.0;
/// A change of the camera's course takes this many seconds.
const INERTIA: f64 = 3.0;
const BETWEEN_LOOKS: Duration = Duration::from_secs(4);
/// A bounded board counts as quiet below this many changing cells, which allows for some gliders.
const QUIET_CHANGES: u64 = 120;
const QUIET_LOOKS: u32 = 3;
/// The end of a tour stays on show for this long.
const AFTER_A_TOUR: Duration = Duration::from_secs(3);
const SHORTEST_SHOW: Duration = Duration::from_secs(12);
/// A show ends after this long, since some rules never settle.
const LONGEST_SHOW: Duration = Duration::from_secs(15 * 60);

pub struct Ambient {
    pub began: Instant,
    /// Whether the show leaves out captions, labels and the scale bar.
    pub is_quiet: bool,
    /// Whether the board is nobody's work, and so may be replaced.
    owns_board: bool,
    show: Show,
}

/// A show is the time that one board spends on the screen.
struct Show {
    began: Instant,
    next_look: Instant,
    look: Option<Ticket<Survey>>,
    quiet_looks: u32,
    goal: Option<Point>,
    velocity: [f64; 2],
    /// Records when the camera last moved, and at which generation.
    moved: Option<(Instant, u64)>,
    /// Once its tour has ended, the show gives way to the next at this time.
    ends: Option<Instant>,
}

impl Show {
    fn new() -> Self {
        let now = Instant::now();
        Self {
            began: now,
            next_look: now + BETWEEN_LOOKS / 2,
            look: None,
            quiet_looks: 0,
            goal: None,
            velocity: [0.0; 2],
            moved: None,
            ends: None,
        }
    }
}

impl Ambient {
    pub fn new(owns_board: bool, is_quiet: bool) -> Self {
        Self { began: Instant::now(), is_quiet, owns_board, show: Show::new() }
    }

    pub fn start_afresh(&mut self, owns_board: bool) {
        self.owns_board = owns_board;
        self.show = Show::new();
    }

    #[cfg(test)]
    pub fn hurry(&mut self) {
        self.show.began = Instant::now() - SHORTEST_SHOW;
        self.show.next_look = Instant::now();
        self.show.ends = self.show.ends.map(|_| Instant::now());
    }

    pub fn next_show(&self) -> Option<Instant> {
        self.show.ends
    }

    /// Lets the show go on. Once it is over, or the board has outgrown its memory, this gives the actions that lead to
    /// `next`. `is_tour_over` is `None` unless a tour has the camera.
    pub fn direct(
        &mut self,
        document: &mut Document,
        viewport: &mut Viewport,
        is_outgrown: bool,
        is_tour_over: Option<bool>,
        next: Action,
    ) -> Result<Vec<Action>> {
        self.owns_board &= !document.has_unsaved_edits();
        if self.owns_board {
            // The user is not asked to save a run that the show made.
            document.set_saved(Some(document.mark()));
        }
        if is_tour_over == Some(true) {
            self.show.ends.get_or_insert(Instant::now() + AFTER_A_TOUR);
        }
        if viewport.pictures.main.shown.is_some() && is_tour_over.is_none() {
            if self.show.moved.is_none() {
                // Wherever the user has left the view, a show starts with the pattern in it.
                viewport.navigation.fit(viewport.extent(document));
            }
            let density: f64 = viewport.navigation.density.into();
            self.drift(viewport.navigation.steer(), density, document);
        }
        let is_over = match is_tour_over {
            Some(_) => {
                self.show.ends.is_some_and(|ends| ends <= Instant::now()) || self.show.began.elapsed() > LONGEST_SHOW
            }
            None => document.is_running() && self.watch(document, &viewport.navigation.camera)?,
        };
        if !(is_outgrown || is_over) {
            return Ok(Vec::new());
        }
        self.show = Show::new();
        Ok(if self.owns_board { vec![next] } else { vec![Action::NewTab, next] })
    }

    /// Looks at a running board now and then, and says whether its show is over.
    fn watch(&mut self, document: &Document, camera: &Camera) -> Result<bool> {
        let show = &mut self.show;
        if show.look.is_none() && show.next_look <= Instant::now() && !document.universe().is_shared() {
            show.look = document.universe().ask_for_changes()?;
        }
        if let Some(changes) = show.look.as_ref().and_then(Ticket::get) {
            show.look = None;
            show.next_look = Instant::now() + BETWEEN_LOOKS;
            let quiet = if document.universe().grid().size().is_some() { QUIET_CHANGES } else { 1 };
            show.quiet_looks = if changes.summary.population < quiet { show.quiet_looks + 1 } else { 0 };
            show.goal = liveliest(&changes.regions, camera.visible());
        }
        Ok(show.quiet_looks >= QUIET_LOOKS && show.began.elapsed() >= SHORTEST_SHOW
            || show.began.elapsed() > LONGEST_SHOW)
    }

    /// Moves the camera once a generation, so that the drift costs no picture of its own.
    fn drift(&mut self, camera: &mut Camera, density: f64, document: &Document) {
        let show = &mut self.show;
        if show.moved.is_some_and(|(_, generation)| generation == document.generation()) {
            return;
        }
        let seconds = show.moved.map_or(0.0, |(when, _)| when.elapsed().as_secs_f64().min(0.2));
        show.moved = Some((Instant::now(), document.generation()));
        let way = show.goal.map_or([0.0; 2], |goal| {
            let place = camera.pixel_of(goal, [0.0; 2]);
            [0, 1].map(|axis| (camera.middle()[axis] - place[axis]) / INERTIA / INERTIA)
        });
        let limit = (FASTEST_DRIFT * density / way[0].hypot(way[1])).min(1.0);
        show.velocity =
            [0, 1].map(|axis| show.velocity[axis] + (way[axis] * limit - show.velocity[axis]) * seconds / INERTIA);
        camera.pan(show.velocity.map(|speed| speed * seconds));
        if let Some(size) = document.universe().grid().size() {
            camera.fill_with(size.centred(), (POINTS_A_CELL * density).round());
        }
    }
}

/// Finds the middle of the region that changes most, and favours regions near the view.
fn liveliest(regions: &[Region], view: Rect) -> Option<Point> {
    let appeal = |region: &&Region| -> u64 {
        let Point { x, y } = region.area.centre() - view.centre();
        (region.population as f64 * 100.0 / (1.0 + (x as f64).hypot(y as f64) / view.width as f64)) as u64
    };
    regions.iter().max_by_key(appeal).map(|region| region.area.centre())
}
