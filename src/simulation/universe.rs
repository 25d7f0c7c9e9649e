//! A board with its rule, grid and notes. Where the grid is open, the board moves and grows in
//! time to keep every result that of the infinite plane.

use super::backend::AnyBoard;
use super::{Backend, growth};
use crate::engine::{Board, LEAPS};
use crate::error::{Error, Result};
use crate::formats::{Header, Notes, Snapshot};
use crate::life::{Bitmap, CellSource, Census, Grid, MAX_GENERATION, Point, Rect, Rule, Soup};
use crate::words::{bytes, grouped};

/// Told how much of a long job is done, from 0 to 1. It stops the job by returning an error.
pub type Watch<'a> = &'a mut dyn FnMut(f64) -> Result<()>;

const LEAP: u64 = LEAPS[0] as u64;

pub struct Universe {
    backend: Backend,
    board: AnyBoard,
    rule: Rule,
    grid: Grid,
    pub notes: Notes,
    max_memory: u64,
    /// Nothing can reach an open edge before this generation has passed.
    exact_until: u64,
    cell_updates: f64,
}

impl Universe {
    /// An empty universe whose board covers `extent` on its open axes.
    pub fn empty(backend: &Backend, header: Header, grid: Grid, extent: Option<Rect>, max_memory: u64) -> Result<Self> {
        let Header { rule, generation, notes, .. } = header;
        let area: Rect = room_for(grid, extent.unwrap_or(Rect::new(0, 0, 1, 1)), backend, max_memory)?;
        let board: AnyBoard = backend.board(area, grid.edges, rule, generation)?;
        Ok(Self { backend: backend.clone(), board, rule, grid, notes, max_memory, exact_until: 0, cell_updates: 0.0 })
    }

    /// A second universe in the same state, on any engine.
    pub fn duplicate(&mut self, backend: &Backend, max_memory: u64) -> Result<Self> {
        let bounds: Option<Rect> = self.census()?.bounds;
        let mut copy: Self = Self::empty(backend, self.header(), self.grid, bounds, max_memory)?;
        copy_cells(&mut self.board, &mut copy.board, bounds)?;
        Ok(copy)
    }

    /// A second universe in the same state, on the same engine and under the same limit.
    pub fn fork(&mut self) -> Result<Self> {
        self.duplicate(&self.backend.clone(), self.max_memory)
    }

    pub fn backend(&self) -> &Backend {
        &self.backend
    }

    pub fn max_memory(&self) -> u64 {
        self.max_memory
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The part of the plane that the board covers now.
    pub fn area(&self) -> Rect {
        self.board.area()
    }

    pub fn generation(&self) -> u64 {
        self.board.generation()
    }

    /// The number of a later generation, if there can be one.
    pub fn generation_after(&self, generations: u64) -> Result<u64> {
        let later: Option<u64> =
            self.generation().checked_add(generations).filter(|&later: &u64| later <= MAX_GENERATION);
        later.ok_or_else(|| Error::TooLarge("generations are numbered up to the limit of 2^63".to_owned()))
    }

    /// The board's cells times the generations run, sleeping tiles included.
    pub fn cell_updates(&self) -> f64 {
        self.cell_updates
    }

    pub fn census(&mut self) -> Result<Census> {
        self.board.census()
    }

    pub fn header(&self) -> Header {
        Header { rule: self.rule, grid: Some(self.grid), generation: self.generation(), notes: self.notes.clone() }
    }

    /// The board to draw from, which only the GPU engine has.
    pub fn gpu_board(&mut self) -> Result<&mut Board> {
        match &mut self.board {
            AnyBoard::Gpu(board) => Ok(board),
            AnyBoard::Cpu(_) => Err(Error::Usage("drawing needs the GPU engine".to_owned())),
        }
    }

    /// Does a short piece of work toward a later generation. An open board that can grow no
    /// further gives [`Error::CutShort`], and stays at its last exact generation.
    pub fn advance_toward(&mut self, target: u64) -> Result<()> {
        let start: u64 = self.generation();
        if self.grid.size().is_some() {
            self.exact_until = u64::MAX;
        } else if target > self.exact_until && self.exact_until < start + LEAP {
            self.make_room()?;
        }
        self.board.advance_toward(target.min(self.exact_until))?;
        self.cell_updates += (self.generation() - start) as f64 * self.area().size().cells() as f64;
        Ok(())
    }

    /// Advances to exactly `target`. `watch` hears of each short piece of the work.
    pub fn run_to(&mut self, target: u64, watch: Watch<'_>) -> Result<()> {
        let start: u64 = self.generation();
        while self.generation() < target {
            watch((self.generation() - start) as f64 / (target - start) as f64)?;
            self.advance_toward(target)?;
        }
        Ok(())
    }

    fn make_room(&mut self) -> Result<()> {
        let Some(bounds) = self.census()?.bounds else {
            self.exact_until = u64::MAX;
            return Ok(());
        };
        let margin_in = |area: Rect| -> i64 { growth::margin(self.grid, area, bounds) };
        let mut margin: i64 = margin_in(self.area());
        if margin < 2 * LEAP as i64
            && let Some(area) = growth::roomy_area(self.grid, bounds, &self.backend, self.max_memory)
            // Near the limit, a move must gain enough to be worth its cost.
            && margin_in(area) > 2 * margin
        {
            let gained: i64 = margin_in(area);
            match self.move_to(area) {
                Ok(()) => margin = gained,
                // The adapter is out of memory, but the old board is whole and may have some room left.
                Err(Error::TooLarge(_)) => {}
                Err(error) => return Err(error),
            }
        }
        let to_the_end: i64 = growth::margin(self.grid, Rect::PLANE, bounds);
        if to_the_end == 0 {
            return Err(Error::CutShort(format!(
                "at generation {} the pattern has reached the limit of {} cells from the origin",
                grouped(self.generation()),
                grouped(crate::life::MAX_COORDINATE)
            )));
        }
        margin = margin.min(to_the_end);
        if margin == 0 {
            return Err(Error::CutShort(format!(
                "at generation {} the pattern ({}) has outgrown the largest open board that the adapter and \
                 --max-memory ({}) allow",
                grouped(self.generation()),
                bounds.size(),
                bytes(self.max_memory)
            )));
        }
        // Whole leaps keep settled tiles asleep.
        let margin: u64 = margin as u64;
        self.exact_until = self.generation() + if margin < LEAP { margin } else { margin / LEAP * LEAP };
        Ok(())
    }

    /// Replaces the board with one over `area`. If that fails, nothing changes.
    fn move_to(&mut self, area: Rect) -> Result<()> {
        let bounds: Option<Rect> = self.census()?.bounds;
        let mut board: AnyBoard = self.backend.board(area, self.grid.edges, self.rule, self.generation())?;
        copy_cells(&mut self.board, &mut board, bounds)?;
        if let (AnyBoard::Gpu(new), AnyBoard::Gpu(old)) = (&mut board, &self.board) {
            new.inherit_history(old);
        }
        (self.board, self.exact_until) = (board, 0);
        Ok(())
    }

    /// Makes an open board a bounded one of its present size, with dead edges unless it is a tube.
    /// Bounded boards lie around the origin, so the cells move; returns by how much.
    pub fn close_edges(&mut self) -> Result<Point> {
        let old: Rect = self.area();
        self.grid = Grid::bounded(old.size(), self.grid.edges)?;
        self.board.move_corner(old.size().centred().corner());
        Ok(self.area().corner() - old.corner())
    }

    /// Replaces the cells that the bitmap covers. An open board grows to take them; a bounded one
    /// leaves out those beyond its edges.
    pub fn write(&mut self, cells: &Bitmap) -> Result<()> {
        if let Some(live) = cells.census().bounds {
            self.reserve(live)?;
        }
        self.write_clipped(cells)
    }

    /// Makes the board cover `wanted` on its open axes.
    pub fn reserve(&mut self, wanted: Rect) -> Result<()> {
        if growth::margin(self.grid, self.area(), wanted) < 0 {
            let all: Rect = self.census()?.bounds.map_or(wanted, |bounds: Rect| bounds.union(wanted));
            self.move_to(room_for(self.grid, all, &self.backend, self.max_memory)?)?;
        }
        Ok(())
    }

    pub(super) fn write_clipped(&mut self, cells: &Bitmap) -> Result<()> {
        self.exact_until = 0;
        self.board.write(cells)
    }

    /// Replaces every cell of the board.
    pub fn fill(&mut self, soup: Soup) -> Result<()> {
        self.exact_until = 0;
        self.board.fill(soup)
    }

    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.rule = rule;
        self.board.set_rule(rule)
    }

    pub fn set_generation(&mut self, generation: u64) -> Result<()> {
        self.exact_until = 0;
        self.board.set_generation(generation)
    }

    /// Hands the present state to a file writer.
    pub fn save(&mut self, write: impl FnOnce(Snapshot<'_>) -> Result<()>, watch: Watch<'_>) -> Result<()> {
        let (header, bounds): (Header, Option<Rect>) = (self.header(), self.census()?.bounds);
        write(Snapshot { header: &header, bounds, cells: &mut Watched { cells: &mut self.board, bounds, watch } })
    }
}

impl CellSource for Universe {
    fn read(&mut self, area: Rect) -> Result<Bitmap> {
        self.board.read(area)
    }
}

/// Reports how far down the live cells a writer has read.
pub struct Watched<'a, 'b> {
    pub cells: &'a mut dyn CellSource,
    pub bounds: Option<Rect>,
    pub watch: Watch<'b>,
}

impl CellSource for Watched<'_, '_> {
    fn read(&mut self, area: Rect) -> Result<Bitmap> {
        let done: f64 = self.bounds.map_or(0.0, |bounds: Rect| (area.y - bounds.y) as f64 / bounds.height as f64);
        (self.watch)(done.clamp(0.0, 1.0))?;
        self.cells.read(area)
    }
}

fn room_for(grid: Grid, extent: Rect, backend: &Backend, max_memory: u64) -> Result<Rect> {
    let tight: Rect = grid.area_over(extent);
    backend.admit(tight.size())?;
    if grid.size().is_some() {
        return Ok(tight);
    }
    growth::roomy_area(grid, extent, backend, max_memory).ok_or_else(|| {
        Error::TooLarge(format!(
            "the pattern is too large: a {} board needs {}, and --max-memory is {}",
            tight.size(),
            bytes(backend.bytes_for(tight.size())),
            bytes(max_memory)
        ))
    })
}

fn copy_cells(from: &mut AnyBoard, to: &mut AnyBoard, bounds: Option<Rect>) -> Result<()> {
    for chunk in bounds.into_iter().flat_map(Rect::chunks) {
        let cells: Bitmap = from.read(chunk)?;
        // Writing wakes tiles, so blank stretches are left alone.
        if let Some(live) = cells.census().bounds {
            to.write(&cells.cropped(live))?;
        }
    }
    Ok(())
}
