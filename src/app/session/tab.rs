//! Holds one open board, with its tour, its file and its automatic copy.

use std::time::Duration;

use super::save_flow::SaveFlow;
use super::tab_tour::TabTour;
use crate::app::input::Action;
use crate::app::link::Cues;
use crate::app::source::Opened;
use crate::app::storage::Autosave;
use crate::app::viewing::CensusBrowser;
use crate::document::{Command, Document};
use crate::engines::gpu::GpuContext;
use crate::engines::{EngineKind, next_engine};
use crate::error::{Error, Result};
use crate::life::MAX_GENERATION;
use crate::platform::Instant;
use crate::showpieces::Showpiece;
use crate::simulation::Setup;
use crate::view::Camera;
use crate::words::{excerpt, grouped};

/// Work that ends sooner than this shows no progress, which would only flicker.
pub const PROGRESS_DELAY: Duration = Duration::from_millis(250);

pub struct Tab {
    pub document: Document,
    pub saving: SaveFlow,
    /// If the board began as a soup, these options made it.
    pub soup: Option<Setup>,
    pub showpiece: Option<&'static Showpiece>,
    /// Whether the board is the soup that the window opens with when it is asked for nothing.
    pub is_opening_soup: bool,
    pub tour: TabTour,
    /// Whether the tour had the camera when the tab was last on show.
    pub was_directed: bool,
    /// The tab was last seen through this camera.
    pub camera: Option<Camera>,
    pub browser: Option<CensusBrowser>,
    /// The board came from a link with these cues, which have yet to be followed.
    pub cues: Option<Cues>,

    /// The document was last given a command at this time.
    commanded: Instant,
}

impl Tab {
    pub fn new(opened: Opened, autosave: Autosave) -> Self {
        let Opened { document, home, soup, showpiece, anchor, summary, cues, .. } = opened;
        Self {
            tour: TabTour::new(&document, anchor, summary.bounds),
            document,
            saving: SaveFlow::new(home, autosave),
            soup,
            showpiece,
            is_opening_soup: false,
            was_directed: true,
            camera: None,
            browser: None,
            cues,
            commanded: Instant::now(),
        }
    }

    pub fn title(&self) -> String {
        let file = self.saving.path().and_then(|path| Some(path.file_name()?.display().to_string()));
        let nameless = || if self.soup.is_some() { "Soup" } else { "Untitled" }.to_owned();
        excerpt(&file.or_else(|| self.document.universe().notes().name.clone()).unwrap_or_else(nameless))
    }

    /// Whether the board has no file and no unsaved work, and so may be replaced unasked.
    pub fn is_spare(&self) -> bool {
        self.saving.path().is_none() && !self.document.has_unsaved_work()
    }

    pub fn command(&mut self, command: Command) -> Result<()> {
        // During a long run to a later generation, an edit is meant for the cells on show, so the run stops first.
        let is_watched = self.document.progress().is_some_and(|(target, _)| {
            self.commanded.elapsed() > PROGRESS_DELAY
                && self.document.reach().is_some_and(|known| target > *known.end())
        });
        if command.is_edit() && is_watched && self.document.has_all_edits() {
            self.document.apply(Command::Stop)?;
        }
        if let Command::SetGeneration(generation) = command {
            self.renumber_tour(generation)?;
        }
        self.commanded = Instant::now();
        self.document.apply(command)
    }

    /// Moves the tour to a new generation number. History restarts there, and must not lose the tour's start or edits.
    fn renumber_tour(&mut self, generation: u64) -> Result<()> {
        if self.tour.is_past_its_start(&self.document) {
            let start = grouped(self.tour.place.anchor.earliest);
            return Err(Error::Input(format!(
                "the tour would lose its first cells; go to generation {start}, and set the number there"
            )));
        }
        if self.document.heading() == self.tour.place.anchor.earliest {
            self.tour.script_edits(&mut self.document)?;
        }
        self.tour.restart_at(generation.min(MAX_GENERATION));
        Ok(())
    }

    /// Gives the label of a move through time that is taking long enough to show, and the share of it that is done.
    pub fn journey(&self) -> Option<(String, f64)> {
        let (target, done) = self.document.progress().filter(|_| self.commanded.elapsed() > PROGRESS_DELAY)?;
        Some((format!("Going to generation {}", grouped(target)), done))
    }

    pub fn is_ready_for(&self, action: &Action) -> bool {
        (self.document.is_settled() && self.tour.next_reading(&self.document).is_none() || !action.reads_board())
            && (self.document.can_move() || self.engine_after(action).is_none())
    }

    /// Gives the engine that an action pins, if it changes the choice. `Some(None)` is the automatic choice.
    pub fn engine_after(&self, action: &Action) -> Option<Option<EngineKind>> {
        let universe = self.document.universe();
        let rule = universe.rule();
        let grid = universe.grid();
        match action {
            Action::UseEngine(choice) => Some(*choice),
            Action::SwitchEngine => Some(Some(next_engine(universe.kind(), rule, grid))),
            // A rule that the pinned engine cannot run unpins the board.
            Action::Do(Command::SetRule(new))
                if grid.admit(new).is_ok() && universe.engine().admit(new, grid).is_err() =>
            {
                Some(None)
            }
            _ => None,
        }
    }

    /// Makes a tab with an empty plane under the same rule.
    pub fn blank_sibling(&self) -> Result<Self> {
        let universe = self.document.universe();
        Ok(Self::new(
            Opened::blank(universe.engine(), universe.rule(), universe.max_memory())?,
            self.saving.autosave.sibling(),
        ))
    }

    /// Replaces the board, and gives up its work. A new soup on the same grid keeps the camera.
    pub fn replace(&mut self, opened: Opened, camera: Camera) {
        let is_alike = opened.soup.is_some()
            && opened.showpiece.is_none()
            && opened.document.universe().grid() == self.document.universe().grid();
        self.saving.autosave.forget();
        *self = Self { camera: is_alike.then_some(camera), ..Self::new(opened, self.saving.autosave.sibling()) };
    }

    /// Closes the tab. Unless the user `has_quit`, unsaved work is rescued, and the returned sentence says where.
    pub fn close(&mut self, has_quit: bool, gpu_context: &GpuContext) -> Option<String> {
        if has_quit || !self.document.has_unsaved_work() {
            self.saving.autosave.forget();
            return None;
        }
        Some(self.saving.autosave.rescue(&mut self.document, self.tour.place, gpu_context))
    }
}
