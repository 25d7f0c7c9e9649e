//! A hunt: soup after soup runs on screen, while another thread runs the same soup to its end and counts what it leaves.

use std::time::SystemTime;

use crate::app::input::{Action, Leaving};
use crate::app::source::{Source, engine_for_window};
use crate::app::task::Task;
use crate::census::{self, Census};
use crate::device::Class;
use crate::document::{Command, Document, Speed};
use crate::engines::gpu::GpuContext;
use crate::engines::{Engine, EngineKind};
use crate::error::Result;
use crate::life::{Binary, Edges, Grid, Rule, Size, Soup, Symmetry};
use crate::search::{BoardSoup, settle_board};
use crate::simulation::Options;

/// Fast enough to see a soup burn out within seconds.
const SPEED: Speed = Speed::PerSecond(3000);

pub struct Hunt {
    rule: Binary,
    size: Size,
    engine: Engine,
    quarry: Option<Quarry>,
}

/// The soup that is on screen, or on its way there.
struct Quarry {
    soup: BoardSoup,
    counting: Option<Task<Option<Census>>>,
    /// It has none if it never settled.
    census: Option<Census>,
}

/// What the window must do for a hunt.
pub enum HuntStep {
    Wait,
    Open(Vec<Action>),
    Collect(Box<BoardSoup>, Census),
    /// The user has turned to another board.
    End,
}

impl Hunt {
    /// It takes up the board's rule, if that has objects to find.
    pub fn new(rule: Rule, context: &GpuContext) -> Result<Self> {
        let side = if context.gpu.class == Class::Software { 1024 } else { 2048 };
        let rule = census::admit(rule).unwrap_or_else(|_| Binary::life());
        Ok(Self { rule, size: Size::square(side), engine: Self::engine_for(context)?, quarry: None })
    }

    /// What runs a soup out of sight. A software driver has enough to do with the one on screen.
    pub fn engine_for(context: &GpuContext) -> Result<Engine> {
        engine_for_window((context.gpu.class == Class::Software).then_some(EngineKind::Cpu), context)
    }

    /// The board must have done all that has been asked of it.
    pub fn step(&mut self, document: &mut Document, on_screen: Option<&Options>, is_spare: bool) -> Result<HuntStep> {
        let Some(quarry) = &mut self.quarry else { return self.open_next(is_spare) };
        if on_screen.is_none_or(|options| options.seed != Some(quarry.soup.seed)) || document.has_unsaved_edits() {
            return Ok(HuntStep::End);
        }
        // Its run is nothing to save.
        document.set_saved(Some(document.mark()));
        if let Some(task) = quarry.counting.take_if(|task| task.is_finished()) {
            quarry.census = task.finish()?;
        }
        let is_over = |quarry: &mut Quarry| {
            quarry.counting.is_none()
                && document.is_running()
                && quarry.census.as_ref().is_none_or(|census| document.generation() >= census.generation)
        };
        let finished = self.quarry.take_if(is_over);
        Ok(finished
            .and_then(|quarry| Some(HuntStep::Collect(Box::new(quarry.soup), quarry.census?)))
            .unwrap_or(HuntStep::Wait))
    }

    fn open_next(&mut self, is_spare: bool) -> Result<HuntStep> {
        let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        let grid = Grid::bounded(self.size, Edges::TORUS)?;
        let soup = BoardSoup { rule: self.rule, grid, density: Soup::DEFAULT_DENSITY, seed, symmetry: Symmetry::NONE };
        let engine = self.engine.clone();
        let counting =
            Task::spawn("Hunting", move |watch| Ok(settle_board(soup, &engine, watch)?.ok().map(|board| board.census)));
        self.quarry = Some(Quarry { soup, counting: Some(counting), census: None });
        let open = [
            Action::Leave(Leaving::Open(Source::FreshSoup(Box::new(soup.options())))),
            Action::Do(Command::SetSpeed(SPEED)),
        ];
        Ok(HuntStep::Open((!is_spare).then_some(Action::NewTab).into_iter().chain(open).collect()))
    }
}

impl Drop for Hunt {
    /// The other thread must not be inside the driver when the process exits.
    fn drop(&mut self) {
        if let Some(task) = self.quarry.take().and_then(|quarry| quarry.counting) {
            task.cancel_if(true);
            drop(task.finish());
        }
    }
}
