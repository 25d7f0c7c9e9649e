//! Runs the atlas's wall of small tori for as long as its dialog is open.

use std::sync::Arc;
use std::time::Duration;

use crate::atlas::{
    Behaviour, Family, LAG, Layout, TRIAL_GENERATIONS, Trial, Wall, WallPainter, WallSample, WallStart,
};
use crate::device::Gpu;
use crate::error::Result;
use crate::life::{Point, Soup};
use crate::platform::{Instant, blocking, try_to_finish};
use crate::view::Theme;

const SIDE: u32 = 128;
const FRAME: Duration = Duration::from_millis(16);
/// A wall that is left open stops at this generation.
const LAST_GENERATION: u64 = 3600;

/// Says which tori are on a wall.
#[derive(Clone, PartialEq)]
pub struct Selection {
    pub family: Family,
    pub count: usize,
    pub seed: u64,
    /// The tori start with this pattern, or with a soup if there is none.
    pub pattern: Option<Arc<Vec<Point>>>,
}

#[derive(Clone, PartialEq)]
pub struct AtlasRequest {
    pub selection: Selection,
    pub is_sorted: bool,
    /// The wall may take this many pixels, across and down.
    pub room: [u32; 2],
    pub gap: u32,
    pub label: u32,
}

pub struct RunningWall {
    pub wall: Wall,
    pub painter: WallPainter,
    pub layout: Layout,
    /// Lists the tori in the order of their places on the wall.
    pub order: Vec<usize>,
    /// Lists each torus's behaviour. It is empty until the soup has run for a while.
    pub behaviours: Vec<Behaviour>,
    last_look: Option<WallSample>,
    /// Whether the wall has been advanced for a frame that is still waiting for a sample.
    is_in_mid_frame: bool,
    /// The trial finds which rules explode. A wall that starts with a pattern has none.
    trial: Option<Trial>,
    granted: AtlasRequest,
    next_frame: Instant,
}

#[derive(Default)]
pub struct AtlasRunner {
    request: Option<AtlasRequest>,
    pub running: Option<RunningWall>,
}

impl AtlasRunner {
    pub fn is_open(&self) -> bool {
        self.request.is_some()
    }

    pub fn ask_for(&mut self, request: AtlasRequest) {
        self.request = Some(request);
    }

    pub fn next_work(&self) -> Option<Instant> {
        match &self.running {
            Some(running) if Some(&running.granted) == self.request.as_ref() => {
                (running.wall.generation < LAST_GENERATION || running.is_in_mid_frame).then_some(running.next_frame)
            }
            _ => self.request.as_ref().map(|_| Instant::now()),
        }
    }

    /// Runs and paints the wall if a frame is due, and says whether there is a new picture.
    pub fn work(&mut self, gpu: &Gpu, theme: &Theme) -> Result<bool> {
        let (Some(request), started) = (self.request.clone(), Instant::now()) else { return Ok(false) };
        if self.next_work().is_none_or(|due| due > Instant::now()) || !gpu.has_room()? {
            return Ok(false);
        }
        let mut running = match self.running.take() {
            Some(running) if running.granted.selection == request.selection => running,
            old => RunningWall::new(gpu, request.clone(), old)?,
        };
        let is_shown = running.show(request, theme)?;
        if is_shown {
            blocking(|| gpu.poll())?;
            running.next_frame = started + FRAME;
        }
        self.running = Some(running);
        Ok(is_shown)
    }
}

impl RunningWall {
    fn new(gpu: &Gpu, request: AtlasRequest, old: Option<Self>) -> Result<Self> {
        let Selection { family, count, seed, ref pattern } = request.selection;
        let rules = family.rules(count, seed);
        let start = pattern.clone().map_or(WallStart::Soup(Soup::new(Soup::DEFAULT_DENSITY, seed)), WallStart::Pattern);
        let (wall, painter) = match old {
            Some(old) => (old.wall.successor(rules, start)?, old.painter),
            None => (Wall::new(gpu, rules, SIDE, start)?, WallPainter::new(gpu)),
        };
        Ok(Self {
            layout: layout(request.clone(), wall.rules.len()),
            order: Vec::new(),
            behaviours: Vec::new(),
            last_look: None,
            is_in_mid_frame: false,
            trial: if pattern.is_none() { Some(Trial::beside(&wall, seed)?) } else { None },
            granted: request,
            next_frame: Instant::now(),
            wall,
            painter,
        })
    }

    /// Advances and paints the wall, and says whether it has got that far.
    fn show(&mut self, request: AtlasRequest, theme: &Theme) -> Result<bool> {
        let tori = 0..self.wall.rules.len();
        if !std::mem::replace(&mut self.is_in_mid_frame, true) {
            // A slow frame advances a few generations, but never past the next sample.
            let due = 1 + (self.next_frame.elapsed().div_duration_f32(FRAME) as u64).min(5);
            self.wall
                .advance_toward((self.wall.generation + due).min((self.wall.generation + 1).next_multiple_of(LAG)))?;
        }
        if let Some(trial) = &mut self.trial {
            // The trial ends just as the first behaviours are due.
            let due = TRIAL_GENERATIONS.min(TRIAL_GENERATIONS * self.wall.generation / (2 * LAG));
            if !try_to_finish(|| trial.advance_toward(due))? {
                return Ok(false);
            }
        }
        let looks = self.wall.generation.is_multiple_of(LAG);
        if looks {
            let Some(now) = blocking(|| self.wall.try_to_sample())? else { return Ok(false) };
            if let Some(before) = &self.last_look {
                let explodes = |torus: usize| self.trial.as_ref().is_some_and(|trial| trial.explodes(torus));
                self.behaviours = tori.clone().map(|torus| now.behaviour(torus, before, explodes(torus))).collect();
            }
            self.last_look = Some(now);
        }
        // The wall is sorted only a few times, because tiles that kept moving could not be clicked.
        let is_due = looks && [2, 4, 10].contains(&(self.wall.generation / LAG));
        if is_due || self.order.is_empty() || request.is_sorted != self.granted.is_sorted {
            self.order = tori.collect();
            self.order.sort_by_key(|&torus| self.behaviours.get(torus).filter(|_| request.is_sorted));
        }
        self.is_in_mid_frame = false;
        self.layout = layout(request.clone(), self.order.len());
        self.granted = request;
        self.painter.paint(&self.wall, &self.order, self.layout, theme)?;
        Ok(true)
    }
}

/// Lays the wall out with labels, if the tiles are then wide enough for them.
fn layout(AtlasRequest { room, gap, label, .. }: AtlasRequest, count: usize) -> Layout {
    let labelled = Layout::within(room, count as u32, gap, label);
    if labelled.tile >= 5 * label { labelled } else { Layout::within(room, count as u32, gap, 0) }
}
