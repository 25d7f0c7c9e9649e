//! An open board, with its file and the copy that is kept of it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::tab_tour::TabTour;
use crate::app::input::{Action, Purpose};
use crate::app::source::{Home, Opened, Source};
use crate::app::storage::Autosave;
use crate::app::viewing::CensusBrowser;
use crate::document::{Command, Document, Mark};
use crate::engines::gpu::GpuContext;
use crate::engines::{EngineKind, admit_to};
use crate::error::{Error, Result};
use crate::formats::Rulebook;
use crate::life::{MAX_GENERATION, Summary};
use crate::showpieces::Showpiece;
use crate::simulation::Options;
use crate::view::Camera;
use crate::words::{excerpt, grouped};

/// Work that ends sooner than this shows no progress, which would only flicker.
pub const PATIENCE: Duration = Duration::from_millis(250);

pub struct Tab {
    pub document: Document,
    pub home: Option<Home>,
    pub autosave: Autosave,
    /// What made it, if it began as a soup.
    pub soup: Option<Options>,
    pub showpiece: Option<&'static Showpiece>,
    /// Whether it is the soup that the window opens with when it is asked for nothing.
    pub is_opening_soup: bool,
    pub tour: TabTour,
    /// Whether its tour had the camera when it was last on show.
    pub was_directed: bool,
    /// Where it was last seen from.
    pub camera: Option<Camera>,
    pub browser: Option<CensusBrowser>,

    /// When the document was last given a command.
    commanded: Instant,
}

impl Tab {
    pub fn new(opened: Opened, autosave: Autosave) -> Self {
        let Opened { document, home, soup, showpiece, anchor, summary, .. } = opened;
        Self {
            tour: TabTour::new(&document, anchor, summary.bounds),
            document,
            home,
            autosave,
            soup,
            showpiece,
            is_opening_soup: false,
            was_directed: true,
            camera: None,
            browser: None,
            commanded: Instant::now(),
        }
    }

    pub fn title(&self) -> String {
        let file = self.home.as_ref().and_then(|home| Some(home.path.file_name()?.display().to_string()));
        let nameless = || if self.soup.is_some() { "Soup" } else { "Untitled" }.to_owned();
        excerpt(&file.or_else(|| self.document.universe().notes().name.clone()).unwrap_or_else(nameless))
    }

    /// A name to offer, which is never that of a file that would lose something by it.
    pub fn suggested_name(&self, purpose: &Purpose, summary: Summary) -> String {
        let stem = self.home.as_ref().and_then(|home| Some(home.path.file_prefix()?.display().to_string()));
        let is_converted = self.home.as_ref().is_some_and(|home| home.format.is_none() || self.would_replace_tour());
        let (suffix, extension) = match purpose {
            Purpose::Export(export) => ("", export.extension),
            Purpose::Graph(extension) => ("-population", *extension),
            _ => (if is_converted { "-copy" } else { "" }, self.document.universe().best_format(summary).extension()),
        };
        format!("{}{suffix}.{extension}", stem.as_deref().unwrap_or("pattern"))
    }

    /// Whether it is nobody's file or work, and so may be replaced unasked.
    pub fn is_spare(&self) -> bool {
        self.home.is_none() && !self.document.has_unsaved_work()
    }

    /// Whether a save would have later cells than those that the file's tour starts from.
    fn would_replace_tour(&self) -> bool {
        self.tour.is_past_its_start(&self.document)
            && (!self.tour.place.is_authored || self.tour.place.scripted_notes(&self.document).is_err())
    }

    /// The file to save to unasked, if that would lose nothing by it.
    pub fn own_file(&self) -> Result<Option<PathBuf>> {
        let Some(home) = self.home.as_ref().filter(|_| !self.would_replace_tour()) else { return Ok(None) };
        let board = self.document.share();
        Ok(home.can_hold(&board.header(), board.summary()?).then(|| home.path.clone()))
    }

    /// Notes a finished save, and gives what to say of it. The board is saved only if the file gives back all its work.
    pub fn take_home(&mut self, home: Home, mark: Mark, loss: Option<String>) -> String {
        if loss.is_none() {
            self.document.set_saved(Some(mark));
        }
        let home = self.home.insert(home);
        loss.unwrap_or_else(|| format!("saved {}", home.path.display()))
    }

    /// Adds this board's own rule and folder to the places to look in.
    pub fn rulebook(&self, general: Rulebook) -> Rulebook {
        let rules = Rulebook { known: Some(self.document.universe().rule()), ..general };
        self.home.as_ref().map_or(rules.clone(), |home| rules.beside(&home.path))
    }

    pub fn command(&mut self, command: Command) -> Result<()> {
        // A long way forward is on show, so an edit is meant for what is seen and not for the far end.
        let is_watched = self.document.progress().is_some_and(|(target, _)| {
            self.commanded.elapsed() > PATIENCE && self.document.reach().is_some_and(|known| target > *known.end())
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

    /// History starts afresh at a new number, which must not cost a tour its start or the edits on its way.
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

    /// A move through time that is taking long enough to show, and the share of it that is done.
    pub fn journey(&self) -> Option<(String, f64)> {
        let (target, done) = self.document.progress().filter(|_| self.commanded.elapsed() > PATIENCE)?;
        Some((format!("Going to generation {}", grouped(target)), done))
    }

    pub fn is_ready_for(&self, action: &Action) -> bool {
        (self.document.is_settled() && self.tour.next_reading(&self.document).is_none() || !action.reads_board())
            && (self.document.can_move() || self.engine_after(action).is_none())
    }

    /// The choice of engine that an action leads to, if it changes that. `None` within it is the automatic one.
    pub fn engine_after(&self, action: &Action) -> Option<Option<EngineKind>> {
        let universe = self.document.universe();
        let rule = universe.rule();
        let grid = universe.grid();
        match *action {
            Action::UseEngine(choice) => Some(choice),
            Action::SwitchEngine if universe.kind() != EngineKind::Gpu => Some(Some(EngineKind::Gpu)),
            Action::SwitchEngine if admit_to(EngineKind::HashLife, rule, grid).is_ok() => {
                Some(Some(EngineKind::HashLife))
            }
            Action::SwitchEngine => Some(Some(EngineKind::Cpu)),
            // A rule that the pinned engine cannot run frees the board.
            Action::Do(Command::SetRule(new))
                if grid.admit(new).is_ok() && universe.engine().admit(new, grid).is_err() =>
            {
                Some(None)
            }
            _ => None,
        }
    }

    /// An empty plane with the same rule.
    pub fn blank_sibling(&self) -> Result<Self> {
        let universe = self.document.universe();
        let plane = Source::Soup(Box::new(Options { rule: Some((universe.rule(), None)), ..Options::default() }));
        let opened = plane.open(Rulebook::default(), universe.engine(), universe.max_memory(), &mut |_| Ok(()))?;
        Ok(Self::new(opened, self.autosave.sibling()))
    }

    /// Gives up this board's work for another's. One soup after another is seen from the same place.
    pub fn replace(&mut self, opened: Opened, camera: Camera) {
        let is_alike = opened.soup.is_some()
            && opened.showpiece.is_none()
            && opened.document.universe().grid() == self.document.universe().grid();
        self.autosave.forget();
        *self = Self { camera: is_alike.then_some(camera), ..Self::new(opened, self.autosave.sibling()) };
    }

    /// Unless the user `has_quit`, unsaved work is rescued, and a sentence says where.
    pub fn close(&mut self, has_quit: bool, gpu_context: &GpuContext) -> Option<String> {
        if has_quit || !self.document.has_unsaved_work() {
            self.autosave.forget();
            return None;
        }
        Some(self.autosave.rescue(&mut self.document, self.tour.place, gpu_context))
    }
}
