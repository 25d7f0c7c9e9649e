//! What is seen of the board: where the window looks, its pictures, and how fast they change.

use super::navigation::Navigation;
use super::pictures::Pictures;
use super::probe::Probe;
use super::settings::Settings;
use crate::document::Document;
use crate::error::Result;
use crate::gpu::Gpu;
use crate::life::{Rect, Size, Summary};
use crate::view::{Camera, ColourMode, Scene};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const RATE_WINDOW: Duration = Duration::from_secs(2);

pub struct Viewport {
    pub pictures: Pictures,
    pub navigation: Navigation,
    pub probe: Probe,
    hot_spots_visited: usize,
    /// When recent pictures of a running board were drawn, and of which generations.
    shown: VecDeque<(Instant, u64)>,
}

impl Viewport {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            pictures: Pictures::new(gpu)?,
            navigation: Navigation::new(),
            probe: Probe::default(),
            hot_spots_visited: 0,
            shown: VecDeque::new(),
        })
    }

    /// Forgets the last document, and fits the next.
    pub fn start_afresh(&mut self) {
        self.navigation.steer();
        self.navigation.wants_fit = true;
        self.pictures.clear();
        self.probe = Probe::default();
    }

    /// Generations a second, lately.
    pub fn rate(&self) -> Option<f64> {
        let (first, last): (&(Instant, u64), &(Instant, u64)) = (self.shown.front()?, self.shown.back()?);
        (last.1 > first.1).then(|| (last.1 - first.1) as f64 / (last.0 - first.0).as_secs_f64())
    }

    /// What fitting shows: the live cells, or else the board.
    pub fn extent(&self, document: &Document) -> Rect {
        extent(document.universe().grid().size(), self.pictures.summary)
    }

    /// The main picture, and the minimap if there is one.
    pub fn scenes(&self, document: &Document, settings: &Settings) -> (Scene, Option<Scene>) {
        scenes(&self.navigation, settings, document.universe().grid().size(), self.pictures.summary)
    }

    /// Flies to each in turn, as it is called again.
    pub fn visit_one_of(&mut self, spots: &[Rect]) {
        self.navigation.fly_to(spots[self.hot_spots_visited % spots.len()].grown(60));
        self.hot_spots_visited += 1;
    }

    /// Runs the document, up to generation `limit`, and draws it. Says whether there is a new picture.
    pub fn work(
        &mut self,
        document: &mut Document,
        settings: &Settings,
        deadline: Instant,
        limit: u64,
    ) -> Result<bool> {
        let (navigation, board): (&mut Navigation, Option<Size>) =
            (&mut self.navigation, document.universe().grid().size());
        navigation.advance_flight();
        navigation.camera.hexagonal = document.universe().rule().is_hexagonal();
        document.graph.is_shown = settings.graph;
        let mut current = |summary: Summary| -> (Scene, Option<Scene>) {
            if navigation.wants_fit {
                navigation.fit(extent(board, summary));
            }
            navigation.keep_up_with(summary.bounds);
            scenes(navigation, settings, board, summary)
        };
        let painted: bool = self.pictures.work(document, &mut current, deadline, limit)?;
        self.note_rate(document.is_running());
        Ok(painted | self.probe.work(document)?)
    }

    fn note_rate(&mut self, is_running: bool) {
        let generation: u64 = self.pictures.generation;
        if !is_running || self.shown.back().is_some_and(|&(_, last)| last > generation) {
            self.shown.clear();
        }
        if is_running && self.shown.back().is_none_or(|&(_, last)| last < generation) {
            self.shown.push_back((Instant::now(), generation));
        }
        while self.shown.len() > 2 && self.shown[0].0.elapsed() > RATE_WINDOW {
            self.shown.pop_front();
        }
    }
}

fn extent(board: Option<Size>, summary: Summary) -> Rect {
    summary.bounds.or(board.map(Size::centred)).unwrap_or(Size::square(24).centred())
}

fn scenes(
    navigation: &Navigation,
    settings: &Settings,
    board: Option<Size>,
    summary: Summary,
) -> (Scene, Option<Scene>) {
    let main: Scene = Scene { camera: navigation.camera, colours: settings.colours, theme: settings.theme() };
    let whole: Option<Rect> = board.map(Size::centred).or(summary.bounds).filter(|_| settings.minimap);
    let minimap: Option<Camera> = whole.and_then(|whole: Rect| navigation.minimap(whole));
    (main, minimap.map(|camera: Camera| Scene { camera, colours: ColourMode::Plain, ..main }))
}
