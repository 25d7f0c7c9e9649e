//! The stepper as a world.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use foldhash::{HashMap, HashSet};

use super::bit_tiles::BitRule;
use super::byte_tiles::ByteRule;
use super::islands::Islands;
use super::tile::{Tile, TileRule};
use super::tiles::Tiles;
use super::transfer::{clear_tiles, mark_tile_changes, paint_tiles, read_tiles, regions_of};
use crate::engines::reference::{Reference, Shortcut};
use crate::engines::world::{
    ChangedBins, EngineKind, Paint, SLICE, Ticket, World, count_patches, end_of_the_plane, needs_another_world,
    paint_in_parts, require_free_memory,
};
use crate::error::{Error, Result, StopCause};
use crate::life::{Areas, Cells, Grid, Point, Rect, Rule, Size, Survey};
use crate::platform::{Instant, Threads};
use crate::words::bytes;

const MOST_BYTES: u64 = 8 << 30;
/// However little memory is allowed, there is room for a small pattern.
const LEAST_TILES: u64 = 64;
/// This many tiles are stepped between looks at the clock.
const TILES_A_LOOK: usize = 256;

/// An empty world on the CPU. Rules with a wider range have no tiles, and run as islands.
pub fn empty_cpu_world(grid: Grid, rule: &Rule, generation: u64, threads: &Threads) -> Box<dyn World> {
    if let Some(stepper) = Stepper::<BitRule>::new(grid, rule, generation, threads) {
        Box::new(stepper)
    } else if let Some(stepper) = Stepper::<ByteRule>::new(grid, rule, generation, threads) {
        Box::new(stepper)
    } else {
        let threads = threads.clone();
        let shortcut: Shortcut = Arc::new(move |cells, rule, grid, generations, most_bytes| {
            run_islands(cells, rule, grid, generations, most_bytes, &threads)
        });
        Box::new(Reference::new(grid, rule, generation).with_shortcut(shortcut))
    }
}

/// Runs cells as islands for a slice of time, or while they fit. Returns `None` for a vast or scattered pattern.
fn run_islands(
    cells: &Cells,
    rule: &Rule,
    grid: Grid,
    generations: Range<u64>,
    most_bytes: u64,
    threads: &Threads,
) -> Option<(Cells, u64)> {
    /// A cell is held a few times over, and has a running sum.
    const BYTES_A_CELL: u64 = 8;
    const MOST_ISLAND_CELLS: u64 = 1 << 25;
    const MOST_PATCHES: usize = 4096;
    let Rule::Range(wide) = rule else { return None };
    let most_cells = (most_bytes / BYTES_A_CELL).min(MOST_ISLAND_CELLS);
    if cells.live().patches().count() > MOST_PATCHES {
        return None;
    }
    let started = Instant::now();
    let mut islands = Islands::of(cells, wide.clone(), grid, most_cells, threads)?;
    // Unpacking and packing the cells must not be most of the work.
    let deadline = Instant::now() + SLICE.max(8 * started.elapsed());
    for generation in generations.clone() {
        islands.step(generation);
        let held = islands.areas().map(|area| area.grown(2 * wide.range).size().cells()).sum::<u64>();
        if held > most_cells
            || Instant::now() >= deadline
            || islands.areas().any(|area| grid.room_around(area) < wide.range)
        {
            return Some((islands.cells(), generation + 1));
        }
        if held == 0 {
            break;
        }
    }
    Some((islands.cells(), generations.end))
}

#[derive(Clone)]
struct Stepper<R: TileRule> {
    tiles: Tiles<R::Tile>,
    tile_rule: R,
    /// Each band of tiles is stepped with a rule of its own.
    band_rules: Vec<R>,
    threads: Threads,
    rule: Rule,
    grid: Grid,
    generation: u64,
    max_memory: u64,
    survey: Option<Ticket<Survey>>,
    /// The tiles that had live cells when changes were last marked.
    earlier: Option<HashMap<Point, R::Tile>>,
}

impl<R: TileRule> Stepper<R> {
    fn new(grid: Grid, rule: &Rule, generation: u64, threads: &Threads) -> Option<Self> {
        let tile_rule = R::of(rule)?;
        Some(Self {
            tiles: Tiles::on(grid),
            tile_rule,
            band_rules: Vec::new(),
            threads: threads.clone(),
            rule: rule.clone(),
            grid,
            generation,
            max_memory: MOST_BYTES,
            survey: None,
            earlier: None,
        })
    }

    /// The refusal of a bounded board, whose limit no option raises.
    fn too_large(size: Size) -> Error {
        // A board that is centred on the origin may start and end in the middle of a tile.
        let side = ((MOST_BYTES / Tiles::<R::Tile>::BYTES).isqrt() as i64 - 1) * R::Tile::SIDE as i64;
        Error::TooLarge(format!(
            "a full {size} board is too large: the CPU engine's limit is {}. The largest square that fits is {}",
            bytes(MOST_BYTES),
            Size::square(side)
        ))
    }

    fn is_over_limit(&self) -> bool {
        self.bytes() > self.max_memory && self.tiles.count() > LEAST_TILES
    }

    /// Fails if the next generation might not fit the memory or the plane.
    fn require_room(&mut self) -> Result<()> {
        if self.is_over_limit() {
            self.tiles.drop_empty_tiles();
            if self.is_over_limit() {
                return Err(StopCause::Outgrown { limit: self.max_memory }.at(self.generation));
            }
        }
        let is_at_the_end = |area: Rect| self.grid.room_around(area) < 1;
        if self.tiles.extent().is_some_and(is_at_the_end)
            && regions_of(&self.tiles).any(|part| is_at_the_end(part.area))
        {
            return Err(end_of_the_plane(self.generation));
        }
        Ok(())
    }

    fn run_slice(&mut self, target: u64, threads: &Threads) -> Result<()> {
        let deadline = Instant::now() + SLICE;
        let mut stepped = 0;
        while self.generation < target {
            self.require_room()?;
            if self.tiles.is_asleep() && target - self.generation > 1 {
                self.generation += (target - self.generation) & !1;
                continue;
            }
            self.survey = None;
            stepped += 1 + self.step(threads);
            self.generation += 1;
            if stepped >= TILES_A_LOOK {
                if Instant::now() >= deadline {
                    break;
                }
                stepped = 0;
            }
        }
        Ok(())
    }

    /// Steps the tiles once, and says how many were awake.
    fn step(&mut self, threads: &Threads) -> usize {
        let is_odd = self.generation % 2 == 1;
        let bands = self.tiles.bands_for::<R>(threads);
        if bands == 1 {
            return dispatch!(Level::new(), simd => self.tiles.step(simd, &mut self.tile_rule, is_odd, |_, _| {}));
        }
        self.band_rules.resize_with(bands, || self.tile_rule.clone());
        self.tiles.step_in_bands(&mut self.band_rules, is_odd, threads)
    }
}

impl<R: TileRule> World for Stepper<R> {
    fn kind(&self) -> EngineKind {
        EngineKind::Cpu
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn bytes(&self) -> u64 {
        self.tiles.count() * Tiles::<R::Tile>::BYTES
    }

    fn cells_held(&self) -> u64 {
        self.tiles.count() * R::Tile::SIDE.pow(2) as u64
    }

    fn set_max_memory(&mut self, bytes: u64) {
        self.max_memory = bytes.min(MOST_BYTES);
    }

    fn keeps_cells_under(&self, rule: &Rule) -> bool {
        self.rule.states() <= rule.states() && R::of(rule).is_some()
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<()> {
        self.tile_rule = R::of(rule).ok_or_else(|| needs_another_world(rule))?;
        self.band_rules.clear();
        self.rule = rule.clone();
        self.tiles.wake_all();
        Ok(())
    }

    fn reset(&mut self, rule: &Rule, generation: u64) -> Result<()> {
        self.tiles = Tiles::on(self.grid);
        self.generation = generation;
        self.survey = None;
        self.set_rule(rule)
    }

    fn renumber(&mut self, generation: u64) {
        self.generation = generation;
        self.tiles.wake_all();
    }

    fn reserve(&mut self, areas: Areas<'_>) -> Result<()> {
        let board = self.grid.area();
        let areas = Box::new(areas.filter_map(move |area| area.intersection(board)));
        // A patch of a sparse pattern may need only one of its tiles, so this is the least that it can take.
        let tile_bytes = Tiles::<R::Tile>::BYTES;
        let limit = self.max_memory.max(LEAST_TILES * tile_bytes);
        let patches = count_patches(HashSet::default(), areas, tile_bytes, limit)
            .map_err(|refusal| self.grid.size().map_or(refusal, Self::too_large))?;
        require_free_memory(patches * tile_bytes)?;
        self.tiles.reserve((patches + patches / 16) as usize);
        Ok(())
    }

    fn paint(&mut self, paint: &Paint) -> Result<()> {
        self.survey = None;
        match paint {
            Paint::Add(cells) => paint_tiles(&mut self.tiles, cells, true),
            Paint::Remove(cells) => paint_tiles(&mut self.tiles, cells, false),
            Paint::Tree(_) => paint_in_parts(self, paint)?,
            Paint::Fill(area, soup) => {
                self.reserve(paint.outline())?;
                clear_tiles(&mut self.tiles, *area);
                let on_board = paint.outline().filter_map(|area| area.intersection(self.grid.area()));
                for chunk in on_board.flat_map(Rect::chunks) {
                    paint_tiles(&mut self.tiles, &soup.cells(chunk, self.rule.highest_in_soup()), true);
                }
            }
        }
        Ok(())
    }

    fn survey(&mut self) -> Result<Ticket<Survey>> {
        Ok(self.survey.get_or_insert_with(|| Ticket::ready(Survey::new(regions_of(&self.tiles).collect()))).clone())
    }

    fn read(&mut self, areas: &[Rect]) -> Ticket<Cells> {
        Ticket::ready(read_tiles(&self.tiles, areas, self.rule.planes()))
    }

    fn forget_marked_cells(&mut self) {
        self.earlier = None;
    }

    fn mark_changes(&mut self, _: &mut Option<Arc<Cells>>, found: &mut [ChangedBins]) -> Result<bool> {
        let has_earlier = self.earlier.is_some();
        let found = if has_earlier { found } else { &mut [] };
        mark_tile_changes(&self.tiles, self.earlier.get_or_insert_default(), self.rule.planes(), found);
        Ok(has_earlier)
    }

    fn fork(&mut self) -> Result<Box<dyn World>> {
        require_free_memory(self.bytes())?;
        Ok(Box::new(self.clone()))
    }

    fn advance_toward(&mut self, target: u64) -> Result<()> {
        if self.generation < target && self.tiles.bands_for::<R>(&self.threads) > 1 {
            let threads = self.threads.clone();
            threads.within(|| self.run_slice(target, &threads))
        } else {
            self.run_slice(target, &Threads::NONE)
        }
    }
}
