//! The CPU reference as a world. It does everything at once, and so has nothing to catch up with.

use foldhash::HashSet;

use super::world::{Paint, Ticket, World, end_of_the_plane, outgrown, too_many_cells};
use crate::error::{Error, Result};
use crate::life::{
    Areas, CellSource, Cells, Grid, PATCH_BYTES, PATCH_SIDE, Point, Rect, Rule, Survey, patches_over, reference,
};

/// A full board of 65,536 × 65,536, however it lies across the patches.
const MOST_BYTES: u64 = 1025 * 1025 * PATCH_BYTES;

#[derive(Clone)]
pub struct Reference {
    cells: Cells,
    grid: Grid,
    rule: Rule,
    generation: u64,
    max_memory: u64,
}

impl Reference {
    pub fn new(grid: Grid, rule: Rule, generation: u64) -> Self {
        Self { cells: Cells::default(), grid, rule, generation, max_memory: MOST_BYTES }
    }
}

impl World for Reference {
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

    fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.rule = rule;
        Ok(())
    }

    fn reset(&mut self, rule: Rule, generation: u64) -> Result<()> {
        (self.cells, self.rule, self.generation) = (Cells::default(), rule, generation);
        Ok(())
    }

    fn renumber(&mut self, generation: u64) {
        self.generation = generation;
    }

    fn reserve(&mut self, areas: Areas<'_>) -> Result<()> {
        let mut patches: HashSet<Point> = self.cells.live().patches().map(|(corner, _)| corner).collect();
        for patch in areas.filter_map(|area: Rect| area.intersection(self.grid.area())).flat_map(patches_over) {
            if patches.insert(patch.corner()) && patches.len() as u64 * PATCH_BYTES > self.max_memory {
                return Err(too_many_cells(self.max_memory));
            }
        }
        // A step holds two generations, and running out of memory in the middle of one would abort.
        (Vec::<u8>::new().try_reserve_exact(2 * patches.len() * PATCH_BYTES as usize))
            .map_err(|_| Error::TooLarge("the board does not fit in the free memory".to_owned()))
    }

    fn paint(&mut self, paint: &Paint) -> Result<()> {
        match paint {
            Paint::Add(cells) => self.cells.add(&cells.cropped(self.grid.area())),
            Paint::Remove(cells) => self.cells.remove(cells),
            Paint::Tree(_) => {
                self.reserve(paint.outline())?;
                paint.clone().in_parts().try_for_each(|part: Paint| self.paint(&part))?;
            }
            Paint::Fill(area, soup) => {
                self.reserve(paint.outline())?;
                self.cells.remove(&self.cells.cropped(*area));
                for chunk in
                    paint.outline().filter_map(|area| area.intersection(self.grid.area())).flat_map(Rect::chunks)
                {
                    self.cells.add(&soup.cells(chunk, self.rule.highest_in_soup()));
                }
            }
        }
        Ok(())
    }

    fn survey(&mut self) -> Result<Ticket<Survey>> {
        Ok(Ticket::ready(self.cells.survey()))
    }

    fn read(&mut self, areas: &[Rect]) -> Ticket<Cells> {
        let mut found: Cells = Cells::default();
        areas.iter().for_each(|&area: &Rect| found.add(&self.cells.cropped(area)));
        Ticket::ready(found)
    }

    fn fork(&mut self) -> Result<Box<dyn World>> {
        Ok(Box::new(self.clone()))
    }

    fn advance_toward(&mut self, target: u64) -> Result<()> {
        if self.generation >= target {
            return Ok(());
        }
        if self.cells.outline().any(|area: Rect| self.grid.room_around(area) < self.rule.range()) {
            return Err(end_of_the_plane(self.generation));
        }
        let next: Cells = reference::step_cells(&self.cells, self.rule, self.grid, self.generation);
        if next.bytes() > self.max_memory {
            return Err(outgrown(self.generation, self.max_memory));
        }
        (self.cells, self.generation) = (next, self.generation + 1);
        Ok(())
    }

    fn catch_up(&mut self) -> Result<bool> {
        Ok(true)
    }
}
