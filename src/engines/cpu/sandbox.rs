//! Cells that are run on the CPU a generation at a time, so that they can be studied.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use foldhash::HashMap;

use super::bit_tiles::BitRule;
use super::byte_tiles::ByteRule;
use super::tile::{Tile, TileRule};
use super::tiles::Tiles;
use super::transfer::{live_rows, paint_tiles, read_tiles};
use super::world::empty_cpu_world;
use crate::engines::world::{Paint, World, read_at_once};
use crate::error::Result;
use crate::life::{BitPlane, Cells, Grid, Point, Rect, Rule};
use crate::platform::Threads;

/// What decides the future of some cells, besides the cells themselves.
#[derive(Clone)]
pub struct Conditions {
    pub rule: Rule,
    pub grid: Grid,
    pub generation: u64,
}

/// A sandbox takes any rule and grid. A step, with its count, costs only as much as the parts that are still changing.
pub struct Sandbox {
    stepper: Box<dyn Stepper>,
    conditions: Conditions,
    work: u64,
}

impl Sandbox {
    pub fn new(cells: &Cells, conditions: &Conditions) -> Result<Self> {
        let Conditions { rule, grid, generation } = conditions;
        let stepper: Box<dyn Stepper> = if let Some(tile_rule) = BitRule::of(rule) {
            Box::new(TileStepper::new(cells, tile_rule, conditions))
        } else if let Some(tile_rule) = ByteRule::of(rule) {
            Box::new(TileStepper::new(cells, tile_rule, conditions))
        } else {
            let cells = Arc::new(cells.clone());
            let mut world = empty_cpu_world(*grid, rule, *generation, &Threads::NONE);
            let paint = Paint::Add(Arc::clone(&cells));
            world.reserve(paint.outline())?;
            world.paint(&paint)?;
            Box::new(WorldStepper { world, cells, range: rule.range() })
        };
        Ok(Self { stepper, conditions: conditions.clone(), work: 0 })
    }

    pub fn conditions(&self) -> Conditions {
        self.conditions.clone()
    }

    pub fn generation(&self) -> u64 {
        self.conditions.generation
    }

    /// The number of tiles that have been stepped, which is a measure of time that is the same on any computer.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn population(&self) -> u64 {
        self.stepper.population()
    }

    pub fn cells(&self) -> Cells {
        self.stepper.cells()
    }

    /// Advances by one generation, and adds the newly live cells to any `envelope` of the cells that have lived.
    pub fn step(&mut self, envelope: Option<&mut BitPlane>) -> Result<()> {
        self.work += 1 + self.stepper.step(self.conditions.generation, envelope)?;
        self.conditions.generation += 1;
        Ok(())
    }
}

trait Stepper {
    /// Advances from `generation`, and gives the work that this took.
    fn step(&mut self, generation: u64, envelope: Option<&mut BitPlane>) -> Result<u64>;

    fn population(&self) -> u64;

    fn cells(&self) -> Cells;
}

/// The population of each tile at one generation, and their sum.
#[derive(Default)]
struct Counts {
    by_tile: HashMap<Point, u64>,
    total: u64,
}

impl Counts {
    fn recount(&mut self, corner: Point, rows: &[u64]) {
        let count: u64 = rows.iter().map(|row| u64::from(row.count_ones())).sum();
        self.total += count;
        self.total -= self.by_tile.insert(corner, count).unwrap_or(0);
    }
}

struct TileStepper<R: TileRule> {
    tiles: Tiles<R::Tile>,
    tile_rule: R,
    planes: usize,
    /// The counts of the present generation and of the one before, which the next is written over.
    counts: [Counts; 2],
}

impl<R: TileRule> TileStepper<R> {
    fn new(cells: &Cells, tile_rule: R, conditions: &Conditions) -> Self {
        let mut tiles = Tiles::on(conditions.grid);
        paint_tiles(&mut tiles, cells, true);
        let mut present = Counts::default();
        for (corner, tile) in tiles.iter() {
            present.recount(corner, &live_rows(corner, tile, tiles.walls()));
        }
        Self { tiles, tile_rule, planes: conditions.rule.planes(), counts: [present, Counts::default()] }
    }
}

impl<R: TileRule> Stepper for TileStepper<R> {
    fn step(&mut self, generation: u64, mut envelope: Option<&mut BitPlane>) -> Result<u64> {
        self.counts.swap(0, 1);
        let walls = self.tiles.walls();
        let changed = |corner: Point, tile: &R::Tile| {
            let rows = &live_rows(corner, tile, walls)[..R::Tile::SIDE];
            self.counts[0].recount(corner, rows);
            if let Some(envelope) = &mut envelope {
                envelope.add_column(corner, rows);
            }
        };
        Ok(dispatch!(Level::new(), simd => self.tiles.step(simd, &mut self.tile_rule, generation % 2 == 1, changed))
            as u64)
    }

    fn population(&self) -> u64 {
        self.counts[0].total
    }

    fn cells(&self) -> Cells {
        read_tiles(&self.tiles, &[Rect::PLANE], self.planes)
    }
}

/// Steps a rule with a wider range, which has no tiles.
struct WorldStepper {
    world: Box<dyn World>,
    cells: Arc<Cells>,
    range: i64,
}

impl Stepper for WorldStepper {
    fn step(&mut self, generation: u64, envelope: Option<&mut BitPlane>) -> Result<u64> {
        /// Stepping a patch takes about as long as stepping this many tiles, for each cell of the rule's range.
        const TILES_A_PATCH: u64 = 16;
        while self.world.generation() == generation {
            self.world.advance_toward(generation + 1)?;
        }
        self.cells = read_at_once(&mut *self.world, Rect::PLANE)?;
        let live = self.cells.live();
        if let Some(envelope) = envelope {
            envelope.add(&live);
        }
        Ok(live.patches().count() as u64 * TILES_A_PATCH * self.range as u64)
    }

    fn population(&self) -> u64 {
        self.cells.summary().population
    }

    fn cells(&self) -> Cells {
        (*self.cells).clone()
    }
}
