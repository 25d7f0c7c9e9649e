//! Shares the GPU's time between running a board and drawing it.

use crate::document::Document;
use crate::engine::Board;
use crate::error::Result;
use crate::gpu::Gpu;
use crate::life::Census;
use crate::view::{Camera, Painter, Scene};
use std::time::{Duration, Instant};

/// Pictures come no faster than a display shows them.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);
/// A board that is behind runs this many times as long as its last picture took, before the next.
const RUNNING_SHARE: u32 = 2;
const MINIMAP_SHARE: u32 = 15;

/// A picture, and what it shows.
pub struct Picture {
    pub painter: Painter,
    pub shown: Option<(Scene, (u64, u64))>,
    next_due: Instant,
}

impl Picture {
    fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { painter: Painter::new(gpu)?, shown: None, next_due: Instant::now() })
    }

    pub fn camera(&self) -> Option<Camera> {
        self.shown.map(|(scene, _)| scene.camera)
    }

    fn shows(&self, scene: &Scene, document: &Document) -> bool {
        self.shown == Some((*scene, document.version()))
    }

    fn paint(&mut self, scene: &Scene, document: &mut Document) -> Result<()> {
        // An edit or a rewind is no birth or death, and leaves no trail.
        if self.shown.is_some_and(|(_, (_, changes))| changes != document.version().1) {
            self.painter.forget_trails();
        }
        self.painter.paint(document.universe_mut(), scene)?;
        self.shown = Some((*scene, document.version()));
        Ok(())
    }
}

pub struct Pictures {
    pub main: Picture,
    pub minimap: Picture,
    /// The generation in the main picture, and its count.
    pub generation: u64,
    pub census: Census,
    /// What putting a frame on the screen took last time; it counts as part of a picture's cost.
    pub frame_cost: Duration,
    /// The time spent so far on a picture whose counts are not yet finished.
    preparing: Option<Duration>,
    last_painted: Instant,
}

/// What the pictures should show, given the latest count.
pub type Scenes<'a> = &'a mut dyn FnMut(Census) -> (Scene, Option<Scene>);

impl Pictures {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            main: Picture::new(gpu)?,
            minimap: Picture::new(gpu)?,
            generation: 0,
            census: Census::default(),
            frame_cost: Duration::ZERO,
            preparing: None,
            last_painted: Instant::now(),
        })
    }

    pub fn textures(&self) -> [&wgpu::TextureView; 2] {
        [self.main.painter.picture(), self.minimap.painter.picture()]
    }

    /// Forgets everything about the last document.
    pub fn clear(&mut self) {
        self.main.painter.forget_trails();
        (self.main.shown, self.minimap.shown, self.preparing) = (None, None, None);
    }

    /// When [`Self::work`] should next be called, if anything is out of date.
    pub fn next_work(&self, document: &Document, (main, minimap): (Scene, Option<Scene>)) -> Option<Instant> {
        let stale: Option<Instant> = (!self.main.shows(&main, document)).then_some(self.last_painted + SHORTEST_FRAME);
        let stale_map: Option<Instant> =
            minimap.filter(|scene: &Scene| !self.minimap.shows(scene, document)).map(|_| self.minimap.next_due);
        [document.next_work(), stale, stale_map].into_iter().flatten().min()
    }

    /// Runs the document, up to generation `limit`, or brings a picture up to date, until about
    /// `deadline`. Says whether there is a new picture.
    pub fn work(&mut self, document: &mut Document, scenes: Scenes<'_>, deadline: Instant, limit: u64) -> Result<bool> {
        let (main, minimap): (Scene, Option<Scene>) = scenes(self.census);
        let map_due: Option<Scene> = minimap
            .filter(|scene: &Scene| !self.minimap.shows(scene, document) && Instant::now() >= self.minimap.next_due);
        if self.preparing.is_none() {
            let caught_up: bool = document.work(deadline, limit)?;
            if !self.is_due(document, &main, caught_up) && (map_due.is_none() || !caught_up) {
                return Ok(false);
            }
        }

        // Counting a huge board takes many submissions, and input is read between them.
        let board: &mut Board = document.universe_mut().gpu_board()?;
        let gpu: Gpu = board.engine().gpu.clone();
        if self.preparing.is_none() {
            while !board.catch_up()? {
                if Instant::now() >= deadline {
                    return Ok(false);
                }
            }
            gpu.wait()?;
        }
        let started: Instant = Instant::now();
        let spent: Duration = self.preparing.take().unwrap_or_default();
        board.request_census();
        for scene in map_due.iter().chain([&main]) {
            Painter::prepare(board, scene)?;
        }
        while !board.catch_up()? {
            if started.elapsed() > SHORTEST_FRAME * 6 {
                self.preparing = Some(spent + started.elapsed());
                return Ok(false);
            }
        }

        (self.census, self.generation) = (document.census()?, document.generation());
        let (main, minimap): (Scene, Option<Scene>) = scenes(self.census);
        if !self.main.shows(&main, document) {
            self.main.paint(&main, document)?;
        }
        if let Some(scene) = minimap.filter(|_| map_due.is_some()) {
            self.minimap.paint(&scene, document)?;
        }
        gpu.wait()?;
        let cost: Duration = spent + started.elapsed() + self.frame_cost;
        self.last_painted = started;
        self.main.next_due = Instant::now() + self.frame_cost + RUNNING_SHARE * cost;
        if map_due.is_some() {
            self.minimap.next_due = Instant::now() + (MINIMAP_SHARE * cost).min(Duration::from_secs(1).max(cost));
        }
        Ok(true)
    }

    fn is_due(&self, document: &Document, scene: &Scene, caught_up: bool) -> bool {
        let Some((shown, (generation, changes))) = self.main.shown else { return true };
        if self.main.shows(scene, document) || self.last_painted.elapsed() < SHORTEST_FRAME {
            return false;
        }
        // Looking ahead abandons the leap, so a board must get further between such pictures.
        let would_starve: bool = scene.colours.look_ahead().is_some() && generation == document.generation();
        // The way back to an earlier generation is a replay, which is not for showing.
        let rewinding: bool =
            document.progress().is_some_and(|(target, _)| target < generation || document.generation() < generation);
        let by_user: bool = shown != *scene || changes != document.version().1;
        caught_up || !would_starve && !rewinding && (by_user || Instant::now() >= self.main.next_due)
    }
}
