//! All that the window holds besides the window itself, and the work that it does between frames.

use super::files::Finished;
use super::navigation::Navigation;
use super::pictures::Pictures;
use super::settings::Settings;
use super::task::Task;
use crate::analysis::Settling;
use crate::document::{Command, Document};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::life::{Bitmap, Census, Rect, Size, Soup};
use crate::view::{Camera, ColourMode, Scene};
use std::collections::VecDeque;
use std::time::{Duration, Instant, SystemTime};

/// The longest that the window works before it looks for input again.
const SLICE: Duration = Duration::from_millis(12);
const RATE_WINDOW: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Select,
    Move,
}

/// Something that only the owner of the window can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    ToggleFullScreen,
    Paste,
    OpenClipboard,
}

pub struct Message {
    pub text: String,
    pub is_error: bool,
    pub since: Instant,
}

pub struct Workbench {
    pub engine: Engine,
    pub document: Document,
    pub pictures: Pictures,
    pub navigation: Navigation,
    pub settings: Settings,
    pub tool: Tool,
    /// Cells that follow the pointer until a click places them.
    pub floating: Option<Bitmap>,
    pub dialog: Option<super::actions::Dialog>,
    pub side_panel: Option<super::actions::SidePanel>,
    pub message: Option<Message>,
    pub task: Option<Task<Finished>>,
    pub requests: Vec<Request>,
    /// Text for the system clipboard.
    pub copied: Option<String>,
    /// While set, a board that settles is filled with a new soup.
    pub screensaver: Option<Settling>,
    pub hot_spots_visited: usize,
    /// When the document last set out for a generation.
    pub journey_started: Instant,
    /// When recent pictures were drawn, and of which generations.
    shown: VecDeque<(Instant, u64)>,
}

impl Workbench {
    pub fn new(engine: Engine, document: Document, settings: Settings) -> Result<Self> {
        Ok(Self {
            pictures: Pictures::new(&engine.gpu)?,
            engine,
            document,
            navigation: Navigation::new(),
            settings,
            tool: Tool::Move,
            floating: None,
            dialog: None,
            side_panel: None,
            message: None,
            task: None,
            requests: Vec::new(),
            copied: None,
            screensaver: None,
            hot_spots_visited: 0,
            journey_started: Instant::now(),
            shown: VecDeque::new(),
        })
    }

    /// Ends the other threads, which must not be inside the driver when the process exits.
    pub fn close(&mut self) {
        if let Some(task) = self.task.take() {
            task.cancel();
            drop(task.finish());
        }
        self.engine.finish_compiling();
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_error: false, since: Instant::now() });
    }

    /// Shows the error, if there is one.
    pub fn report(&mut self, result: Result<()>) {
        match result {
            Ok(()) | Err(Error::Cancelled) => {}
            Err(error) => {
                self.message = Some(Message { text: error.to_string(), is_error: true, since: Instant::now() })
            }
        }
    }

    /// Generations a second, lately.
    pub fn rate(&self) -> Option<f64> {
        let (first, last): (&(Instant, u64), &(Instant, u64)) = (self.shown.front()?, self.shown.back()?);
        (self.document.is_running() && last.1 > first.1)
            .then(|| (last.1 - first.1) as f64 / (last.0 - first.0).as_secs_f64())
    }

    /// What fitting shows: the live cells, or else the board.
    pub fn extent(&self) -> Rect {
        extent(self.document.universe.grid().size(), self.pictures.census)
    }

    /// When [`Self::work`] next has something to do. With nothing, the window sleeps.
    pub fn next_work(&self) -> Option<Instant> {
        if self.task.is_some() || self.navigation.is_flying() {
            return Some(Instant::now() + SLICE / 3);
        }
        self.pictures.next_work(&self.document, self.scenes())
    }

    pub fn minimap_is_shown(&self) -> bool {
        self.scenes().1.is_some()
    }

    fn scenes(&self) -> (Scene, Option<Scene>) {
        scenes(&self.navigation, &self.settings, self.document.universe.grid().size(), self.pictures.census)
    }

    /// Works for a moment, and says whether the window has something new to show.
    pub fn work(&mut self) -> bool {
        let result: Result<bool> =
            if self.task.is_some() { self.serve_task(Instant::now() + SLICE) } else { self.run_and_draw() };
        let news: bool = !matches!(result, Ok(false));
        self.report(result.map(drop));
        news
    }

    fn run_and_draw(&mut self) -> Result<bool> {
        let Self { navigation, settings, document, pictures, .. } = self;
        let (was_busy, board): (bool, Option<Size>) = (document.progress().is_some(), document.universe.grid().size());
        navigation.advance_flight();
        navigation.camera.hexagonal = document.universe.rule().is_hexagonal();
        document.graphing = settings.graph;
        if navigation.wants_fit {
            navigation.fit(extent(board, document.census()?));
        }
        let mut current = |census: Census| -> (Scene, Option<Scene>) {
            navigation.keep_up_with(census.bounds);
            scenes(navigation, settings, board, census)
        };
        let sample: Option<u64> =
            self.screensaver.as_ref().map(|settling: &Settling| settling.next_sample(document.generation()));
        let painted: bool =
            pictures.work(document, &mut current, Instant::now() + SLICE, sample.unwrap_or(u64::MAX))?;

        if painted {
            self.note_rate();
        }
        if sample == Some(self.document.generation()) {
            self.reseed_if_settled()?;
        }
        Ok(painted || was_busy && self.document.progress().is_none())
    }

    fn note_rate(&mut self) {
        let generation: u64 = self.pictures.generation;
        if !self.document.is_running() || self.shown.back().is_some_and(|&(_, last)| last > generation) {
            self.shown.clear();
        }
        if self.document.is_running() && self.shown.back().is_none_or(|&(_, last)| last < generation) {
            self.shown.push_back((Instant::now(), generation));
        }
        while self.shown.len() > 2 && self.shown[0].0.elapsed() > RATE_WINDOW {
            self.shown.pop_front();
        }
    }

    fn reseed_if_settled(&mut self) -> Result<()> {
        let (generation, census): (u64, Census) = (self.document.generation(), self.document.census()?);
        if self
            .screensaver
            .as_mut()
            .and_then(|settling: &mut Settling| settling.observe(generation, census.population))
            .is_some()
        {
            let board: Rect = self.document.universe.grid().size().map_or(self.navigation.visible(), Size::centred);
            let soup: Soup = Soup::new(Soup::DEFAULT_DENSITY, fresh_seed());
            self.document.apply(Command::Reseed(board, soup))?;
            self.screensaver = Some(Settling::default());
        }
        Ok(())
    }
}

fn extent(board: Option<Size>, census: Census) -> Rect {
    census.bounds.or(board.map(Size::centred)).unwrap_or(Size::square(24).centred())
}

fn scenes(navigation: &Navigation, settings: &Settings, board: Option<Size>, census: Census) -> (Scene, Option<Scene>) {
    let main: Scene = Scene { camera: navigation.camera, colours: settings.colours, theme: settings.theme() };
    let whole: Option<Rect> = board.map(Size::centred).or(census.bounds).filter(|_| settings.minimap);
    let minimap: Option<Camera> = whole.and_then(|whole: Rect| navigation.minimap(whole));
    (main, minimap.map(|camera: Camera| Scene { camera, colours: ColourMode::Plain, ..main }))
}

/// A seed that differs from run to run, and is short enough to write down.
pub fn fresh_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64 % 1_000_000
}
