//! A small pattern on the open plane, run on the CPU with nothing else around it.

use super::patch_map::PatchMap;
use crate::circuits::with_simd;
use crate::engines::cpu::{BitRule, Tiles};
use crate::life::{BitPlane, Cells, Patch, Point, Rect, cells_of_patch};

#[derive(Clone)]
pub struct Plane {
    pub tiles: Tiles<Patch>,
    rule: BitRule,
    pub generation: u64,
    /// The tiles that have been stepped or counted: a measure of time that is the same on any computer.
    pub work: u64,
}

impl Plane {
    /// Makes a plane on which nothing lives beyond the `walls`.
    pub fn within(walls: Rect, cells: &BitPlane, rule: BitRule, generation: u64) -> Self {
        let mut tiles = Tiles::within(walls);
        for (corner, patch) in cells.patches() {
            tiles.replace(corner, *patch);
        }
        Self { tiles, rule, generation, work: 0 }
    }

    pub fn of(cells: impl IntoIterator<Item = Point>, rule: BitRule, generation: u64) -> Self {
        Self::within(Rect::PLANE, &Cells::from_iter(cells).live(), rule, generation)
    }

    /// Steps once, and shows `changed` each tile that differs from two generations before.
    fn step_showing(&mut self, changed: impl FnMut(Point, &Patch)) {
        self.work += 1 + self.tiles.step(&mut self.rule, self.generation % 2 == 1, changed) as u64;
        self.generation += 1;
    }

    pub fn advance(&mut self, generations: u64) {
        for _ in 0..generations {
            self.step_showing(|_, _| {});
        }
    }

    /// Advances, and adds the cells that come alive to an `envelope` that has the present ones.
    pub fn advance_covering(&mut self, generations: u64, envelope: &mut PatchMap) {
        for _ in 0..generations {
            self.step_showing(
                #[inline(always)]
                |corner, patch| envelope.add(corner, patch),
            );
        }
    }

    pub fn population(&mut self) -> u64 {
        self.work += self.tiles.count() / 4;
        with_simd(
            #[inline(always)]
            || {
                let mut population = 0;
                for (_, patch) in self.tiles.iter() {
                    for row in patch {
                        population += u64::from(row.count_ones());
                    }
                }
                population
            },
        )
    }

    /// Advances by `generations`, and returns the population before each step.
    pub fn populations(&mut self, generations: u64) -> Vec<u64> {
        let mut populations = Vec::new();
        for _ in 0..generations {
            populations.push(self.population());
            self.advance(1);
        }
        populations
    }

    /// Lists the live cells in reading order.
    pub fn cells(&self) -> Vec<Point> {
        let mut cells: Vec<Point> =
            self.tiles.iter().flat_map(|(corner, patch)| cells_of_patch(corner, *patch)).collect();
        cells.sort_unstable();
        cells
    }

    pub fn is_alive(&self, at: Point) -> bool {
        self.tiles.tile_at(Point::new(at.x & !63, at.y & !63))[(at.y & 63) as usize] >> (at.x & 63) & 1 == 1
    }
}
