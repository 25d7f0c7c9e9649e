//! The atlas in the window: a wall that runs by itself while it is wanted.

use crate::atlas::{Behaviour, Family, LAG, Layout, Snapshot, Wall, WallPainter};
use crate::error::Result;
use crate::gpu::Gpu;
use crate::life::Soup;
use crate::view::Theme;
use std::time::{Duration, Instant};

const SIDE: u32 = 128;
const FRAME: Duration = Duration::from_millis(16);
/// A wall that is left open then rests.
const LAST_GENERATION: u64 = 3600;

/// Which tori hang on a wall.
#[derive(Clone, Copy, PartialEq)]
pub struct Selection {
    pub family: Family,
    pub count: usize,
    pub seed: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Wish {
    pub selection: Selection,
    pub is_sorted: bool,
    /// In pixels.
    pub room: [u32; 2],
    pub gap: u32,
    pub label: u32,
}

pub struct Exhibit {
    pub wall: Wall,
    pub painter: WallPainter,
    pub layout: Layout,
    /// The torus at each place.
    pub order: Vec<usize>,
    /// Of each torus, once the soup is some way behind.
    pub behaviours: Vec<Behaviour>,
    last_look: Snapshot,
    granted: Wish,
    next_frame: Instant,
}

#[derive(Default)]
pub struct Gallery {
    wish: Option<Wish>,
    pub exhibit: Option<Exhibit>,
}

impl Gallery {
    pub fn is_open(&self) -> bool {
        self.wish.is_some()
    }

    pub fn wish_for(&mut self, wish: Wish) {
        self.wish = Some(wish);
    }

    pub fn next_work(&self) -> Option<Instant> {
        match &self.exhibit {
            Some(exhibit) if Some(exhibit.granted) == self.wish => {
                (exhibit.wall.generation < LAST_GENERATION).then_some(exhibit.next_frame)
            }
            _ => self.wish.map(|_| Instant::now()),
        }
    }

    /// Says whether there is a new picture.
    pub fn work(&mut self, gpu: &Gpu, theme: &Theme) -> Result<bool> {
        let (Some(wish), started) = (self.wish, Instant::now()) else { return Ok(false) };
        if self.next_work().is_none_or(|due: Instant| due > Instant::now()) {
            return Ok(false);
        }
        let mut exhibit: Exhibit = match self.exhibit.take() {
            Some(exhibit) if exhibit.granted.selection == wish.selection => exhibit,
            old => Exhibit::new(gpu, wish, old)?,
        };
        exhibit.show(wish, theme).and_then(|()| gpu.wait())?;
        exhibit.next_frame = started + FRAME;
        self.exhibit = Some(exhibit);
        Ok(true)
    }
}

impl Exhibit {
    fn new(gpu: &Gpu, wish: Wish, old: Option<Self>) -> Result<Self> {
        let Selection { family, count, seed } = wish.selection;
        let (rules, soup) = (family.rules(count, seed), Soup::new(Soup::DEFAULT_DENSITY, seed));
        let (wall, painter): (Wall, WallPainter) = match old {
            Some(old) => (old.wall.successor(rules, soup)?, old.painter),
            None => (Wall::new(gpu, rules, SIDE, soup)?, WallPainter::new(gpu)),
        };
        Ok(Self {
            layout: layout(wish, wall.rules.len()),
            order: Vec::new(),
            behaviours: Vec::new(),
            last_look: wall.snapshot()?,
            granted: wish,
            next_frame: Instant::now(),
            wall,
            painter,
        })
    }

    fn show(&mut self, wish: Wish, theme: &Theme) -> Result<()> {
        let tori = 0..self.wall.rules.len();
        // Where frames are slow, each takes a few generations, up to the next look.
        let due: u64 = 1 + (self.next_frame.elapsed().div_duration_f32(FRAME) as u64).min(5);
        self.wall.advance_toward((self.wall.generation + due).min((self.wall.generation + 1).next_multiple_of(LAG)))?;
        let looks: bool = self.wall.generation.is_multiple_of(LAG);
        if looks {
            let before: Snapshot = std::mem::replace(&mut self.last_look, self.wall.snapshot()?);
            let judged = tori.clone().filter(|_| before.generation > 0);
            self.behaviours = judged.map(|torus: usize| self.last_look.behaviour(torus, &before)).collect();
        }
        // Tiles that kept changing places could not be clicked.
        let is_due: bool = looks && [2, 4, 10].contains(&(self.wall.generation / LAG));
        if is_due || self.order.is_empty() || wish.is_sorted != self.granted.is_sorted {
            self.order = tori.collect();
            self.order.sort_by_key(|&torus: &usize| self.behaviours.get(torus).filter(|_| wish.is_sorted));
        }
        (self.layout, self.granted) = (layout(wish, self.order.len()), wish);
        self.painter.paint(&self.wall, &self.order, self.layout, theme)
    }
}

/// With labels, if the tiles are then wide enough for them.
fn layout(Wish { room, gap, label, .. }: Wish, count: usize) -> Layout {
    let labelled: Layout = Layout::within(room, count as u32, gap, label);
    if labelled.tile >= 5 * label { labelled } else { Layout::within(room, count as u32, gap, 0) }
}
