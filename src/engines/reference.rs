//! The CPU reference as a world. It does everything at once, and so has nothing to catch up with.

use std::ops::Range;
use std::sync::Arc;

use super::world::{
    EngineKind, Paint, Ticket, World, count_patches, end_of_the_plane, paint_in_parts, require_free_memory,
};
use crate::error::{Result, StopCause};
use crate::life::{Areas, CellSource, Cells, Grid, PATCH_BYTES, PATCH_SIDE, Rect, Rule, Survey, reference};

/// The reference may hold a full board of 65,536 × 65,536 cells, however that lies across the patches.
const MOST_BYTES: u64 = 1025 * 1025 * PATCH_BYTES;

#[derive(Clone)]
pub struct Reference {
    cells: Cells,
    grid: Grid,
    rule: Rule,
    generation: u64,
    max_memory: u64,
    survey: Option<Ticket<Survey>>,
    shortcut: Option<Shortcut>,
}

/// A shortcut advances cells through some of a range of generations, within a limit in bytes. It returns the later
/// cells and their generation, or `None` if it does not suit them.
pub type Shortcut = Arc<dyn Fn(&Cells, &Rule, Grid, Range<u64>, u64) -> Option<(Cells, u64)> + Send + Sync>;

impl Reference {
    pub fn new(grid: Grid, rule: &Rule, generation: u64) -> Self {
        Self {
            cells: Cells::default(),
            grid,
            rule: rule.clone(),
            generation,
            max_memory: MOST_BYTES,
            survey: None,
            shortcut: None,
        }
    }

    /// Adds a faster way to step. The CPU engine uses this for rules with a wide range, whose cells it keeps as the
    /// reference does.
    pub fn with_shortcut(self, shortcut: Shortcut) -> Self {
        Self { shortcut: Some(shortcut), ..self }
    }
}

impl World for Reference {
    fn kind(&self) -> EngineKind {
        if self.shortcut.is_some() { EngineKind::Cpu } else { EngineKind::Reference }
    }

    fn keeps_cells_under(&self, rule: &Rule) -> bool {
        self.rule.range() == rule.range() && self.rule.states() <= rule.states()
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn bytes(&self) -> u64 {
        self.cells.bytes()
    }

    fn cells_held(&self) -> u64 {
        self.cells.live().bytes() / PATCH_BYTES * (PATCH_SIDE * PATCH_SIDE) as u64
    }

    fn set_max_memory(&mut self, bytes: u64) {
        self.max_memory = bytes.min(MOST_BYTES);
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<()> {
        self.rule = rule.clone();
        Ok(())
    }

    fn reset(&mut self, rule: &Rule, generation: u64) -> Result<()> {
        *self = Self {
            max_memory: self.max_memory,
            shortcut: self.shortcut.take(),
            ..Self::new(self.grid, rule, generation)
        };
        Ok(())
    }

    fn renumber(&mut self, generation: u64) {
        self.generation = generation;
    }

    fn reserve(&mut self, areas: Areas<'_>) -> Result<()> {
        let board = self.grid.area();
        let held = self.cells.live().patches().map(|(corner, _)| corner).collect();
        let areas = Box::new(areas.filter_map(move |area| area.intersection(board)));
        // A step holds two generations.
        require_free_memory(2 * PATCH_BYTES * count_patches(held, areas, PATCH_BYTES, self.max_memory)?)
    }

    fn paint(&mut self, paint: &Paint) -> Result<()> {
        self.survey = None;
        match paint {
            Paint::Add(cells) => self.cells.add(&cells.cropped(self.grid.area())),
            Paint::Remove(cells) => self.cells.remove(cells),
            Paint::Tree(_) => paint_in_parts(self, paint)?,
            Paint::Fill(area, soup) => {
                self.reserve(paint.outline())?;
                self.cells.remove(&self.cells.cropped(*area));
                let on_board = paint.outline().filter_map(|area| area.intersection(self.grid.area()));
                for chunk in on_board.flat_map(Rect::chunks) {
                    self.cells.add(&soup.cells(chunk, self.rule.highest_in_soup()));
                }
            }
        }
        Ok(())
    }

    fn survey(&mut self) -> Result<Ticket<Survey>> {
        Ok(self.survey.get_or_insert_with(|| Ticket::ready(self.cells.survey())).clone())
    }

    fn read(&mut self, areas: &[Rect]) -> Ticket<Cells> {
        let mut found = Cells::default();
        for &area in areas.iter() {
            found.add(&self.cells.cropped(area));
        }
        Ticket::ready(found)
    }

    fn fork(&mut self) -> Result<Box<dyn World>> {
        Ok(Box::new(self.clone()))
    }

    fn advance_toward(&mut self, target: u64) -> Result<()> {
        if self.generation >= target {
            return Ok(());
        }
        if self.cells.outline().any(|area| self.grid.room_around(area) < self.rule.range()) {
            return Err(end_of_the_plane(self.generation));
        }
        let (rule, grid, now) = (&self.rule, self.grid, self.generation);
        let quickly = self.shortcut.as_ref().and_then(|run| run(&self.cells, rule, grid, now..target, self.max_memory));
        let (next, generation) =
            quickly.unwrap_or_else(|| (reference::step_cells(&self.cells, rule, grid, now), now + 1));
        if next.bytes() > self.max_memory {
            return Err(StopCause::Outgrown { limit: self.max_memory }.at(self.generation));
        }
        self.cells = next;
        self.generation = generation;
        self.survey = None;
        Ok(())
    }
}
