//! A small pattern on the open plane, run on the CPU with nothing else around it.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::patch_map::PatchMap;
use crate::engines::cpu::{BitRule, Tiles};
use crate::life::{Patch, Point, Rect, cells_of_patch};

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
    pub fn within(walls: Rect, cells: &PatchMap, rule: BitRule, generation: u64) -> Self {
        let mut tiles = Tiles::within(walls).expecting(cells.patches().len());
        for (corner, patch) in cells.patches() {
            tiles.replace(corner, *patch);
        }
        Self { tiles, rule, generation, work: 0 }
    }

    pub fn of(cells: impl IntoIterator<Item = Point>, rule: BitRule, generation: u64) -> Self {
        let mut patches = PatchMap::default();
        for at in cells {
            patches.insert(at);
        }
        Self::within(Rect::PLANE, &patches, rule, generation)
    }

    /// Advances, and shows `changed` each tile that differs from two generations before.
    fn advance_showing(&mut self, generations: u64, mut changed: impl FnMut(Point, &Patch)) {
        dispatch!(Level::new(), simd => {
            for generation in self.generation..self.generation + generations {
                self.work += 1 + self.tiles.step(simd, &mut self.rule, generation % 2 == 1, &mut changed) as u64;
            }
        });
        self.generation += generations;
    }

    pub fn advance(&mut self, generations: u64) {
        self.advance_showing(generations, |_, _| {});
    }

    /// Advances, and adds the cells that come alive to an `envelope` that has the present ones.
    pub fn advance_covering(&mut self, generations: u64, envelope: &mut PatchMap) {
        self.advance_showing(generations, |corner, patch| envelope.add(corner, patch));
    }

    pub fn population(&mut self) -> u64 {
        self.work += self.tiles.count() / 4;
        dispatch!(Level::new(), simd => count_cells(simd, &self.tiles))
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
        let mut cells: Vec<Point> = Vec::new();
        for (corner, patch) in self.tiles.iter() {
            cells.extend(cells_of_patch(corner, *patch));
        }
        cells.sort_unstable();
        cells
    }

    pub fn is_alive(&self, at: Point) -> bool {
        self.tiles.tile_at(Point::new(at.x & !63, at.y & !63))[(at.y & 63) as usize] >> (at.x & 63) & 1 == 1
    }
}

#[inline(always)]
fn count_cells<S: Simd>(simd: S, tiles: &Tiles<Patch>) -> u64 {
    let mut total = S::u64s::splat(simd, 0);
    for (_, patch) in tiles.iter() {
        // Most tiles are empty, and finding that out is quicker than counting.
        if patch.iter().fold(0, |any, row| any | row) != 0 {
            for rows in patch.chunks_exact(S::u64s::LEN) {
                total += S::u64s::from_slice(simd, rows).count_ones();
            }
        }
    }
    total.reduce_sum()
}
