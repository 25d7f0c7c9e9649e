//! Holds what is seen of the board: where the window looks, its pictures, and how fast they change.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::hover::HoverIdentifier;
use super::navigation::Navigation;
use super::pictures::{Pictures, ScenePair};
use super::probe::{Probe, Question};
use crate::app::input::Look;
use crate::app::storage::Settings;
use crate::document::Document;
use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::export::frame_density;
use crate::life::{Rect, Size, Summary};
use crate::platform::Instant;
use crate::tour::Tour;
use crate::view::{Camera, ColourMode, Scene, Theme};

/// Neighbour counts are drawn once cells are this many points wide.
pub const COUNTED_FROM: f32 = 16.0;
const RATE_WINDOW: Duration = Duration::from_secs(2);

pub struct Viewport {
    pub pictures: Pictures,
    pub navigation: Navigation,
    /// Reads the cells near the pointer or in view. `selected` reads those of the selection.
    pub nearby: Probe,
    selected: Probe,
    pub hover: HoverIdentifier,
    counted: Option<Rect>,
    /// Whether the minimap is hidden, so that the picture stands alone.
    pub is_bare: bool,
    /// The board is drawn in this tour's colours, and with the look of its film.
    pub tour_theme: Option<Arc<Tour>>,
    hot_spots_visited: usize,
    /// Records when recent pictures of a running board were drawn, and of which generations.
    shown: VecDeque<(Instant, u64)>,
}

/// Holds what a tour or the mode has to say about the scenes.
#[derive(Clone, Copy)]
struct Style {
    theme: &'static Theme,
    density: f64,
    is_bare: bool,
}

impl Viewport {
    pub fn new(gpu_context: &GpuContext) -> Result<Self> {
        Ok(Self {
            pictures: Pictures::new(gpu_context)?,
            navigation: Navigation::new(),
            nearby: Probe::default(),
            selected: Probe::default(),
            hover: HoverIdentifier::default(),
            counted: None,
            is_bare: false,
            tour_theme: None,
            hot_spots_visited: 0,
            shown: VecDeque::new(),
        })
    }

    /// Forgets the last document. The next is seen through `camera`, or is fitted if there is none.
    pub fn start_afresh(&mut self, camera: Option<Camera>) {
        let following = self.navigation.following;
        let now = *self.navigation.steer();
        self.navigation.following = following;
        self.navigation.camera = camera.unwrap_or(now);
        self.navigation.wants_fit = camera.is_none();
        self.navigation.camera.size = now.size;
        self.pictures.clear();
        (self.nearby, self.selected, self.hover, self.shown) = Default::default();
    }

    pub fn look(&mut self, look: Look, document: &Document) {
        match look {
            Look::Zoom(factor) => self.navigation.zoom(None, factor),
            Look::Pan(x, y) => {
                let step = (self.navigation.camera.middle()[1] / -4.0).round();
                self.navigation.steer().pan([f64::from(x) * step, f64::from(y) * step]);
            }
            Look::Fit => self.navigation.fit(self.extent(document)),
            Look::ToggleAutoFit => self.navigation.toggle_following(),
        }
    }

    /// Gives the number of live cells in the selection, once they have been counted.
    pub fn selected_population(&self, selection: Rect) -> Option<u64> {
        let (question, cells) = self.selected.answer().filter(|(question, _)| question.subject == selection)?;
        Some(question.known + cells.summary().population)
    }

    /// Says when [`Self::work`] should next be called.
    pub fn next_work(&self, document: &Document, settings: &Settings) -> Option<Instant> {
        let version = self.pictures.main.shown.map(|(_, version)| version);
        let is_probing = version.is_some_and(|version| {
            [&self.nearby, &self.selected, &self.hover.probe].iter().any(|probe| probe.is_due(version))
        }) || document.selection() != self.counted;
        let soon = (is_probing || self.navigation.is_flying()).then(|| Instant::now() + Duration::from_millis(4));
        self.pictures.next_work(document, self.scenes(document, settings)).into_iter().chain(soon).min()
    }

    fn probe(&mut self, document: &Document, has_new_picture: bool) -> Result<bool> {
        if std::mem::replace(&mut self.counted, document.selection()) != self.counted || has_new_picture {
            let most: usize = if document.is_running() { 64 } else { 4096 };
            self.selected.question = self.counted.and_then(|area| Question::within(area, &self.pictures.survey, most));
        }
        let Some((_, version)) = self.pictures.main.shown else { return Ok(false) };
        Ok(self.nearby.work(document, version)?
            | self.selected.work(document, version)?
            | self.hover.work(document, version)?)
    }

    /// Gives the recent speed, in generations a second.
    pub fn rate(&self) -> Option<f64> {
        let first = self.shown.front()?;
        let last = self.shown.back()?;
        (last.1 > first.1).then(|| (last.1 - first.1) as f64 / (last.0 - first.0).as_secs_f64())
    }

    /// Gives the population and bounds of the board in the last picture.
    pub fn summary(&self) -> Summary {
        self.pictures.survey.summary
    }

    /// Gives the area that fitting shows: the live cells, or else the board.
    pub fn extent(&self, document: &Document) -> Rect {
        extent(document.universe().grid().size(), self.pictures.survey.summary)
    }

    /// Gives the board's colours, which a tour may have changed.
    pub fn theme(&self, settings: &Settings) -> &'static Theme {
        self.tour_theme.as_ref().map_or(settings.theme(), |tour| tour.script.theme(settings.theme()))
    }

    /// Gives the scenes of the main picture, and of the minimap if there is one.
    pub fn scenes(&self, document: &Document, settings: &Settings) -> ScenePair {
        let board = document.universe().grid().size();
        scenes(&self.navigation, settings, self.style(settings), board, self.summary())
    }

    fn style(&self, settings: &Settings) -> Style {
        let density = if self.tour_theme.is_some() {
            frame_density(self.navigation.camera.size)
        } else {
            self.navigation.density.into()
        };
        Style { theme: self.theme(settings), density, is_bare: self.is_bare }
    }

    /// Flies to one of `spots`, and to the next on each later call.
    pub fn visit_one_of(&mut self, spots: &[Rect]) {
        self.navigation.fly_to(spots[self.hot_spots_visited % spots.len()].grown(60));
        self.hot_spots_visited += 1;
    }

    /// Runs the document, up to generation `limit`, and draws it. Says whether there is a new picture. While a tour
    /// has the camera, `aim` points it for the bounds of the cells that are to be drawn.
    pub fn work(
        &mut self,
        document: &mut Document,
        settings: &Settings,
        deadline: Instant,
        limit: u64,
        mut aim: impl FnMut(Camera, Option<Rect>) -> Camera,
    ) -> Result<bool> {
        let style = self.style(settings);
        let navigation = &mut self.navigation;
        self.pictures.moves_by_itself = navigation.is_directed || navigation.following || navigation.keeps_in_view;
        let is_live = document.is_running() && self.pictures.main.shown.is_some();
        if let Some(bounds) = self.pictures.survey.summary.bounds.filter(|_| is_live) {
            navigation.keep_in_view(bounds);
        }
        let board = document.universe().grid().size();
        navigation.advance_flight();
        navigation.camera.hexagonal = document.universe().rule().is_hexagonal();
        document.graph.is_shown = settings.graph;
        let mut current = |summary: Summary| -> ScenePair {
            if navigation.wants_fit {
                navigation.fit(extent(board, summary));
            }
            navigation.keep_up_with(summary.bounds);
            if navigation.is_directed {
                navigation.camera = aim(navigation.camera, summary.bounds);
            }
            scenes(navigation, settings, style, board, summary)
        };
        let painted = self.pictures.work(document, &mut current, deadline, limit)?;
        self.note_rate(document.is_running());
        Ok(painted | self.probe(document, painted)?)
    }

    fn note_rate(&mut self, is_running: bool) {
        let generation = self.pictures.generation;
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
    Style { theme, density, is_bare }: Style,
    board: Option<Size>,
    summary: Summary,
) -> ScenePair {
    // The marks of the neighbour counts, and their legend, are made for plain cells.
    let is_counted = settings.neighbour_counts && navigation.camera.scale() as f32 / navigation.density >= COUNTED_FROM;
    let colours = if is_counted { ColourMode::Plain } else { settings.board_colours() };
    let main = Scene { camera: navigation.camera, colours, theme, has_glow: settings.glow, density };
    let whole = board.map(Size::centred).or(summary.bounds).filter(|_| settings.minimap && !is_bare);
    let minimap = whole.and_then(|whole| navigation.minimap(whole));
    (
        main,
        minimap.map(|camera| Scene { camera, colours: ColourMode::Plain, density: navigation.density.into(), ..main }),
    )
}
